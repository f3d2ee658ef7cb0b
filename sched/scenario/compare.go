package scenario

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/sim"
)

// A Variant is how the other side of a comparison starts up. If the run applies Fix itself, the other side goes without it.
type Variant struct {
	Fix      string
	Settings []command.Setting

	without string
}

// Compare adds another side, which plays the same lines on the same clock. Advance brings it up to here.
func (r *Run) Compare(v Variant) error {
	if err := checkSettings(v.Settings); err != nil {
		return err
	}
	given := v
	if v.Fix != "" {
		fix, err := findFix(r.Fixes(), v.Fix)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(r.lines, func(l command.Line) bool { return l.Command == command.Command(command.Apply{Fix: v.Fix}) }) {
			v.without = v.Fix
		} else {
			v.Settings = slices.Concat(fix.Settings, v.Settings)
		}
	}
	if err := r.startsWith(r.lines[:afterStartup(r.lines)], v); err != nil {
		return err
	}
	other := New(r.script, Options{History: r.options.History})
	other.lines, other.outline, other.leader, other.variant = r.lines, r.outline, r, v
	r.other, r.agreed, r.compared = other, 0, given
	r.version++
	return nil
}

// StopComparing drops the other side.
func (r *Run) StopComparing() {
	r.other = nil
	r.version++
}

// Variant is what was given to Compare.
func (r *Run) Variant() Variant { return r.compared }

// Other is the other side of the comparison, for looking at only, or nil.
func (r *Run) Other() *Run { return r.other }

// Side names a run by what sets it apart: its fixes, or the settings of its variant.
func (r *Run) Side() string {
	if applied := r.Applied(); len(applied) > 0 && (r.variant.Fix != "" || len(r.variant.Settings) == 0) {
		return strings.Join(applied, " + ")
	}
	var words []string
	for _, s := range r.variant.Settings {
		words = append(words, conf.ShortKey(s.Key)+"="+s.Value)
	}
	switch {
	case len(words) > 0:
		return strings.Join(words, " ")
	case len(r.Fixes()) > 0:
		return "no fix"
	}
	return "as it is"
}

// follow brings the other side toward its leader's point, and reports whether it is there.
func (r *Run) follow(budget int) bool {
	if !r.motion.aimed {
		r.Aim(toLeader, 0)
	}
	return r.Advance(budget) != Busy
}

// toLeader plays as many events as the leader has of an instant that it is stepping through.
func toLeader(r *Run) target {
	lead, now := r.leader.cursor, r.leader.Now()
	stepping, played := !lead.drained && (lead.owed || r.leader.movedInLine()), r.leader.inInstant()
	reached := func(s *state) bool {
		switch {
		case s.line < lead.line || s.world.Now() < now:
			return false
		case s.drained || !s.owed && s.line < len(r.lines) && !passesTime(r.lines[s.line]):
			return true
		case stepping:
			return s.inInstant() >= played
		}
		return !lead.drained && !s.owed
	}
	past := func(s *state) bool {
		if s.line != lead.line || s.world.Now() != now {
			return s.line > lead.line || s.world.Now() > now
		}
		return stepping && s.inInstant() > played || !stepping && !lead.drained && s.movedInLine()
	}
	return target{time: now, steps: noSteps, watch: !lead.drained, reached: reached, past: past}
}

// inInstant counts the events of the present time that the current line has played.
func (s *state) inInstant() uint64 {
	if s.instant < s.world.Now() {
		return 0
	}
	return s.steps - max(s.instantSteps, s.lineSteps)
}

// leadersEnd is when the leader ended the current line, which keeps both sides on one clock. A run with no leader is not led.
func (r *Run) leadersEnd() (end time.Duration, led bool) {
	if r.leader == nil {
		return sim.Never, false
	}
	i, found := slices.BinarySearchFunc(r.leader.ends, r.line, func(e lineEnd, line int) int { return cmp.Compare(e.line, line) })
	if !found {
		return sim.Never, true
	}
	return r.leader.ends[i].time, true
}

// Outcome sums a run up, for comparing.
type Outcome struct {
	Jobs     []JobOutcome
	Findings []diagnose.Finding
	// Idle is the share of memory that ran nothing while something was asked for, as a mean over the whole run.
	Idle float64
}

// JobOutcome says how long a job took or, if it is not Done, has taken so far.
type JobOutcome struct {
	Name, State string
	Took        time.Duration
	Done        bool
}

// Outcome is that up to here.
func (r *Run) Outcome() Outcome {
	o := Outcome{Findings: r.Findings(), Idle: r.idle.mean()}
	for _, job := range r.world.Jobs() {
		app := r.world.RM().App(job.App)
		j := JobOutcome{Name: job.Spec.Name, State: app.Reported().String(), Took: r.Now() - app.SubmittedAt, Done: app.Reported().Final()}
		if j.Done && app.FinishedAt >= app.SubmittedAt {
			j.Took = app.FinishedAt - app.SubmittedAt
		}
		o.Jobs = append(o.Jobs, j)
	}
	return o
}
