package diagnose

import (
	"yarnbox/sched"
	"yarnbox/sched/phrase"
	"yarnbox/sched/resource"
)

// A topic is the level of a scheduling pass at which a decision is made.
type topic struct {
	name  string
	depth int
}

var (
	onNode      = topic{"node", 0}
	onPartition = topic{"partition", 0}
	onQueue     = topic{"queue", 1}
	onUser      = topic{"user", 2}
	onAsk       = topic{"ask", 3}
	onLocality  = topic{"locality", 3}
	onFit       = topic{"fit", 3}
	onCommit    = topic{"commit", 0}
)

type wording struct {
	topic topic
	tell  func(explainer, sched.Step) clause
}

// wordings has the words for every decision of a scheduling pass. The same clause serves
// a walk through a heartbeat, the reason for a wait and the evidence of a finding.
var wordings = map[sched.Rule]wording{
	sched.PassStarted:        {onPartition, explainer.passStarted},
	sched.QueueOpen:          {onQueue, explainer.queueOpen},
	sched.UserWithinLimit:    {onUser, explainer.userWithinLimit},
	sched.RetryReservation:   {onNode, explainer.retryReservation},
	sched.ProposeAllocation:  {onFit, explainer.proposeAllocation},
	sched.ProposeReservation: {onFit, explainer.proposeReservation},
	sched.Committed:          {onCommit, explainer.committed},
	sched.DropReservation:    {onCommit, explainer.dropReservation},
	sched.HeartbeatLimit:     {onNode, explainer.heartbeatLimit},

	sched.NodeReserved:    {onNode, explainer.nodeReserved},
	sched.NodeFull:        {onNode, explainer.nodeFull},
	sched.NodeSkipped:     {onNode, explainer.nodeSkipped},
	sched.NoLabelAccess:   {onQueue, explainer.noLabelAccess},
	sched.NothingPending:  {onQueue, explainer.nothingPending},
	sched.QueueFull:       {onQueue, explainer.queueFull},
	sched.UserOverLimit:   {onUser, explainer.userOverLimit},
	sched.UserUnknown:     {onUser, explainer.userUnknown},
	sched.AppWantsNothing: {onAsk, explainer.appWantsNothing},
	sched.AMMayNotBorrow:  {onAsk, explainer.amMayNotBorrow},
	sched.OtherPartition:  {onAsk, explainer.otherPartition},
	sched.EnoughReserved:  {onFit, explainer.enoughReserved},
	sched.AskOverHeadroom: {onAsk, explainer.askOverHeadroom},
	sched.BorrowDelay:     {onAsk, explainer.borrowDelay},
	sched.Blacklisted:     {onAsk, explainer.blacklisted},
	sched.NoRelax:         {onLocality, explainer.noRelax},
	sched.LocalityDelay:   {onLocality, explainer.localityDelay},
	sched.NodeTooSmall:    {onFit, explainer.nodeTooSmall},
	sched.NoRoomOverLimit: {onFit, explainer.noRoomOverLimit},
	sched.NothingToSwap:   {onFit, explainer.nothingToSwap},

	sched.CommitNodeGone:        {onCommit, refused("the node has left the cluster since the nodes were sorted")},
	sched.CommitVictimGone:      {onCommit, refused("a container that it would preempt has already ended")},
	sched.CommitNodeNotRunning:  {onCommit, refused("the node is not RUNNING")},
	sched.CommitAskGone:         {onCommit, refused("the ask no longer wants that host or rack")},
	sched.CommitNodeReserved:    {onCommit, explainer.commitNodeReserved},
	sched.CommitNotReservedHere: {onCommit, explainer.commitNotReservedHere},
	sched.CommitNoRoom:          {onCommit, explainer.commitNoRoom},
	sched.CommitOverUserLimit:   {onCommit, explainer.commitOverUserLimit},
	sched.CommitOverMaximum:     {onCommit, explainer.commitOverMaximum},
}

func (x explainer) tell(step sched.Step) clause { return wordings[step.Rule].tell(x, step) }

func (x explainer) passStarted(step sched.Step) clause {
	if step.Borrowing {
		return say("label %s is non-exclusive and placed nothing of its own, so asks with no label may borrow %s",
			x.label(step.Partition), x.node(step.Node))
	}
	if step.Node == sched.NoNode {
		return say("all the nodes%s are offered to the queues at once", x.within(step.Partition)).by(keyMultiNode)
	}
	return say("%s is offered to the queues%s", x.node(step.Node), x.within(step.Partition))
}

func (x explainer) heartbeatLimit(step sched.Step) clause {
	if step.Locality == sched.OffSwitch {
		return say("the heartbeat ends, as it may place only %s", phrase.Count(step.Threshold, "off-switch container")).by(keyMaxOffSwitch)
	}
	return say("the heartbeat ends, as it may place only %s", phrase.Count(step.Threshold, "container")).by(keyMaxAssignments, keyMultiple)
}

func (x explainer) retryReservation(step sched.Step) clause {
	return say("%s is reserved for %s, so that is tried first (retry %d)",
		x.node(step.Node), x.askIn(step), step.Count+1)
}

func (x explainer) dropReservation(step sched.Step) clause {
	why := "the ask has been satisfied or withdrawn"
	if r := x.request(step); r != nil && r.Count > 0 {
		why = "a retry compares labels, and the ask's is not the node's"
	}
	return say("the reservation on %s is dropped: %s", x.node(step.Node), why)
}

func (x explainer) nodeReserved(step sched.Step) clause {
	return say("it is reserved for %s, and takes nothing else until that fits", x.askIn(step))
}

func (x explainer) nodeFull(step sched.Step) clause {
	u := x.tightest(step.Size, step.Free)
	return say("%s is full: %s free < %s, the smallest container", x.node(step.Node), u.of(step.Free), u.of(step.Size)).
		by(pick(u, keyMinimumMB, keyMinimumVCores)...)
}

func (x explainer) nodeSkipped(step sched.Step) clause {
	return say("a node is passed over after %s of silence", span(x.s.Config.Scheduler.StaleAfter)).
		by(keySkipMultiplier)
}

func (x explainer) nodeTooSmall(step sched.Step) clause {
	u := x.tightest(step.Size, step.Limit)
	return say("%s is too small, even when empty: %s < %s", x.node(step.Node), u.of(step.Limit), u.of(step.Size)).
		by(pick(u, keyNodeMB, keyNodeVCores)...)
}

// pick chooses between a key for memory and one for vcores, which count only under one calculator.
func pick(u unit, memory, vcores string) []string {
	switch u.Type {
	case resource.Memory:
		return []string{memory}
	case resource.VCores:
		return []string{vcores, keyCalculator}
	}
	return []string{keyCalculator}
}

// request is the ask that a step is about, or nil if it has gone.
func (x explainer) request(step sched.Step) *sched.Request {
	if a := x.s.App(step.App); a != nil {
		return a.Request(step.Key)
	}
	return nil
}
