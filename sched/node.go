package sched

import (
	"iter"
	"slices"
	"time"

	"yarnbox/sched/resource"
)

// NodeStatus is as much of the ResourceManager's node state as the scheduler looks at.
type NodeStatus uint8

// The statuses of a node.
const (
	NodeOut NodeStatus = iota
	NodeRunning
	NodeDraining
)

// Node is the scheduler's view of a NodeManager.
type Node struct {
	ID            NodeID
	Partition     Partition
	reservation   slot
	removed       bool
	relabelled    bool // since it was added or resized
	LastHeartbeat time.Duration
	Total         resource.Vector
	// Used includes killed containers until the node reports their end. It leaves out the reservation.
	Used     resource.Vector
	Killable resource.Vector

	name, rack     placeID
	containers     []slot // in the order allocated
	peakContainers int
	hash           uint32

	Host string
	Port int
}

// Free is what is not allocated. It is negative on a node that has shrunk.
func (n *Node) Free() resource.Vector { return n.Total.Sub(n.Used) }

// IsReserved reports whether the node is held for a container.
func (n *Node) IsReserved() bool { return n.reservation != noSlot }

// ContainerCount is how many containers take up room on the node.
func (n *Node) ContainerCount() int { return len(n.containers) }

// Node returns nil for a node that is not in the scheduler.
func (s *Scheduler) Node(id NodeID) *Node { return at(s.nodes, id) }

// Nodes yields the scheduler's nodes in the order of their ids.
func (s *Scheduler) Nodes() iter.Seq[*Node] { return present(s.nodes) }

func present[T any](table []*T) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for _, entry := range table {
			if entry != nil && !yield(entry) {
				return
			}
		}
	}
}

// NodeContainers yields what takes up room on a node, oldest first.
func (s *Scheduler) NodeContainers(n *Node) iter.Seq[*Container] {
	return s.containers.all(n.containers)
}

// inNodeOrder lists a node's containers as Hadoop walks them.
func (s *Scheduler) inNodeOrder(n *Node) []slot {
	slots := slices.Clone(n.containers)
	sortByHash(slots, n.peakContainers, s.containers.hash)
	return slots
}

// SetNodeStatus mirrors the ResourceManager's record, which may be ahead of the scheduler's events.
func (s *Scheduler) SetNodeStatus(id NodeID, status NodeStatus) { *slotAt(&s.statuses, id) = status }

// Accepts reports whether the node's state lets a container be placed on it.
func (s *Scheduler) Accepts(id NodeID) bool {
	status := at(s.statuses, id)
	return status == NodeRunning || status == NodeDraining && !s.Config.Switches.ShrinkDrainingNode
}

// Stale reports whether the node has been silent for too long to be scheduled without a heartbeat.
func (s *Scheduler) Stale(n *Node) bool {
	return s.Now-n.LastHeartbeat > s.Config.Scheduler.StaleAfter
}

func (s *Scheduler) occupy(n *Node, slot slot, size resource.Vector) {
	n.containers = append(n.containers, slot)
	n.peakContainers = max(n.peakContainers, len(n.containers))
	s.setUsed(n, n.Used.Add(size))
}

// vacate gives a container's room back to its node and forgets the container.
func (s *Scheduler) vacate(n *Node, slot slot) {
	c := s.containers.at(slot)
	n.containers = without(n.containers, slot)
	s.setUsed(n, n.Used.Sub(c.Size))
	if c.Killable {
		n.Killable = n.Killable.Sub(c.Size)
	}
	s.containers.free(slot)
}

// without removes an item, if it is there, and keeps the order.
func without[T comparable](items []T, item T) []T {
	if i := slices.Index(items, item); i >= 0 {
		return slices.Delete(items, i, i+1)
	}
	return items
}
