package sched

import "time"

// preemption is what the preemption policy remembers between rounds.
type preemption struct{}

func (p preemption) clone() preemption { return p }

// PreemptAction is what a round of preemption wants done to a container.
type PreemptAction uint8

// The actions of preemption.
const (
	KillReservation PreemptAction = iota
	WarnVictim
	KillVictim
)

// Preemption is one action on one container.
type Preemption struct {
	Action    PreemptAction
	Container ContainerID
	Node      NodeID
}

// Preempt is one round of the preemption policy.
func (s *Scheduler) Preempt() []Preemption { return nil }

// KillAt is when a container that is marked for preemption has had its time.
func (s *Scheduler) KillAt(ContainerID) (time.Duration, bool) { return 0, false }

// ContainersByHash lists what takes up room on a node, as Hadoop walks it.
func (s *Scheduler) ContainersByHash(n *Node) []*Container { return s.containersIn(s.inNodeOrder(n)) }

func (s *Scheduler) containersIn(slots []slot) []*Container {
	containers := make([]*Container, len(slots))
	for i, slot := range slots {
		containers[i] = s.containers.at(slot)
	}
	return containers
}
