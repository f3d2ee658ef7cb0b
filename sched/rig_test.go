package sched

import (
	"fmt"
	"strings"
	"testing"

	"yarnbox/sched/conf"
	"yarnbox/sched/resource"
)

// rig drives a scheduler directly, with sizes in GB.
type rig struct {
	*Scheduler
	t        testing.TB
	settings conf.Settings
}

func gb(n int64) resource.Vector { return resource.Vector{MemoryMB: n * 1024, VCores: 1} }

func newRig(t testing.TB, settings ...string) *rig {
	r := &rig{t: t, settings: conf.Stock()}
	r.Scheduler = New(r.parse(settings...))
	return r
}

// parse adds key=value settings, several to a string if need be.
func (r *rig) parse(settings ...string) *conf.Config {
	r.t.Helper()
	for setting := range strings.FieldsSeq(strings.Join(settings, " ")) {
		key, value, _ := strings.Cut(setting, "=")
		r.settings.Set(key, value)
	}
	config, err := conf.Parse(r.settings)
	r.must(err)
	return config
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// node adds the host nID, on a rack shared by each ten.
func (r *rig) node(size int64, label string) {
	id := NodeID(len(r.nodes))
	host := fmt.Sprint("n", id)
	_, err := r.LabelHost(host, label)
	r.must(err)
	r.SetNodeStatus(id, NodeRunning)
	r.AddNode(NodeSpec{id, host, 1234, fmt.Sprint("/r", id/10), resource.Vector{MemoryMB: size * 1024, VCores: size}})
}

// submit adds an attempt that asks for nothing yet.
func (r *rig) submit(queue, user string, am int64) *App {
	r.t.Helper()
	id := AppID(max(len(r.apps), 1))
	r.must(r.AddApp(Submission{ID: id, User: user, Queue: queue, Mapped: true}))
	r.AddAttempt(AttemptID{id, 1}, gb(am), "")
	return r.App(id)
}

// start submits an app that behaves as if its ApplicationMaster ran, without a container for it.
func (r *rig) start(queue, user string) *App {
	r.t.Helper()
	a := r.submit(queue, user, 0)
	r.MarkAM(ContainerID{App: a.ID, Attempt: 1})
	return a
}

func (r *rig) ask(a *App, priority int32, count int, size int64, places ...string) *Request {
	var asks []Ask
	for _, place := range append(places, Anywhere) {
		asks = append(asks, Ask{Key: Key{Priority: priority}, Place: place, Size: gb(size), Count: count, Relax: true})
	}
	r.Allocate(AttemptID{a.ID, a.Number}, AllocateRequest{Asks: asks})
	return a.Request(Key{Priority: priority})
}

// beat sends heartbeats and describes what they did, as in "a1c2 ALLOCATED n0".
func (r *rig) beat(nodes ...NodeID) string {
	r.TakeChanges()
	for _, id := range nodes {
		r.NoteHeartbeat(id)
		r.Schedule(id)
	}
	var did []string
	for _, change := range r.TakeChanges() {
		what := map[ChangeKind]string{
			ContainerChanged: change.Container.State.String(), Unreserved: "unreserved", ProposalRefused: "refused",
		}[change.Kind]
		if what != "" {
			did = append(did, fmt.Sprintf("a%dc%d %s n%d", change.App, change.Container.ID.Seq, what, change.Node))
		}
	}
	return strings.Join(did, ", ")
}

// fill sends heartbeats until a whole round changes nothing.
func (r *rig) fill() {
	for before := (resource.Vector{MemoryMB: -1}); before != r.Root.Shares[0].Used; {
		before = r.Root.Shares[0].Used
		for n := range r.Nodes() {
			r.beat(n.ID)
		}
	}
}

func (r *rig) finish(a *App, seq int32) {
	id := ContainerID{a.ID, a.Number, seq}
	r.Allocate(id.AttemptID(), AllocateRequest{})
	r.ContainerFinished(r.Container(id).Node, id, 0)
}

func usedGB(a *App) int64 { return a.TotalUsage().Used.MemoryMB / 1024 }

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

const (
	twoQueues = "root.queues=a,b root.a.capacity=50 root.b.capacity=50"
	dominant  = "cs.resource-calculator=org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"
	multiNode = "cs.multi-node-placement-enabled=true cs.multi-node-sorting.policy.names=usage cs.multi-node-sorting.policy=usage " +
		"cs.multi-node-sorting.policy.usage.sorting-interval.ms=0 cs.multi-node-sorting.policy.usage.class=" +
		"org.apache.hadoop.yarn.server.resourcemanager.scheduler.placement.ResourceUsageMultiNodeLookupPolicy"
)
