package sched

import (
	"strings"
	"testing"
)

// AbstractLeafQueue.canAssignToUser looks at the usage before the container.
func TestUserAtTheLimitGetsOneMore(t *testing.T) {
	r := newRig(t, twoQueues)
	r.node(8, "")
	a := r.start("a", "u")
	ask := r.ask(a, 1, 8, 1)
	r.fill()
	equal(t, "used", usedGB(a), 5)
	step := r.Probe(a, ask, r.Node(0)).Step
	equal(t, "rule", step.Rule, UserOverLimit)
	equal(t, "limit", step.Limit.MemoryMB, 4096)
}

func TestUsersShareByWeight(t *testing.T) {
	r := newRig(t, "root.default.minimum-user-limit-percent=10 root.default.user-settings.v.weight=3")
	r.node(40, "")
	u, v := r.start("default", "u"), r.start("default", "v")
	r.ask(u, 1, 99, 1)
	r.ask(v, 1, 99, 1)
	r.fill()
	equal(t, "u", usedGB(u), 11)
	equal(t, "v", usedGB(v), 29)
}

// YARN-3243.
func TestParentMaximumBindsChildren(t *testing.T) {
	for setting, want := range map[bool]int64{true: 0, false: 4} {
		r := newRig(t, twoQueues, "root.a.maximum-capacity=50 root.a.queues=x,y root.a.x.capacity=50 root.a.y.capacity=50",
			"root.a.x.user-limit-factor=9")
		config := *r.Config
		config.Switches.LimitByParent = setting
		r.SetConfig(&config)
		r.node(16, "")
		x, y := r.start("x", "u"), r.start("y", "u")
		r.ask(x, 1, 1, 6)
		r.fill()
		r.ask(y, 1, 1, 4)
		r.fill()
		equal(t, "y", usedGB(y), want)
	}
}

func TestBlockedQueueKeepsItsRoom(t *testing.T) {
	r := newRig(t, twoQueues, "root.b.user-limit-factor=9")
	r.node(8, "")
	a, b := r.start("a", "u"), r.start("b", "u")
	small := r.ask(b, 1, 5, 1)
	r.fill()
	r.ask(a, 1, 1, 4)
	r.ask(b, 1, 1, 1)
	equal(t, "heartbeat", r.beat(0), "")
	prospect := r.Probe(b, small, r.Node(0))
	equal(t, "rule", prospect.Step.Rule, QueueFull)
	equal(t, "kept back", prospect.Step.Blocked.MemoryMB, 3072)
	equal(t, "for", prospect.Blocker.App, a.ID)
}

func TestAMLimit(t *testing.T) {
	r := newRig(t, "cs.maximum-am-resource-percent=0.25")
	first := r.submit("default", "u", 6)
	equal(t, "without nodes", r.WhyNotActivated(first).Rule, ClusterEmpty)
	r.node(16, "")
	equal(t, "the first passes whatever its size", first.Stage, Activated)

	second, third := r.submit("default", "u", 3), r.submit("default", "u", 2)
	step := r.WhyNotActivated(second)
	equal(t, "rule", step.Rule, QueueAMLimit)
	equal(t, "limit", step.Limit.MemoryMB, 4096)
	r.RemoveApp(first.ID)
	equal(t, "second", second.Stage, Activated)
	equal(t, "third", third.Stage, Waiting)
}

func TestParallelAppsAreReleasedInOrder(t *testing.T) {
	r := newRig(t, "root.max-parallel-apps=1")
	r.node(8, "")
	first, second, third := r.start("default", "u"), r.start("default", "v"), r.start("default", "w")
	equal(t, "rule", r.WhyNotActivated(second).Rule, QueueParallelApps)
	r.RemoveApp(first.ID)
	equal(t, "second", second.Stage, Activated)
	equal(t, "third", third.Stage, Parked)
}

func TestHeadroom(t *testing.T) {
	r := newRig(t, twoQueues)
	r.node(16, "")
	a := r.start("a", "u")
	r.ask(a, 1, 1, 3)
	equal(t, "before the leaf has looked at it", r.Headroom(a).MemoryMB, 0)
	r.beat(0)
	equal(t, "after", r.Headroom(a).MemoryMB, 5*1024)
}

func TestAdmission(t *testing.T) {
	r := newRig(t, "root.queues=a,b,p root.a.capacity=70 root.b.capacity=0 root.p.capacity=30 root.p.state=STOPPED",
		"root.p.queues=c root.p.c.capacity=100")
	a, _ := r.FindQueue("a")
	equal(t, "70% of 10000 in float32", a.MaxApps, 7000)
	for queue, want := range map[string]string{"b": "limit is 0", "p": "non-leaf", "c": "STOPPED", "z": "unknown"} {
		if err := r.AddApp(Submission{ID: 1, User: "u", Queue: queue}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", queue, err, want)
		}
	}
}
