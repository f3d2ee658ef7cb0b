package sim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/conf"
	"yarnbox/sched/resource"
	"yarnbox/sched/rm"
)

// The priorities of a MapReduce job's asks. Lower goes first.
const (
	retriedMapPriority = 5
	reducePriority     = 10
	mapPriority        = 20
)

const (
	defaultTaskTime = 10 * time.Second
	// mapReduceLinger is how long the AM stays for its client after it has unregistered.
	mapReduceLinger = 5 * time.Second
)

// mapReduce is the MapReduce ApplicationMaster. Unlike Hadoop's, it does not speculate.
type mapReduce struct {
	job           *Job
	work          MapReduce
	maps, reduces taskSet
	unfinished    int // maps that have never succeeded

	// The rest belongs to the current attempt.
	mrAttempt
}

type mrAttempt struct {
	requests  requests
	held      []int32 // reduces, in the order in which they will be asked for
	releases  []sched.ContainerID
	blacklist blacklist
	watch     watch

	countsVCores bool
	headroom     resource.Vector
	changed      bool // since the reduces were last reconsidered
	rampStarted  bool
	stillDying   []sched.ContainerID // of reduces killed for the sake of maps
	failure      string              // why the job must fail
}

func newMapReduce(j *Job, work MapReduce, settings *conf.MapReduce) *mapReduce {
	spec := j.Spec
	spec.Queue, spec.Label = cmp.Or(spec.Queue, settings.Queue), cmp.Or(spec.Label, settings.Label)
	spec.AMLabel, spec.MaxAttempts = cmp.Or(spec.AMLabel, settings.AM.Label), cmp.Or(spec.MaxAttempts, settings.AM.MaxAttempts)
	spec.AMSize = orElse(spec.AMSize, sizeOf(&settings.AM))
	work.Maps.complete(&settings.Map)
	work.Reduces.complete(&settings.Reduce)
	work.SlowStart = cmp.Or(work.SlowStart, &settings.SlowStart)
	spec.Work = work
	return &mapReduce{
		job: j, work: work, unfinished: work.Maps.Count,
		maps: newTaskSet(Map, work.Maps.Count), reduces: newTaskSet(Reduce, work.Reduces.Count),
	}
}

func sizeOf(t *conf.Task) resource.Vector {
	return resource.Vector{MemoryMB: t.MemoryMB, VCores: t.VCores}
}

func (t *Tasks) complete(settings *conf.Task) {
	t.Size, t.Time = orElse(t.Size, sizeOf(settings)), cmp.Or(t.Time, defaultTaskTime)
}

// specOf returns what the job and the configuration say about a set of tasks.
func (m *mapReduce) specOf(w *World, s *taskSet) (*Tasks, *conf.Task) {
	if s == &m.maps {
		return &m.work.Maps, &w.config().MapReduce.Map
	}
	return &m.work.Reduces, &w.config().MapReduce.Reduce
}

func (m *mapReduce) runTime(w *World, s *taskSet, index int32) time.Duration {
	spec, _ := m.specOf(w, s)
	if own, ok := spec.OwnTimes[int(index)]; ok {
		return own
	}
	source := w.chance(m.job, s.tally.Kind, int(index))
	return spec.Time + time.Duration(source.Uint64()%uint64(spec.Jitter.Milliseconds()+1))*time.Millisecond
}

func (m *mapReduce) start(w *World, reply rm.RegisterAMReply) {
	m.mrAttempt = mrAttempt{countsVCores: reply.SchedulesVCores, changed: true, watch: newWatch(w)}
	m.requests = newRequests(w, m)
	for _, s := range m.sets() {
		spec, _ := m.specOf(w, s)
		if most := reply.MaxAllocation; spec.Count > 0 && (spec.Size.MemoryMB > most.MemoryMB || spec.Size.VCores > most.VCores) {
			why := fmt.Sprintf("a %v needs %v, more than the maximum allocation of %v", s.tally.Kind, spec.Size, most)
			w.finish(m.job, rm.StatusKilled, why, mapReduceLinger)
			return
		}
		for i := range s.tasks {
			if s.tasks[i].state == Succeeded && w.config().MapReduce.Recovery {
				continue
			}
			if s == &m.maps && s.tasks[i].finished {
				m.unfinished++
			}
			s.tasks[i].finished, s.tasks[i].urgent, s.tasks[i].failures = false, false, 0
			m.queue(w, s, int32(i))
		}
	}
}

// queue lines a task up for a container.
func (m *mapReduce) queue(w *World, s *taskSet, index int32) {
	t := &s.tasks[index]
	m.changed = true
	if s == &m.maps {
		m.ask(w, s, index)
		return
	}
	s.move(t, Held, w.now)
	if t.urgent {
		m.held = slices.Insert(m.held, 0, index)
	} else {
		m.held = append(m.held, index)
	}
}

func (m *mapReduce) pause(w *World) time.Duration { return w.config().MapReduce.Heartbeat }

func (m *mapReduce) heartbeat(w *World) {
	m.lookOver(w)
	if m.conclude(w) {
		return
	}
	request := rm.Allocate{Asks: m.unsentAsks(w), Releases: m.releases}
	request.BlacklistAdd, request.BlacklistRemove = m.blacklist.news()
	reply, ok := w.allocate(m.job, request)
	if !ok {
		// A size may become valid again when a larger node joins. A label never does.
		if _, size := errors.AsType[*sched.SizeError](m.job.refused); !size {
			w.finish(m.job, rm.StatusKilled, m.job.refused.Error(), mapReduceLinger)
		}
		return
	}
	m.requests.sent()
	m.blacklist.sent(reply.NodeCount, &w.config().MapReduce)
	m.changed = m.changed || len(reply.Allocated)+len(reply.Completed) > 0 || reply.Headroom != m.headroom
	m.releases, m.headroom = nil, reply.Headroom
	m.abandonNodes(w, reply.UpdatedNodes)
	for _, status := range reply.Completed {
		m.containerEnded(w, status)
	}
	m.assign(w, reply.Allocated)
	m.reconsiderReduces(w)
}

// conclude ends the job if it is done or doomed.
func (m *mapReduce) conclude(w *World) bool {
	early := m.reduces.tally.Total > 0 && w.config().MapReduce.FinishWhenReducersDone
	switch {
	case m.failure != "":
		w.finish(m.job, rm.StatusFailed, m.failure, mapReduceLinger)
	case m.reduces.left() == 0 && (early || m.maps.left() == 0):
		w.finish(m.job, rm.StatusSucceeded, "", mapReduceLinger)
	default:
		return false
	}
	return true
}

func (m *mapReduce) sets() []*taskSet { return []*taskSet{&m.maps, &m.reduces} }

func (m *mapReduce) progress(*World) float64 {
	total := m.maps.tally.Total + m.reduces.tally.Total
	return share(total-m.maps.left()-m.reduces.left(), max(total, 1))
}

func (m *mapReduce) clone(owner *Job) master {
	c := *m
	c.job, c.held, c.releases, c.stillDying = owner, slices.Clone(m.held), slices.Clone(m.releases), slices.Clone(m.stillDying)
	c.maps.unshare()
	c.reduces.unshare()
	c.requests.unshare()
	c.blacklist.unshare()
	c.watch.unshare()
	return &c
}
