package scenario

import (
	"cmp"
	"context"
	"slices"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/rm"
	"yarnbox/sched/sim"
)

// Options say what a run keeps and tells besides its state.
type Options struct {
	// History keeps checkpoints, the log and the chart, for the screen.
	History bool
	// Log, if set, gets each line of the ResourceManager's log.
	Log func(rm.LogLine)
	// Progress, if set, is told between the slices of Arrive how far the clock is, and how far the lines are known to go.
	Progress func(now, end time.Duration)
	// Tap, if set, is asked for a tap each time that the ResourceManager starts. Only the last one sees a node or a job.
	Tap func(conf.Settings) rm.Tap
}

// A Run is a script being played. It is not safe for concurrent use.
type Run struct {
	*state
	script  *Script
	options Options
	lines   []command.Line // never changed in place
	outline outline
	history history
	motion  motion

	branches []branch
	branch   int

	// In a comparison the leader has the other side, and that has a variant.
	other, leader *Run
	variant       Variant
	compared      Variant // as given
	agreed        int     // decisions

	version, edits uint64
}

// New returns a run at time zero, with nothing played.
func New(s *Script, o Options) *Run {
	r := &Run{script: s, options: o, lines: s.Lines, outline: outlineOf(s.Lines)}
	name := unusedName(s.branches)
	r.branches = append([]branch{{name: name}}, s.branches...)
	slices.SortFunc(r.branches, func(a, b branch) int { return cmp.Or(len(a.name)-len(b.name), cmp.Compare(a.name, b.name)) })
	r.branch = slices.IndexFunc(r.branches, func(b branch) bool { return b.name == name })
	r.restart()
	return r
}

func (r *Run) restart() {
	r.state = &state{detectors: &diagnose.Detectors{}, settings: conf.Stock(), seed: 1, world: sim.New(stockConfig(), 1)}
	r.startup.stale, r.drained = true, true
	r.attach()
}

// Play runs a script to its end.
func Play(ctx context.Context, s *Script, o Options) (*Run, error) {
	r := New(s, o)
	return r, r.Finish(ctx)
}

// Finish plays to the end. It stops at the first line that is refused, and returns that as a *command.Error.
func (r *Run) Finish(ctx context.Context) error {
	r.Aim(ToEnd(), OnRefusal)
	if err := r.Arrive(ctx); err != nil {
		return err
	}
	if i := slices.IndexFunc(r.lines[r.line:], is[command.Expect]); i >= 0 {
		r.notices = append(r.notices, Notice{
			Kind: Skipped, Time: r.Now(), Place: r.lines[r.line+i].Place, Text: "this expect was not checked, as it comes after the line that says end",
		})
	}
	return r.StartupFault()
}

// Arrive advances all the way to the goal, or to a break. A break at a refusal is an error.
func (r *Run) Arrive(ctx context.Context) error {
	const slice = 1 << 15
	for ctx.Err() == nil {
		switch r.Advance(slice) {
		case Busy:
			if r.options.Progress != nil {
				r.options.Progress(r.Now(), r.Horizon())
			}
		case AtRefusal:
			return r.notices[len(r.notices)-1].err
		default:
			return nil
		}
	}
	return ctx.Err()
}

// Copy returns a run that goes on from here with no lines to come and no history. It shares nothing that changes.
func (r *Run) Copy() *Run {
	played, _ := r.cut()
	c := &Run{state: r.clone(), script: r.script, outline: r.outline, branches: []branch{{}}, variant: r.variant}
	c.lines = slices.Concat(r.lines[:r.line], played)
	c.passCut(played)
	return c
}

// World is the cluster, for reading only. A rewind replaces it.
func (r *Run) World() *sim.World { return r.world }

// Now is the cluster's time.
func (r *Run) Now() time.Duration { return r.world.Now() }

// Position is the point that the run is at.
func (r *Run) Position() Position { return r.position() }

// Script is what the run began with.
func (r *Run) Script() *Script { return r.script }

// Title is that of the last title line, or else the name of the first source.
func (r *Run) Title() string { return cmp.Or(r.outline.title, command.Printable(r.script.name)) }

// Findings lists what the detectors have found up to here.
func (r *Run) Findings() []diagnose.Finding { return r.detectors.Findings() }

// Settings are those in force, for reading only.
func (r *Run) Settings() conf.Settings { return r.settings }

// Started reports whether the run has had a node or a job, which ends the start-up settings.
func (r *Run) Started() bool { return r.started }

// StartupFault says why Hadoop would not start with the settings so far. A later line may still mend them.
func (r *Run) StartupFault() error { return r.startup.fault }

// OpensPlaying reports whether time should run when the screen opens.
func (r *Run) OpensPlaying() bool { return r.script.opensPlaying() }

// Version changes whenever the state does.
func (r *Run) Version() uint64 { return r.version }

// Edits changes whenever the lines do.
func (r *Run) Edits() uint64 { return r.edits }

// current is the command whose turn it is, or nil past the last line.
func (r *Run) current() command.Command {
	if r.line < len(r.lines) {
		return r.lines[r.line].Command
	}
	return nil
}
