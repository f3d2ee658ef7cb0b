package diagnose

import "yarnbox/sched"

// Rule names what binds in a Reason, or what is broken in a Finding. The names appear in the JSON.
type Rule string

// Rules about a whole job.
const (
	Rejected      Rule = "rejected"
	Failed        Rule = "failed"
	EventsHeld    Rule = "events-held"
	Starting      Rule = "starting"
	ParallelApps  Rule = "max-parallel-apps"
	AMLimit       Rule = "am-limit"
	UserAMLimit   Rule = "user-am-limit"
	AwaitingSweep Rule = "awaiting-activation"
)

// Rules about an ask.
const (
	NoUsableNode  Rule = "no-usable-node"
	NodeSilent    Rule = "node-silent"
	NodeDraining  Rule = "node-draining"
	NodeTooSmall  Rule = "node-too-small"
	NoRoom        Rule = "no-room"
	Reserved      Rule = "reserved"
	NodeReserved  Rule = "node-reserved"
	LabelAccess   Rule = "label-access"
	QueueMaximum  Rule = "queue-maximum"
	KeptBack      Rule = "room-kept-back"
	UserLimit     Rule = "user-limit"
	UnknownUser   Rule = "unknown-user"
	AMBorrowing   Rule = "am-may-not-borrow"
	BorrowDelay   Rule = "borrow-delay"
	Blacklisted   Rule = "blacklisted"
	StrictPlace   Rule = "strict-locality"
	LocalityDelay Rule = "locality-delay"
	NothingToSwap Rule = "nothing-to-swap"
	HeldBack      Rule = "held-back"
	NotReached    Rule = "node-not-reached"
	InLine        Rule = "in-line"
	NextHeartbeat Rule = "next-heartbeat"

	RefusedNodeGone     Rule = "refused-node-gone"
	RefusedNodeState    Rule = "refused-node-state"
	RefusedNodeReserved Rule = "refused-node-reserved"
	RefusedWrongNode    Rule = "refused-wrong-node"
	RefusedOutdated     Rule = "refused-outdated"
	RefusedUserLimit    Rule = "refused-user-limit"
	RefusedMaximum      Rule = "refused-maximum"

	PreemptionOff     Rule = "preemption-off"
	PreemptionUnowed  Rule = "preemption-not-owed"
	PreemptionBarred  Rule = "preemption-barred"
	PreemptionPending Rule = "preemption-pending"
)

// Rules about an ApplicationMaster and its calls.
const (
	NoAnswer     Rule = "no-answer"
	SilentAM     Rule = "am-silent"
	SilentTasks  Rule = "tasks-silent"
	SlowStart    Rule = "slow-start"
	RampUp       Rule = "ramp-up"
	Shuffle      Rule = "shuffle"
	KeepsReduces Rule = "keeps-reduces"
	LostOutput   Rule = "lost-output"
	RunningLimit Rule = "running-limit"
	AMHeartbeat  Rule = "am-heartbeat"
	InvalidAsk   Rule = "invalid-ask"
)

// Rules that only a Finding has.
const (
	ClusterTotal      Rule = "cluster-total"
	PartitionTotal    Rule = "partition-total"
	NodeUsage         Rule = "node-usage"
	AppUsage          Rule = "app-usage"
	UserUsage         Rule = "user-usage"
	QueueUsage        Rule = "queue-usage"
	QueuePending      Rule = "queue-pending"
	UsageAfterMove    Rule = "usage-after-move"
	UsageAfterRelabel Rule = "usage-after-relabel"
	NodeDown          Rule = "node-down"
	ReservedAgain     Rule = "reserved-again"
	ReducesHoldRoom   Rule = "reduces-hold-room"
	AMsHoldRoom       Rule = "ams-hold-room"
)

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
