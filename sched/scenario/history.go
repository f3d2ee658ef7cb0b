package scenario

import (
	"slices"
	"time"
)

// history is what a run keeps of the current branch outside its state. Any of it can be had again by replaying.
type history struct {
	checkpoints []*state // oldest first
	spacing     uint64   // in steps; 0 until the first
	// near lies just before the last rewind's goal, so that stepping further back is quick.
	near   *state
	nearAt uint64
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
	checkpointMemory               = 512 << 20
	minCheckpoints, maxCheckpoints = 8, 256
	// minSpacing replays in a millisecond or two.
	minSpacing = 1 << 13
)

// weight estimates the bytes of a copy.
func (s *state) weight() int {
	const perNode, perContainer, perQueue, perJob = 700, 250, 1500, 400
	scheduler := s.world.RM().Scheduler()
	bytes := len(s.world.Hosts())*perNode + len(s.world.Jobs())*perJob
	for app := range scheduler.Apps() {
		bytes += app.Containers*perContainer + perQueue
	}
	for range scheduler.Queues() {
		bytes += perQueue
	}
	return bytes
}

// due is the step count after steps at which offer wants to be called.
func (h *history) due(steps uint64) uint64 {
	due := uint64(minSpacing)
	if n := len(h.checkpoints); n > 0 {
		due = h.checkpoints[n-1].steps + h.spacing
	}
	if due <= steps {
		return steps + minSpacing
	}
	if h.nearAt > steps {
		return min(due, h.nearAt)
	}
	return due
}

// offer takes a checkpoint if one is due. When there are too many, every second one goes.
func (h *history) offer(r *Run) {
	if !r.options.History {
		return
	}
	if r.steps == h.nearAt {
		h.near, h.nearAt = r.clone(), 0
	}
	if n := len(h.checkpoints); n > 0 && r.steps < h.checkpoints[n-1].steps+h.spacing || r.steps < minSpacing {
		return
	}
	// Copying a byte costs about a fiftieth of an event, and should take no more than a tenth of the time.
	weight := r.weight()
	h.spacing = max(h.spacing, minSpacing, uint64(weight/50))
	if len(h.checkpoints) >= min(max(checkpointMemory/weight, minCheckpoints), maxCheckpoints) {
		last := h.checkpoints[len(h.checkpoints)-1].steps
		h.spacing = max(h.spacing, 2*last/uint64(len(h.checkpoints)))
		var kept uint64
		h.checkpoints = slices.DeleteFunc(h.checkpoints, func(c *state) bool {
			if c.steps < kept+h.spacing*3/4 {
				return true
			}
			kept = c.steps
			return false
		})
	}
	h.checkpoints = append(h.checkpoints, r.clone())
}

// approach asks for a checkpoint shortly before a step count.
func (h *history) approach(steps uint64) {
	if h.nearAt = 0; steps != noSteps && h.spacing > 4*minSpacing && steps > minSpacing {
		h.nearAt = steps - minSpacing
	}
}

// latest returns the last checkpoint that is not past some point, or nil if there is none.
func (h *history) latest(past func(*state) bool) (found *state) {
	if n := sortedCount(h.checkpoints, past); n > 0 {
		found = h.checkpoints[n-1]
	}
	if h.near != nil && !past(h.near) && (found == nil || h.near.steps > found.steps) {
		return h.near
	}
	return found
}

// sortedCount is the number of checkpoints before the first that is past.
func sortedCount(checkpoints []*state, past func(*state) bool) int {
	if i := slices.IndexFunc(checkpoints, past); i >= 0 {
		return i
	}
	return len(checkpoints)
}

// restore goes to a checkpoint, or with nil to the start.
func (r *Run) restore(checkpoint *state) {
	r.history.far = r.furthest()
	r.version++
	if checkpoint == nil {
		r.restart()
		return
	}
	r.state = checkpoint.clone()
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
	past := func(c *state) bool { return c.steps > r.steps || c.line > r.line }
	h.checkpoints = slices.DeleteFunc(h.checkpoints, past)
	h.near, h.nearAt, h.far = nil, 0, frontier{}
	h.log.truncate(r.logged)
	h.chart.truncate(r.Now())
	h.trail = h.trail[:min(len(h.trail), r.decided)]
	r.agreed = 0
}
