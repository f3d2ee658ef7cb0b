package diagnose

import "yarnbox/sched"

// Rule names what binds in a Reason, or what is broken in a Finding. The names appear in the JSON,
// and docs/explain.md is made of the comments below.
type Rule string

// Rules about a whole job.
const (
	Rejected      Rule = "rejected"            // The scheduler refused the job: an unknown or stopped queue, or too many jobs.
	Failed        Rule = "failed"              // The job has failed.
	EventsHeld    Rule = "events-held"         // The scheduler's event queue is held.
	Starting      Rule = "starting"            // The job's submission or its AM's start is under way.
	QueueRemoved  Rule = "queue-removed"       // A refresh has removed the job's queue, so it is offered nothing.
	ParallelApps  Rule = "max-parallel-apps"   // The user or a queue already runs as many jobs as it may.
	AMLimit       Rule = "am-limit"            // The job's AM would take the queue's AMs past their share.
	UserAMLimit   Rule = "user-am-limit"       // The job's AM would take its user's AMs past their share.
	AwaitingSweep Rule = "awaiting-activation" // The limit that held the job has lifted, and Hadoop has not looked again.
)

// Rules about an ask.
const (
	NoUsableNode  Rule = "no-usable-node"    // The partition has no node that the scheduler can use.
	NodeSilent    Rule = "node-silent"       // The node with room sends no heartbeats.
	NodeDraining  Rule = "node-draining"     // The node with room is being decommissioned.
	NodeTooSmall  Rule = "node-too-small"    // The container is larger than the nodes.
	NoRoom        Rule = "no-room"           // No node has enough free.
	AMCost        Rule = "am-cost"           // The AMs of other jobs hold a quarter of the room or more.
	Reserved      Rule = "reserved"          // The ask has reserved a node, and waits for room there.
	NodeReserved  Rule = "node-reserved"     // The node with room is reserved for another ask.
	LabelAccess   Rule = "label-access"      // The queue may not use the node's label.
	QueueMaximum  Rule = "queue-maximum"     // The queue, or one above it, would pass its maximum.
	KeptBack      Rule = "room-kept-back"    // The room is kept for a queue that is served first and needs more.
	UserLimit     Rule = "user-limit"        // The user is over the queue's user limit.
	UnknownUser   Rule = "unknown-user"      // The queue has lost its record of the user.
	EmptyAsk      Rule = "empty-ask"         // The ask was cut to the size of the largest node, which was 0, so its queue has nothing pending.
	AMBorrowing   Rule = "am-may-not-borrow" // The node with room has a label, and an AM may not borrow it.
	BorrowDelay   Rule = "borrow-delay"      // Unlabelled nodes get their chance before a labelled one is borrowed.
	Blacklisted   Rule = "blacklisted"       // The job avoids the node with room, or its rack.
	StrictPlace   Rule = "strict-locality"   // The ask takes only the hosts or racks that it names.
	LocalityDelay Rule = "locality-delay"    // The ask passes up offers in the hope of a nearer node.
	NothingToSwap Rule = "nothing-to-swap"   // The ask must give up a reservation to stay within a limit, and has none to give.
	HeldBack      Rule = "held-back"         // An ask that comes first cannot be served, and ends the pass.
	NotReached    Rule = "node-not-reached"  // Multi-node placement never gets to the node with room.
	InLine        Rule = "in-line"           // Nothing refuses the ask, and another is served first.
	NextHeartbeat Rule = "next-heartbeat"    // Nothing refuses the ask, and the next heartbeat serves it.
)

// Rules about a proposal that commit refuses.
const (
	RefusedNodeGone     Rule = "refused-node-gone"     // The node has left the cluster.
	RefusedNodeState    Rule = "refused-node-state"    // The node is not RUNNING.
	RefusedNodeReserved Rule = "refused-node-reserved" // The node is reserved, and the proposal is not for that reservation.
	RefusedWrongNode    Rule = "refused-wrong-node"    // The proposal uses a reservation that is on another node.
	RefusedOutdated     Rule = "refused-outdated"      // The room, the victim or the wanted place has gone.
	RefusedUserLimit    Rule = "refused-user-limit"    // The user is over the limit in the node's own partition.
	RefusedMaximum      Rule = "refused-maximum"       // A queue would pass its maximum once the container is added.
)

// Rules about room that another queue has borrowed.
const (
	PreemptionOff     Rule = "preemption-off"      // The queue is below its guarantee, and preemption is off.
	PreemptionUnowed  Rule = "preemption-not-owed" // The queue has its guarantee, so nothing is taken back for it.
	PreemptionBarred  Rule = "preemption-barred"   // A setting keeps preemption from taking the room back.
	PreemptionPending Rule = "preemption-pending"  // Preemption will take room back.
)

// Rules about an ApplicationMaster and its calls.
const (
	NoAnswer     Rule = "no-answer"     // A NodeManager does not answer the call to start or stop a container.
	SilentAM     Rule = "am-silent"     // The AM's host is dead or cut off.
	SilentTasks  Rule = "tasks-silent"  // Tasks have stopped reporting to the AM.
	SlowStart    Rule = "slow-start"    // Too few maps are done for any reduce to be asked for.
	RampUp       Rule = "ramp-up"       // The AM holds reduces back to leave room for maps.
	Shuffle      Rule = "shuffle"       // Running reduces need the output of unfinished maps.
	KeepsReduces Rule = "keeps-reduces" // No map runs, and the AM does not give up a reduce.
	LostOutput   Rule = "lost-output"   // Reduces cannot fetch the output of finished maps.
	RunningLimit Rule = "running-limit" // The job limits how many of its tasks run at once.
	AMHeartbeat  Rule = "am-heartbeat"  // Asks or containers travel with the AM's next heartbeat.
	InvalidAsk   Rule = "invalid-ask"   // The ResourceManager rejects the AM's request.
)

// Rules that only a finding has.
const (
	ClusterTotal      Rule = "cluster-total"       // The cluster's total is not the sum of its nodes.
	PartitionTotal    Rule = "partition-total"     // A partition's total is not the sum of its nodes.
	NodeUsage         Rule = "node-usage"          // A node's usage is not the sum of its containers.
	AppUsage          Rule = "app-usage"           // A job's figures are not the sums of what it holds and asks for.
	UserUsage         Rule = "user-usage"          // A user's usage is not the sum of what their jobs hold.
	QueueUsage        Rule = "queue-usage"         // A queue's usage is not the sum of what its jobs hold.
	QueuePending      Rule = "queue-pending"       // What is pending in a queue is not the sum of its asks.
	UsageAfterMove    Rule = "usage-after-move"    // A usage went wrong when a job was moved.
	UsageAfterRelabel Rule = "usage-after-relabel" // A usage went wrong when a node was relabelled.
	NodeDown          Rule = "node-down"           // A container went to a node that is down and does not yet count as stale.
	ReservedAgain     Rule = "reserved-again"      // A reservation is dropped and made again, over and over.
	ReducesHoldRoom   Rule = "reduces-hold-room"   // A map waits for room that its own job's reduces hold.
	AMsHoldRoom       Rule = "ams-hold-room"       // AMs fill the cluster, and leave each other no room for a task.
)

// Rules lists them all.
func Rules() []Rule {
	return []Rule{
		Rejected, Failed, EventsHeld, Starting, QueueRemoved, ParallelApps, AMLimit, UserAMLimit, AwaitingSweep,
		NoUsableNode, NodeSilent, NodeDraining, NodeTooSmall, NoRoom, AMCost, Reserved, NodeReserved, LabelAccess,
		QueueMaximum, KeptBack, UserLimit, UnknownUser, EmptyAsk, AMBorrowing, BorrowDelay, Blacklisted, StrictPlace, LocalityDelay,
		NothingToSwap, HeldBack, NotReached, InLine, NextHeartbeat,
		RefusedNodeGone, RefusedNodeState, RefusedNodeReserved, RefusedWrongNode, RefusedOutdated, RefusedUserLimit,
		RefusedMaximum,
		PreemptionOff, PreemptionUnowed, PreemptionBarred, PreemptionPending,
		NoAnswer, SilentAM, SilentTasks, SlowStart, RampUp, Shuffle, KeepsReduces, LostOutput, RunningLimit, AMHeartbeat,
		InvalidAsk,
		ClusterTotal, PartitionTotal, NodeUsage, AppUsage, UserUsage, QueueUsage, QueuePending, UsageAfterMove,
		UsageAfterRelabel, NodeDown, ReservedAgain, ReducesHoldRoom, AMsHoldRoom,
	}
}

// Blocks reports whether the rule keeps a live job from what it has asked for. The others
// are part of every job's life, or say why it has ended.
func (r Rule) Blocks() bool {
	switch r {
	case Rejected, Failed, Starting, NextHeartbeat, AMHeartbeat, SlowStart, RampUp, Shuffle, RunningLimit:
		return false
	}
	return true
}

// rules gives each of the scheduler's decisions the name that it has when it binds.
var rules = map[sched.Rule]Rule{
	sched.ProposeAllocation:  NextHeartbeat,
	sched.ProposeReservation: NoRoom,
	sched.RetryReservation:   HeldBack,
	sched.DropReservation:    Reserved,

	sched.NodeReserved:    NodeReserved,
	sched.NodeFull:        NoRoom,
	sched.NodeSkipped:     NodeSilent,
	sched.NoLabelAccess:   LabelAccess,
	sched.NothingPending:  EmptyAsk,
	sched.QueueFull:       QueueMaximum,
	sched.UserOverLimit:   UserLimit,
	sched.UserUnknown:     UnknownUser,
	sched.AMMayNotBorrow:  AMBorrowing,
	sched.OtherPartition:  NoUsableNode,
	sched.EnoughReserved:  Reserved,
	sched.AskOverHeadroom: QueueMaximum,
	sched.BorrowDelay:     BorrowDelay,
	sched.Blacklisted:     Blacklisted,
	sched.NoRelax:         StrictPlace,
	sched.LocalityDelay:   LocalityDelay,
	sched.NodeTooSmall:    NodeTooSmall,
	sched.NoRoomOverLimit: NoRoom,
	sched.NothingToSwap:   NothingToSwap,

	sched.CommitNodeGone:        RefusedNodeGone,
	sched.CommitVictimGone:      RefusedOutdated,
	sched.CommitNodeNotRunning:  RefusedNodeState,
	sched.CommitAskGone:         RefusedOutdated,
	sched.CommitNodeReserved:    RefusedNodeReserved,
	sched.CommitNotReservedHere: RefusedWrongNode,
	sched.CommitNoRoom:          RefusedOutdated,
	sched.CommitOverUserLimit:   RefusedUserLimit,
	sched.CommitOverMaximum:     RefusedMaximum,

	sched.UserParallelApps:  ParallelApps,
	sched.QueueParallelApps: ParallelApps,
	sched.ClusterEmpty:      NoUsableNode,
	sched.QueueAMLimit:      AMLimit,
	sched.UserAMLimit:       UserAMLimit,
	sched.AwaitingSweep:     AwaitingSweep,
}
