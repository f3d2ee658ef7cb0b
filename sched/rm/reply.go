package rm

import (
	"yarnbox/sched"
	"yarnbox/sched/resource"
)

// A Reply is the answer to an Input. Many inputs have none.
type Reply interface{ reply() }

// RegisterReply gives the id under which a NodeManager is known.
type RegisterReply struct{ Node sched.NodeID }

// NodeAction is what a NodeManager must do after a heartbeat.
type NodeAction uint8

// The actions of Hadoop's NodeAction.
const (
	ActionNormal NodeAction = iota
	ActionResync
	ActionShutdown
)

func (a NodeAction) String() string { return [...]string{"NORMAL", "RESYNC", "SHUTDOWN"}[a] }

// HeartbeatReply holds what was decided before the heartbeat arrived.
type HeartbeatReply struct {
	Action         NodeAction
	KillContainers []sched.ContainerID
	FinishedApps   []sched.AppID
	Capability     *resource.Vector // set when the node was resized
}

// SubmitReply gives the new application's id.
type SubmitReply struct{ App sched.AppID }

// RegisterAMReply tells an ApplicationMaster what it may ask for.
type RegisterAMReply struct {
	MaxAllocation   resource.Vector
	SchedulesVCores bool
}

// AllocateReply is all that an ApplicationMaster ever learns of the cluster.
type AllocateReply struct {
	Allocated    []Grant
	Completed    []ContainerStatus
	UpdatedNodes []NodeReport
	Preempt      []sched.ContainerID // to be killed unless given back in time
	Headroom     resource.Vector
	NodeCount    int
	Priority     int32
}

// A Grant is a container as its ApplicationMaster receives it.
type Grant struct {
	ID   sched.ContainerID
	Node sched.NodeID
	Size resource.Vector
	Key  sched.Key
}

// ContainerStatus says how a container ended.
type ContainerStatus struct {
	ID   sched.ContainerID
	Exit int32
}

// NodeReport gives the state, at the time of the reply, of a node that changed.
type NodeReport struct {
	Node  sched.NodeID
	State NodeState
}

func (RegisterReply) reply()   {}
func (HeartbeatReply) reply()  {}
func (SubmitReply) reply()     {}
func (RegisterAMReply) reply() {}
func (AllocateReply) reply()   {}

// OrderKind is what the AM launcher asks of a NodeManager.
type OrderKind uint8

// A LaunchAM order must be answered with a LaunchResult.
const (
	LaunchAM OrderKind = iota
	StopAM
)

// An Order is a call from the AM launcher to a NodeManager.
type Order struct {
	Kind      OrderKind
	Container Grant
}
