package sched

import (
	"cmp"
	"slices"

	"yarnbox/sched/conf"
	"yarnbox/sched/resource"
)

// nodeOrders has the comparison behind each multi-node policy. To add a policy, name it in
// conf.NodeSorting, give it a class in conf's sorting, and add its line here. It may read a node's Total and Used.
var nodeOrders = map[conf.NodeSorting]func(a, b *Node) int{
	conf.SortByUsage:    func(a, b *Node) int { return a.Used.Compare(b.Used) },
	conf.SortForPacking: func(a, b *Node) int { return b.Used.Compare(a.Used) },
}

// ranking is a partition's nodes in one policy's order, as of its last sort.
type ranking struct {
	nodes []*Node
	// complete says that it has the same nodes as the partition's list.
	complete bool
	// moved has the nodes whose usage has changed since, so that a sort need only place those.
	moved []*Node
}

func (s *Scheduler) setUsed(n *Node, used resource.Vector) {
	n.Used = used
	if !s.Config.Scheduler.MultiNode {
		return
	}
	// After a relabelling, a node can be on another partition's list.
	for p := range s.Partitions {
		for i := range s.Partitions[p].rankings {
			s.Partitions[p].rankings[i].noteMove(n)
		}
	}
}

// fewMoves is how many moved nodes are placed one by one before sorting them all is quicker.
const fewMoves = 16

func (r *ranking) noteMove(n *Node) {
	if r.complete && len(r.moved) <= fewMoves && !slices.Contains(r.moved, n) {
		r.moved = append(r.moved, n)
	}
}

func (info *PartitionInfo) rank(policy conf.NodeSorting) {
	r := slotAt(&info.rankings, int32(policy))
	if r.complete && len(r.moved) == 0 {
		return
	}
	order := nodeOrders[policy]
	compare := func(a, b *Node) int {
		if first := order(a, b); first != 0 {
			return first
		}
		return cmp.Or(cmp.Compare(a.Host, b.Host), cmp.Compare(a.Port, b.Port))
	}
	switch {
	case !r.complete:
		r.nodes, r.complete = slices.Clone(info.listed), true
		slices.SortFunc(r.nodes, compare)
	case len(r.moved) > fewMoves:
		slices.SortFunc(r.nodes, compare)
	default:
		r.place(compare)
	}
	r.moved = r.moved[:0]
}

func (r *ranking) place(compare func(a, b *Node) int) {
	r.moved = slices.DeleteFunc(r.moved, func(n *Node) bool {
		before := len(r.nodes)
		r.nodes = without(r.nodes, n)
		return len(r.nodes) == before
	})
	for _, n := range r.moved {
		i, _ := slices.BinarySearchFunc(r.nodes, n, compare)
		r.nodes = slices.Insert(r.nodes, i, n)
	}
}

// SortNodes is a policy's timer. A partition that has lost all its nodes keeps its last list.
func (s *Scheduler) SortNodes(policy conf.NodeSorting) {
	for p := range s.Partitions {
		if info := &s.Partitions[p]; len(info.listed) > 0 {
			info.rank(policy)
		}
	}
}
