package sim

import (
	"cmp"
	"math"
	"slices"
	"time"

	"yarnbox/sched"
)

// Never is later than any event.
const Never = time.Duration(math.MaxInt64)

// EventKind says what a step of the World does.
type EventKind uint8

// The kinds of event. The first two are the ResourceManager's own.
const (
	RMEvent EventKind = iota
	RMTimer
	NodeHeartbeat
	ContainerExit
	CallRetry
	AMStart
	AMHeartbeat
	Submission
)

// An Event is one step of the World, past or to come.
type Event struct {
	At        time.Duration
	Kind      EventKind
	Host      int32             // its place in World.Hosts, from NodeHeartbeat to AMHeartbeat
	Container sched.ContainerID // from ContainerExit to AMHeartbeat

	seq uint64 // orders the events of one instant, and identifies a heartbeat
}

func (e *Event) before(other *Event) bool {
	return e.At < other.At || e.At == other.At && e.seq < other.seq
}

// clock holds the events to come. Nearly all are heartbeats, which are made in
// the order in which they fall due, so they wait in a queue and only the rest
// pay for a heap. Events are not removed when they are cancelled; the World
// passes over them.
type clock struct {
	made  uint64
	queue []Event // in order from head on
	head  int
	heap  []Event
}

// add files an event and returns its seq. regular marks one that is due a
// heartbeat interval from now.
func (c *clock) add(e Event, regular bool) uint64 {
	c.made++
	e.seq = c.made
	if n := len(c.queue); regular && (n == c.head || c.queue[n-1].At <= e.At) {
		c.queue = append(c.queue, e)
		return e.seq
	}
	i := len(c.heap)
	c.heap = append(c.heap, e)
	for ; i > 0 && e.before(&c.heap[(i-1)/2]); i = (i - 1) / 2 {
		c.heap[i] = c.heap[(i-1)/2]
	}
	c.heap[i] = e
	return e.seq
}

func (c *clock) queueIsNext() bool {
	return c.head < len(c.queue) && (len(c.heap) == 0 || c.queue[c.head].before(&c.heap[0]))
}

// peek returns the next event, or nil if there is none.
func (c *clock) peek() *Event {
	switch {
	case c.queueIsNext():
		return &c.queue[c.head]
	case len(c.heap) > 0:
		return &c.heap[0]
	}
	return nil
}

// drop removes the event that peek returns.
func (c *clock) drop() {
	if !c.queueIsNext() {
		c.dropFromHeap()
		return
	}
	if c.head++; c.head > 64 && 2*c.head > len(c.queue) {
		c.queue, c.head = c.queue[:copy(c.queue, c.queue[c.head:])], 0
	}
}

// dropFromHeap is written out because container/heap would box every event.
func (c *clock) dropFromHeap() {
	n := len(c.heap) - 1
	last, i := c.heap[n], 0
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && c.heap[child+1].before(&c.heap[child]) {
			child++
		}
		if !c.heap[child].before(&last) {
			break
		}
		c.heap[i], i = c.heap[child], child
	}
	c.heap[i] = last
	c.heap = c.heap[:n]
}

// first returns the next n events that satisfy keep, and looks at few others.
func (c *clock) first(n int, keep func(*Event) bool) []Event {
	var found []Event
	for i := c.head; i < len(c.queue) && len(found) < n; i++ {
		if keep(&c.queue[i]) {
			found = append(found, c.queue[i])
		}
	}
	var visit func(i int)
	visit = func(i int) {
		if i >= len(c.heap) || len(found) == n && !c.heap[i].before(&found[n-1]) {
			return
		}
		if e := c.heap[i]; keep(&e) {
			at, _ := slices.BinarySearchFunc(found, e, func(a, b Event) int {
				return cmp.Or(cmp.Compare(a.At, b.At), cmp.Compare(a.seq, b.seq))
			})
			found = slices.Insert(found, at, e)
			found = found[:min(n, len(found))]
		}
		visit(2*i + 1)
		visit(2*i + 2)
	}
	if n > 0 {
		visit(0)
	}
	return found
}

func (c *clock) clone() clock {
	return clock{made: c.made, queue: slices.Clone(c.queue[c.head:]), heap: slices.Clone(c.heap)}
}

// nextPhase returns the first time after now that is phase plus a whole number of intervals.
func nextPhase(now, phase, interval time.Duration) time.Duration {
	return now + interval - ((now-phase)%interval+interval)%interval
}
