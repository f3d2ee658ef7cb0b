package scenario

import (
	"math/bits"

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
	// loading is the checkpoint that the jump starts from, until it is copied.
	loading *copying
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
	loading := m.loading
	m.target, m.aimed, m.breaks, m.met, m.origin, m.loading = g(r), true, breaks, 0, nil, nil
	if m.held < AtFinding || breaks == 0 {
		m.held = Busy
	}
	r.history.nearAt, r.history.nearTime = 0, 0
	m.from = r.position()
	if m.past != nil {
		back := m.past(r.state)
		if c := r.history.latest(m.past); back || breaks == 0 && c != nil && c.work() > r.work()+r.history.spacing/4 {
			r.jump(c, loading)
		}
		if back {
			m.breaks = 0
		}
	}
	if r.other != nil {
		r.other.motion.aimed = false
	}
}

// jump starts from a checkpoint, or with nil from the start. It carries on a copy of the same one that is under way.
func (r *Run) jump(to *state, loading *copying) {
	m := &r.motion
	m.origin, m.hand = r.state, 0
	switch {
	case to == nil:
		r.restore(nil)
		to = r.state
	case loading != nil && loading.from == to:
		m.loading = loading
	default:
		m.loading = to.startCopy()
	}
	m.from = to.position()
	r.history.approach(to, &m.target)
}

// Cancel gives up the goal. A jump that is cut short returns to where it began.
func (r *Run) Cancel() {
	if origin := r.motion.origin; origin != nil {
		r.history.finish()
		r.state = origin
		r.attach()
	}
	r.Aim(stay, 0)
	r.version++
}

// Progress is the share of the way to the goal that is behind, or negative if that is not known.
func (r *Run) Progress() float64 {
	switch m := &r.motion; {
	case m.loading != nil:
		return 0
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
	if loading := m.loading; loading != nil {
		if loading.proceed() {
			m.loading = nil
			r.restore(loading.to)
		}
		return Busy
	}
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
		if r.history.taking != nil {
			r.history.proceed()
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
