package scenario

import (
	"time"

	"yarnbox/sched"
	"yarnbox/sched/sim"
)

// maxTrail bounds the decisions that are remembered, and so how late a parting can be found.
const maxTrail = 1 << 21

// decision is an event that changed something, and a digest of what.
type decision struct {
	time   time.Duration
	steps  uint64
	digest uint64
}

func (h *history) decide(r *Run, changes []sched.Change) {
	if r.decided > len(h.trail) || r.decided == maxTrail || !r.options.History && r.other == nil && r.leader == nil {
		return
	}
	total := r.world.RM().Scheduler().Cluster
	digest := mix(0, total.MemoryMB, total.VCores)
	for i := range changes {
		c := &changes[i]
		digest = mix(digest, int64(c.Kind)<<8|int64(c.Container.State), int64(c.App), int64(c.Container.ID.Seq), int64(c.Node), c.Container.Size.MemoryMB)
	}
	if len(h.trail) == cap(h.trail) && len(h.trail) > maxTrail/64 && len(h.trail) < maxTrail {
		// Growing a long trail bit by bit would copy it in the middle of a frame. Pages not yet written cost nothing.
		h.trail = append(make([]decision, 0, maxTrail), h.trail...)
	}
	if r.decided == len(h.trail) {
		h.trail = append(h.trail, decision{})
	}
	h.trail[r.decided] = decision{r.instant, r.steps, digest}
}

// mix is FNV-1a, a word at a time.
func mix(digest uint64, values ...int64) uint64 {
	for _, v := range values {
		digest = (digest ^ uint64(v)) * 0x100000001b3
	}
	return digest
}

// Parting is when the sides of a comparison first decided differently, if they have yet.
func (r *Run) Parting() (time.Duration, bool) {
	at, found := r.parting()
	return at.time, found
}

// parting has no steps if only the other side decided something then.
func (r *Run) parting() (decision, bool) {
	if r.other == nil {
		return decision{}, false
	}
	own, other := r.history.trail, r.other.history.trail
	i := min(r.agreed, len(own), len(other))
	for i < len(own) && i < len(other) && own[i].time == other[i].time && own[i].digest == other[i].digest {
		i++
	}
	r.agreed = i
	switch {
	case i < len(own) && i < len(other) && own[i].time <= other[i].time, i < len(own) && i == len(other) && own[i].time < r.other.furthest().time && i < maxTrail:
		return own[i], true
	case i < len(other) && (i < len(own) || other[i].time < r.furthest().time && i < maxTrail):
		return decision{time: other[i].time}, true
	}
	return decision{}, false
}

// ToParting goes to the first event at which the sides of a comparison differ. If they have not yet, it plays on to look for it.
func ToParting() Goal {
	return func(r *Run) target {
		if at, found := r.parting(); found && at.steps > 0 {
			return target{
				time: sim.Never, steps: at.steps, search: true,
				reached: func(s *state) bool { return s.steps >= at.steps },
				past:    func(s *state) bool { return s.steps > at.steps || s.world.Now() > at.time },
			}
		} else if found {
			return ToTime(at.time)(r)
		}
		t := r.search(max(r.Horizon()-r.Now(), patience), func(*state) bool { _, found := r.parting(); return found })
		t.watch, t.then = false, ToParting()
		return t
	}
}
