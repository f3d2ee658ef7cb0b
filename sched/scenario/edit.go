package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"yarnbox/sched/command"
)

// Do plays a command now, as a line made by hand, and aims at letting its consequences happen. An error changes nothing.
//
// The lines of the sources that are still to come are kept. In the past, Do starts a branch. When it is a hand
// line's turn, a command with the same verb takes the place of the one marked. Wait, step and until only aim.
func (r *Run) Do(c command.Command) error {
	if err := checkCommand(c, r.Fixes(), len(r.tasks) > 0); err != nil {
		return err
	}
	switch c := c.(type) {
	case command.Wait:
		if r.Now()+c.Time > command.MaxTime {
			return errTooLong
		}
		r.Aim(ToTime(r.Now()+c.Time), OnFinding|OnTask)
	case command.Step:
		r.Aim(BySteps(c.Count.Or(1)), OnFinding|OnTask)
	case command.Until:
		r.Aim(toCondition(c.Condition, cmp.Or(c.Within, command.DefaultWithin)), OnTask)
	case command.Expect:
		if test, _ := compile(c.Condition); !test.holds(r.state) {
			return fmt.Errorf("that is not so: %s", test.explain(r.state))
		}
		return r.insert(c)
	default:
		return r.insert(c)
	}
	return nil
}

func (r *Run) insert(c command.Command) error {
	r.history.finish()
	played, rest := r.cut()
	line := command.Line{Command: c}
	if hand, ok := r.Hand(); ok && command.SpecOf(hand.Command) == command.SpecOf(c) {
		line.Place, rest = r.lines[r.line+1].Place, r.lines[r.line+2:]
	}
	var left *branch
	if r.inPast() {
		left = new(r.leave())
	}
	old, cursor, ends := r.lines, r.cursor, r.ends
	lines := slices.Concat(r.lines[:r.line], played, []command.Line{line}, fromSources(rest))

	r.lines, r.motion.met = lines, 0
	r.passCut(played)
	if err := r.execute(command.Untried(c)); err != nil {
		r.lines, r.cursor, r.ends = old, cursor, ends
		return err
	}
	met := r.motion.met
	if left != nil {
		r.startBranch(*left)
	}
	r.takeLines(lines, leaves(old, lines))
	if r.other != nil {
		r.other.setLines(lines)
	}
	r.Aim(settle, OnFinding|OnTask)
	r.motion.met = met
	return nil
}

// inPast reports whether acting now would lose a future.
func (r *Run) inPast() bool {
	return r.furthest().steps > r.steps || slices.ContainsFunc(r.lines[r.line:], madeByHand)
}

func madeByHand(line command.Line) bool { return byHand(line) && !passesTime(line) }

// fromSources drops what was done by hand, but keeps the time that passed before the sources' lines.
func fromSources(lines []command.Line) []command.Line {
	for len(lines) > 0 && byHand(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return slices.DeleteFunc(slices.Clone(lines), madeByHand)
}

// DoAll puts a script's lines here, and aims at the end of those that take no time. If one of these is refused, nothing changes.
func (r *Run) DoAll(s *Script) error {
	first := len(s.Lines)
	if i := slices.IndexFunc(s.Lines, passesTime); i >= 0 {
		first = i
	}
	trial := r.Copy()
	trial.setLines(slices.Concat(trial.lines, s.Lines[:first]))
	trial.Aim(toLine(len(trial.lines), true), OnRefusal)
	if err := trial.Arrive(context.Background()); err != nil {
		return err
	}
	played, rest := r.cut()
	if r.inPast() {
		r.startBranch(r.leave())
	}
	at := r.line + len(played)
	r.setLines(slices.Concat(r.lines[:r.line], played, s.Lines, fromSources(rest)))
	r.Aim(toLine(at+first, true), 0)
	return nil
}

// DoAtStartup starts a branch that has a setting from the start, and aims at the present time on it.
func (r *Run) DoAtStartup(c command.Command) error {
	if c.Role() != command.Config {
		return errors.New("only settings can be made at start-up")
	}
	if err := checkCommand(c, r.Fixes(), false); err != nil {
		return err
	}
	at := afterStartup(r.lines)
	lines := slices.Concat(r.lines[:at], []command.Line{{Command: c}}, r.lines[at:])
	if err := r.startsWith(lines[:at+1], Variant{}); err != nil {
		return err
	}
	now := r.Now()
	r.startBranch(r.leave())
	r.setLines(lines)
	r.Aim(ToTime(now), 0)
	return nil
}

// startsWith says why Hadoop would not start with the start-up settings of some lines.
func (r *Run) startsWith(lines []command.Line, v Variant) error {
	lines = slices.DeleteFunc(slices.Clone(lines), passesTime)
	trial := New(&Script{Lines: lines, end: unmarked}, Options{})
	trial.outline.fixes, trial.variant = r.Fixes(), v
	trial.Aim(toLine(len(lines), false), 0)
	_ = trial.Arrive(context.Background()) // with no breaks it cannot fail
	if placed, ok := errors.AsType[*command.Error](trial.StartupFault()); ok {
		return placed.Err
	}
	return trial.StartupFault()
}

// Undo takes back the last action up to here, and aims at the moment before it. Of the sources' lines, it spares those at time zero.
func (r *Run) Undo() (command.Command, bool) {
	first := slices.IndexFunc(r.lines, passesTime)
	for i, line := range slices.Backward(r.lines[:r.line]) {
		role := line.Command.Role()
		if !madeByHand(line) && (first < 0 || i < first || role != command.Action && role != command.Config) {
			continue
		}
		if slices.ContainsFunc(r.lines[i+1:], madeByHand) || !byHand(line) {
			r.startBranch(r.leave())
		}
		r.setLines(slices.Concat(r.lines[:i], fromSources(r.lines[i+1:])))
		r.Aim(toLine(i, true), 0)
		return line.Command, true
	}
	return nil, false
}
