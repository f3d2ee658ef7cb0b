package sched

import (
	"cmp"
	"slices"

	"github.com/emirpasic/gods/trees/binaryheap"
	"github.com/emirpasic/gods/trees/redblacktree"

	"yarnbox/sched/conf"
)

// When two users hold the same, the order of a fair leaf's apps can run in a circle, and each way
// of sorting then gives its own result. So these are Hadoop's ways: a heap, and a red-black tree.

// appRanking puts the more deserving of two apps first.
type appRanking func(a, b *appClaim) int

// deserving is the order in which a leaf's apps get their ideal share.
func (r *preemptionRound) deserving(leaf *Queue) appRanking {
	if leaf.Config.AppOrdering == conf.FIFO || r.config.Intra.PriorityFirst {
		return func(a, b *appClaim) int { return comparePriority(a.App, b.App) }
	}
	return func(a, b *appClaim) int {
		switch {
		case a.owner == b.owner:
			return leaf.compareApps(a.App, b.App)
		case a.owner.used == b.owner.used:
			return cmp.Compare(a.ID, b.ID)
		}
		return trueFirst(r.s.less(a.owner.used, b.owner.used))
	}
}

// appsByHash lists a leaf's waiting and activated apps as Hadoop's set of them does.
func (q *Queue) appsByHash() []*App {
	apps := slices.Concat(q.Waiting, q.Activated)
	sortByHash(apps, max(len(apps), len(q.Waiting)+1), func(a *App) uint32 { return AttemptID{a.ID, a.Number}.hash() })
	return apps
}

func (rank appRanking) forward(a, b any) int { return rank(a.(*appClaim), b.(*appClaim)) }

// mostFirst sorts in place. Two apps can each rank after the other, so it matters who is asked:
// in Hadoop's heap a newcomer rises only if it ranks before its parent.
func (rank appRanking) mostFirst(apps []*appClaim) {
	heap := binaryheap.NewWith(func(parent, newcomer any) int { return -rank.forward(newcomer, parent) })
	for _, a := range apps {
		heap.Push(a)
	}
	heap.Comparator = rank.forward
	for i := range apps {
		top, _ := heap.Pop()
		apps[i] = top.(*appClaim)
	}
}

// leastFirst sorts in place.
func (rank appRanking) leastFirst(apps []*appClaim) {
	tree := redblacktree.NewWith(func(a, b any) int { return rank.forward(b, a) })
	for _, a := range apps {
		tree.Put(a, nil)
	}
	for i, a := range tree.Keys() {
		apps[i] = a.(*appClaim)
	}
}
