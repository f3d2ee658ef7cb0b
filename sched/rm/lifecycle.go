package rm

import "slices"

// A transition is one row of a lifecycle's table.
type transition[State comparable, T any] struct {
	from []State
	on   EventType
	when func(*T, Event) bool // nil always holds
	to   State
	do   func(*ResourceManager, *T, Event) // runs before the state changes; may be nil
}

// A lifecycle takes the first row that applies, and ignores an event that
// matches none.
type lifecycle[State comparable, T any] []transition[State, T]

// apply runs the event's transition and returns the state that it leads to.
func (l lifecycle[State, T]) apply(r *ResourceManager, subject *T, state State, e Event) State {
	for i := range l {
		t := &l[i]
		if t.on != e.Type || !slices.Contains(t.from, state) || t.when != nil && !t.when(subject, e) {
			continue
		}
		if t.do != nil {
			t.do(r, subject, e)
		}
		return t.to
	}
	return state
}

func from[State any](states ...State) []State { return states }
