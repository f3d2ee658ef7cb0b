package sched

import (
	"slices"
	"strconv"

	"yarnbox/sched/resource"
)

// NodeSpec is what the scheduler copies from a node's record when it adds the node.
type NodeSpec struct {
	ID    NodeID
	Host  string
	Port  int
	Rack  string
	Total resource.Vector
}

// AddNode adds an empty node to its host's partition.
func (s *Scheduler) AddNode(spec NodeSpec) {
	name := spec.Host
	if s.Config.Scheduler.IncludePortInNodeName {
		name += ":" + strconv.Itoa(spec.Port)
	}
	n := &Node{
		ID: spec.ID, Host: spec.Host, Port: spec.Port, Total: spec.Total,
		Partition: s.HostPartition(spec.Host), LastHeartbeat: s.Now,
		name: s.places.id(name), rack: s.places.id(spec.Rack), hash: addressHash(spec.Host, spec.Port),
	}
	*slotAt(&s.nodes, n.ID) = n
	s.NodeCount++
	host := s.places.edit(n.Host)
	host.nodes = append(slices.Clip(host.nodes), n.ID)
	s.enlist(n)
	s.reportNode(n.ID)
	s.updateCluster()
}

// RemoveNode kills what is on a node and takes it out. recorded is the size that the
// ResourceManager's record has by now, which is not always the size that was added (YARN-4344).
func (s *Scheduler) RemoveNode(id NodeID, recorded resource.Vector) {
	n := s.Node(id)
	if n == nil {
		return
	}
	s.delist(n)
	for _, slot := range s.inNodeOrder(n) {
		s.containers.at(slot).launched = false
		s.end(slot, NodeLost, ExitAborted)
	}
	if n.IsReserved() {
		s.dropReservation(n.reservation)
	}
	if s.Config.Switches.AccountFromSchedulerNode {
		recorded = n.Total
	}
	s.Cluster = s.Cluster.Sub(recorded)
	s.nodes[id], n.removed = nil, true
	s.NodeCount--
	host := s.places.edit(n.Host)
	host.nodes = without(slices.Clone(host.nodes), id)
	s.findLargestNode()
	s.reportNode(id)
	s.updateCluster()
}

// ResizeNode changes a node's total, whatever runs on it, and reports whether that was a change.
func (s *Scheduler) ResizeNode(id NodeID, total resource.Vector) (changed bool) {
	n := s.Node(id)
	if changed = n != nil && n.Total != total; changed {
		s.delist(n)
		s.Cluster = s.Cluster.Sub(n.Total)
		n.Total = total
		s.enlist(n)
		s.findLargestNode()
		s.reportNode(id)
	}
	s.updateCluster()
	return changed
}

func (s *Scheduler) enlist(n *Node) {
	s.Cluster = s.Cluster.Add(n.Total)
	s.largestNode = s.largestNode.Max(n.Total)
	s.addToPartition(s.HostPartition(n.Host), n.Total)
	s.addToList(n)
}

// delist leaves the cluster total to the caller, as Hadoop changes it after the containers have gone.
func (s *Scheduler) delist(n *Node) {
	s.addToPartition(s.HostPartition(n.Host), n.Total.Times(-1))
	s.removeFromList(n)
}

// findLargestNode follows a loss, so it can stop once the old maximum is reached again.
func (s *Scheduler) findLargestNode() {
	var largest resource.Vector
	for n := range s.Nodes() {
		if largest = largest.Max(n.Total); largest == s.largestNode {
			return
		}
	}
	s.largestNode = largest
}

// MaxAllocation is the largest container that can be asked for in a leaf, or in the cluster if q is no leaf.
func (s *Scheduler) MaxAllocation(q *Queue) resource.Vector {
	limit := s.Config.Scheduler.MaxAllocation
	if s.NodeCount > 0 && s.Now > s.Config.Scheduler.SchedulingWait {
		limit = limit.Min(s.largestNode)
	}
	if q != nil && q.IsLeaf() {
		limit = limit.Min(q.Config.MaxAllocation)
	}
	return limit
}
