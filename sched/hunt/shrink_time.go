package hunt

import (
	"slices"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/scenario"
)

// cutTail ends the run soon after the finding, however long its last waits were.
func (s *shrinker) cutTail() {
	if s.panicIn != "" {
		return
	}
	f, _ := playLoosely(s.ctx, s.whole(s.lines)).shows(s.symptom)
	var now time.Duration
	for i, c := range s.lines {
		if wait, ok := c.(command.Wait); ok {
			if now+wait.Time >= f.Time {
				s.offer(append(slices.Clone(s.lines[:i]), command.Wait{Time: f.Time - now}))
				return
			}
			now += wait.Time
		}
	}
}

// plainWaits turns each until and step into the wait that it came to. An until would
// run for its whole hour in every trial that lacks what it waits for.
func (s *shrinker) plainWaits() {
	if s.panicIn != "" || !slices.ContainsFunc(s.lines, isOpenEnded) {
		return
	}
	var stopping []command.Command
	for _, c := range loosened(s.whole(s.lines)) {
		if stopping = append(stopping, c); c.Role() == command.Time {
			stopping = append(stopping, command.Say{Text: "stop"})
		}
	}
	run := scenario.New(scenario.NewScript(stopping), scenario.Options{})
	run.Aim(scenario.ToEnd(), scenario.OnCaption)
	plain := slices.Clone(s.lines)
	for i, c := range plain {
		if began := run.Now(); c.Role() == command.Time && run.Arrive(s.ctx) == nil {
			plain[i] = command.Wait{Time: run.Now() - began}
		}
	}
	if s.offer(plain) {
		s.cutTail()
	}
}

func isOpenEnded(c command.Command) bool {
	return c.Role() == command.Time && !is[command.Wait](c)
}

// dropWaits folds each wait into the next or the last one, which keeps the later lines
// in step with the heartbeats.
func (s *shrinker) dropWaits() {
	for i := len(s.lines) - 1; i >= 0; i-- {
		wait, ok := s.lines[i].(command.Wait)
		if !ok {
			continue
		}
		rest := replaced(s.lines, i)
		for _, j := range []int{nearestWait(rest, i, +1), nearestWait(rest, i-1, -1)} {
			if j >= 0 && s.offer(replaced(rest, j, command.Wait{Time: rest[j].(command.Wait).Time + wait.Time})) {
				break
			}
		}
	}
}

func nearestWait(lines []command.Command, from, direction int) int {
	for i := from; i >= 0 && i < len(lines); i += direction {
		if _, ok := lines[i].(command.Wait); ok {
			return i
		}
	}
	return -1
}
