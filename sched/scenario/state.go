package scenario

import (
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/sim"
)

// state is all that a checkpoint holds. Its slices are only ever appended to.
type state struct {
	cursor
	world     *sim.World
	detectors *diagnose.Detectors
	unwatched bool // by them

	settings conf.Settings
	seed     uint64
	started  bool
	startup  startup

	halted  bool // as a notice has said
	caption string
	show    command.Show
	tasks   []Task
	done    int // tasks
	notices []Notice
	marks   []Mark

	// ends holds when each step and until line ended, for the other side of a comparison.
	ends []lineEnd
	idle idleness
	// logged and decided count the lines of the log and the events that changed something.
	logged, decided int
	changes         uint64 // in the scheduler
}

// cursor is how far the lines have been played.
type cursor struct {
	line  int    // the first that is not wholly played
	steps uint64 // events and actions so far

	// lineTime and lineSteps are the clock and the count when that line's turn came.
	lineTime  time.Duration
	lineSteps uint64
	// owed says that an action's consequences are still queued. They are played before any line but step.
	owed      bool
	settledAt uint64 // the count when they last ran out

	// instant is the time of the latest step, which instantSteps steps came before, the last of them at previous.
	instant, previous time.Duration
	instantSteps      uint64
	// drained says that no event is left at the present time.
	drained bool
}

type lineEnd struct {
	line int
	time time.Duration
}

// startup holds what is needed to start the ResourceManager afresh, until it has a node or a job.
type startup struct {
	labels []command.LabelAdd
	stale  bool  // the world is older than the settings
	fault  error // why Hadoop would not start with them
}

// A Position is a point of a run.
type Position struct {
	Line int // how many lines are wholly played
	// Steps counts events and actions. It is 0 for a point that has not been reached.
	Steps uint64
	Time  time.Duration
}

func (s *state) position() Position {
	return Position{Line: s.line, Steps: s.steps, Time: s.world.Now()}
}

// count notes an event or an action.
func (c *cursor) count(now time.Duration) {
	if now != c.instant {
		c.previous, c.instant, c.instantSteps = c.instant, now, c.steps
	}
	c.steps++
	c.drained = false
}

// skip moves on by some lines.
func (c *cursor) skip(lines int, now time.Duration) {
	c.line += lines
	c.lineTime, c.lineSteps = now, c.steps
}
