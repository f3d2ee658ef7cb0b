package scenario

import (
	"math"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/sim"
)

// A Goal is where a run is to go. It is worked out against the run when that is aimed.
type Goal func(*Run) target

// Breaks is a set of reasons to stop on the way.
type Breaks uint8

// The breaks, each with the Stop of the same name.
const (
	OnFinding Breaks = 1 << iota
	OnBreakpoint
	OnHand
	OnTask
	OnCaption
	OnRefusal
)

// Stop says why Advance returned.
type Stop uint8

// The stops. After a break the goal stands, and Advance goes on toward it.
const (
	Busy Stop = iota // the budget is spent
	Arrived
	RanOut // what was looked for did not happen in time
	AtFinding
	AtBreakpoint // an until line held
	AtHand
	AtTask // one was done
	AtCaption
	AtRefusal // a line was refused
)

// target is a goal in a run's own terms. The run never plays an event that is later than time.
type target struct {
	time time.Duration
	// reached and past say whether a state is at the target or further, and whether further.
	// A nil reached is never true, and a nil past means that the target lies ahead.
	reached, past func(*state) bool
	// steps is a count at which reached should be asked, if it may become true between two lines.
	steps uint64
	// watch has reached asked after every event.
	watch bool
	// search makes it a failure to come to time.
	search bool
	// then is the goal that follows.
	then Goal
}

const (
	noSteps = math.MaxUint64
	// patience is longer than the ResourceManager takes to give up a silent node.
	patience = 20 * time.Minute
)

// ToTime goes to the end of an instant.
func ToTime(t time.Duration) Goal {
	t = min(max(t, 0), command.MaxTime)
	return func(*Run) target {
		return target{time: t, steps: noSteps, past: func(s *state) bool { return s.world.Now() > t }}
	}
}

// ToPosition goes to a point of the current branch.
func ToPosition(p Position) Goal {
	return func(*Run) target {
		return target{
			time: p.Time, steps: p.Steps,
			reached: func(s *state) bool { return s.steps >= p.Steps && s.line >= p.Line && s.world.Now() >= p.Time },
			past: func(s *state) bool {
				return s.line > p.Line || s.world.Now() > p.Time || s.steps > p.Steps && (p.Steps > 0 || p.Line == 0)
			},
		}
	}
}

// toLine goes to where so many lines are played and, if asked, their consequences too.
func toLine(line int, settled bool) Goal {
	return func(r *Run) target {
		line := min(line, len(r.lines))
		settled := settled && (line == len(r.lines) || !is[command.Step](r.lines[line]))
		return target{
			time: sim.Never, steps: noSteps,
			reached: func(s *state) bool { return s.line >= line && (!settled || !s.owed) },
			past:    func(s *state) bool { return s.line > line || s.line == line && s.movedInLine() },
		}
	}
}

// movedInLine reports whether anything but an action's consequences has been played since the last line.
func (s *state) movedInLine() bool {
	return s.world.Now() > s.lineTime || !s.owed && s.steps > max(s.lineSteps, s.settledAt)
}

// ToOpening goes to where the screen opens, on the current branch.
func ToOpening() Goal {
	return func(r *Run) target { return toLine(r.sourceLine(r.script.opening()), true)(r) }
}

// ToEnd goes to the end of the lines, or to their end mark.
func ToEnd() Goal {
	return func(r *Run) target {
		if r.edits == 0 && r.script.end != unmarked {
			return r.onTo(r.script.end)
		}
		return r.onTo(len(r.lines))
	}
}

// onTo is toLine for a run that stays where it is if it is further on.
func (r *Run) onTo(line int) target {
	t := toLine(line, true)(r)
	t.past = nil
	return t
}

// BySteps goes on by some events and actions, or back if n is negative.
func BySteps(n int) Goal {
	return func(r *Run) target {
		steps := r.steps + uint64(n)
		if n < 0 {
			if r.Now() > r.instant {
				n++ // the first step back is to the latest event
			}
			steps = r.steps - min(r.steps, uint64(-n))
		}
		t := target{time: sim.Never, steps: steps, search: true, reached: func(s *state) bool { return s.steps >= steps }}
		t.past = func(s *state) bool { return s.steps > steps || s.steps == steps && s.world.Now() > s.instant }
		return t
	}
}

// ToChange goes to the next decision that changes something, or the next action.
func ToChange() Goal {
	return func(r *Run) target {
		decided := r.decided
		return r.search(patience, func(s *state) bool { return s.decided > decided && s.world.Settled() })
	}
}

// toCondition goes on until a condition holds. One that is not valid never does.
func toCondition(c command.Condition, within time.Duration) Goal {
	test, err := compile(c)
	return func(r *Run) target {
		return r.search(within, func(s *state) bool { return err == nil && test.holds(s) })
	}
}

func (r *Run) search(within time.Duration, found func(*state) bool) target {
	return target{time: min(r.Now()+within, command.MaxTime), steps: noSteps, reached: found, watch: true, search: true}
}

// ToCaption goes to the next caption, or with a negative direction to the previous one.
// Beyond the last is the end, and before the first the opening.
func ToCaption(direction int) Goal {
	return func(r *Run) target {
		stops := r.captionStops()
		seen := countUpTo(stops, r.line)
		if direction >= 0 {
			if seen == len(stops) {
				return r.onTo(len(r.lines))
			}
			return toLine(stops[seen], false)(r)
		}
		if seen > 0 && stops[seen-1] == r.line && !r.movedInLine() {
			seen--
		}
		if len(stops) == 0 || seen == 0 && r.sourceLine(r.script.opening()) < stops[0] {
			return ToOpening()(r)
		}
		return toLine(stops[max(seen-1, 0)], false)(r)
	}
}

// settle lets the consequences of an action happen.
func settle(r *Run) target {
	return target{time: r.Now(), steps: noSteps, reached: func(s *state) bool { return !s.owed }}
}

func stay(*Run) target { return target{reached: func(*state) bool { return true }} }
