package scenario

import (
	"slices"
	"time"

	"yarnbox/sched/sim"
)

// history is what a run keeps of the current branch outside its state. Any of it can be had again by replaying.
type history struct {
	checkpoints []checkpoint // oldest first
	spacing     uint64       // in work; 0 until the first
	// near lies just before the last rewind's goal, so that stepping further back is quick.
	near *state
	// nearAt is the step count, or else nearTime the time, at which to take it.
	nearAt   uint64
	nearTime time.Duration
	// taking is a checkpoint on its way, and keep what to do with it.
	taking *copying
	keep   func(*state)
	far    frontier

	log   logWindow
	chart chart
	trail []decision
}

// frontier is the furthest point reached.
type frontier struct {
	cursor
	time  time.Duration
	marks []Mark
}

const (
	// checkpointMemory bounds all checkpoints together, by the estimate of weight.
	checkpointMemory               = 1100 << 20
	minCheckpoints, maxCheckpoints = 4, 256
	// minSpacing replays in a millisecond or two.
	minSpacing = 1 << 14
	// changeCost is how many quiet events take as long as one change in the scheduler, with all that surrounds it.
	changeCost = 24
)

// weight estimates the bytes of a copy.
func (s *state) weight() int {
	const perNode, perContainer, perQueue, perJob, perTask = 1350, 240, 1500, 400, 48
	scheduler := s.world.RM().Scheduler()
	bytes := len(s.world.Hosts())*perNode + len(s.world.Jobs())*perJob
	for app := range scheduler.Apps() {
		bytes += app.Containers*perContainer + perQueue
		for _, tally := range s.world.JobOf(app.ID).Tallies() {
			bytes += tally.Total * perTask
		}
	}
	for range scheduler.Queues() {
		bytes += perQueue
	}
	return bytes
}

// A checkpoint is a state that is only ever copied.
type checkpoint struct {
	*state
	bytes int
}

// work estimates what it took to get here, in quiet events.
func (s *state) work() uint64 { return s.steps + changeCost*s.changes }

// offer starts a checkpoint if one is due.
func (h *history) offer(r *Run) {
	if !r.options.History {
		return
	}
	if r.steps == h.nearAt && h.nearAt > 0 || r.Now() >= h.nearTime && h.nearTime > 0 {
		h.nearAt, h.nearTime = 0, 0
		h.taking, h.keep = r.startCopy(), func(s *state) { h.near = s }
		return
	}
	if r.work() < h.workAt(len(h.checkpoints)-1)+max(h.spacing, minSpacing) {
		return
	}
	h.taking, h.keep = r.startCopy(), func(s *state) { h.add(s, r.leader != nil || r.other != nil) }
}

// proceed takes one more part of a checkpoint.
func (h *history) proceed() {
	if taking := h.taking; taking.proceed() {
		h.taking = nil
		h.keep(taking.to)
	}
}

// finish must come before any change to the state but playing.
func (h *history) finish() {
	for h.taking != nil {
		h.proceed()
	}
}

func (h *history) add(s *state, shared bool) {
	// Copying takes no more than about a tenth of the time, nor is it done much oftener than will be kept.
	const bytesPerWork = 10
	bytes := s.weight()
	h.checkpoints = append(h.checkpoints, checkpoint{s, bytes})
	for h.isFull(shared) {
		h.thin()
	}
	h.spacing = max(uint64(bytes/bytesPerWork), s.work()/uint64(len(h.checkpoints))/2)
}

// workAt takes -1 for the start of the run.
func (h *history) workAt(i int) uint64 {
	if i < 0 {
		return 0
	}
	return h.checkpoints[i].work()
}

// isFull gives each side of a comparison half of the memory.
func (h *history) isFull(shared bool) bool {
	bytes := 0
	for _, c := range h.checkpoints {
		bytes += c.bytes
	}
	if shared {
		bytes *= 2
	}
	return len(h.checkpoints) > maxCheckpoints || len(h.checkpoints) > minCheckpoints && bytes > checkpointMemory
}

// thin drops the checkpoint that leaves the shortest gap.
func (h *history) thin() {
	gap := func(i int) uint64 { return h.workAt(i+1) - h.workAt(i-1) }
	least := 0
	for i := range len(h.checkpoints) - 1 {
		if gap(i) < gap(least) {
			least = i
		}
	}
	h.checkpoints = slices.Delete(h.checkpoints, least, least+1)
}

// approach asks for a checkpoint shortly before a jump's target, if the replay to there is long.
func (h *history) approach(from *state, t *target) {
	const lead = 2 * time.Second
	switch {
	case h.spacing < 4*minSpacing:
	case t.steps != noSteps && t.steps > from.steps+4*minSpacing:
		h.nearAt = t.steps - 2*minSpacing
	case t.steps == noSteps && t.time != sim.Never && t.time > from.world.Now()+2*lead:
		h.nearTime = t.time - lead
	}
}

// drop removes the checkpoints from the first that is past some point.
func (h *history) drop(past func(*state) bool) {
	h.checkpoints = slices.Delete(h.checkpoints, sortedCount(h.checkpoints, past), len(h.checkpoints))
}

// latest returns the last checkpoint that is not past some point, or nil if there is none.
func (h *history) latest(past func(*state) bool) (found *state) {
	if n := sortedCount(h.checkpoints, past); n > 0 {
		found = h.checkpoints[n-1].state
	}
	if h.near != nil && !past(h.near) && (found == nil || h.near.steps > found.steps) {
		return h.near
	}
	return found
}

// sortedCount is the number of checkpoints before the first that is past.
func sortedCount(checkpoints []checkpoint, past func(*state) bool) int {
	if i := slices.IndexFunc(checkpoints, func(c checkpoint) bool { return past(c.state) }); i >= 0 {
		return i
	}
	return len(checkpoints)
}

// restore takes the copy of a checkpoint for the state, or with nil goes to the start.
func (r *Run) restore(to *state) {
	r.history.finish()
	r.history.far = r.furthest()
	r.version++
	if to == nil {
		r.restart()
		return
	}
	r.state = to
	r.attach()
}

func (r *Run) furthest() frontier {
	if far := r.history.far; far.steps > r.steps || far.line > r.line || far.time > r.Now() {
		return far
	}
	return frontier{r.cursor, r.Now(), r.marks}
}

// forget drops all that lies beyond the present, as the future is about to differ.
func (r *Run) forget() {
	h := &r.history
	h.drop(func(c *state) bool { return c.steps > r.steps || c.line > r.line })
	h.near, h.far = nil, frontier{}
	h.log.truncate(r.logged)
	h.chart.truncate(r.Now())
	h.trail = h.trail[:min(len(h.trail), r.decided)]
	r.agreed = 0
}
