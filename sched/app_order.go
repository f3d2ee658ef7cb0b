package sched

import (
	"cmp"
	"math"
	"slices"

	"yarnbox/sched/conf"
)

// fairCache is the usage that the fair order goes by. It lags the real one until the app is
// flagged, and fulfilling a reservation does not flag it.
type fairCache struct {
	usedMB, demandMB int64
	flagged          bool
}

func (c fairCache) size(ordering conf.AppOrdering) float64 {
	size := float64(c.usedMB)
	if ordering == conf.FairBySize && c.usedMB != 0 && c.demandMB != 0 {
		size /= math.Log1p(float64(c.demandMB)) / math.Ln2
	}
	return size
}

func comparePriority(a, b *App) int {
	return cmp.Or(cmp.Compare(b.Priority, a.Priority), cmp.Compare(a.ID, b.ID))
}

// compareApps is the order in which a leaf serves its activated apps.
func (q *Queue) compareApps(a, b *App) int {
	ordering := q.Config.AppOrdering
	if ordering == conf.FIFO {
		return comparePriority(a, b)
	}
	// A size is NaN once an app's books show less than nothing, and then ties with any other.
	if x, y := a.fair.size(ordering), b.fair.size(ordering); x < y || x > y {
		return trueFirst(x < y)
	}
	if order := cmp.Compare(a.Started, b.Started); order != 0 {
		return order
	}
	if wants := a.fair.demandMB > 0; wants != (b.fair.demandMB > 0) {
		return trueFirst(wants)
	}
	return cmp.Compare(a.ID, b.ID)
}

// insertApp puts a waiting or activated app in its place.
func (q *Queue) insertApp(a *App) {
	q.changed()
	if a.Stage == Waiting {
		i, _ := slices.BinarySearchFunc(q.Waiting, a, comparePriority)
		q.Waiting = slices.Insert(q.Waiting, i, a)
		return
	}
	q.Activated = slices.Insert(q.Activated, q.placeAmong(q.Activated, a), a)
}

// placeAmong finds an activated app's place. With a NaN size the order can run in a circle, and
// then the direction of the search decides: Hadoop's skip list mostly walks from the front.
func (q *Queue) placeAmong(apps []*App, a *App) (i int) {
	inDebt := func(a *App) bool { return a.fair.demandMB < 0 }
	if q.Config.AppOrdering != conf.FairBySize || !inDebt(a) && !slices.ContainsFunc(apps, inDebt) {
		i, _ = slices.BinarySearchFunc(apps, a, q.compareApps)
		return i
	}
	for i < len(apps) && q.compareApps(apps[i], a) < 0 {
		i++
	}
	return i
}

func (q *Queue) removeApp(a *App) {
	q.changed()
	switch a.Stage {
	case Parked:
		q.Parked = without(q.Parked, a)
	case Waiting:
		q.Waiting = without(q.Waiting, a)
	case Activated:
		q.Activated = without(q.Activated, a)
	}
	if a.fair.flagged {
		q.unsorted, a.fair.flagged = without(q.unsorted, a), false
	}
}

func (q *Queue) flagForReordering(a *App) {
	if q.Config.AppOrdering != conf.FIFO && a.Stage != NoAttempt && !a.fair.flagged {
		q.unsorted, a.fair.flagged = append(q.unsorted, a), true
	}
}

// reorderApps moves the flagged apps to where their present usage puts them.
func (q *Queue) reorderApps() {
	for len(q.unsorted) > 0 {
		a := q.unsorted[len(q.unsorted)-1]
		q.removeApp(a)
		if a.Stage == Waiting {
			q.strays.add(a)
		}
		a.Stage = Activated
		usage := a.TotalUsage()
		a.fair = fairCache{usedMB: usage.Used.MemoryMB, demandMB: usage.Used.MemoryMB + usage.Pending.MemoryMB}
		q.insertApp(a)
	}
}

// resortApps follows a refresh, which may change the policy and which loses the flags.
func (q *Queue) resortApps() {
	for _, a := range q.unsorted {
		a.fair.flagged = false
	}
	q.unsorted = nil
	slices.SortFunc(q.Activated, q.compareApps)
}

// SetAppPriority changes the priority of an app's current attempt. As in Hadoop, that lets a parked one through.
// named is the leaf that now has the path of the app's. If that is another, it takes the app for one that waits there.
func (s *Scheduler) SetAppPriority(a *App, named *Queue, priority int32) {
	q := a.Queue
	a.Priority = priority
	if named != q && a.Stage != NoAttempt && !slices.Contains(named.strays.activated, AttemptID{a.ID, a.Number}) {
		named.strays.add(a)
		named.strays.forget(a)
	}
	switch a.Stage {
	case Parked:
		q.enqueue(a)
	case Waiting, Activated:
		q.removeApp(a)
		q.insertApp(a)
	}
}
