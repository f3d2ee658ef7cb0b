package sched

import (
	"cmp"
	"slices"

	"yarnbox/sched/conf"
	"yarnbox/sched/resource"
)

// A managed parent gives each child its template's capacity, or none once its own is used up
// (GuaranteedOrZeroCapacityOverTimePolicy).

// capacityTolerance is how far Hadoop lets the children of a managed parent pass its capacity.
const capacityTolerance = 0.001

const failOverGuaranteeKey = "auto-create-child-queue.fail-on-exceeding-parent-capacity"

func capacityOf(share *Share) float32         { return share.Capacity }
func absoluteCapacityOf(share *Share) float32 { return share.AbsoluteCapacity }

func (q *Queue) sumChildren(figure func(*Share) float32) (sum float32) {
	for _, child := range q.Children {
		sum += figure(&child.Shares[DefaultPartition])
	}
	return sum
}

// templateShare is the absolute capacity that a freshly configured child would take.
func (s *Scheduler) templateShare(q *Queue, p Partition) float32 {
	share, parent := &q.Shares[p], &q.Parent.Shares[p]
	capacity := share.Capacity
	if q.Config.Absolute {
		capacity = s.calc.Divide(s.Cluster, share.ConfiguredMin, parent.ConfiguredMin)
	}
	return float32(capacity * parent.AbsoluteCapacity)
}

// entitle leaves a child the template's capacity if it is wanted and the parent has that much left.
func (s *Scheduler) entitle(q *Queue, p Partition, wanted bool) (entitled bool) {
	share, parent := &q.Shares[p], &q.Parent.Shares[p]
	parent.perChild = s.templateShare(q, p)
	if wanted && parent.AbsoluteCapacity-parent.handedOut+capacityTolerance >= parent.perChild {
		parent.handedOut += parent.perChild
		return true
	}
	share.Capacity, share.AbsoluteCapacity, share.ConfiguredMin = 0, 0, resource.Vector{}
	return false
}

// reentitle follows a refresh, and serves the children with the oldest applications.
func (s *Scheduler) reentitle(parent *Queue) {
	oldest := func(q *Queue) AppID {
		first := AppID(len(s.apps))
		for _, a := range slices.Concat(q.Activated, q.Waiting) {
			first = min(first, a.ID)
		}
		return first
	}
	children := slices.SortedFunc(slices.Values(parent.Children), func(a, b *Queue) int {
		return cmp.Compare(oldest(a), oldest(b))
	})
	last := s.lastPartition(parent)
	for p := range Partition(len(parent.Shares)) {
		parent.Shares[p].handedOut = 0
		for _, q := range children {
			wanted := len(q.Activated)+len(q.Waiting) > 0 && s.templateShare(q, p) > 0
			if !s.entitle(q, p, wanted) && p == DefaultPartition {
				// Hadoop writes each label's maximum in turn over the default partition's.
				q.Shares[p].MaxCapacity, q.Shares[p].AbsoluteMaxCapacity = q.Shares[last].MaxCapacity, 0
			}
		}
	}
}

// lastPartition is the last of a queue's partitions as Hadoop walks them.
func (s *Scheduler) lastPartition(q *Queue) Partition {
	var known []Partition
	for p := range Partition(len(q.Shares)) {
		if q.Shares[p].known || q.Shares[p].asked {
			known = append(known, p)
		}
	}
	sortByHash(known, len(known), func(p Partition) uint32 { return stringHash(s.Partitions[p].Label) })
	return known[len(known)-1]
}

func (q *Queue) isBarren() bool {
	return q.Config.AutoCreate.Mode == conf.Managed && len(q.Children) == 0
}

// StallsPreemption returns the queue, if there is one, at which every round of preemption
// fails in Hadoop: a managed parent that has no children yet and may be preempted from.
func (s *Scheduler) StallsPreemption() *Queue {
	for q := range s.Queues() {
		if q.isBarren() && !q.Config.PreemptionDisabled {
			return q
		}
	}
	return nil
}
