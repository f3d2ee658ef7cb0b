package scenario

import (
	"cmp"
	"reflect"
	"time"

	"yarnbox/sched/command"
)

// cut writes the present point as lines. played gets there from the start of the current line, and rest is all that follows.
func (r *Run) cut() (played, rest []command.Line) {
	var place command.Place
	if rest = r.lines[r.line:]; len(rest) > 0 && passesTime(rest[0]) {
		place = rest[0].Place
	}
	lines := func(commands ...command.Command) (lines []command.Line) {
		for _, c := range commands {
			lines = append(lines, command.Line{Command: c, Place: place})
		}
		return lines
	}
	if played = lines(r.playedOfLine()...); len(played) == 0 {
		return nil, rest
	}
	elapsed := r.Now() - r.lineTime
	switch c := r.current().(type) {
	case nil:
	case command.Wait:
		rest = append(lines(command.Wait{Time: c.Time - elapsed}), rest[1:]...)
	case command.Step:
		count := uint64(c.Count.Or(1))
		rest = append(lines(steps(count-min(count, r.steps-r.lineSteps))), rest[1:]...)
	case command.Until:
		c.Within = max(cmp.Or(c.Within, command.DefaultWithin)-elapsed, time.Nanosecond)
		rest = append(lines(c), rest[1:]...)
	default:
		if r.owed {
			rest = append(lines(command.Wait{}), rest...)
		}
	}
	return played, rest
}

func steps(n uint64) command.Step { return command.Step{Count: command.Some(int(n))} }

// playedOfLine is a wait for the instants that are over, and a step for the events of one that is not.
func (r *Run) playedOfLine() []command.Command {
	now := r.Now()
	if now > r.lineTime && r.drained {
		return []command.Command{command.Wait{Time: now - r.lineTime}}
	}
	if over := max(r.previous, now-time.Millisecond); over > r.lineTime {
		return []command.Command{command.Wait{Time: over - r.lineTime}, steps(r.steps - r.instantSteps)}
	}
	if r.owed || r.movedInLine() {
		return []command.Command{steps(r.steps - r.lineSteps)}
	}
	return nil
}

// passCut moves the cursor past the lines that cut made of what is already played.
func (r *Run) passCut(played []command.Line) {
	if len(played) == 0 {
		return
	}
	r.skip(len(played)-1, r.Now())
	if is[command.Step](played[len(played)-1]) {
		r.endLine(false)
	} else {
		r.skip(1, r.Now())
	}
}

// setLines changes the lines. If the present state does not lie on the new ones, the run goes back to a state that does.
func (r *Run) setLines(lines []command.Line) {
	r.history.finish()
	off := leaves(r.lines, lines)
	if c := r.history.latest(off); off(r.state) && c != nil {
		r.restore(c.clone())
	} else if off(r.state) {
		r.restore(nil)
	}
	r.takeLines(lines, off)
	if r.other != nil {
		r.other.setLines(lines)
	}
}

func (r *Run) takeLines(lines []command.Line, off func(*state) bool) {
	r.lines, r.outline = lines, outlineOf(lines)
	r.history.drop(off)
	r.forget()
	r.motion.untilAt, r.motion.aimed, r.motion.held = 0, false, Busy
	r.motion.loading, r.motion.origin = nil, nil
	r.edits++
	r.version++
}

// leaves returns a test for the states of the old lines that the new ones do not pass through.
func leaves(old, lines []command.Line) func(*state) bool {
	at := commonLines(old, lines)
	waited := time.Duration(-1)
	if at == len(lines) {
		waited = command.MaxTime
	} else if wait, ok := lines[at].Command.(command.Wait); ok {
		waited = wait.Time
	}
	return func(s *state) bool {
		if s.line != at {
			return s.line > at
		}
		return s.world.Now() > s.lineTime+waited && (s.steps > s.lineSteps || s.world.Now() > s.lineTime)
	}
}

func commonLines(a, b []command.Line) (n int) {
	for n < len(a) && n < len(b) && reflect.DeepEqual(a[n].Command, b[n].Command) {
		n++
	}
	return n
}
