package sched

import (
	"iter"
	"slices"
	"time"

	"yarnbox/sched/resource"
)

// ContainerState is a state of Hadoop's RMContainer.
type ContainerState uint8

// The states of a container. It has ended from Completed on.
const (
	ContainerNew ContainerState = iota
	ContainerReserved
	ContainerAllocated
	ContainerAcquired
	ContainerRunning
	ContainerCompleted
	ContainerExpired
	ContainerReleased
	ContainerKilled
)

func (s ContainerState) String() string {
	return [...]string{"NEW", "RESERVED", "ALLOCATED", "ACQUIRED", "RUNNING", "COMPLETED", "EXPIRED", "RELEASED", "KILLED"}[s]
}

// Ended reports whether the state is final.
func (s ContainerState) Ended() bool { return s >= ContainerCompleted }

// Locality is the entry of an ask that a node matched.
type Locality uint8

// The localities, closest first.
const (
	NodeLocal Locality = iota
	RackLocal
	OffSwitch
)

func (l Locality) String() string { return [...]string{"NODE_LOCAL", "RACK_LOCAL", "OFF_SWITCH"}[l] }

// Container is an allocation or a reservation. A pointer to one holds until the scheduler next changes.
type Container struct {
	ID      ContainerID
	Node    NodeID
	Key     Key
	Size    resource.Vector
	Created time.Duration
	// Asked is the partition of its ask. It differs from the node's when borrowed.
	Asked Partition
	// Exit and Cause are set once it has ended.
	Exit     int32
	Cause    EndCause
	State    ContainerState
	Locality Locality
	AM       bool
	// Killable is set by lazy preemption.
	Killable bool

	// launched means that the node has reported it, and so must also report its end.
	launched bool
	// fulfilled means that it began as a reservation in its present leaf.
	fulfilled bool
	// anonymous means that its leaf had no unique short name when it was placed, so preemption cannot tell whose it is.
	anonymous bool
	// relaxed keeps the relax flags of the entries that it used, in case its ask must be restored.
	relaxed [OffSwitch + 1]bool
}

// slot is a position in the container table.
type slot int32

const noSlot slot = 0

// containerTable holds no pointers, so it is copied in one move and the collector skips it.
type containerTable struct {
	slots  []Container
	unused []slot
}

func newContainerTable() containerTable { return containerTable{slots: make([]Container, 1)} }

func (t *containerTable) at(i slot) *Container { return &t.slots[i] }

func (t *containerTable) hash(i slot) uint32 { return t.slots[i].ID.hash() }

// take returns a slot for the caller to overwrite.
func (t *containerTable) take() slot {
	if last := len(t.unused) - 1; last >= 0 {
		i := t.unused[last]
		t.unused = t.unused[:last]
		return i
	}
	if len(t.slots) == cap(t.slots) {
		t.slots = slices.Grow(t.slots, len(t.slots)) // append alone grows large tables by only a quarter
	}
	t.slots = t.slots[:len(t.slots)+1]
	return slot(len(t.slots) - 1)
}

func (t *containerTable) free(i slot) { t.unused = append(t.unused, i) }

func (t *containerTable) all(slots []slot) iter.Seq[*Container] {
	return func(yield func(*Container) bool) {
		for _, i := range slots {
			if i != noSlot && !yield(t.at(i)) {
				return
			}
		}
	}
}

func (t *containerTable) clone() containerTable {
	return containerTable{slices.Clone(t.slots), slices.Clone(t.unused)}
}

// Container returns a live container, or nil if it is only reserved, has ended or never existed.
func (s *Scheduler) Container(id ContainerID) *Container {
	if i := s.liveSlot(id); i != noSlot {
		return s.containers.at(i)
	}
	return nil
}

func (s *Scheduler) liveSlot(id ContainerID) slot {
	if a := s.App(id.App); a != nil && a.Number == id.Attempt {
		return at(a.live, id.Seq)
	}
	return noSlot
}

// slotOnNode also finds a container that has ended but still takes up room.
func (s *Scheduler) slotOnNode(node NodeID, id ContainerID) slot {
	if i := s.liveSlot(id); i != noSlot {
		return i
	}
	if n := s.Node(node); n != nil {
		for _, i := range n.containers {
			if s.containers.at(i).ID == id {
				return i
			}
		}
	}
	return noSlot
}
