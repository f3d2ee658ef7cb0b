package conf

import "time"

// RM holds the settings of the ResourceManager around the scheduler.
type RM struct {
	HeartbeatInterval time.Duration // between a NodeManager's heartbeats
	NodeExpiry        time.Duration
	AMExpiry          time.Duration
	ContainerExpiry   time.Duration // of a container that was collected and never launched

	WorkPreservingRecovery bool

	DecommissionTimeout time.Duration // negative: never
	DecommissionPoll    time.Duration

	AMMaxAttempts        int
	GlobalAMMaxAttempts  int // AMMaxAttempts unless it is set
	AMBlacklisting       bool
	AMBlacklistThreshold float32
	AMDefaultLabel       string

	// ConnectWait and ConnectRetry say how a NodeManager retries the RM.
	ConnectWait, ConnectRetry time.Duration
}

// DefaultRack is the rack of a node that is given none.
const DefaultRack = "/default-rack"

// NodeManager holds the settings of a NodeManager and of the clients that call one.
type NodeManager struct {
	MemoryMB, VCores int64

	Recovery, Supervised bool

	// ConnectWait and ConnectRetry say how the RM and AMs retry a NodeManager.
	ConnectWait, ConnectRetry time.Duration
}

// MapReduce holds the settings that a MapReduce job takes when it is submitted.
type MapReduce struct {
	Queue   string
	Label   string
	Reduces int

	AM, Map, Reduce Task

	Heartbeat       time.Duration
	SlowStart       float32
	RampUpLimit     float32
	PreemptionLimit float32

	PreemptDelay              time.Duration
	UnconditionalPreemptDelay time.Duration // negative: never

	TaskTimeout      time.Duration // 0: never
	TaskTimeoutCheck time.Duration

	Blacklisting           bool
	MaxFailuresPerHost     int
	BlacklistIgnorePercent int

	FetchFailureReports  int
	FetchFailureFraction float32

	Recovery               bool
	FinishWhenReducersDone bool
}

// Task holds what MapReduce configures apart for its AM, its maps and its reduces.
type Task struct {
	MemoryMB, VCores int64
	Label            string
	MaxAttempts      int

	RunningLimit       int // 0: none; tasks only
	MaxFailuresPercent int // tasks only

	javaOpts string
}

// Preemption holds the settings of ProportionalCapacityPreemptionPolicy.
type Preemption struct {
	Enabled     bool // the monitor is on and runs this policy
	ObserveOnly bool

	Interval       time.Duration
	WaitBeforeKill time.Duration

	TotalPerRound            float32
	MaxIgnoredOverCapacity   float64
	NaturalTerminationFactor float64
	ConservativeDRF          bool

	SelectForReserved  bool // select_based_on_reserved_containers
	BalanceForReserved bool // additional_res_balance_based_on_reserved_containers

	Balance               bool
	BalanceWaitBeforeKill time.Duration

	Intra    IntraQueuePreemption
	Priority PriorityPreemption
}

// IntraQueuePreemption holds the settings of preemption among the apps of one leaf.
type IntraQueuePreemption struct {
	Enabled           bool
	MinimumThreshold  float32
	MaxAllowableLimit float32
	PriorityFirst     bool // otherwise userlimit_first
	ConservativeDRF   bool
}

// PriorityPreemption holds the settings of preemption for an underused queue of higher priority.
type PriorityPreemption struct {
	Enabled         bool
	ReservedDelay   time.Duration
	MoveReservation bool
}
