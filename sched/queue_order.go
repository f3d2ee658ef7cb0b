package sched

import (
	"cmp"
	"slices"
	"sort"
)

// childOrder lists a parent's children in the order they are offered a node of the partition.
// It is kept sorted as usage changes, so that a heartbeat sorts nothing.
func (s *Scheduler) childOrder(q *Queue, p Partition) []QueueID {
	share := &q.Shares[p]
	if share.order == nil {
		share.order = make([]QueueID, len(q.Children))
		for i, child := range q.Children {
			share.order[i], child.position = child.ID, i
		}
		slices.SortFunc(share.order, func(a, b QueueID) int { return compareQueues(s.queues[a], s.queues[b], p) })
	}
	return share.order
}

// reorderQueue moves a queue whose usage has changed to its new place among its siblings.
func (s *Scheduler) reorderQueue(q *Queue, p Partition) {
	if q.Parent == nil {
		return
	}
	order := q.Parent.Shares[p].order
	from := slices.Index(order, q.ID)
	if from < 0 || len(order) == 1 {
		return
	}
	others := slices.Delete(order, from, from+1)
	to := sort.Search(len(others), func(i int) bool { return compareQueues(q, s.queues[others[i]], p) < 0 })
	copy(order[to+1:], others[to:])
	order[to] = q.ID
}

// compareQueues puts the sibling that is furthest below its guarantee first.
func compareQueues(a, b *Queue, p Partition) int {
	x, y := &a.Shares[p], &b.Shares[p]
	if x.Accessible != y.Accessible {
		return trueFirst(x.Accessible)
	}
	xNone, yNone := x.AbsoluteCapacity == 0, y.AbsoluteCapacity == 0
	if xNone != yNone {
		return trueFirst(yNone)
	}
	xUsed, yUsed := x.UsedCapacity, y.UsedCapacity
	if xNone {
		xUsed, yUsed = x.AbsoluteUsedCapacity, y.AbsoluteUsedCapacity
	}
	if a.Parent.Config.ByPriority && a.Config.Priority != b.Config.Priority && (xUsed < 1) == (yUsed < 1) {
		return trueFirst(a.Config.Priority > b.Config.Priority)
	}
	if xUsed != yUsed {
		return trueFirst(xUsed < yUsed)
	}
	larger := cmp.Compare(y.AbsoluteCapacity, x.AbsoluteCapacity)
	if !x.ConfiguredMin.IsZero() && !y.ConfiguredMin.IsZero() {
		larger = y.ConfiguredMin.Compare(x.ConfiguredMin)
	}
	return cmp.Or(larger, a.position-b.position)
}

func trueFirst(first bool) int {
	if first {
		return -1
	}
	return 1
}
