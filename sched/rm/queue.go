package rm

import "slices"

// eventQueue is a FIFO that reuses its storage.
type eventQueue struct {
	events []Event
	head   int
}

func (q *eventQueue) empty() bool { return q.head == len(q.events) }

func (q *eventQueue) waiting() []Event { return q.events[q.head:] }

func (q *eventQueue) push(e Event) { q.events = append(q.events, e) }

// add returns a zero event at the end, to be filled in where it lies.
func (q *eventQueue) add() *Event {
	q.events = append(q.events, Event{})
	return &q.events[len(q.events)-1]
}

func (q *eventQueue) pop() Event {
	e := q.events[q.head]
	q.head++
	if q.empty() {
		q.events, q.head = q.events[:0], 0
	}
	return e
}

func (q *eventQueue) clone() eventQueue { return eventQueue{events: slices.Clone(q.waiting())} }
