package scenario

import (
	"cmp"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/phrase"
)

// tick plays one line, or some events of one. It returns false once the goal's time has come and nothing is left at it.
func (r *Run) tick(budget uint64) bool {
	c := r.current()
	if step, ok := c.(command.Step); ok {
		return r.playStep(step, budget)
	}
	if r.owed {
		if !r.world.Settled() {
			r.playEvents(r.Now(), 1, budget, nil)
		}
		if r.world.Settled() {
			r.owed, r.settledAt = false, r.steps
		}
		return true
	}
	switch c := c.(type) {
	case nil:
		return r.playEvents(r.motion.time, budget, budget, nil)
	case command.Wait:
		return r.playWait(c, budget)
	case command.Until:
		return r.playUntil(c, budget)
	case command.Hand:
		if m := &r.motion; m.breaks&OnHand != 0 && m.hand != r.steps+1 {
			m.hand, m.met = r.steps+1, m.met|OnHand
			return true
		}
	}
	r.playLine()
	return true
}

func (r *Run) playWait(wait command.Wait, budget uint64) bool {
	end := r.lineTime + wait.Time
	if r.playEvents(min(end, r.motion.time), budget, budget, nil) {
		return true
	}
	if r.Now() < end || r.leader != nil && r.leader.line <= r.line {
		return false
	}
	r.skip(1, end)
	return true
}

func (r *Run) playStep(step command.Step, budget uint64) bool {
	left := int64(step.Count.Or(1)) - int64(r.steps-r.lineSteps)
	end, led := r.leadersEnd()
	if left > 0 || led && r.Now() < end {
		limit := min(end, r.motion.time)
		r.owed = false
		if r.playEvents(limit, uint64(max(left, 1)), budget, nil) {
			return true
		}
		if limit < end {
			return false
		}
	}
	r.endLine(false)
	return true
}

func (r *Run) playUntil(until command.Until, budget uint64) bool {
	m := &r.motion
	if m.untilAt != r.line+1 {
		var err error
		if m.until, err = compile(until.Condition); err != nil {
			r.refuse(err)
			r.endLine(false)
			return true
		}
		m.untilAt = r.line + 1
	}
	within := cmp.Or(until.Within, command.DefaultWithin)
	end, led := r.leadersEnd()
	if !led {
		end = r.lineTime + within
	}
	// The clock may have moved since the last event because the viewer paused, which must change nothing.
	if r.Now() == max(r.instant, r.lineTime) && (!led || r.Now() >= end) && m.until.holds(r.state) {
		m.met |= OnBreakpoint
		r.endLine(!r.world.Settled())
		return true
	}
	if r.playEvents(min(end, m.time), budget, budget, m.until) {
		return true
	}
	if r.Now() < end {
		return false
	}
	if !m.until.holds(r.state) && !led {
		r.notify(GaveUp, "gave up after %s: %s", phrase.Duration(within), m.until.explain(r.state))
	}
	r.endLine(false)
	return true
}

// endLine ends a line whose length depends on what happens.
func (r *Run) endLine(owed bool) {
	r.ends = append(r.ends, lineEnd{r.line, r.Now()})
	r.skip(1, r.Now())
	r.owed = owed
}

// playEvents plays at most count events that are due by limit, and fewer if something needs a look.
// It returns false once there are no more, and the clock is at limit.
func (r *Run) playEvents(limit time.Duration, count, budget uint64, until condition) bool {
	if r.startup.stale {
		r.startAfresh()
	}
	m, w, first, spent := &r.motion, r.world, r.steps, r.work()+budget
	last := first + min(count, minSpacing)
	for _, stop := range [...]uint64{m.steps, r.history.nearAt} {
		if stop > first {
			last = min(last, stop)
		}
	}
	defer r.history.offer(r)
	for r.steps < last && r.work() < spent {
		if !w.Step(limit) {
			r.drained = true
			return false
		}
		r.count(w.Now())
		r.observe(false)
		if m.met&m.breaks != 0 || m.watch && m.reached(r.state) || until != nil && until.holds(r.state) {
			break
		}
	}
	return true
}
