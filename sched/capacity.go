package sched

import (
	"math"

	"yarnbox/sched/conf"
	"yarnbox/sched/resource"
)

// updateCluster works out every queue's entitlement anew and lets waiting apps try to activate.
func (s *Scheduler) updateCluster() {
	s.updateCapacities(s.Root, nil)
	s.updateLimits(s.Root, s.Cluster)
	s.Root.changed()
}

// updateCapacities sets the guarantees and maximums of q and of everything below it.
// minimums is, by partition, what q and its siblings have configured in absolute resources.
func (s *Scheduler) updateCapacities(q *Queue, minimums []resource.Vector) {
	for p := range Partition(len(q.Shares)) {
		share := &q.Shares[p]
		q.multiplyDown(p)
		total := s.Partitions[p].Total
		switch {
		case !share.Configured:
		case q.Parent == nil:
			share.Guaranteed, share.Maximum = total, total
		case q.Config.Absolute:
			s.fitAbsolute(q, p, at(minimums, p))
		default:
			share.Guaranteed = total.Scale(float64(share.AbsoluteCapacity))
			share.Maximum = total.Scale(float64(share.AbsoluteMaxCapacity))
		}
		s.measureUsage(share, p)
		share.order = nil
	}
	if q.leaf {
		return
	}
	q.normalizeWeights()
	minimums = q.childMinimums()
	for _, child := range q.Children {
		s.updateCapacities(child, minimums)
	}
}

// multiplyDown turns fractions of the parent into fractions of the partition.
func (q *Queue) multiplyDown(p Partition) {
	share := &q.Shares[p]
	parentCapacity, parentMaximum := float32(1), float32(1)
	if q.Parent != nil {
		parentCapacity, parentMaximum = q.Parent.Shares[p].AbsoluteCapacity, q.Parent.Shares[p].AbsoluteMaxCapacity
	} else if share.Weight > 0 {
		share.normalizedWeight = 1
	}
	if capacity := max(share.Capacity, share.normalizedWeight); capacity > 0 {
		share.AbsoluteCapacity = capacity * parentCapacity
	}
	if share.MaxCapacity > 0 {
		share.AbsoluteMaxCapacity = share.MaxCapacity * parentMaximum
	}
}

func (q *Queue) normalizeWeights() {
	for p := range q.Shares {
		if !q.Shares[p].known {
			continue
		}
		var sum float32
		for _, child := range q.Children {
			if share := &child.Shares[p]; share.Weight == -1 && child.isFlexible() {
				share.Weight, share.known = 1, true
			}
			sum += max(0, child.Shares[p].Weight)
		}
		for _, child := range q.Children {
			if share := &child.Shares[p]; share.known && sum > 1e-6 {
				share.normalizedWeight = share.Weight / sum
			}
		}
	}
}

func (q *Queue) isFlexible() bool {
	return q.Dynamic && q.Parent.Config.AutoCreate.Mode != conf.Managed
}

func (q *Queue) childMinimums() (sums []resource.Vector) {
	for _, child := range q.Children {
		if !child.Config.Absolute {
			continue
		}
		for p := range Partition(len(child.Shares)) {
			sum := slotAt(&sums, p)
			*sum = sum.Add(child.Shares[p].ConfiguredMin)
		}
	}
	return sums
}

// fitAbsolute shrinks a configured minimum if the parent cannot cover all its children's,
// and derives the fractions from the result.
func (s *Scheduler) fitAbsolute(q *Queue, p Partition, siblings resource.Vector) {
	share, parent := &q.Shares[p], &q.Parent.Shares[p]
	share.Guaranteed = share.ConfiguredMin
	emptyRoot := q.Parent.Parent == nil && parent.Guaranteed.IsZero()
	if parent.Configured && !emptyRoot && s.less(parent.Guaranteed, siblings) {
		for t := range resource.Types {
			if wanted := siblings.Get(t); wanted != 0 {
				shrink := float32(parent.Guaranteed.Get(t)) / float32(wanted)
				amount := float32(float32(share.ConfiguredMin.Get(t)) * shrink)
				share.Guaranteed = share.Guaranteed.With(t, resource.Truncate(float64(amount)))
			}
		}
	}

	share.Maximum = parent.ConfiguredMax
	if share.Maximum.IsZero() {
		share.Maximum = parent.Maximum
	}
	if !share.ConfiguredMax.IsZero() {
		share.Maximum = s.calc.Min(s.Partitions[p].Total, share.ConfiguredMax, share.Maximum)
	}

	share.Capacity = finiteOrZero(s.calc.Divide(s.Cluster, share.Guaranteed, parent.Guaranteed))
	share.MaxCapacity = finiteOrZero(s.calc.Divide(s.Cluster, share.Maximum, parent.Maximum))
	share.AbsoluteCapacity = share.Capacity * parent.AbsoluteCapacity
	share.AbsoluteMaxCapacity = share.MaxCapacity * parent.AbsoluteMaxCapacity
}

func finiteOrZero(x float32) float32 {
	if math.IsInf(float64(x), 0) {
		return 0
	}
	return x
}

// updateLimits hands the limits of the default partition down to the leaves.
func (s *Scheduler) updateLimits(q *Queue, limit resource.Vector) {
	if !q.leaf {
		room := s.roomBelow(q, DefaultPartition, limit)
		for _, child := range q.Children {
			s.updateLimits(child, s.childLimit(child, DefaultPartition, room))
		}
		return
	}
	s.updateAppLimits(q)
	s.storeLimit(q, limit)
	q.publishLimit()
	s.resumUsageRatios(q)
	s.activateApps(q)
	q.users.version++
	for _, a := range s.offerOrder(q) {
		if u := q.users.find(a.user); u != nil {
			s.userLimit(q, u, DefaultPartition, false)
			a.watchHeadroom(q, u)
		}
	}
}

// roomBelow is what a parent has left for its children to grow into.
func (s *Scheduler) roomBelow(q *Queue, p Partition, limit resource.Vector) resource.Vector {
	share := &q.Shares[p]
	return s.lesser(limit, share.Maximum).Sub(share.Used).Add(share.Killable)
}

// childLimit is the most that a child may use in all, given its parent's room (YARN-3243).
func (s *Scheduler) childLimit(child *Queue, p Partition, room resource.Vector) resource.Vector {
	if !s.Config.Switches.LimitByParent {
		return child.Shares[p].Maximum
	}
	return s.calc.RoundDown(room.Add(child.Shares[p].Used), s.minAllocation())
}

// storeLimit reads the default partition's maximum whichever partition the limit is for, as Hadoop does.
func (s *Scheduler) storeLimit(q *Queue, limit resource.Vector) {
	q.stored = s.lesser(s.calc.RoundDown(q.Shares[DefaultPartition].Maximum, s.minAllocation()), limit)
}

func (q *Queue) publishLimit() {
	if q.Published != q.stored {
		q.Published = q.stored
		q.changed()
	}
}
