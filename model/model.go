// Package model is the sandbox's interaction: keys, dialogs and playback, as a Bubble Tea model.
//
// Whatever changes the cluster does so through a command, and package views does all the drawing.
package model

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"yarnbox/sched"
	"yarnbox/sched/command"
	"yarnbox/sched/scenario"
	"yarnbox/sched/sim"
	"yarnbox/views"
)

// Options are what the command line says about the screen.
type Options struct {
	Loader scenario.Loader  // opens presets and files from the screen
	Keeper *scenario.Keeper // keeps work done by hand; may be nil
	Theme  views.Theme

	Present bool // start in the layout for a talk
	ByHand  bool // pause at each action that the script leaves to the viewer
	Paused  bool // start paused, whatever the script says
	Mouse   bool
}

// gcPercent is low because most of the heap is checkpoints, which Go's default would let it double.
const gcPercent = 25

// Run shows a run in the terminal until the user quits or the terminal closes.
func Run(run *scenario.Run, o Options) error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGHUP)
	defer stop()
	if os.Getenv("GOGC") == "" {
		defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	}
	return newSandbox(run, o).runProgram(ctx, tea.WithAltScreen())
}

func (s *sandbox) runProgram(ctx context.Context, options ...tea.ProgramOption) error {
	_, err := tea.NewProgram(s, append(options, tea.WithContext(ctx))...).Run()
	s.cancelWork()
	switch {
	case errors.Is(err, tea.ErrProgramPanic):
		kept := s.options.Keeper != nil && s.keepErr == "" && s.options.Keeper.HoldsWork()
		return errors.New("the sandbox crashed, which is a bug in yarnbox" +
			when(kept, "; your work until then is kept, and yarnbox --resume brings it back"))
	case err != nil && ctx.Err() == nil && !errors.Is(err, tea.ErrInterrupted):
		return err
	}
	s.halt() // so that the run is not kept half-way through a rewind
	return nil
}

// sandbox is the whole state of the screen.
type sandbox struct {
	options Options
	keys    []group
	screen  *views.Screen
	ui      views.UI
	dialog  dialog
	history []string  // of the prompt
	earlier []leftRun // runs with work in them that others have replaced

	sitting
	work     *work
	commands []tea.Cmd // for Bubble Tea, once this message is handled

	now      func() time.Time // the wall clock
	ticking  bool             // a tick is on its way
	lastTick time.Time        // zero while no time is passing
	frame    string           // empty once it is out of date
	drawnAt  time.Time
	keepErr  string // the last failure of the autosave, which is reported once
}

// sitting is the state that belongs to one run, and goes when another is opened.
type sitting struct {
	run *scenario.Run
	playback
	motion   *motion
	backlog  []command.Command // to be done once the motion is over
	insight  insight
	followed followed
	bookmark *bookmark
	notes    []string // what was assumed in loading its files
	path     string   // where it was last saved

	edits   uint64 // the run's count when it was opened
	adopted bool   // it was the user's work from its first moment
}

func newSandbox(run *scenario.Run, o Options) *sandbox {
	s := &sandbox{options: o, keys: keyTable(), now: time.Now, screen: views.NewScreen(o.Theme)}
	s.ui.Present = o.Present
	s.open(run)
	return s
}

func (s *sandbox) Init() tea.Cmd {
	s.reportMouse()
	s.slice()
	s.catchUp()
	return s.wrapUp()
}

func (s *sandbox) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tick:
		s.tick(time.Time(msg))
		if !s.moving() || s.now().Sub(s.drawnAt) >= frameTime/2 {
			s.frame = ""
		}
		return s, s.wrapUp()
	case tea.KeyMsg:
		for _, k := range singleKeys(msg) {
			s.respond(func() { s.press(k) })
		}
	case tea.MouseMsg:
		s.respond(func() { s.point(msg) })
	case result:
		s.respond(func() { msg(s) })
	case tea.WindowSizeMsg:
		s.ui.Width, s.ui.Height = msg.Width, msg.Height
	case tea.ResumeMsg:
		s.reclaimTerminal()
	}
	s.frame = ""
	return s, s.wrapUp()
}

// respond gives a motion that an input starts its first slice at once, so that a short one is over
// before the next frame and the next key.
func (s *sandbox) respond(handle func()) {
	before := s.motion
	handle()
	if s.motion != before {
		s.slice()
	}
	s.catchUp()
}

// wrapUp ends every Update. It keeps the user's work, and asks for a tick if anything moves.
func (s *sandbox) wrapUp() tea.Cmd {
	s.reportKeeping(s.options.Keeper.Keep(s.run))
	s.scheduleTick()
	commands := s.commands
	s.commands = nil
	return tea.Batch(commands...)
}

func (s *sandbox) reportKeeping(err error) {
	if err != nil && err.Error() != s.keepErr {
		s.keepErr, s.frame = err.Error(), ""
		s.report(err)
	}
}

func (s *sandbox) View() string {
	if s.frame == "" {
		ui := s.ui
		ui.Playback, ui.Hints = s.playbackView(), s.hints()
		if s.awaitingHand() {
			ui.Turn = s.turnText()
		}
		if s.dialog != nil {
			ui.Hints = nil // those keys do not work now
			s.dialog.show(s, &ui)
		}
		s.frame, s.drawnAt = s.screen.Frame(s.scene(), ui), s.now()
	}
	return s.frame
}

func (s *sandbox) scene() views.Scene {
	return views.Scene{Run: s.run, Remedies: s.insight.remedies, Walk: s.insight.walk, WalkAt: s.insight.at}
}

func (s *sandbox) world() *sim.World           { return s.run.World() }
func (s *sandbox) scheduler() *sched.Scheduler { return s.world().RM().Scheduler() }

func (s *sandbox) send(c tea.Cmd) { s.commands = append(s.commands, c) }
func (s *sandbox) quit()          { s.send(tea.Quit) }
func (s *sandbox) suspend()       { s.send(tea.Suspend) }

// reclaimTerminal follows a spell in the shell or the editor, in which no cluster time passes.
func (s *sandbox) reclaimTerminal() {
	s.lastTick = time.Time{}
	s.reportMouse()
}
