package rm

import (
	"slices"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/resource"
)

// NodeState is Hadoop's NodeState.
type NodeState uint8

// The first four are active. A record never leaves the others.
const (
	NodeNew NodeState = iota
	NodeRunning
	NodeUnhealthy
	NodeDecommissioning
	NodeDecommissioned
	NodeLost
	NodeRebooted
	NodeShutDown
)

func (s NodeState) String() string {
	return [...]string{"NEW", "RUNNING", "UNHEALTHY", "DECOMMISSIONING", "DECOMMISSIONED", "LOST", "REBOOTED", "SHUTDOWN"}[s]
}

// Active reports whether the ResourceManager still listens to such a node.
func (s NodeState) Active() bool { return s <= NodeDecommissioning }

// Unusable is the test that ApplicationMasters apply to a NodeReport. It
// leaves out REBOOTED, as Hadoop's does.
func (s NodeState) Unusable() bool {
	return s == NodeUnhealthy || !s.Active() && s != NodeRebooted
}

type recordID int32

const noRecord recordID = -1

// A Node is the ResourceManager's record of a NodeManager (RMNodeImpl). One
// id gets a new record each time that it returns from an inactive state.
type Node struct {
	State NodeState
	// Stopped says that the NodeManager announced a supervised stop.
	Stopped bool

	updateQueued bool // a NODE_UPDATE is on its way, so heartbeats send no other
	hasNews      bool // the next heartbeat's reply is not empty
	hasUpdates   bool // the scheduler has statuses to pull
	settled      bool // reading the report again would change nothing
	ID           sched.NodeID
	record       recordID
	report       []sched.ContainerID // the running containers as last reported

	*NodeDetail
}

// NodeDetail is the part of a record that a quiet heartbeat does not touch. It
// is apart so that the rest, for a large cluster, stays in the processor's cache.
type NodeDetail struct {
	Address    string // host:port
	Host       string
	Port       int
	HTTPPort   int
	Rack       string
	Capability resource.Vector

	launched     []sched.ContainerID
	apps         []sched.AppID // those that have run here and not finished
	reply        HeartbeatReply
	newLaunched  []sched.ContainerID
	newCompleted []ContainerStatus

	fullCapability resource.Vector // from before draining shrank it
	drainTimeout   time.Duration
	toldToDrain    bool // by the last refresh of the nodes
}

func (n *NodeDetail) unshare() {
	n.launched = slices.Clone(n.launched)
	n.apps = slices.Clone(n.apps)
	n.reply.KillContainers = slices.Clone(n.reply.KillContainers)
	n.reply.FinishedApps = slices.Clone(n.reply.FinishedApps)
	n.newLaunched = slices.Clone(n.newLaunched)
	n.newCompleted = slices.Clone(n.newCompleted)
}

// A nodeSlot holds what belongs to an id and outlives its records.
type nodeSlot struct {
	current   recordID
	scheduled recordID // the record that the scheduler's node was made from
	monitored bool
	excluded  bool
	lastSeen  time.Duration
	// overcommitDeadline is when containers that do not fit are killed.
	overcommitDeadline time.Duration
}

// never is a time that does not come.
const never = time.Duration(1<<63 - 1)

// NodeCount is the number of ids given out. They count from 0.
func (r *ResourceManager) NodeCount() int { return len(r.slots) }

// Node returns the latest record of an id, for reading until the next call.
func (r *ResourceManager) Node(id sched.NodeID) *Node { return &r.records[r.slots[id].current] }

// LastHeartbeat is when the node last registered or had a heartbeat accepted.
func (r *ResourceManager) LastHeartbeat(id sched.NodeID) time.Duration { return r.slots[id].lastSeen }

// nodeID returns the id of an address, giving it one if it is new.
func (r *ResourceManager) nodeID(address string) sched.NodeID {
	id, known := r.nodeIDs[address]
	if !known {
		id = sched.NodeID(len(r.slots))
		r.nodeIDs[address] = id
		r.slots = append(r.slots, nodeSlot{current: noRecord, scheduled: noRecord})
		r.unlaunched = append(r.unlaunched, nil)
	}
	return id
}

// addRecord stores a record, which invalidates every *Node.
func (r *ResourceManager) addRecord(id sched.NodeID, detail NodeDetail) *Node {
	record := recordID(len(r.records))
	r.records = append(r.records, Node{ID: id, record: record, NodeDetail: &detail})
	return &r.records[record]
}
