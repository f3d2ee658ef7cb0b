package sched

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// preempting turns the policy on, with no limit for a round and no damping. A key that
// begins with ~ is one of the policy's own.
func preempting(t testing.TB, settings ...string) *rig {
	all := "yarn.resourcemanager.scheduler.monitor.enable=true cs.user-limit-factor=100 cs.maximum-am-resource-percent=1 " +
		"~total_preemption_per_round=1 ~natural_termination_factor=1 " + strings.Join(settings, " ")
	return newRig(t, strings.ReplaceAll(all, "~", "yarn.resourcemanager.monitor.capacity.preemption."))
}

// round runs the policy at a time, carries out its actions, and counts them by app, as in "warn a1 x5".
func (r *rig) round(at time.Duration) string {
	r.SetNow(at)
	var order []string
	counts := map[string]int{}
	actions, _ := r.Preempt()
	for _, p := range actions {
		switch p.Action {
		case KillReservation:
			r.KillReservation(p.Node, p.Container)
		case WarnVictim:
			r.WarnContainer(p.Container)
		case KillVictim:
			r.PreemptContainer(p.Node, p.Container)
		}
		what := fmt.Sprintf("%s a%d", [...]string{"drop", "warn", "kill"}[p.Action], p.Container.App)
		if counts[what]++; counts[what] == 1 {
			order = append(order, what)
		}
	}
	for i, what := range order {
		order[i] = fmt.Sprintf("%s x%d", what, counts[what])
	}
	return strings.Join(order, ", ")
}

// holding starts an app and gives it containers of 1 GB.
func (r *rig) holding(queue, user string, count int) *App {
	a := r.start(queue, user)
	r.ask(a, 1, count, 1)
	r.fill()
	r.Allocate(AttemptID{a.ID, 1}, AllocateRequest{})
	return a
}

func TestPreemptionTargets(t *testing.T) {
	const three = "root.queues=a,b,c root.a.capacity=30 root.b.capacity=30 root.c.capacity=40"
	const balance = "~preemption-to-balance-queue-after-satisfied.enabled=true"
	for _, c := range []struct {
		name, settings        string
		aHolds, bHolds, bAsks int
		want                  string
	}{
		{"up to the guarantee", twoQueues, 20, 0, 20, "warn a1 x10"},
		{"no more than is asked", twoQueues, 20, 0, 3, "warn a1 x3"},
		{"nothing while there is room", twoQueues, 15, 0, 5, ""},
		{"dead zone", twoQueues, 11, 9, 5, ""},
		{"damped", twoQueues + " ~natural_termination_factor=0.2", 20, 0, 20, "warn a1 x2"},
		{"budget", twoQueues + " ~total_preemption_per_round=0.25", 20, 0, 20, "warn a1 x5"},
		{"container over the budget", twoQueues + " ~total_preemption_per_round=0.04", 20, 0, 20, ""},
		{"protected queue", twoQueues + " root.a.disable_preemption=true", 20, 0, 20, ""},
		{"observing", twoQueues + " ~observe_only=true", 20, 0, 20, ""},
		{"user limit bounds the demand", twoQueues + " root.b.user-limit-factor=0.4", 20, 0, 20, "warn a1 x4"},
		{"YARN-8379: borrowed room is not evened out", three, 14, 6, 20, ""},
		{"YARN-8379: unless balancing is on, as fast as the user limit grows", three + " " + balance, 14, 6, 20, "warn a1 x1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := preempting(t, c.settings)
			r.node(20, "")
			a := r.holding("a", "ann", c.aHolds)
			b := r.holding("b", "bob", c.bHolds)
			if c.aHolds+c.bHolds == 20 {
				r.ask(a, 2, 20, 1)
			}
			r.ask(b, 2, c.bAsks, 1)
			equal(t, "round", r.round(0), c.want)
		})
	}
}

func contended(t *testing.T, settings ...string) (r *rig, a, b *App) {
	r = preempting(t, append(settings, twoQueues)...)
	r.node(8, "")
	a, b = r.holding("a", "ann", 8), r.start("b", "bob")
	r.ask(b, 1, 2, 1)
	return r, a, b
}

func TestPreemptionPlan(t *testing.T) {
	r, a, b := contended(t)
	plan := r.PreemptionPlan(DefaultPartition)
	equal(t, "a's ideal", plan.Ideal[a.Queue.ID].MemoryMB, 6144)
	equal(t, "b's ideal", plan.Ideal[b.Queue.ID].MemoryMB, 2048)
	equal(t, "a's target", plan.Target[a.Queue.ID].MemoryMB, 2048)
	equal(t, "nothing was marked", r.round(0), "warn a1 x2")
}

func TestPreemptionWaitsBeforeKilling(t *testing.T) {
	r, a, b := contended(t)
	equal(t, "first round", r.round(3*time.Second), "warn a1 x2")
	at, marked := r.KillAt(ContainerID{a.ID, 1, 8})
	equal(t, "newest is marked", marked, true)
	equal(t, "kill time", at, 18*time.Second)
	equal(t, "told to the AM", len(r.Allocate(AttemptID{a.ID, 1}, AllocateRequest{}).Warned), 2)
	equal(t, "too early", r.round(17*time.Second), "")

	twin := *r
	twin.Scheduler = r.Clone()
	equal(t, "on time", r.round(18*time.Second), "kill a1 x2")
	equal(t, "a copy has its own marks", twin.round(18*time.Second), "kill a1 x2")
	r.fill()
	equal(t, "b", usedGB(b), 2)
}

func TestPreemptionForgetsAVictimThatIsNoLongerNeeded(t *testing.T) {
	r, _, b := contended(t)
	r.round(0)
	r.ask(b, 1, 0, 1)
	equal(t, "no demand", r.round(31*time.Second), "")
	r.ask(b, 1, 2, 1)
	equal(t, "warned afresh", r.round(33*time.Second), "warn a1 x2")
}

func TestLazyPreemptionKillsOnlyWhenTheRoomIsTaken(t *testing.T) {
	r, a, b := contended(t, "cs.lazy-preemption-enabled=true")
	r.round(0)
	equal(t, "made killable", r.round(15*time.Second), "kill a1 x2")
	equal(t, "still held", usedGB(a), 8)
	equal(t, "not picked twice", r.round(18*time.Second), "")
	r.beat(0)
	equal(t, "a", usedGB(a), 7)
	equal(t, "b", usedGB(b), 1)
}

func TestPreemptionTakesReservationsFirstAndMastersLast(t *testing.T) {
	r := preempting(t, "root.queues=a,b root.a.capacity=0 root.a.maximum-applications=9 root.b.capacity=100")
	r.node(4, "")
	r.node(4, "")
	a := r.start("a", "ann")
	r.ask(a, 1, 2, 3)
	r.fill()
	r.MarkAM(ContainerID{a.ID, 1, 2})
	r.ask(a, 2, 1, 2)
	equal(t, "reserved", r.beat(0), "a1c3 RESERVED n0")

	b := r.start("b", "bob")
	r.ask(b, 1, 3, 1)
	equal(t, "round", r.round(0), "drop a1 x1, warn a1 x2")
	_, master := r.KillAt(ContainerID{a.ID, 1, 2})
	equal(t, "the AM, though newer, is spared", master, false)
	r.ask(b, 1, 8, 1)
	r.round(0)
	_, master = r.KillAt(ContainerID{a.ID, 1, 2})
	equal(t, "until nothing else is left", master, true)
}

func TestPreemptionWithinAQueue(t *testing.T) {
	const within = "~intra-queue-preemption.enabled=true ~intra-queue-preemption.max-allowable-limit=1 yarn.cluster.max-application-priority=9 "
	const priorityFirst = "~intra-queue-preemption.preemption-order-policy=priority_first"
	for _, c := range []struct {
		name, settings, user string
		priority             int32
		want                 string
	}{
		{"equal priority", priorityFirst, "ann", 0, ""},
		{"higher priority", priorityFirst, "ann", 5, "warn a1 x12"},
		{"limit for a round", priorityFirst + " ~intra-queue-preemption.max-allowable-limit=0.2", "ann", 5, "warn a1 x4"},
		{"disabled", priorityFirst + " root.default.intra-queue-preemption.disable_preemption=true", "ann", 5, ""},
		{"a user over their limit", "root.default.minimum-user-limit-percent=50", "bob", 0, "warn a1 x8"},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := preempting(t, within+c.settings)
			r.node(20, "")
			r.holding("default", "ann", 20)
			b := r.start("default", c.user)
			r.SetAppPriority(b, b.Queue, c.priority)
			r.ask(b, 1, 12, 1)
			equal(t, "round", r.round(0), c.want)
		})
	}
}

// fragmented has a hold 3 GB of each of two 4 GB nodes, and b reserve 3 GB on the first.
func fragmented(t *testing.T, settings string) *rig {
	r := preempting(t, twoQueues, settings)
	r.node(4, "")
	r.node(4, "")
	r.holding("a", "ann", 6)
	r.node(2, "") // so that the reservation is within the cluster's total
	r.ask(r.start("b", "bob"), 1, 1, 3)
	equal(t, "reserved", r.beat(0), "a2c1 RESERVED n0")
	return r
}

func TestPreemptionForAReservation(t *testing.T) {
	equal(t, "ordinary", fragmented(t, "").round(0), "")

	r := preempting(t, "root.queues=a,b root.a.capacity=25 root.b.capacity=75 ~select_based_on_reserved_containers=true")
	r.node(4, "")
	r.node(4, "")
	r.ask(r.start("a", "ann"), 1, 5, 1)
	r.fill()
	r.ask(r.start("b", "bob"), 1, 1, 3)
	equal(t, "reserved", r.beat(0), "a2c1 RESERVED n0")
	equal(t, "round", r.round(0), "warn a1 x2")
	for _, seq := range []int32{3, 5} {
		_, marked := r.KillAt(ContainerID{1, 1, seq})
		equal(t, fmt.Sprint("container ", seq, " on the reserved node"), marked, true)
	}
}

func TestPreemptionByQueuePriority(t *testing.T) {
	const byPriority = "root.ordering-policy=priority-utilization cs.ordering-policy.priority-utilization.underutilized-preemption.enabled=true "
	r := fragmented(t, byPriority+"root.b.priority=1")
	equal(t, "within the delay", r.round(59*time.Second), "")
	equal(t, "after it", r.round(60*time.Second), "warn a1 x2")
	equal(t, "equal priorities", fragmented(t, byPriority).round(time.Minute), "")

	r = fragmented(t, byPriority+"root.b.priority=1 cs.ordering-policy.priority-utilization.underutilized-preemption.allow-move-reservation=true")
	r.MarkAM(ContainerID{1, 1, 1})
	r.MarkAM(ContainerID{1, 1, 3})
	equal(t, "AMs are in the way", r.round(time.Minute), "")
	equal(t, "moved", r.Reservation(r.Node(1)).ID, ContainerID{2, 1, 1})
	equal(t, "next round", r.round(63*time.Second), "warn a1 x2")
}
