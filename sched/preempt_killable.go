package sched

import (
	"cmp"
	"maps"
	"slices"

	"yarnbox/sched/resource"
)

// ContainersByHash lists what takes up room on a node, as Hadoop walks it.
func (s *Scheduler) ContainersByHash(n *Node) []*Container {
	return slices.Collect(s.containers.all(s.inNodeOrder(n)))
}

// WarnContainer puts a container in its ApplicationMaster's next preemption message.
func (s *Scheduler) WarnContainer(id ContainerID) {
	if a := s.App(id.App); s.Container(id) != nil && !slices.Contains(a.warned, id) {
		a.warned = append(a.warned, id)
	}
}

// A booking is where a killable container was counted. Hadoop does not follow a move or a relabelling.
type booking struct {
	leafShare
	size    resource.Vector
	serial  int
	counted bool
}

// PreemptContainer kills a container. With lazy preemption it leaves the container to whoever
// needs its room; like Hadoop, it then counts one that is named twice twice, and a reservation too,
// and for good one that has ended meanwhile.
func (s *Scheduler) PreemptContainer(node NodeID, id ContainerID) {
	victim, doomed := s.preemption.doomed[id]
	delete(s.preemption.doomed, id)
	if !s.Config.Scheduler.LazyPreemption {
		s.EndContainer(id, Preempted)
		return
	}
	n, c := s.Node(node), s.heldContainer(id)
	if doomed && c == nil && n != nil {
		c = &victim
	}
	if i := s.slotOnNode(node, id); i != noSlot {
		if c = s.containers.at(i); !c.Killable {
			c.Killable, n.Killable = true, n.Killable.Add(c.Size)
		}
	}
	if a := s.App(id.App); a != nil && c != nil {
		a.Queue.changed()
		counted := s.countsKillable(a.Queue)
		s.preemption.book(id, booking{leafShare: leafShare{a.Queue.ID, n.Partition}, size: c.Size, counted: counted})
		for q := a.Queue; q != nil && counted; q = q.Parent {
			q.Shares[n.Partition].Killable = q.Shares[n.Partition].Killable.Add(c.Size)
		}
	}
}

// countsKillable is false for a queue that was created on demand since the last refresh, of which Hadoop keeps no count.
func (s *Scheduler) countsKillable(q *Queue) bool { return int(q.ID) < s.queuesAtRefresh }

func (p *preemption) book(id ContainerID, b booking) {
	p.serial++
	b.serial = cmp.Or(p.bookings[id].serial, p.serial)
	put(&p.bookings, id, b)
}

// KillReservation drops a reservation or, if that has gone meanwhile, the one that its ask now has on the node.
func (s *Scheduler) KillReservation(node NodeID, id ContainerID) {
	victim, doomed := s.preemption.doomed[id]
	delete(s.preemption.doomed, id)
	n := s.Node(node)
	if n == nil || !n.IsReserved() {
		return
	}
	switch held := s.Reservation(n); {
	case held.ID == id:
		s.dropReservation(n.reservation)
	case doomed && held.ID.App == id.App && held.Key == victim.Key:
		s.strikeInstead(&victim, held)
		s.dropReservation(n.reservation)
	}
}

// forgetPreemption is called when a live container ends, or a reservation is dropped.
func (s *Scheduler) forgetPreemption(a *App, id ContainerID, p Partition) {
	a.warned = without(a.warned, id)
	booked, found := s.preemption.bookings[id]
	if !found || booked.counted && !s.countsKillable(a.Queue) {
		return
	}
	delete(s.preemption.bookings, id)
	for q := a.Queue; q != nil && booked.counted && booked.partition == p; q = q.Parent {
		if q.Contains(s.queues[booked.leaf]) {
			q.Shares[p].Killable = q.Shares[p].Killable.Sub(booked.size)
		}
	}
	a.Queue.changed()
}

// killableOn lists a node's killable containers as Hadoop walks them.
func (s *Scheduler) killableOn(n *Node) []slot {
	slots := slices.DeleteFunc(slices.Clone(n.containers), func(i slot) bool { return !s.containers.at(i).Killable })
	serial := func(i slot) int { return s.preemption.bookings[s.containers.at(i).ID].serial }
	slices.SortStableFunc(slots, func(a, b slot) int { return serial(a) - serial(b) })
	sortByHash(slots, len(slots), s.containers.hash)
	return slots
}

// findVictims picks killable containers until size fits on the node. Only a leaf below its
// guarantee may, in the partition being scheduled, which after a relabelling need not be the node's.
func (s *Scheduler) findVictims(q *Queue, p Partition, n *Node, size resource.Vector) (victims []slot, enough bool) {
	share, room := &q.Shares[p], n.Free()
	entitled := s.less(share.Used, share.Guaranteed)
	if share.Guaranteed.IsZero() {
		entitled = share.AbsoluteUsedCapacity < share.AbsoluteCapacity
	}
	if !entitled || s.calc.Count(room, size) != 0 {
		return nil, false
	}
	for _, i := range s.killableOn(n) {
		victims, room = append(victims, i), room.Add(s.containers.at(i).Size)
		if s.calc.Fits(size, room) {
			return victims, true
		}
	}
	return nil, false
}

// killVictims spares those of the leaf that gains, and puts back no asks, as Hadoop does.
func (s *Scheduler) killVictims(gainer *Queue, victims []slot) {
	for _, i := range victims {
		if s.apps[s.containers.at(i).ID.App].Queue != gainer {
			s.finish(i, Preempted, ExitPreempted)
		}
	}
}

// enforceMaximums kills killable containers under each ancestor that a new container has taken past its maximum.
// It spares those of an app that is half-way through a move.
func (s *Scheduler) enforceMaximums(leaf *Queue, p Partition, moving *App) {
	for q := leaf.Parent; q != nil; q = q.Parent {
		share := &q.Shares[p]
		if share.Killable.IsZero() || !s.less(share.Maximum, share.Used) {
			continue
		}
		for _, id := range slices.SortedFunc(maps.Keys(s.preemption.bookings), ContainerID.Compare) {
			booked, a := s.preemption.bookings[id], s.App(id.App)
			switch {
			case !s.calc.Less(s.Partitions[p].Total, share.Maximum, share.Used):
			case a == nil || !booked.counted || booked.partition != p || !q.Contains(s.queues[booked.leaf]):
			case s.liveSlot(id) == noSlot:
				s.forgetPreemption(a, id, p)
			case a != moving:
				s.finish(s.liveSlot(id), Preempted, ExitPreempted)
			}
		}
	}
}
