package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/phrase"
)

var (
	errTooLong = fmt.Errorf("a run may last at most %s", phrase.Duration(command.MaxTime))
	errNoTask  = errors.New("this line belongs after a task line")
)

// check finds the faults that need no playing, so that one late in a file is reported at once.
func (s *Script) check() error {
	all := [][]command.Line{s.Lines}
	for _, b := range s.branches {
		all = append(all, b.lines)
	}
	for _, lines := range all {
		var sum totals
		fixes, tasks := fixesOf(lines), false
		for _, line := range lines {
			tasks = tasks || is[command.Task](line)
			if err := cmp.Or(sum.add(command.Untried(line.Command)), checkCommand(line.Command, fixes, tasks)); err != nil {
				return line.Place.Wrap(err)
			}
		}
	}
	return nil
}

// totals holds what a run has a limit on.
type totals struct {
	time        time.Duration
	nodes, jobs int
}

func (t *totals) add(c command.Command) error {
	switch c := c.(type) {
	case command.Wait:
		t.time += c.Time
	case command.NodeAdd:
		t.nodes += max(c.Count, 1)
	case command.Submission:
		t.jobs += max(c.Common().Count, 1)
	}
	switch {
	case t.time > command.MaxTime:
		return errTooLong
	case t.nodes > command.MaxNodes:
		return fmt.Errorf("a run may have at most %d nodes", command.MaxNodes)
	case t.jobs > command.MaxJobs:
		return fmt.Errorf("a run may have at most %d jobs", command.MaxJobs)
	}
	return nil
}

func checkCommand(c command.Command, fixes []command.Fix, tasks bool) (err error) {
	switch c := c.(type) {
	case command.Set:
		return checkSettings(c.Settings)
	case command.Fix:
		return checkSettings(c.Settings)
	case command.Apply:
		_, err = findFix(fixes, c.Fix)
	case command.Say:
		for _, side := range c.Sides {
			if known := sides(fixes); !slices.Contains(known, side) {
				return command.Unknown("side", side, known)
			}
		}
	case command.Until:
		_, err = compile(c.Condition)
	case command.Expect:
		_, err = compile(c.Condition)
	case command.Task:
		_, err = compile(c.Condition)
	case command.Try:
		return checkCommand(c.Command, fixes, tasks)
	case command.Hint, command.Reveal, command.Solution:
		if !tasks {
			return errNoTask
		}
		if solution, ok := c.(command.Solution); ok {
			return checkCommand(solution.Command, fixes, tasks)
		}
	}
	return err
}

func checkSettings(settings []command.Setting) error {
	for _, s := range settings {
		if err := conf.CheckSetting(s.Key, s.Value); err != nil {
			return err
		}
	}
	return nil
}
