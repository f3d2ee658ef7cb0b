package sched

import (
	"slices"

	"yarnbox/sched/resource"
)

// charge adds to the usage of a user, their leaf and the ancestors. A negative amount credits them.
func (s *Scheduler) charge(q *Queue, user userID, p Partition, amount resource.Vector) {
	s.chargeUser(q, user, p, amount)
	q.changed()
	for ; q != nil; q = q.Parent {
		share := &q.Shares[p]
		share.Used, share.known = share.Used.Add(amount), true
		s.measureUsage(share, p)
		s.reorderQueue(q, p)
	}
}

func (s *Scheduler) measureUsage(share *Share, p Partition) {
	total := s.Partitions[p].Total
	if total.IsZero() || s.calc == resource.Default && total.MemoryMB <= 0 {
		share.UsedCapacity, share.AbsoluteUsedCapacity = 0, 0
		return
	}
	share.UsedCapacity = s.calc.Divide(total, share.Used, s.calc.Max(total, share.Guaranteed, s.minAllocation()))
	share.AbsoluteUsedCapacity = s.calc.Divide(total, share.Used, total)
}

// attach puts a container or reservation on the books of a leaf.
func (s *Scheduler) attach(q *Queue, user userID, c *Container, p Partition) {
	s.charge(q, user, p, c.Size)
	if c.Asked == DefaultPartition && p != DefaultPartition {
		share := &q.Shares[p]
		if i, found := slices.BinarySearchFunc(share.borrowed, c.ID, ContainerID.Compare); !found {
			share.borrowed = slices.Insert(share.borrowed, i, c.ID)
		}
	}
}

func (s *Scheduler) detach(q *Queue, user userID, c *Container, p Partition) {
	s.charge(q, user, p, c.Size.Times(-1))
	share := &q.Shares[p]
	if i, found := slices.BinarySearchFunc(share.borrowed, c.ID, ContainerID.Compare); found && !s.isPhantom(c.ID) {
		share.borrowed = slices.Delete(share.borrowed, i, i+1)
	}
}

// release is a detach that also changes the app's place in a fair order.
func (s *Scheduler) release(a *App, c *Container, p Partition) {
	s.detach(a.Queue, a.user, c, p)
	a.Queue.flagForReordering(a)
}

func (q *Queue) addPending(p Partition, amount resource.Vector) {
	root := q.changed()
	for wanting := &root.Shares[p].wanting; q != nil; q = q.Parent {
		pending := q.Shares[p].Pending.Add(amount)
		q.Shares[p].Pending, *slotAt(wanting, q.ID) = pending, !pending.IsZero()
		q.Shares[p].asked = true
	}
}

func (q *Queue) addReserved(p Partition, amount resource.Vector) {
	q.changed()
	for ; q != nil; q = q.Parent {
		q.Shares[p].Reserved = q.Shares[p].Reserved.Add(amount)
	}
}

func (q *Queue) chargeAM(id userID, p Partition, amount resource.Vector) {
	if u := q.users.find(id); u != nil {
		u.in(p).AMUsed = u.in(p).AMUsed.Add(amount)
		q.Shares[p].AMUsed = q.Shares[p].AMUsed.Add(amount)
	}
}
