package sched

// preemption is what the preemption policy remembers between rounds.
type preemption struct{}

func (p preemption) clone() preemption { return p }
