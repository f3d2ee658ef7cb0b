package sched

import (
	"iter"
	"slices"
	"time"

	"yarnbox/sched/conf"
	"yarnbox/sched/resource"
)

// Stage is how far an application's current attempt has come in its leaf.
type Stage uint8

// The stages of an attempt.
const (
	NoAttempt Stage = iota // none yet, or the last one has ended
	Parked                 // held by max-parallel-apps
	Waiting                // held by an AM limit
	Activated
)

// App is an application that a leaf has admitted.
type App struct {
	ID       AppID
	user     userID
	Priority int32
	// submittedPriority is what each attempt starts with. Hadoop applies a change to the current one only.
	submittedPriority int32
	// asking means that it counts toward making its user active.
	asking bool
	Queue  *Queue
	Attempt
	User string
}

// Attempt is the part of an App that starts afresh with each ApplicationMaster.
type Attempt struct {
	Number int32
	Stage  Stage
	// HasAM is false while the attempt waits for its ApplicationMaster's container.
	HasAM bool
	// unrunnable means that max-parallel-apps counts it as parked, whatever its stage.
	unrunnable bool
	// reservations counts those in all partitions.
	reservations int32
	headroom     headroomSource
	usage        []AppUsage // by Partition
	// Requests has every ask ever made, in the order they are tried. Their counters outlive their counts.
	Requests    []*Request
	outstanding int // requests with a count

	AMPartition Partition
	Started     time.Duration
	// Containers counts the live ones, the ApplicationMaster's included.
	Containers     int
	peakContainers int
	live           []slot // by sequence number; its length is the next number
	unclaimed      []slot // allocated, and not yet handed to the ApplicationMaster
	oddSizes       map[usedEntry]resource.Vector
	warned         []ContainerID

	askedPartitions []Partition
	// The ResourceManager's blacklist holds for the ApplicationMaster, and the app's own afterwards.
	amBlacklist, blacklist []placeID
	sorting                conf.NodeSorting
	fair                   fairCache
}

// AppUsage is an attempt's figures in one partition. Used leaves out Reserved.
type AppUsage struct {
	Pending, Reserved, Used resource.Vector
	// AM is what the attempt counts for in the AM limits.
	AM resource.Vector
}

// Usage is the attempt's figures in a partition.
func (a *Attempt) Usage(p Partition) AppUsage { return at(a.usage, p) }

// TotalUsage adds up the attempt's figures over all partitions.
func (a *Attempt) TotalUsage() (total AppUsage) {
	for i := range a.usage {
		u := &a.usage[i]
		total = AppUsage{total.Pending.Add(u.Pending), total.Reserved.Add(u.Reserved), total.Used.Add(u.Used), total.AM.Add(u.AM)}
	}
	return total
}

func (a *Attempt) in(p Partition) *AppUsage { return slotAt(&a.usage, p) }

func (a *Attempt) use(p Partition, amount resource.Vector) {
	usage := a.in(p)
	usage.Used = usage.Used.Add(amount)
}

// App returns nil for an application that is not in the scheduler.
func (s *Scheduler) App(id AppID) *App { return at(s.apps, id) }

// Apps yields the scheduler's applications, oldest first.
func (s *Scheduler) Apps() iter.Seq[*App] { return present(s.apps) }

// AppContainers yields an app's live containers, oldest first.
func (s *Scheduler) AppContainers(a *App) iter.Seq[*Container] { return s.containers.all(a.live) }

// inAppOrder lists an app's live containers as Hadoop walks them.
func (s *Scheduler) inAppOrder(a *App) []slot {
	slots := slices.DeleteFunc(slices.Clone(a.live), func(i slot) bool { return i == noSlot })
	sortByConcurrentHash(slots, a.peakContainers, s.containers.hash)
	return slots
}

// AddAttempt starts an attempt whose ApplicationMaster has the given, normalized size and label.
// It reports false if the application is gone.
func (s *Scheduler) AddAttempt(id AttemptID, amSize resource.Vector, amLabel string) bool {
	a := s.App(id.App)
	if a == nil {
		return false
	}
	a.Priority = a.submittedPriority
	a.Attempt = Attempt{
		Number: id.Attempt, Started: s.Now.Truncate(time.Millisecond), AMPartition: s.partitionNamed(amLabel),
		usage: make([]AppUsage, 1), live: make([]slot, 1), sorting: a.Queue.Config.NodeSorting,
	}
	a.in(a.AMPartition).AM = amSize
	if s.parallelLimit(a).Rule.Refuses() {
		s.parked = append(s.parked, a.ID)
		s.enterQueue(a, true)
	} else {
		s.countRunnable(a, 1)
		s.enterQueue(a, false)
	}
	return true
}

// RemoveAttempt ends the current attempt with its containers, reservations and asks.
func (s *Scheduler) RemoveAttempt(id AppID) {
	a := s.App(id)
	if a == nil || a.Stage == NoAttempt {
		return
	}
	for _, i := range s.inAppOrder(a) {
		s.end(i, AppCompleted, ExitAborted)
	}
	for _, i := range s.reservationsOf(a) {
		s.dropReservation(i)
	}
	for p := range a.usage {
		a.Queue.addPending(Partition(p), a.usage[p].Pending.Times(-1))
		a.usage[p].Pending = resource.Vector{}
	}
	a.Requests, a.outstanding, a.live = nil, 0, nil

	s.leaveQueue(a)
	if a.unrunnable {
		s.parked = without(s.parked, a.ID)
		return
	}
	s.countRunnable(a, -1)
	s.unparkAfter(a)
}

// RemoveApp forgets an application.
func (s *Scheduler) RemoveApp(id AppID) {
	a := s.App(id)
	if a == nil {
		return
	}
	s.RemoveAttempt(id)
	a.Queue.stopAsking(a)
	a.Queue.discharge()
	s.apps[id] = nil
}
