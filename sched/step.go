package sched

import "yarnbox/sched/resource"

// Rule names one decision of the scheduler. Each comment lists the fields of Step that
// the rule sets, beside the queue, app, ask and node that it concerns.
type Rule uint8

// Steps on the way to a container.
const (
	NoRule             Rule = iota
	PassStarted             // Limit is the partition's total
	QueueOpen               // as QueueFull
	UserWithinLimit         // as UserOverLimit
	RetryReservation        // Size, Free; Count is the retries so far
	ProposeAllocation       // Size, Free, Locality; Reserved is what it gives up elsewhere
	ProposeReservation      // Size, Free, Locality
	Committed               // Size, Free; Count is the container's number
	DropReservation         // Size: its ask is satisfied, or no longer for this partition
	HeartbeatLimit          // Count proposals have reached Threshold; Locality is OffSwitch if only those count
)

// Refusals while looking for something to propose.
const (
	NodeReserved    Rule = iota + HeartbeatLimit + 1 // App and Key hold it; Size, Free
	NodeFull                                         // Free, killable included, is below the minimum Size
	NodeSkipped                                      // not a candidate of multi-node placement, or stale
	NoLabelAccess                                    //
	NothingPending                                   //
	QueueFull                                        // Used has reached Limit, the lesser of Maximum and what the parent leaves; Reserved could be given back; Blocked is kept for siblings
	UserOverLimit                                    // Used is over Limit; Reserved could be given back
	UserUnknown                                      // the leaf has lost track of the user
	AppWantsNothing                                  // in this partition
	AMMayNotBorrow                                   //
	OtherPartition                                   // the ask is not for the node's partition
	EnoughReserved                                   // Count reservations cover Threshold, the ask's count plus starvation; Size, Free
	AskOverHeadroom                                  // Size is over Limit - Used + Reserved; Maximum, Blocked
	BorrowDelay                                      // Count missed chances are below Threshold, the number of nodes
	Blacklisted                                      //
	NoRelax                                          // the entry at Locality forbids widening
	LocalityDelay                                    // Count tries are not over Threshold for Locality
	NodeTooSmall                                     // Size does not fit Limit, the node's total
	NoRoomOverLimit                                  // Size does not fit Free, and being Short of a limit forbids reserving
	NothingToSwap                                    // it fits Free, but no reservation of the ask covers Short
)

// Refusals of a proposal at commit.
const (
	CommitNodeGone        Rule = iota + NothingToSwap + 1
	CommitVictimGone           // a container that it would kill has finished
	CommitNodeNotRunning       //
	CommitAskGone              // the entries that its locality needs are used up
	CommitNodeReserved         // for something else
	CommitNotReservedHere      // it uses a reservation that is on another node
	CommitNoRoom               // Size does not fit Free
	CommitOverUserLimit        // Used - Reserved is over Limit
	CommitOverMaximum          // Used + Size - Reserved does not fit Limit
)

// Refusals to activate an application.
const (
	UserParallelApps  Rule = iota + CommitOverMaximum + 1 // Count apps have reached Threshold
	QueueParallelApps                                     // the same, in Queue
	ClusterEmpty                                          //
	QueueAMLimit                                          // Used + Size does not fit Limit
	UserAMLimit                                           // the same, for the user
	AwaitingSweep                                         // it would pass now, but nothing has made the leaf look again
)

// Refuses reports whether the rule turns something down.
func (r Rule) Refuses() bool { return r >= NodeReserved }

// AtCommit reports whether the rule turns down a finished proposal.
func (r Rule) AtCommit() bool { return r >= CommitNodeGone && r <= CommitOverMaximum }

// Step is one decision with the numbers that made it.
type Step struct {
	Rule      Rule
	Borrowing bool // in the pass that lends a non-exclusive partition
	Locality  Locality
	Partition Partition
	Queue     QueueID
	App       AppID // 0 when the step concerns no app
	Key       Key
	Node      NodeID // NoNode when it concerns all candidates

	Size, Free, Used, Reserved, Limit, Maximum, Blocked, Short resource.Vector
	Count, Threshold                                           int
}

// NoNode stands for no node in particular.
const NoNode NodeID = -1

// Trace starts or stops the recording of every scheduling step.
func (s *Scheduler) Trace(on bool) { s.tracing = on }

// TakeSteps returns the steps traced since the last call.
func (s *Scheduler) TakeSteps() []Step {
	steps := s.steps
	s.steps = nil
	return steps
}
