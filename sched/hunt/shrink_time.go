package hunt

import (
	"context"
	"slices"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/scenario"
)

// cutTail ends the run at the finding, however long it went on.
func (s *shrinker) cutTail() {
	if s.panicIn == "" {
		lead, _ := s.splitAtFinding(s.ctx, s.whole(s.lines))
		s.offer(lead[len(s.fixed):])
	}
}

// plainWaits turns each until and step into the wait that it came to. An until would
// run for its whole hour in every trial that lacks what it waits for.
func (s *shrinker) plainWaits() {
	if s.panicIn == "" {
		s.offer(asWaits(s.ctx, s.whole(s.lines))[len(s.fixed):])
	}
}

// asWaits has a wait of the same length for each line in which time passes.
func asWaits(ctx context.Context, lines []command.Command) []command.Command {
	if !slices.ContainsFunc(lines, func(c command.Command) bool { return c.Role() == command.Time && !is[command.Wait](c) }) {
		return lines
	}
	var stopping []command.Command
	for _, c := range loosened(lines) {
		if stopping = append(stopping, c); c.Role() == command.Time {
			stopping = append(stopping, command.Say{Text: "stop"})
		}
	}
	run := scenario.New(scenario.NewScript(stopping), scenario.Options{})
	run.Aim(scenario.ToEnd(), scenario.OnCaption)
	waits := slices.Clone(lines)
	for i, c := range waits {
		if began := run.Now(); c.Role() == command.Time && run.Arrive(ctx) == nil {
			waits[i] = command.Wait{Time: run.Now() - began}
		}
	}
	return waits
}

// splitAtFinding parts the lines once all of the finding's instant has happened.
func (w *witness) splitAtFinding(ctx context.Context, lines []command.Command) (lead, rest []command.Command) {
	left := w.finding.Time
	for i, c := range asWaits(ctx, lines) {
		wait, _ := c.(command.Wait)
		switch {
		case wait.Time <= left:
			left -= wait.Time
		case is[command.Wait](lines[i]):
			return withWait(lines[:i], left), slices.Concat([]command.Command{command.Wait{Time: wait.Time - left}}, lines[i+1:])
		default:
			return lines[:i+1], lines[i+1:]
		}
	}
	return withWait(lines, left), nil
}

// withWait returns a copy of the lines that ends so much later.
func withWait(lines []command.Command, d time.Duration) []command.Command {
	for len(lines) > 0 && is[command.Wait](lines[len(lines)-1]) {
		d, lines = d+lines[len(lines)-1].(command.Wait).Time, lines[:len(lines)-1]
	}
	if d == 0 {
		return slices.Clone(lines)
	}
	return append(slices.Clone(lines), command.Wait{Time: d})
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
