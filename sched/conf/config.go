// Package conf turns Hadoop's keys into a typed, validated configuration.
package conf

import (
	"time"

	"yarnbox/sched/resource"
)

// Config is a parsed configuration. It never changes, so copies of a run share it.
type Config struct {
	Switches  Switches
	Scheduler Scheduler

	Preemption  Preemption
	RM          RM
	NodeManager NodeManager
	MapReduce   MapReduce

	// CustomResources names resource.Custom1 and resource.Custom2, as far as they are in use.
	CustomResources []string

	given    Settings
	settings Settings // with what the release implies
	names    []string // of settings, in order
	queues   queueIndex
	labelsAt map[string][]string // the labels that have keys, by the path before the label
	raw      raw
	rules    []rule
}

// Settings returns a copy of the settings that were parsed.
func (c *Config) Settings() Settings { return c.given.Clone() }

// Scheduler holds what the CapacityScheduler reads.
type Scheduler struct {
	Root *Queue

	Calculator    resource.Calculator
	MinAllocation resource.Vector
	MaxAllocation resource.Vector
	// SchedulingWait is how long MaxAllocation holds before the largest node caps it.
	SchedulingWait time.Duration

	MaxApplications int
	// GlobalQueueMaxApplications is unset unless it is above 0.
	GlobalQueueMaxApplications int
	MaxAppPriority             int32
	// UserMaxParallelApps holds for each user who is not in MaxParallelAppsByUser.
	UserMaxParallelApps   int
	MaxParallelAppsByUser map[string]int

	NodeLocalityDelay           int
	RackLocalityAdditionalDelay int
	RackLocalityFullReset       bool
	IncludePortInNodeName       bool

	MultipleAssignments bool
	// MaxAssignments is per heartbeat, and -1 is no limit.
	MaxAssignments          int
	MaxOffSwitchAssignments int

	ContinueLooking   bool
	SkipReservedNodes bool
	LazyPreemption    bool

	LabelsEnabled bool
	AMMayBorrow   bool

	Asynchronous bool
	// AsyncInterval is the pause between two asynchronous rounds.
	AsyncInterval time.Duration

	MultiNode bool
	// Sorters are the registered node-sorting policies.
	Sorters []Sorter
	// StaleAfter is the skip multiplier times the heartbeat interval.
	StaleAfter time.Duration
}

// NodeSorting is a multi-node lookup policy.
type NodeSorting uint8

// The node-sorting policies.
const (
	NoSorting NodeSorting = iota
	SortByUsage
	SortForPacking
)

// Sorter is a registered policy. An Interval of 0 sorts at every lookup.
type Sorter struct {
	Policy   NodeSorting
	Interval time.Duration
}

// Queue is one queue's settings, with inheritance from its parent and from the global keys applied.
type Queue struct {
	Path     string
	Name     string
	Leaf     bool
	Children []*Queue // in the order of the queues key

	// State is what this queue's own key says. The scheduler handles inheritance.
	State QueueState
	// Shares has the default partition first, then each label that has a key on this queue.
	// Root has every label that any queue has.
	Shares []Share
	// Absolute says that the capacity is given in resources.
	Absolute bool

	// AnyLabel stands for the list "*".
	AnyLabel bool
	Labels   []string
	// DefaultLabel is empty when there is none.
	DefaultLabel string

	MaxAllocation resource.Vector
	// MaxApplications is derived from the capacity when it is negative.
	MaxApplications int
	MaxParallelApps int

	UserLimitPercent float32
	UserLimitFactor  float32
	UserWeights      map[string]float32

	AppOrdering     AppOrdering
	ByPriority      bool // the children follow priority-utilization
	Priority        int32
	DefaultPriority int32
	NodeSorting     NodeSorting

	// PreemptionDisabled is also set while the monitor is off.
	PreemptionDisabled bool
	// IntraPreemptionDisabled is also set while preemption, or preemption inside queues, is off.
	IntraPreemptionDisabled bool

	AutoCreate AutoCreate

	raw rawQueue
}

// Share is a queue's configured part of one partition.
type Share struct {
	Label string
	// Capacity and MaxCapacity are fractions of the parent's, as Hadoop reads them in every mode.
	Capacity    float32
	MaxCapacity float32
	// Weight is -1 when unset.
	Weight float32
	// Min and Max are absolute resources, zero when unset. An unset Max beside a Min is the parent's.
	Min, Max  resource.Vector
	AMPercent float32
}

// QueueState is the value of a queue's state key.
type QueueState uint8

// The values of the state key.
const (
	StateUnset QueueState = iota
	StateRunning
	StateStopped
)

// AppOrdering is a leaf's ordering policy.
type AppOrdering uint8

// The ordering policies of a leaf.
const (
	FIFO AppOrdering = iota
	Fair
	FairBySize
)

// AutoCreate says how a parent makes children on demand.
type AutoCreate struct {
	Mode      AutoCreateMode
	MaxQueues int
	// MaxDepth bounds the levels that Flexible creates below this queue.
	MaxDepth int
	// FailOverGuarantee makes Managed refuse a child once the parent's guarantee is handed out.
	FailOverGuarantee bool
}

// AutoCreateMode is a kind of queue auto-creation.
type AutoCreateMode uint8

// The kinds of auto-creation. A parent that Flexible created is itself Flexible.
const (
	NoAutoCreate AutoCreateMode = iota
	Managed                     // auto-create-child-queue
	Flexible                    // auto-queue-creation-v2
)
