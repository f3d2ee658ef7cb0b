// Package sim surrounds a ResourceManager with what it serves: a virtual
// clock, hosts with their NodeManagers, and ApplicationMasters.
package sim

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/conf"
	"yarnbox/sched/phrase"
	"yarnbox/sched/rm"
)

// World is a whole cluster. Its actions either succeed, or return an error and change nothing.
type World struct {
	rm    *rm.ResourceManager
	seed  uint64
	now   time.Duration
	clock clock
	warm  warmth

	last        Event
	lastRM      rm.Event
	lastPlanned *JobSpec

	hosts      []Host
	hostByName map[string]int32
	hostByNode []int32
	// faults counts the changes in what hosts can be reached, so that an AM
	// need look over its tasks only after one.
	faults int
	calls  []call // those being retried

	jobs      []*Job // in the order of submission, which is that of their app ids
	jobByName map[string]int
	planned   map[uint64]*JobSpec // by the seq of their Submission event
}

// New returns a cluster with no nodes, at time zero.
func New(config *conf.Config, seed uint64) *World {
	return &World{
		rm: rm.New(config, seed), seed: seed,
		hostByName: map[string]int32{}, jobByName: map[string]int{}, planned: map[uint64]*JobSpec{},
	}
}

// Clone returns a copy that continues exactly as w would.
func (w *World) Clone() *World {
	c, parts := w.CloneInParts()
	for _, part := range parts {
		part()
	}
	return c
}

// CloneInParts is Clone for a caller that cannot wait. The copy is whole once every part has run, and until then w must not change.
func (w *World) CloneInParts() (c *World, parts []func()) {
	c = new(*w)
	c.rm, parts = w.rm.CloneInParts()
	return c, append(parts, c.unshareHosts, c.unshareJobs)
}

func (w *World) unshareHosts() {
	w.clock, w.calls = w.clock.clone(), slices.Clone(w.calls)
	w.hosts, w.hostByName, w.hostByNode = slices.Clone(w.hosts), maps.Clone(w.hostByName), slices.Clone(w.hostByNode)
	for i := range w.hosts {
		w.hosts[i].unshare()
	}
}

func (w *World) unshareJobs() {
	w.jobs, w.jobByName, w.planned = slices.Clone(w.jobs), maps.Clone(w.jobByName), maps.Clone(w.planned)
	for i, j := range w.jobs {
		if j.phase != amAbsent || !w.hasEnded(j) {
			w.jobs[i] = j.clone()
		}
	}
}

// RM returns the ResourceManager, for reading and for administrators' calls.
func (w *World) RM() *rm.ResourceManager { return w.rm }

func (w *World) config() *conf.Config { return w.rm.Config() }

// Seed sets the source of all chance from now on.
func (w *World) Seed(seed uint64) {
	w.seed = seed
	w.rm.Seed(seed)
}

// chance returns the random numbers of one task. They depend on nothing that
// has happened, so a task is the same in two runs that are being compared.
func (w *World) chance(j *Job, kind TaskKind, index int) rand.PCG {
	const spread = 0x9e3779b97f4a7c15
	var source rand.PCG
	source.Seed(w.seed+uint64(j.App)*spread, (uint64(index)<<8|uint64(kind))*spread)
	return source
}

// Now is the time since the ResourceManager started.
func (w *World) Now() time.Duration { return w.now }

// Settled reports whether the ResourceManager has no event that it can handle.
func (w *World) Settled() bool { return w.rm.Idle() }

// Step runs the next event if it is due by until. Otherwise it moves the
// clock to until, unless that is Never, and returns false. The
// ResourceManager's queues drain before the clock goes on.
func (w *World) Step(until time.Duration) bool {
	if !w.rm.Idle() {
		w.last, w.lastRM = Event{At: w.now, Kind: RMEvent}, w.rm.Step()
		for _, order := range w.rm.TakeOrders() {
			w.obey(order)
		}
		return true
	}
	next, timer := w.nextEvent(), w.rm.NextTimer()
	switch {
	case next != nil && next.At < timer && next.At <= until:
		w.last = *next
		w.clock.drop()
		w.warmUp()
		w.moveTo(w.last.At)
		w.run(&w.last)
	case timer <= until && timer != Never:
		w.moveTo(timer)
		w.last = Event{At: w.now, Kind: RMTimer}
		w.rm.FireTimer()
	default:
		if until != Never {
			w.moveTo(until)
		}
		return false
	}
	return true
}

func (w *World) moveTo(t time.Duration) {
	if t > w.now {
		w.now = t
		w.rm.SetNow(t)
	}
}

func (w *World) nextEvent() *Event {
	for {
		if e := w.clock.peek(); e == nil || w.stands(e) {
			return e
		}
		w.clock.drop()
	}
}

// stands reports whether an event has not been cancelled.
func (w *World) stands(e *Event) bool {
	switch e.Kind {
	case NodeHeartbeat:
		return w.hosts[e.Host].beatSeq == e.seq
	case ContainerExit, AMStart:
		return w.hosts[e.Host].process(e.Container) != nil
	case AMHeartbeat:
		return w.runningJob(e.Container) != nil
	}
	return true
}

func (w *World) run(e *Event) {
	switch e.Kind {
	case NodeHeartbeat:
		w.scheduledHeartbeat(&w.hosts[e.Host])
	case ContainerExit:
		w.exit(&w.hosts[e.Host], e.Container, rm.ExitSuccess)
	case CallRetry:
		w.retry(e.Container)
	case AMStart:
		w.startAM(&w.hosts[e.Host], e.Container)
	case AMHeartbeat:
		w.heartbeatAM(w.runningJob(e.Container))
	case Submission:
		w.submitPlanned(e.seq)
	}
}

func (w *World) schedule(kind EventKind, at time.Duration, h *Host, container sched.ContainerID) uint64 {
	e := Event{At: at, Kind: kind, Host: h.index, Container: container}
	return w.clock.add(e, at-w.now == w.config().RM.HeartbeatInterval)
}

// Last returns the event that the latest Step ran.
func (w *World) Last() Event { return w.last }

// Upcoming lists the next n events of NodeManagers and ApplicationMasters.
func (w *World) Upcoming(n int) []Event { return w.clock.first(n, w.stands) }

// Describe puts Last, or one of Upcoming, into words.
func (w *World) Describe(e Event) string {
	switch e.Kind {
	case RMEvent:
		if int(w.lastRM.Node) >= len(w.hostByNode) {
			return "nothing has happened yet"
		}
		return w.rm.Describe(w.lastRM)
	case RMTimer:
		return "a ResourceManager timer fires"
	case Submission:
		return "submission of " + cmp.Or(w.planned[e.seq], w.lastPlanned).Name
	case NodeHeartbeat:
		if h := &w.hosts[e.Host]; h.Isolated {
			return h.Name + " tries to reach the ResourceManager"
		}
		return w.hosts[e.Host].Name + " heartbeats"
	}
	job, host := w.JobOf(e.Container.App).Spec.Name, w.hosts[e.Host].Name
	switch e.Kind {
	case ContainerExit:
		return fmt.Sprintf("c%d of %s ends on %s", e.Container.Seq, job, host)
	case CallRetry:
		return fmt.Sprintf("%s is called again about c%d of %s", host, e.Container.Seq, job)
	case AMStart:
		return fmt.Sprintf("the AM of %s starts on %s", job, host)
	}
	return fmt.Sprintf("the AM of %s heartbeats", job)
}

// unknown is the error for a name that is not in use, with the nearest that is.
func unknown[V int | int32](what, name string, known map[string]V) error {
	if near := phrase.Nearest(name, slices.Sorted(maps.Keys(known))); near != "" {
		return fmt.Errorf("there is no %s %q; did you mean %q?", what, name, near)
	}
	return fmt.Errorf("there is no %s %q", what, name)
}
