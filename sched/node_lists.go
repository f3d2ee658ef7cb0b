package sched

import "slices"

// Multi-node placement works from one list of nodes for each partition. A relabelling leaves these
// wrong in Hadoop: the default partition's is never rebuilt, and the others are rebuilt from
// the label manager, which keeps a node filed under the label that it joined with.

func (info *PartitionInfo) setListed(nodes []*Node) {
	info.listed = nodes
	for i := range info.rankings {
		info.rankings[i].complete, info.rankings[i].moved = false, nil
	}
}

func (s *Scheduler) addToList(n *Node) {
	n.relabelled = false
	info := &s.Partitions[n.Partition]
	if s.relabelled {
		info.listed = slices.DeleteFunc(info.listed, func(other *Node) bool { return other.ID == n.ID })
	}
	info.setListed(append(info.listed, n))
}

func (s *Scheduler) removeFromList(n *Node) {
	info := &s.Partitions[n.Partition]
	if info.listed == nil {
		s.halt(UnlistedNode)
	}
	if info.setListed(without(info.listed, n)); len(info.listed) == 0 {
		info.listed = nil
	}
}

// refile notes that a node has lost one label and gained another.
func (s *Scheduler) refile(n *Node, from, to Partition) {
	if !n.relabelled {
		s.Partitions[from].former = append(slices.Clip(s.Partitions[from].former), n.ID)
	}
	s.Partitions[to].former = without(slices.Clone(s.Partitions[to].former), n.ID)
	s.relabelled, n.relabelled = true, true
}

// relist rebuilds a label's list, unless nothing is filed under it. Until a node is relabelled it is right already.
func (s *Scheduler) relist(p Partition) {
	info := &s.Partitions[p]
	if !s.relabelled || p == DefaultPartition ||
		len(info.former) == 0 && !slices.ContainsFunc(s.places.places, func(host place) bool { return host.partition == p }) {
		return
	}
	listed := []*Node{}
	for n := range s.Nodes() {
		if s.HostPartition(n.Host) == p || slices.Contains(info.former, n.ID) {
			listed = append(listed, n)
		}
	}
	info.setListed(listed)
}
