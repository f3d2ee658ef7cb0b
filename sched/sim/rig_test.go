package sim

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"yarnbox/sched/conf"
	"yarnbox/sched/resource"
	"yarnbox/sched/rm"
)

// job is the name of the one job, and nm1 that of the one node, that the helpers are about.
const job = "job"

// rig is a World with helpers that fail the test.
type rig struct {
	*World
	t testing.TB
}

// newRig takes settings as key=value, and adds nodes nm1, nm2... of 8 GB.
func newRig(t testing.TB, nodes int, settings ...string) rig {
	t.Helper()
	all := conf.Stock()
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		all.Set(key, value)
	}
	config, err := conf.Parse(all)
	if err != nil {
		t.Fatal(err)
	}
	r := rig{New(config, 1), t}
	for i := range nodes {
		r.do(r.AddNode(NodeSpec{Name: fmt.Sprint("nm", i+1), Rack: fmt.Sprint("rack", i%2+1)}))
	}
	return r
}

func gb(n int64) resource.Vector { return resource.Vector{MemoryMB: n << 10} }

func (r rig) do(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r rig) submit(work Work) {
	r.t.Helper()
	_, err := r.Submit(JobSpec{Name: job, Work: work})
	r.do(err)
}

func (r rig) wait(d time.Duration) {
	for until := r.now + d; r.Step(until); {
		r.rm.TakeChanges()
	}
}

// until plays up to the event that makes a condition true, and returns the time.
func (r rig) until(what string, holds func() bool) time.Duration {
	r.t.Helper()
	for limit := r.now + time.Hour; !holds(); r.rm.TakeChanges() {
		if !r.Step(limit) {
			r.t.Fatalf("within an hour, never: %s", what)
		}
	}
	return r.now
}

func (r rig) app() *rm.App { return r.rm.App(r.Job(job).App) }

func (r rig) ends(want rm.FinalStatus) time.Duration {
	r.t.Helper()
	at := r.until(job+" ends", func() bool { return r.app().State.Final() })
	if got := r.app().FinalStatus; got != want {
		r.t.Fatalf("%s ended %v, want %v: %s%s", job, got, want, r.Job(job).Diagnostics, r.app().Diagnostics)
	}
	return at
}

func (r rig) tally(kind TaskKind) Tally {
	for _, tally := range r.Job(job).Tallies() {
		if tally.Kind == kind {
			return tally
		}
	}
	return Tally{}
}

func (r rig) reaches(kind TaskKind, state TaskState, n int) time.Duration {
	r.t.Helper()
	return r.until(fmt.Sprintf("%d of %s's %vs %v", n, job, kind, state), func() bool { return r.tally(kind).In[state] == n })
}

func (r rig) state() rm.NodeState { return r.rm.Node(r.Host("nm1").Node).State }

func (r rig) becomes(state rm.NodeState) time.Duration {
	r.t.Helper()
	return r.until(fmt.Sprint("nm1 is ", state), func() bool { return r.state() == state })
}

// awayFromAM names a host that runs none of the job's AM.
func (r rig) awayFromAM() string {
	return r.hosts[(int(r.Job(job).host)+1)%len(r.hosts)].Name
}

func waitOf[W Wait](r rig) W {
	r.t.Helper()
	for _, wait := range r.Waits(r.Job(job)) {
		if found, ok := wait.(W); ok {
			return found
		}
	}
	var want W
	r.t.Fatalf("%s has no %T among %+v", job, want, r.Waits(r.Job(job)))
	return want
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func between(t testing.TB, what string, got, least, most time.Duration) {
	t.Helper()
	if got < least || got > most {
		t.Errorf("%s at %v, want %v to %v", what, got, least, most)
	}
}

// task describes one task of a job, counted from 0 up to the Total of its Tally.
func (r rig) task(j *Job, kind TaskKind, index int) Task {
	for _, s := range j.master.sets() {
		if s.tally.Kind == kind && index < len(s.tasks) {
			return r.describeTask(kind, index, &s.tasks[index])
		}
	}
	if kind == Worker {
		return Task{Kind: kind, Index: index, State: Asked, EndsAt: Never}
	}
	return Task{Kind: kind, Index: index, EndsAt: Never}
}
