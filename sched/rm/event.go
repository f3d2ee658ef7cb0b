package rm

import (
	"time"

	"yarnbox/sched"
	"yarnbox/sched/resource"
)

// EventType names an event. The types are grouped by who handles them.
type EventType uint8

// Events for a node record.
const (
	NodeStarted EventType = iota
	NodeStatusUpdate
	NodeReconnected
	NodeExpire
	NodeRebooting
	NodeShutdown
	NodeStopped
	NodeDecommission
	NodeGracefulDecommission
	NodeRecommission
	NodeResourceUpdate
	NodeCleanupContainer
	NodeCleanupApp

	// Events for the nodes list, which passes them on to every app.
	ListNodeUsable
	ListNodeUnusable
	ListNodeDecommissioning

	// Events for an app.
	AppStart
	AppNewSaved
	AppAccepted
	AppRejected
	AppKill
	AppRunningOnNode
	AppAttemptRegistered
	AppAttemptUnregistered
	AppAttemptFinished
	AppAttemptFailed
	AppAttemptKilled
	AppUpdateSaved

	// Events for an attempt.
	AttemptStart
	AttemptAdded
	AttemptContainerAllocated
	AttemptNewSaved
	AttemptLaunched
	AttemptLaunchFailed
	AttemptRegistered
	AttemptUnregistered
	AttemptContainerFinished
	AttemptExpire
	AttemptKill
	AttemptUpdateSaved

	// Events for the AM launcher.
	LauncherLaunch
	LauncherCleanup

	// Events for the scheduler.
	SchedulerNodeUpdate
	SchedulerNodeAdded
	SchedulerNodeRemoved
	SchedulerNodeResourceUpdate
	SchedulerNodeLabelsUpdate
	SchedulerNodeSilent
	SchedulerAppAdded
	SchedulerAppRemoved
	SchedulerAttemptAdded
	SchedulerAttemptRemoved
	SchedulerContainerExpired
	SchedulerKillReserved
	SchedulerMarkForPreemption
	SchedulerMarkKillable
)

var eventNames = [...]string{
	NodeStarted:              "STARTED",
	NodeStatusUpdate:         "STATUS_UPDATE",
	NodeReconnected:          "RECONNECTED",
	NodeExpire:               "EXPIRE",
	NodeRebooting:            "REBOOTING",
	NodeShutdown:             "SHUTDOWN",
	NodeStopped:              "STOPPED",
	NodeDecommission:         "DECOMMISSION",
	NodeGracefulDecommission: "GRACEFUL_DECOMMISSION",
	NodeRecommission:         "RECOMMISSION",
	NodeResourceUpdate:       "RESOURCE_UPDATE",
	NodeCleanupContainer:     "CLEANUP_CONTAINER",
	NodeCleanupApp:           "CLEANUP_APP",

	ListNodeUsable:          "NODE_USABLE",
	ListNodeUnusable:        "NODE_UNUSABLE",
	ListNodeDecommissioning: "NODE_DECOMMISSIONING",

	AppStart:               "START",
	AppNewSaved:            "APP_NEW_SAVED",
	AppAccepted:            "APP_ACCEPTED",
	AppRejected:            "APP_REJECTED",
	AppKill:                "KILL",
	AppRunningOnNode:       "APP_RUNNING_ON_NODE",
	AppAttemptRegistered:   "ATTEMPT_REGISTERED",
	AppAttemptUnregistered: "ATTEMPT_UNREGISTERED",
	AppAttemptFinished:     "ATTEMPT_FINISHED",
	AppAttemptFailed:       "ATTEMPT_FAILED",
	AppAttemptKilled:       "ATTEMPT_KILLED",
	AppUpdateSaved:         "APP_UPDATE_SAVED",

	AttemptStart:              "START",
	AttemptAdded:              "ATTEMPT_ADDED",
	AttemptContainerAllocated: "CONTAINER_ALLOCATED",
	AttemptNewSaved:           "ATTEMPT_NEW_SAVED",
	AttemptLaunched:           "LAUNCHED",
	AttemptLaunchFailed:       "LAUNCH_FAILED",
	AttemptRegistered:         "REGISTERED",
	AttemptUnregistered:       "UNREGISTERED",
	AttemptContainerFinished:  "CONTAINER_FINISHED",
	AttemptExpire:             "EXPIRE",
	AttemptKill:               "KILL",
	AttemptUpdateSaved:        "ATTEMPT_UPDATE_SAVED",

	LauncherLaunch:  "LAUNCH",
	LauncherCleanup: "CLEANUP",

	SchedulerNodeUpdate:         "NODE_UPDATE",
	SchedulerNodeAdded:          "NODE_ADDED",
	SchedulerNodeRemoved:        "NODE_REMOVED",
	SchedulerNodeResourceUpdate: "NODE_RESOURCE_UPDATE",
	SchedulerNodeLabelsUpdate:   "NODE_LABELS_UPDATE",
	SchedulerNodeSilent:         "NODE_SILENT",
	SchedulerAppAdded:           "APP_ADDED",
	SchedulerAppRemoved:         "APP_REMOVED",
	SchedulerAttemptAdded:       "APP_ATTEMPT_ADDED",
	SchedulerAttemptRemoved:     "APP_ATTEMPT_REMOVED",
	SchedulerContainerExpired:   "CONTAINER_EXPIRED",
	SchedulerKillReserved:       "KILL_RESERVED_CONTAINER",
	SchedulerMarkForPreemption:  "MARK_CONTAINER_FOR_PREEMPTION",
	SchedulerMarkKillable:       "MARK_CONTAINER_FOR_KILLABLE",
}

// String gives Hadoop's name, which is unique only within one handler.
func (t EventType) String() string { return eventNames[t] }

// handler is the part of the ResourceManager that an event is for.
type handler uint8

// The handlers, in the order of their event types.
const (
	forNode handler = iota
	forNodesList
	forApp
	forAttempt
	forLauncher
	forScheduler
)

// handler says who handles events of this type.
func (t EventType) handler() handler {
	switch {
	case t < ListNodeUsable:
		return forNode
	case t >= SchedulerNodeUpdate:
		return forScheduler
	case t < AppStart:
		return forNodesList
	case t < AttemptStart:
		return forApp
	case t < LauncherLaunch:
		return forAttempt
	}
	return forLauncher
}

// An Event waits in one of the two queues. It is never changed once sent, so
// copies of the state share what it points to.
type Event struct {
	Type    EventType
	healthy bool
	cause   sched.EndCause
	status  FinalStatus
	Node    sched.NodeID // or sched.NoNode
	// Subject is a container, or with its trailing parts zero an attempt, an
	// app or nothing.
	Subject sched.ContainerID
	// record is the node record that the event holds. Its handler sees that
	// record as it is by then, not as it was at sending.
	record  recordID
	exit    int32
	running []sched.ContainerID
	*detail
}

// detail holds what few events need, to keep the common ones small.
type detail struct {
	completed  []ContainerStatus
	apps       []sched.AppID
	capability resource.Vector
	timeout    time.Duration
	httpPort   int
	text       string
	nodes      []sched.NodeID
	partition  sched.Partition
}

func nodeEvent(t EventType, node sched.NodeID) Event { return Event{Type: t, Node: node} }

func recordEvent(t EventType, n *Node) Event { return Event{Type: t, Node: n.ID, record: n.record} }

func appEvent(t EventType, app sched.AppID) Event {
	return attemptEvent(t, sched.AttemptID{App: app})
}

func attemptEvent(t EventType, id sched.AttemptID) Event {
	return containerEvent(t, sched.ContainerID{App: id.App, Attempt: id.Attempt}, sched.NoNode)
}

func containerEvent(t EventType, id sched.ContainerID, node sched.NodeID) Event {
	return Event{Type: t, Node: node, Subject: id}
}

func (e Event) with(d detail) Event {
	e.detail = &d
	return e
}
