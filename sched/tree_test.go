package sched

import (
	"strings"
	"testing"
)

func childNames(q *Queue) string {
	var names []string
	for _, child := range q.Children {
		names = append(names, child.Config.Name)
	}
	return strings.Join(names, ",")
}

func (r *rig) share(queue string) *Share {
	q, _ := r.FindQueue(queue)
	return &q.Shares[DefaultPartition]
}

func TestGuarantees(t *testing.T) {
	for settings, want := range map[string]int64{
		"root.a.capacity=70 root.b.capacity=30":                                          7167,
		"root.a.capacity=3w root.b.capacity=1w":                                          7680,
		"root.a.capacity=[memory=4096,vcores=4] root.b.capacity=[memory=4096,vcores=4]":  4096,
		"root.a.capacity=[memory=15360,vcores=4] root.b.capacity=[memory=5120,vcores=4]": 7680,
	} {
		r := newRig(t, "root.queues=a,b", settings)
		r.node(10, "")
		equal(t, settings, r.share("a").Guaranteed.MemoryMB, want)
	}
}

func TestRefreshPutsChildrenInHashOrder(t *testing.T) {
	r := newRig(t, "root.queues=prod,dev,default root.prod.capacity=40 root.dev.capacity=30 root.default.capacity=30")
	equal(t, "at start", childNames(r.Root), "prod,dev,default")
	r.must(r.Refresh(r.parse()))
	equal(t, "refreshed", childNames(r.Root), "dev,default,prod")
}

func TestQueueMustStopBeforeItGoes(t *testing.T) {
	r := newRig(t, twoQueues)
	app := r.start("b", "u")
	if err := r.Refresh(r.parse("root.queues=a root.a.capacity=100")); err == nil {
		t.Fatal("a running queue was removed")
	}
	equal(t, "after the refusal", childNames(r.Root), "a,b")

	r.must(r.Refresh(r.parse(twoQueues, "root.b.state=STOPPED")))
	equal(t, "with an app", app.Queue.State, Draining)
	r.RemoveApp(app.ID)
	equal(t, "without", app.Queue.State, Stopped)
	r.must(r.Refresh(r.parse("root.queues=a root.a.capacity=100")))
	equal(t, "at last", childNames(r.Root), "a")
}

func TestFlexibleQueuesShareByWeight(t *testing.T) {
	r := newRig(t, "root.default.capacity=2w root.auto-queue-creation-v2.enabled=true")
	r.node(8, "")
	r.start("root.x", "u")
	r.start("root.team.y", "u")
	equal(t, "y", r.share("root.team.y").Guaranteed.MemoryMB, 2048)
	r.must(r.Refresh(r.parse()))
	equal(t, "after a refresh", r.share("x").Guaranteed.MemoryMB, 2048)
}

func TestManagedQueuesGetTheTemplateOrNothing(t *testing.T) {
	r := newRig(t, twoQueues, "root.a.auto-create-child-queue.enabled=true root.a.leaf-queue-template.capacity=50")
	r.node(8, "")
	for _, name := range []string{"x", "y", "z"} {
		r.start("root.a."+name, name)
	}
	equal(t, "y", r.share("y").Guaranteed.MemoryMB, 2048)
	equal(t, "z", r.share("z").Guaranteed.MemoryMB, 0)
}

// YARN-9838.
func TestMoveTakesReservationsAlong(t *testing.T) {
	r := newRig(t, twoQueues, "root.a.user-limit-factor=9")
	r.node(8, "")
	r.node(8, "")
	a := r.start("a", "u")
	r.ask(a, 1, 2, 5)
	r.beat(0, 0)
	r.must(r.MoveApp(a, "b"))
	equal(t, "a", r.share("a").Used.MemoryMB, 0)
	equal(t, "b", r.share("b").Used.MemoryMB, 10*1024)
	r.RemoveApp(a.ID)
	equal(t, "b at the end", r.share("b").Used.MemoryMB, 0)
}
