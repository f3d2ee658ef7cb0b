package sched

import (
	"iter"

	"yarnbox/sched/conf"
	"yarnbox/sched/resource"
)

// QueueState decides only whether a queue takes new applications.
type QueueState uint8

// The states of a queue. A stopped queue is Draining until its last application ends.
const (
	Running QueueState = iota
	Draining
	Stopped
)

func (s QueueState) String() string { return [...]string{"RUNNING", "DRAINING", "STOPPED"}[s] }

// Queue is a parent or a leaf of the queue tree.
type Queue struct {
	ID      QueueID
	State   QueueState
	leaf    bool
	removed bool // from its parent, by a refresh
	// nameless means that its short name finds no queue: another has the same, or a refresh has removed it.
	nameless bool
	Dynamic  bool // it was created on demand
	Config   *conf.Queue
	Parent   *Queue
	Shares   []Share // by Partition
	Children []*Queue

	// A leaf's applications: in scheduling order, in activation order, and held by max-parallel-apps.
	Activated, Waiting, Parked []*App
	MaxApps, MaxAppsPerUser    int

	version  int // of root: see changed
	position int // among its siblings
	admitted int // a parent's applications
	runnable int // a parent's applications that are not parked

	users  userTable
	strays strays
	// unrunnable has the apps that max-parallel-apps counts as parked, whatever their stage, as they came.
	unrunnable []AppID
	// unsorted has the apps whose place in the fair order is due for an update.
	unsorted []*App
	// stored is the limit of the last visit. It becomes Published when an app is looked at.
	stored resource.Vector
	// Published is the limit that AM limits and headroom are worked out from.
	Published resource.Vector
}

// Share is a queue's entitlement and usage in one partition.
type Share struct {
	Pending resource.Vector
	// Used includes Reserved.
	Used       resource.Vector
	Guaranteed resource.Vector
	Maximum    resource.Vector
	Reserved   resource.Vector
	Killable   resource.Vector

	Accessible bool
	// Configured means that some key gives the queue a part of this partition.
	Configured bool
	// known means that the queue has ever been configured for the partition or used it.
	known bool
	// asked means that something in the queue has ever asked for it.
	asked bool

	// Capacity and MaxCapacity are fractions of the parent's, the Absolute ones of the partition.
	Capacity, MaxCapacity                 float32
	AbsoluteCapacity, AbsoluteMaxCapacity float32
	// Weight is -1 when unset.
	Weight, normalizedWeight float32
	// UsedCapacity is Used over Guaranteed, and AbsoluteUsedCapacity over the partition.
	UsedCapacity, AbsoluteUsedCapacity float32

	// handedOut is the absolute capacity that a managed parent has given its children,
	// and perChild what its template came to when it last gave any.
	handedOut, perChild float32

	// order has a parent's children in the order they are offered a node. Nil means not yet sorted.
	order []QueueID
	// wanting is root's index, by QueueID, of the queues with something pending. It spares a pass a cache miss for each idle queue.
	wanting []bool

	// ConfiguredMin and ConfiguredMax are absolute resources, zero when unset.
	ConfiguredMin, ConfiguredMax resource.Vector

	// AMLimit is AMPercent of AMBase, as of the last sweep.
	AMPercent               float32
	AMBase, AMLimit, AMUsed resource.Vector

	users userShare
	// borrowed lists a leaf's containers here that asked for the default partition, by id.
	borrowed []ContainerID
}

// Path is the queue's full name.
func (q *Queue) Path() string { return q.Config.Path }

// IsLeaf reports whether the queue takes applications.
func (q *Queue) IsLeaf() bool { return q.leaf }

// AppCount is the number of applications in the queue and below it.
func (q *Queue) AppCount() int {
	return q.admitted + len(q.Activated) + len(q.Waiting) + len(q.unrunnable) + q.strays.count()
}

// Contains reports whether other is q or lies below it.
func (q *Queue) Contains(other *Queue) bool {
	for other != nil && other != q {
		other = other.Parent
	}
	return other != nil
}

// changed must follow every change to what a pass reads, nodes and delays apart: usage,
// asks, limits, users and the order of apps.
func (q *Queue) changed() (root *Queue) {
	for q.Parent != nil {
		q = q.Parent
	}
	q.version++
	return q
}

func (q *Queue) addShare(label string) {
	q.Shares = append(q.Shares, Share{Accessible: q.Config.CanUse(label), Weight: -1})
}

// Queue returns a queue by id, even one that a refresh has removed.
func (s *Scheduler) Queue(id QueueID) *Queue { return s.queues[id] }

// Queues yields the tree from root down, each parent before its children.
func (s *Scheduler) Queues() iter.Seq[*Queue] {
	return func(yield func(*Queue) bool) { s.Root.walk(yield) }
}

func (q *Queue) walk(yield func(*Queue) bool) bool {
	if !yield(q) {
		return false
	}
	for _, child := range q.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}
