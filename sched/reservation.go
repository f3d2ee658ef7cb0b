package sched

import (
	"iter"
	"slices"

	"yarnbox/sched/conf"
	"yarnbox/sched/resource"
)

// Reservation returns the container that a node is held for, or nil.
func (s *Scheduler) Reservation(n *Node) *Container {
	if !n.IsReserved() {
		return nil
	}
	return s.containers.at(n.reservation)
}

// ReservedNodes lists the nodes that are held, oldest reservation first.
func (s *Scheduler) ReservedNodes() []NodeID { return s.reserved }

// RequestReservations yields the reservations of one ask, oldest first.
func (s *Scheduler) RequestReservations(r *Request) iter.Seq[*Container] {
	return s.containers.all(r.reserved)
}

// inReservationOrder lists an ask's reservations as Hadoop walks them.
func (s *Scheduler) inReservationOrder(r *Request) []slot {
	if len(r.reserved) < 2 {
		return r.reserved
	}
	slots := slices.Clone(r.reserved)
	sortByHash(slots, r.peakReserved, func(i slot) uint32 { return s.nodes[s.containers.at(i).Node].hash })
	return slots
}

// reservationsOf lists an app's reservations as Hadoop walks them.
func (s *Scheduler) reservationsOf(a *App) (slots []slot) {
	if a.reservations == 0 {
		return nil
	}
	requests := slices.DeleteFunc(slices.Clone(a.Requests), func(r *Request) bool { return len(r.reserved) == 0 })
	sortByHash(requests, len(requests), func(r *Request) uint32 { return r.Key.hash() })
	for _, r := range requests {
		slots = append(slots, s.inReservationOrder(r)...)
	}
	return slots
}

// reserve holds a node for a new container. The caller charges the queue.
func (s *Scheduler) reserve(a *App, r *Request, n *Node, i slot) {
	c := s.containers.at(i)
	n.reservation = i
	s.reserved = append(s.reserved, n.ID)
	r.reserved = append(r.reserved, i)
	r.peakReserved, r.ReReservations = max(r.peakReserved, len(r.reserved)), 0
	a.reservations++
	a.addReserved(n.Partition, c.Size)
	s.setState(c, ContainerReserved, a, n)
}

// unreserve frees the node. The queue and the user stay charged, as they should when the reservation is fulfilled.
func (s *Scheduler) unreserve(i slot) {
	c := s.containers.at(i)
	a, n := s.apps[c.ID.App], s.nodes[c.Node]
	r := a.Request(c.Key)
	n.reservation = noSlot
	s.reserved = without(s.reserved, n.ID)
	if r.reserved, r.ReReservations = without(r.reserved, i), 0; len(r.reserved) == 0 {
		r.peakReserved = 0
	}
	a.reservations--
	a.addReserved(n.Partition, c.Size.Times(-1))
	s.report(Unreserved, c, a, n)
}

func (a *App) addReserved(p Partition, amount resource.Vector) {
	usage := a.in(p)
	usage.Reserved = usage.Reserved.Add(amount)
	a.Queue.addReserved(p, amount)
}

// dropReservation gives a reservation up. Its container id is never used.
func (s *Scheduler) dropReservation(i slot) {
	c := s.containers.at(i)
	s.unreserve(i)
	a, n := s.apps[c.ID.App], s.nodes[c.Node]
	s.release(a, c, n.Partition)
	s.forgetPreemption(a, c.ID, n.Partition)
	s.containers.free(i)
}

// DropReservation gives up whatever a node is held for.
func (s *Scheduler) DropReservation(id NodeID) {
	if n := s.Node(id); n != nil && n.IsReserved() {
		s.dropReservation(n.reservation)
	}
}

// reReserve counts a retry that found no room. It reports whether the heartbeat must end there,
// which the limit proposed in YARN-1662 can demand.
func (s *Scheduler) reReserve(a *App, r *Request, i slot) (yield bool) {
	c := s.containers.at(i)
	allowed := s.allowance(a.Queue, r, r.Size)
	if r.ReReservations++; s.allowance(a.Queue, r, r.Size) != allowed {
		a.Queue.changed()
	}
	s.setState(c, ContainerReserved, a, s.nodes[c.Node])

	switches := &s.Config.Switches
	if switches.ReReservationLimit == 0 || r.ReReservations <= switches.ReReservationLimit {
		return false
	}
	if switches.ReReservationMode == conf.AsWritten {
		s.unreserve(i)
		s.containers.free(i)
		return false
	}
	s.dropReservation(i)
	return switches.ReReservationMode == conf.RefundAndYield
}

// allowance is how many reservations an ask may have: its count, and more the longer it has starved.
func (s *Scheduler) allowance(q *Queue, r *Request, size resource.Vector) int {
	if len(r.reserved) == 0 {
		return r.Count
	}
	largest := q.Config.MaxAllocation
	bulk := min(s.calc.Ratio(size, largest), s.calc.Ratio(largest.Sub(s.minAllocation()), largest))
	return r.Count + truncate(float32(float32(r.ReReservations)/float32(len(r.reserved)))*(1-bulk))
}

// findSwap picks the reservation that an ask gives up to be allocated elsewhere: the first in
// Hadoop's order that is large enough.
func (s *Scheduler) findSwap(r *Request, needed resource.Vector) (swap slot) {
	table := tableFor(r.peakReserved)
	least := uint32(table)
	for _, i := range r.reserved {
		c := s.containers.at(i)
		if bucket := table.bucket(s.nodes[c.Node].hash); bucket < least && s.calc.Fits(needed, c.Size) {
			swap, least = i, bucket
		}
	}
	return swap
}
