package sched

import (
	"fmt"
	"slices"

	"yarnbox/sched/resource"
)

// Partition numbers a node label.
type Partition int32

// DefaultPartition holds the nodes without a label.
const DefaultPartition Partition = 0

// PartitionInfo is a label and the nodes that carry it.
type PartitionInfo struct {
	Label string
	// Exists is false for a label that only the configuration mentions.
	Exists bool
	// Lent says that the label is non-exclusive.
	Lent bool
	// Total follows a relabelling at once, before the scheduler has handled its event.
	Total resource.Vector

	// listed is the list that multi-node placement works from. Relabelling leaves it out of date.
	// It is nil where Hadoop has none, which is not the same as empty.
	listed    []*Node
	former    []NodeID  // those that once had the label; replaced, never edited
	rankings  []ranking // by conf.NodeSorting
	fruitless byPass[fruitless]
}

// FindPartition looks up a label. The empty one is the default partition.
func (s *Scheduler) FindPartition(label string) (Partition, bool) {
	i := slices.IndexFunc(s.Partitions, func(p PartitionInfo) bool { return p.Label == label })
	return Partition(i), i >= 0
}

func (s *Scheduler) partitionNamed(label string) Partition {
	p, found := s.FindPartition(label)
	if found {
		return p
	}
	p = Partition(len(s.Partitions))
	s.Partitions = append(s.Partitions, PartitionInfo{Label: label})
	for _, q := range s.queues {
		q.addShare(label)
	}
	return p
}

// AddLabel creates a label. Adding it again is harmless unless its exclusivity differs.
func (s *Scheduler) AddLabel(label string, exclusive bool) error {
	p := s.partitionNamed(label)
	info := &s.Partitions[p]
	if info.Exists && info.Lent == exclusive {
		return fmt.Errorf("label %s exists with exclusive=%t, which cannot be changed", label, !info.Lent)
	}
	info.Exists, info.Lent = true, !exclusive
	return nil
}

// HostPartition is the partition that nodes of this host join.
func (s *Scheduler) HostPartition(host string) Partition {
	return s.places.get(host).partition
}

// LabelHost gives a host a label, or none, and moves its nodes' sizes between the partition
// totals. It returns those nodes: each then needs a call of Relabel.
func (s *Scheduler) LabelHost(host, label string) ([]NodeID, error) {
	p, found := s.FindPartition(label)
	if !found || !s.Partitions[p].Exists {
		return nil, s.unknownLabel(label)
	}
	place := s.places.edit(host)
	if place.partition == p {
		return nil, nil
	}
	for _, id := range place.nodes {
		s.addToPartition(place.partition, s.nodes[id].Total.Times(-1))
		s.addToPartition(p, s.nodes[id].Total)
		s.refile(s.nodes[id], place.partition, p)
	}
	place.partition = p
	return place.nodes, nil
}

func (s *Scheduler) addToPartition(p Partition, amount resource.Vector) {
	s.Partitions[p].Total = s.Partitions[p].Total.Add(amount)
	s.Root.changed()
}

// Relabel is the scheduler's part of a label event. Hadoop also sends one, with the partition
// unchanged, after adding, removing or resizing a node, so nodes may be empty.
func (s *Scheduler) Relabel(nodes []NodeID, to Partition) {
	// Every new node is followed by this call. Before the first app, it would only repeat a walk of all the queues.
	repeats := len(nodes) == 1 && len(s.apps) == 0
	for _, id := range nodes {
		if n := s.Node(id); n == nil {
			repeats = false
		} else {
			repeats = repeats && n.Partition == to
			s.relist(n.Partition)
			s.moveNode(n, to)
		}
	}
	if s.relist(to); !repeats {
		s.updateCluster()
	}
}

// moveNode takes the usage of a node's containers along to another partition. As in Hadoop,
// that includes killed containers which still wait for the node's report, though their usage is gone.
func (s *Scheduler) moveNode(n *Node, to Partition) {
	for _, slot := range s.inNodeOrder(n) {
		c := s.containers.at(slot)
		if a := s.App(c.ID.App); a != nil {
			s.repartition(a, c, n.Partition, to)
		}
	}
	if n.reservation != noSlot {
		s.dropReservation(n.reservation)
	}
	n.Partition = to
	s.reportNode(n.ID)
}

func (s *Scheduler) repartition(a *App, c *Container, from, to Partition) {
	a.use(from, c.Size.Times(-1))
	a.use(to, c.Size)
	s.charge(a.Queue, a.user, from, c.Size.Times(-1))
	s.charge(a.Queue, a.user, to, c.Size)
	if !c.AM {
		return
	}
	a.AMPartition = to
	a.in(from).AM = a.in(from).AM.Sub(c.Size)
	a.in(to).AM = a.in(to).AM.Add(c.Size)
	a.Queue.chargeAM(a.user, from, c.Size.Times(-1))
	a.Queue.chargeAM(a.user, to, c.Size)
}
