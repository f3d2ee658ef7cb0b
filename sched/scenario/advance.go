package scenario

import (
	"cmp"
	"math/bits"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/sim"
)

// motion is a run's progress toward its goal.
type motion struct {
	target
	aimed  bool
	breaks Breaks
	met    Breaks // since the last stop
	from   Position
	// origin is the state that a jump left, for Cancel.
	origin *state
	// held is a stop that waits for the other side to catch up.
	held Stop
	// hand is the step count at which the run last stopped for the viewer, plus one.
	hand uint64
	// until is the compiled condition of the until line untilAt, plus one.
	until   condition
	untilAt int
}

// Aim sets where Advance goes. A goal in the past, or far ahead in what has been played, starts from a checkpoint.
func (r *Run) Aim(g Goal, breaks Breaks) {
	m := &r.motion
	m.target, m.aimed, m.breaks, m.met, m.origin = g(r), true, breaks, 0, nil
	if m.held < AtFinding || breaks == 0 {
		m.held = Busy
	}
	r.history.nearAt, r.history.nearTime = 0, 0
	if m.past != nil {
		back := m.past(r.state)
		if c := r.history.latest(m.past); back || breaks == 0 && c != nil && c.work() > r.work()+r.history.spacing/4 {
			m.origin, m.hand = r.state, 0
			r.restore(c)
			r.history.approach(r.state, &m.target)
		}
		if back {
			m.breaks = 0
		}
	}
	m.from = r.position()
	if r.other != nil {
		r.other.motion.aimed = false
	}
}

// Cancel gives up the goal. A jump that is cut short returns to where it began.
func (r *Run) Cancel() {
	if origin := r.motion.origin; origin != nil {
		r.state = origin
		r.attach()
	}
	r.Aim(stay, 0)
	r.version++
}

// Progress is the share of the way to the goal that is behind, or negative if that is not known.
func (r *Run) Progress() float64 {
	switch m := &r.motion; {
	case m.steps != noSteps && m.steps > m.from.Steps:
		return float64(r.steps-m.from.Steps) / float64(m.steps-m.from.Steps)
	case m.time != sim.Never && m.time > m.from.Time && !m.search:
		return float64(r.Now()-m.from.Time) / float64(m.time-m.from.Time)
	}
	return -1
}

// Advance plays toward the goal, for about as long as budget quiet events take.
func (r *Run) Advance(budget int) Stop {
	m, version := &r.motion, r.position()
	if m.held == Busy && (r.other == nil || !r.other.motion.aimed) {
		m.held = r.advance(budget)
		if m.held == Arrived && m.then != nil {
			r.Aim(m.then, 0)
		}
	}
	if r.startup.stale {
		r.startAfresh()
	}
	if version != r.position() {
		r.version++
	}
	if r.other != nil && (m.held != Busy || m.origin == nil) && !r.other.follow(budget) {
		return Busy
	}
	stop := m.held
	m.held = Busy
	return stop
}

func (r *Run) advance(budget int) Stop {
	m := &r.motion
	for {
		if met := m.met & m.breaks; met != 0 {
			first := bits.TrailingZeros8(uint8(met))
			m.met &^= 1 << first
			return AtFinding + Stop(first)
		}
		if !m.aimed || m.reached != nil && m.reached(r.state) {
			return r.arrive(Arrived)
		}
		if budget <= 0 {
			return Busy
		}
		work := r.work()
		if !r.tick(uint64(budget)) && (m.reached == nil || !m.reached(r.state)) {
			if m.search {
				return r.arrive(RanOut)
			}
			return r.arrive(Arrived)
		}
		budget -= max(int(r.work()-work), 1)
	}
}

func (r *Run) arrive(stop Stop) Stop {
	r.motion.aimed, r.motion.origin = false, nil
	return stop
}

// tick plays one line, or some events of one. It returns false once the goal's time has come and nothing is left at it.
func (r *Run) tick(budget uint64) bool {
	c := r.current()
	if step, ok := c.(command.Step); ok {
		return r.playStep(step, budget)
	}
	if r.owed {
		r.playEvents(r.Now(), 1, budget, nil)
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
		r.notify(GaveUp, "gave up after %s: %s", command.FormatDuration(within), m.until.explain(r.state))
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
