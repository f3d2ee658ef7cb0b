package sched

import (
	"slices"

	"yarnbox/sched/resource"
)

// Hadoop keeps a leaf's parked, waiting and activated apps in three sets, and two slips put an
// app in two of them: a change of priority makes a parked app wait, and the fair order takes in
// a waiting or parked app that has lost a container, as one can after a move. A leaf's own lists stay
// apart, with each app at the furthest of its stages; strays holds the entries left over.
type strays struct {
	// waiting has an entry for each app that was activated and also waits. It outlasts the app.
	waiting []stray
	// activated has the entries that were activated after their attempt had gone. They stay until it comes back.
	activated []AttemptID
}

// A stray is what activation reads of an app.
type stray struct {
	id        AttemptID
	user      userID
	userName  string
	priority  int32
	partition Partition
	am        resource.Vector
	gone      bool
}

func (s *strays) clone() strays { return strays{slices.Clone(s.waiting), slices.Clone(s.activated)} }

func (s *strays) count() int { return len(s.waiting) + len(s.activated) }

func (s *strays) find(id AppID) int {
	return slices.IndexFunc(s.waiting, func(entry stray) bool { return entry.id.App == id })
}

func (s *strays) add(a *App) {
	if s.find(a.ID) < 0 {
		s.waiting = append(s.waiting, stray{AttemptID{a.ID, a.Number}, a.user, a.User, a.Priority, a.AMPartition, a.Usage(a.AMPartition).AM, false})
	}
}

// forget follows an app's leaving the leaf.
func (s *strays) forget(a *App) {
	if i := s.find(a.ID); i >= 0 {
		s.waiting[i].gone = true
	}
}

func (s *strays) activate(a *App) {
	i := s.find(a.ID)
	if s.waiting[i].gone {
		s.activated = append(s.activated, s.waiting[i].id)
	}
	s.waiting = slices.Delete(s.waiting, i, i+1)
}

// enqueue makes an app wait for activation, whatever its stage.
// An attempt that is moved back takes over the entries that it left behind.
func (q *Queue) enqueue(a *App) {
	if id := (AttemptID{a.ID, a.Number}); a.Stage == NoAttempt {
		q.strays.waiting = slices.DeleteFunc(q.strays.waiting, func(entry stray) bool { return entry.id == id })
		if slices.Contains(q.strays.activated, id) {
			q.strays.activated, a.Stage = without(q.strays.activated, id), Activated
			q.insertApp(a)
		}
	}
	switch a.Stage {
	case Activated:
		q.strays.add(a)
	case NoAttempt, Parked:
		q.removeApp(a)
		a.Stage = Waiting
		q.insertApp(a)
	}
}

// sweepOrder lists the waiting apps, and a stand-in for each stray entry.
func (s *Scheduler) sweepOrder(q *Queue) []*App {
	apps := slices.Clone(q.Waiting)
	for i := range q.strays.waiting {
		entry := &q.strays.waiting[i]
		if a := s.App(entry.id.App); a != nil && a.Number == entry.id.Attempt {
			entry.partition, entry.am = a.AMPartition, a.Usage(a.AMPartition).AM // a relabelling can change them
		}
		a := &App{ID: entry.id.App, user: entry.user, User: entry.userName, Priority: entry.priority, Queue: q}
		a.AMPartition, a.in(entry.partition).AM = entry.partition, entry.am
		place, _ := slices.BinarySearchFunc(apps, a, comparePriority)
		apps = slices.Insert(apps, place, a)
	}
	return apps
}

// offerOrder lists the activated apps, and among them the strays that run in another leaf.
// Those are held to this leaf's limits here, and what they get is charged to their own.
func (s *Scheduler) offerOrder(q *Queue) []*App {
	apps := q.Activated
	for _, id := range q.strays.activated {
		if a := s.App(id.App); a != nil && a.Number == id.Attempt && a.Stage != NoAttempt && a.Queue != q {
			apps = slices.Insert(slices.Clip(apps), q.placeAmong(apps, a), a)
		}
	}
	return apps
}
