package hunt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"yarnbox/sched/command"
	"yarnbox/sched/diagnose"
)

// ErrNoFinding says that a run has nothing to shrink toward.
var ErrNoFinding = errors.New("the run has no finding")

// ShrinkOptions choose the finding to keep. An empty kind or rule matches any,
// and the gravest finding that matches is taken.
type ShrinkOptions struct {
	Kind diagnose.Kind
	Rule diagnose.Rule
	// Progress hears how many commands are left, whenever the run has become simpler.
	Progress func(commands int)
}

// Shrink returns a small run with the same finding. If it is cancelled after
// it has seen the finding, it returns the smallest so far.
func Shrink(ctx context.Context, commands []command.Command, o ShrinkOptions) (Found, error) {
	lines, fixes := bare(commands)
	t := playTrial(ctx, lines)
	if t.err != nil {
		return Found{}, t.err
	}
	s, err := o.choose(t)
	if err != nil {
		return Found{}, err
	}
	w := witness{symptom: s, lines: lines, fixes: fixesFor(lines, fixes)}
	w.examine(ctx, t)
	return shrink(ctx, w, o.Progress), nil
}

// gravity orders the kinds: wrong books and hangs first, then causes before the delays that they bring.
var gravity = []diagnose.Kind{
	diagnose.Conservation, diagnose.WaitCycle, diagnose.Churn, diagnose.Proposal,
	diagnose.LivePlacement, diagnose.OverLimit, diagnose.Progress,
}

func (o ShrinkOptions) choose(t trial) (symptom, error) {
	all := t.symptoms()
	matching := slices.DeleteFunc(slices.Clone(all), func(s symptom) bool { return !s.matches(o.Kind, o.Rule) })
	switch {
	case len(all) == 0:
		return symptom{}, ErrNoFinding
	case len(matching) == 0:
		return symptom{}, fmt.Errorf("%w like that; it has %v", ErrNoFinding, all)
	}
	return slices.MinFunc(matching, func(a, b symptom) int {
		return cmp.Compare(slices.Index(gravity, a.kind), slices.Index(gravity, b.kind))
	}), nil
}

// A shrinker holds the smallest witness so far. Its passes offer it simpler lines.
type shrinker struct {
	witness
	ctx      context.Context
	progress func(commands int)
	// tried holds the texts that have been offered, so that none is played twice and no passes go in circles.
	tried    map[string]bool
	improved bool
}

func shrink(ctx context.Context, w witness, progress func(int)) Found {
	before := countCommands(w.whole(w.lines))
	s := &shrinker{witness: w, ctx: ctx, progress: progress, tried: map[string]bool{}}
	s.offer(slices.Concat(splitStartup(s.lines)))
	s.plainWaits()
	s.cutTail()
	// The cheap cuts come first, since every later trial gains by them.
	s.repeat(s.scaleDown, s.fewerNodes, s.dropFeatures, s.fewerQueues, s.dropLines)
	for again := true; again; again = s.tradeLine() {
		s.repeat(s.simplerQueues, s.dropFields, s.simplerNumbers, s.dropWaits, s.dropLines, s.fewerNodes, s.dropPairs, s.dropFeatures)
	}
	s.renumber()
	s.joinNodes()
	s.settleCure(ctx)
	found := s.tell(ctx)
	found.Before = before
	return found
}

// repeat plays the passes until none of them helps.
func (s *shrinker) repeat(passes ...func()) {
	for s.improved = true; s.improved && s.ctx.Err() == nil; {
		s.improved = false
		for _, pass := range passes {
			pass()
		}
	}
}

// offer takes the lines if they show the same failure.
func (s *shrinker) offer(lines []command.Command) bool {
	if s.ctx.Err() != nil {
		return false
	}
	s.tried[command.FormatAll(s.lines)] = true
	text := command.FormatAll(lines)
	if s.tried[text] {
		return false
	}
	s.tried[text] = true
	if !s.adopt(s.ctx, lines) {
		return false
	}
	s.improved = true
	if s.progress != nil {
		s.progress(countCommands(s.whole(lines)))
	}
	return true
}

func (s *shrinker) dropLines() { thin(s.ctx, s.lines, s.offer) }

// thin takes out ever shorter stretches of items, last first, wherever the rest is enough.
func thin[T any](ctx context.Context, items []T, enough func([]T) bool) []T {
	for size := (len(items) + 1) / 2; size > 0; size /= 2 {
		for end := len(items); end > 0 && ctx.Err() == nil; end -= size {
			if rest := slices.Concat(items[:max(0, end-size)], items[end:]); enough(rest) {
				items = rest
			}
		}
	}
	return items
}

// mostPaired bounds the run in which every pair of lines is tried.
const mostPaired = 30

// dropPairs takes out lines that go only together, such as a fault and its cure. It also takes
// out one line and renumbers the containers that later lines name.
func (s *shrinker) dropPairs() {
	for i := len(s.lines) - 1; i >= startOf(s.lines) && len(s.lines)-startOf(s.lines) <= mostPaired; i-- {
		rest := replaced(s.lines, i)
		if s.offer(earlierContainers(rest)) {
			continue
		}
		for j := i; j < len(rest) && !s.offer(replaced(rest, j)); {
			j++
		}
	}
}

func earlierContainers(lines []command.Command) []command.Command {
	lines = slices.Clone(lines)
	for i, c := range lines {
		switch c := c.(type) {
		case command.Finish:
			c.Container = max(1, c.Container-1)
			lines[i] = c
		case command.Release:
			c.Container = max(1, c.Container-1)
			lines[i] = c
		}
	}
	return lines
}
