package sched

import (
	"cmp"
	"slices"

	"yarnbox/sched/resource"
)

// selectForReservations clears reserved nodes so that the reservation fits, the cheapest
// node first, at the cost of queues above their ideal share (ReservedContainerCandidatesSelector).
func (r *preemptionRound) selectForReservations() {
	r.setTargets(idealRules{countReserved: true})
	c := clearing{round: r, spare: map[*Queue]targets{}}
	for _, leaf := range r.leaves {
		c.spare[leaf] = r.targetsOf(leaf)
	}
	var nodes []*Node
	costs := map[*Node]float32{}
	for _, n := range r.s.reservedByHash() {
		if victims, enough := c.clear(n, false); enough {
			nodes, costs[n] = append(nodes, n), r.calc.Ratio(totalSize(victims), r.s.Reservation(n).Size)
		}
	}
	slices.SortStableFunc(nodes, func(a, b *Node) int { return cmp.Compare(costs[a], costs[b]) })
	for _, n := range nodes {
		victims, enough := c.clear(n, true)
		for _, victim := range victims {
			if enough {
				r.pick(victim)
			} else {
				c.adjustSpare(victim, victim.Size) // but Hadoop leaves the budget spent
			}
		}
	}
}

// reservedByHash lists the reserved nodes as Hadoop's table of all nodes has them.
func (s *Scheduler) reservedByHash() (nodes []*Node) {
	for _, id := range slices.Sorted(slices.Values(s.reserved)) {
		nodes = append(nodes, s.nodes[id])
	}
	return s.byNodeHash(nodes)
}

func (s *Scheduler) byNodeHash(nodes []*Node) []*Node {
	sortByHash(nodes, s.NodeCount, func(n *Node) uint32 { return n.hash })
	return nodes
}

func totalSize(containers []*Container) (total resource.Vector) {
	for _, c := range containers {
		total = total.Add(c.Size)
	}
	return total
}

// A clearing keeps track of what each leaf can still spare.
type clearing struct {
	round *preemptionRound
	spare map[*Queue]targets
}

// clear finds the new victims, newest first, that would make room for a node's reservation.
// Only with spend does it count them against their queues and the budget.
func (c clearing) clear(n *Node, spend bool) (victims []*Container, enough bool) {
	r := c.round
	size, room := r.s.Reservation(n).Size, n.Free().Add(n.Killable)
	if r.calc.Fits(size, room) {
		return nil, false
	}
	containers := slices.SortedFunc(r.s.NodeContainers(n), func(a, b *Container) int { return b.ID.Compare(a.ID) })
	for _, victim := range containers {
		if victim.Killable || victim.AM || !c.canSpare(victim) {
			continue
		}
		if spend {
			c.adjustSpare(victim, victim.Size.Times(-1))
			r.budget = r.budget.Sub(victim.Size)
		}
		if !r.picked[victim.ID] {
			victims = append(victims, victim)
		}
		if room = room.Add(victim.Size); r.calc.Fits(size, room) {
			return victims, true
		}
	}
	return victims, false
}

func (c clearing) canSpare(victim *Container) bool {
	r := c.round
	q := r.claimOf(victim)
	if q == nil {
		return false
	}
	spare, over := c.spare[q.queue][q.partition.id]
	return over && r.calc.Fits(victim.Size, spare) && r.calc.Fits(victim.Size, r.budget)
}

func (c clearing) adjustSpare(victim *Container, by resource.Vector) {
	q := c.round.claimOf(victim)
	spare := c.spare[q.queue]
	spare[q.partition.id] = spare[q.partition.id].Add(by)
}
