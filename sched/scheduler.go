// Package sched is the CapacityScheduler: it decides which container goes on which node.
//
// It has no queues of events and no timers. The ResourceManager calls it and then reads
// what happened with TakeChanges. Exported fields are for reading only.
package sched

import (
	"time"

	"yarnbox/sched/conf"
	"yarnbox/sched/resource"
)

// Scheduler is the scheduler's whole state.
type Scheduler struct {
	Config *conf.Config
	Now    time.Duration
	// Cluster is the scheduler's own total over all partitions.
	Cluster    resource.Vector
	Root       *Queue
	Partitions []PartitionInfo
	NodeCount  int
	// Halt is the first point at which Hadoop would have stopped, if there has been one.
	Halt Halt

	calc resource.Calculator

	nodes       []*Node // by NodeID, nil while the node is out of the scheduler
	statuses    []NodeStatus
	largestNode resource.Vector
	reserved    []NodeID
	places      placeTable
	relabelled  bool // some node has changed its label

	queues          []*Queue // by QueueID, removed ones included, as apps may still run in them
	queueNames      queueNames
	queuesAtRefresh int // how many there were at the last one, or at start-up

	apps     []*App // by AppID, nil once removed
	accounts []account
	userIDs  map[string]userID
	parked   []AppID

	containers containerTable
	preemption preemption

	changes []Change
	steps   []Step
	tracing bool
	granted []Container
}

// New builds the queue tree of a cluster with no nodes.
func New(config *conf.Config) *Scheduler {
	s := &Scheduler{
		Config:     config,
		calc:       config.Scheduler.Calculator,
		places:     newPlaceTable(),
		userIDs:    map[string]userID{},
		containers: newContainerTable(),
	}
	s.partitionNamed("")
	s.Partitions[DefaultPartition].Exists = true
	s.Root = s.buildQueue(config.Scheduler.Root, nil, Running)
	s.queuesAtRefresh = len(s.queues)
	s.indexQueues()
	s.updateCluster()
	return s
}

// SetNow tells the scheduler the time since the ResourceManager started.
func (s *Scheduler) SetNow(now time.Duration) { s.Now = now }

// SetConfig takes a configuration whose queues are unchanged, as after flipping a switch.
func (s *Scheduler) SetConfig(config *conf.Config) {
	s.Config = config
	s.Root.changed()
}

// Calculator is the resource calculator in use.
func (s *Scheduler) Calculator() resource.Calculator { return s.calc }

func (s *Scheduler) minAllocation() resource.Vector { return s.Config.Scheduler.MinAllocation }

// less, lesser and positive compare on the scale of the whole cluster, as most of Hadoop's checks do.
func (s *Scheduler) less(a, b resource.Vector) bool { return s.calc.Less(s.Cluster, a, b) }

func (s *Scheduler) lesser(a, b resource.Vector) resource.Vector { return s.calc.Min(s.Cluster, a, b) }

func (s *Scheduler) positive(v resource.Vector) bool {
	return !v.IsZero() && s.less(resource.Vector{}, v)
}

// at returns table[i], or the zero value past the end.
func at[T any, I ~int32](table []T, i I) (value T) {
	if uint(i) < uint(len(table)) {
		return table[i]
	}
	return value
}

// slotAt grows the table as needed and points at its entry i.
func slotAt[T any, I ~int32](table *[]T, i I) *T {
	if int(i) >= len(*table) {
		*table = append(*table, make([]T, int(i)+1-len(*table))...)
	}
	return &(*table)[i]
}
