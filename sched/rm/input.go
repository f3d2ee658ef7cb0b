package rm

import (
	"time"

	"yarnbox/sched"
	"yarnbox/sched/conf"
	"yarnbox/sched/resource"
)

// An Input is one request that crosses the ResourceManager's boundary. The
// ResourceManager keeps the slices in an input, so the caller must not change
// them afterwards.
type Input interface{ input() }

// Register announces a NodeManager that has started or was told to resync.
type Register struct {
	Host       string
	Port       int
	HTTPPort   int
	Rack       string
	Capability resource.Vector
	Healthy    bool
	Apps       []sched.AppID // the unfinished apps that the NodeManager knows
	Running    []sched.ContainerID
	Completed  []ContainerStatus
}

// Unregister announces a NodeManager's orderly stop.
type Unregister struct {
	Node sched.NodeID
	// Supervised says that its containers outlive it. Hadoop's NodeManager
	// then sends nothing, so only unregister-with-flag lets this be heard.
	Supervised bool
}

// Heartbeat is a NodeManager's periodic report.
type Heartbeat struct {
	Node      sched.NodeID
	Healthy   bool
	OutOfStep bool // its response id is neither the current nor the previous one
	// Running lists every running container. Passing the same slice until
	// the list changes spares the ResourceManager from reading it again.
	Running   []sched.ContainerID
	Completed []ContainerStatus // those that ended since the last accepted heartbeat
}

// NoLabel, in a submission or an ask, wants unlabelled nodes. The empty label takes the default instead.
const NoLabel = "-"

// Submit asks for a new application.
type Submit struct {
	Name        string
	User        string
	Queue       string
	Priority    *int32 // nil takes the queue's default
	Label       string // for every ask that names no label
	AMLabel     string
	AMSize      resource.Vector
	MaxAttempts int // 0 takes the cluster's setting
}

// LaunchResult answers a LaunchAM order.
type LaunchResult struct {
	Attempt sched.AttemptID
	Failed  bool
}

// RegisterAM is an ApplicationMaster's first call.
type RegisterAM struct{ Attempt sched.AttemptID }

// Allocate is an ApplicationMaster's heartbeat.
type Allocate struct {
	Attempt         sched.AttemptID
	Asks            []sched.Ask
	Releases        []sched.ContainerID
	BlacklistAdd    []string
	BlacklistRemove []string
}

// FinishAM is an ApplicationMaster's last call.
type FinishAM struct {
	Attempt sched.AttemptID
	Status  FinalStatus
}

// KillApp ends an application at a client's request.
type KillApp struct{ App sched.AppID }

// MoveApp moves an application to another leaf queue.
type MoveApp struct {
	App   sched.AppID
	Queue string
}

// SetPriority changes an application's priority.
type SetPriority struct {
	App      sched.AppID
	Priority int32
}

// AddLabel creates a node label.
type AddLabel struct {
	Name      string
	Exclusive bool
}

// Relabel replaces the label of a host, and so of every NodeManager on it.
type Relabel struct {
	Host  string
	Label string // empty for none
}

// Resize changes the capability of an active node.
type Resize struct {
	Node       sched.NodeID
	Capability resource.Vector
	// OvercommitTimeout is how long containers that no longer fit may stay.
	// Forever, or any negative value, kills none.
	OvercommitTimeout time.Duration
}

// Forever is a time-out that never ends.
const Forever = -time.Millisecond

// RefreshNodes rereads the exclude list. Decommission and Recommission make it.
type RefreshNodes struct {
	Excluded []Exclusion
	Graceful bool
}

// An Exclusion is one entry of the exclude list.
type Exclusion struct {
	Host    string
	Timeout time.Duration // of a graceful decommission; negative never ends
}

// RefreshQueues replaces the scheduler's configuration, or is refused whole.
type RefreshQueues struct{ Settings conf.Settings }

// SetSwitches changes the switches and does nothing else.
type SetSwitches struct{ Switches conf.Switches }

// HoldEvents stops or restarts the scheduler's event queue.
type HoldEvents struct{ Hold bool }

// The inputs below come from the ResourceManager's own timers.
type (
	// ExpireNode declares a silent node lost.
	ExpireNode struct{ Node sched.NodeID }
	// ExpireAM ends an attempt whose ApplicationMaster is silent.
	ExpireAM struct{ Attempt sched.AttemptID }
	// ExpireContainer takes back a container that was never launched.
	ExpireContainer struct {
		Container sched.ContainerID
		Node      sched.NodeID
	}
	// NodeWentStale relocates what no AM has collected from a silent node.
	NodeWentStale struct{ Node sched.NodeID }
	// PollDecommissioning times out the draining nodes that fell silent.
	PollDecommissioning struct{}
	// SortNodes renews the node order of one multi-node sorting policy.
	SortNodes struct{ Policy conf.NodeSorting }
	// PreemptionRound runs the preemption policy once.
	PreemptionRound struct{}
	// AsyncRound offers every node once, beginning at a random one.
	AsyncRound struct{}
)

func (Register) input()            {}
func (Unregister) input()          {}
func (Heartbeat) input()           {}
func (Submit) input()              {}
func (LaunchResult) input()        {}
func (RegisterAM) input()          {}
func (Allocate) input()            {}
func (FinishAM) input()            {}
func (KillApp) input()             {}
func (MoveApp) input()             {}
func (SetPriority) input()         {}
func (AddLabel) input()            {}
func (Relabel) input()             {}
func (Resize) input()              {}
func (RefreshNodes) input()        {}
func (RefreshQueues) input()       {}
func (SetSwitches) input()         {}
func (HoldEvents) input()          {}
func (ExpireNode) input()          {}
func (ExpireAM) input()            {}
func (ExpireContainer) input()     {}
func (NodeWentStale) input()       {}
func (PollDecommissioning) input() {}
func (SortNodes) input()           {}
func (PreemptionRound) input()     {}
func (AsyncRound) input()          {}
