package sched

import (
	"testing"
	"time"
)

func TestOneOffSwitchContainerPerHeartbeat(t *testing.T) {
	r := newRig(t)
	r.node(8, "")
	a := r.start("default", "u")
	r.ask(a, 2, 3, 1)
	equal(t, "off-switch", r.beat(0), "a1c1 ALLOCATED n0")
	r.ask(a, 1, 2, 1, "n0", "/r0")
	equal(t, "node-local", r.beat(0), "a1c2 ALLOCATED n0, a1c3 ALLOCATED n0, a1c4 ALLOCATED n0")
}

func TestDelayScheduling(t *testing.T) {
	r := newRig(t, "cs.node-locality-delay=2 cs.rack-locality-additional-delay=2")
	for range 11 {
		r.node(8, "")
	}
	a := r.start("default", "u")
	r.ask(a, 1, 2, 1, "n0", "/r0")
	equal(t, "on the rack, too soon", r.beat(1, 2), "")
	equal(t, "on the rack", r.beat(3), "a1c1 ALLOCATED n3")
	equal(t, "elsewhere, too soon", r.beat(10, 10, 10), "")
	equal(t, "elsewhere", r.beat(10), "a1c2 ALLOCATED n10")
}

// reserved has 5G running on each of two nodes of 8G, and a third such container reserved on n0.
func reserved(t *testing.T, settings ...string) (*rig, *App) {
	r := newRig(t, settings...)
	r.node(8, "")
	r.node(8, "")
	a := r.start("default", "u")
	r.ask(a, 1, 3, 5)
	equal(t, "set-up", r.beat(0, 1, 0), "a1c1 ALLOCATED n0, a1c2 ALLOCATED n1, a1c3 RESERVED n0")
	return r, a
}

func TestReservationKeepsItsID(t *testing.T) {
	r, a := reserved(t)
	equal(t, "charged", r.Root.Shares[0].Used.MemoryMB, 15*1024)
	r.finish(a, 1)
	equal(t, "fulfilled", r.beat(0), "a1c3 unreserved n0, a1c3 ALLOCATED n0")
	equal(t, "charged once", r.Root.Shares[0].Used.MemoryMB, 10*1024)
}

// YARN-1769.
func TestContinueLookingSwapsAReservation(t *testing.T) {
	for setting, want := range map[string]string{"true": "a1c4 ALLOCATED n1, a1c3 unreserved n0", "false": ""} {
		r, a := reserved(t, "cs.reservations-continue-look-all-nodes="+setting)
		r.finish(a, 2)
		equal(t, "continue-look "+setting, r.beat(1), want)
	}
}

func TestCancelledReservationGoesAtItsRetry(t *testing.T) {
	r, a := reserved(t)
	r.ask(a, 1, 0, 5)
	equal(t, "other node", r.beat(1), "")
	equal(t, "its node", r.beat(0), "a1c3 unreserved n0")
}

func TestKilledContainerHoldsItsNodeUntilReported(t *testing.T) {
	r, a := reserved(t)
	r.Allocate(AttemptID{a.ID, 1}, AllocateRequest{})
	id := ContainerID{a.ID, 1, 2}
	r.ContainerLaunched(1, id)
	r.EndContainer(id, ReleasedByApp)
	equal(t, "app", usedGB(a), 5)
	equal(t, "node", r.Node(1).Used, gb(5))
	equal(t, "known", r.ContainerFinished(1, id, 143), false)
	equal(t, "node after the report", r.Node(1).ContainerCount(), 0)
}

func TestUnclaimedContainerRestoresItsAsk(t *testing.T) {
	r, a := reserved(t)
	r.RemoveNode(1, r.Node(1).Total)
	equal(t, "count", a.Requests[0].Count, 2)
}

func TestBorrowingWaitsForEveryNode(t *testing.T) {
	r := newRig(t, "yarn.node-labels.enabled=true")
	r.must(r.AddLabel("lent", false))
	r.must(r.AddLabel("kept", true))
	r.node(8, "lent")
	r.node(8, "kept")
	a := r.start("default", "u")
	r.ask(a, 1, 2, 1)
	equal(t, "first round", r.beat(0, 1), "")
	equal(t, "second round", r.beat(0, 1), "a1c1 ALLOCATED n0")
	equal(t, "charged to the label", a.Usage(r.Node(0).Partition).Used, gb(1))
}

func TestMultiNodeSpreadsAndSkipsSilentNodes(t *testing.T) {
	r := newRig(t, multiNode)
	for range 3 {
		r.node(8, "")
	}
	a := r.start("default", "u")
	r.ask(a, 1, 9, 1)
	r.SetNow(2 * time.Second)
	equal(t, "all fresh", r.beat(2, 2, 1), "a1c1 ALLOCATED n0, a1c2 ALLOCATED n1, a1c3 ALLOCATED n2")
	r.SetNow(2001 * time.Millisecond)
	equal(t, "n0 is stale", r.beat(2, 2, 2), "a1c4 ALLOCATED n1, a1c5 ALLOCATED n2, a1c6 ALLOCATED n1")
}

func TestAppOrdering(t *testing.T) {
	for policy, want := range map[string]int64{"fifo": 0, "fair": 4} {
		r := newRig(t, "root.default.ordering-policy="+policy)
		r.node(8, "")
		first, second := r.start("default", "u"), r.start("default", "u")
		r.ask(first, 1, 8, 1)
		r.ask(second, 1, 8, 1)
		r.fill()
		equal(t, policy, usedGB(second), want)
	}
}

func TestTraceFollowsAHeartbeat(t *testing.T) {
	r := newRig(t)
	r.node(8, "")
	r.ask(r.start("default", "u"), 1, 1, 1)
	r.Trace(true)
	r.beat(0)
	want := []Rule{PassStarted, QueueOpen, QueueOpen, UserWithinLimit, ProposeAllocation, Committed, HeartbeatLimit}
	steps := r.TakeSteps()
	equal(t, "steps", len(steps), len(want))
	for i, step := range steps {
		equal(t, "rule", step.Rule, want[i])
	}
}
