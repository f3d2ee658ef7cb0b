package sched

import (
	"slices"

	"yarnbox/sched/conf"
)

// candidates are the nodes that a round may place on: one node, or, when node is nil,
// every listed node of the partition that isCandidate.
type candidates struct {
	node      *Node
	partition Partition
}

func only(n *Node) candidates { return candidates{n, n.Partition} }

// isCandidate leaves out silent and draining nodes, since YARN-10352.
func (s *Scheduler) isCandidate(n *Node) bool {
	return !s.Config.Switches.SkipStaleNodes || !s.Stale(n) && s.Accepts(n.ID)
}

func (s *Scheduler) candidatesFor(n *Node) candidates {
	if s.Config.Scheduler.MultiNode {
		if set, found := s.candidatesIn(n.Partition); found {
			return set
		}
	}
	return only(n)
}

func (s *Scheduler) candidatesIn(p Partition) (set candidates, found bool) {
	set.partition = p
	for _, n := range s.Partitions[p].listed {
		if !s.isCandidate(n) {
			continue
		}
		if set.node != nil {
			return candidates{partition: p}, true
		}
		set.node = n
	}
	return set, set.node != nil
}

// inCandidateOrder lists the chosen candidates as Hadoop walks them.
func (s *Scheduler) inCandidateOrder(p Partition, chosen func(*Node) bool) (nodes []*Node) {
	count := 0
	for _, n := range s.Partitions[p].listed {
		if s.isCandidate(n) {
			if count++; chosen(n) {
				nodes = append(nodes, n)
			}
		}
	}
	sortByHash(nodes, count, func(n *Node) uint32 { return n.hash })
	return nodes
}

func (s *Scheduler) reservedAmong(set candidates) []*Node {
	switch {
	case len(s.reserved) == 0:
		return nil
	case set.node == nil:
		return s.inCandidateOrder(set.partition, (*Node).IsReserved)
	case set.node.IsReserved():
		return []*Node{set.node}
	}
	return nil
}

// nodeWalk yields the nodes that one ask is offered.
type nodeWalk struct {
	s      *Scheduler
	single *Node
	rest   []*Node
	// snapshot says that rest was sorted by the timer. Only heartbeat age filters such a list.
	snapshot bool
}

func (p *pass) walk(a *App, held slot) nodeWalk {
	s := p.s
	if p.node != nil {
		return nodeWalk{single: p.node}
	}
	if held != noSlot && s.Config.Switches.PairReservationWithNode {
		return nodeWalk{single: s.nodes[s.containers.at(held).Node]}
	}
	sorters := s.Config.Scheduler.Sorters
	i := slices.IndexFunc(sorters, func(sorter conf.Sorter) bool { return sorter.Policy == a.sorting })
	if i < 0 {
		return nodeWalk{single: s.inCandidateOrder(p.partition, func(*Node) bool { return true })[0]}
	}
	info := &s.Partitions[p.partition]
	if sorters[i].Interval == 0 {
		info.rank(a.sorting)
	}
	return nodeWalk{s: s, rest: at(info.rankings, int32(a.sorting)).nodes, snapshot: sorters[i].Interval != 0}
}

func (w *nodeWalk) next() *Node {
	n := w.single
	w.single = nil
	for n == nil && len(w.rest) > 0 {
		if n, w.rest = w.rest[0], w.rest[1:]; !w.admits(n) {
			n = nil
		}
	}
	return n
}

func (w *nodeWalk) admits(n *Node) bool {
	if w.snapshot {
		return !w.s.Config.Switches.SkipStaleNodes || !w.s.Stale(n)
	}
	return w.s.isCandidate(n)
}
