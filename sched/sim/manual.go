package sim

import (
	"cmp"
	"slices"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/resource"
	"yarnbox/sched/rm"
)

// manual launches what it is given and asks only for what the user tells it to.
type manual struct {
	job     *Job
	workers taskSet // one for each container granted, then those still wanted
	// wanted holds the asks that are not yet met, oldest first, with the count that remains.
	wanted   []Ask
	sizes    []resource.Vector // every size that it has asked for
	unsent   bool              // they were made while no AM was running
	runs     []time.Duration
	releases []sched.ContainerID
}

func newManual(j *Job) *manual {
	m := &manual{job: j, workers: newTaskSet(Worker, 0)}
	m.workers.open() // now, while it is empty: its tasks are made as containers come
	return m
}

func (m *manual) start(w *World, _ rm.RegisterAMReply) {
	if m.unsent, m.releases = len(m.wanted) > 0, nil; m.unsent {
		m.heartbeat(w)
	}
}

func (m *manual) pause(*World) time.Duration { return time.Second }

func (m *manual) heartbeat(w *World) {
	var request rm.Allocate
	if m.unsent {
		for _, priority := range priorities(m.wanted) {
			request.Asks = append(request.Asks, entries(priority, nil, m.wanted)...)
		}
	}
	if m.exchange(w, request) == nil {
		m.unsent = false
	}
}

// exchange makes one allocate call and acts on the reply.
func (m *manual) exchange(w *World, request rm.Allocate) error {
	request.Releases = append(request.Releases, m.releases...)
	reply, ok := w.allocate(m.job, request)
	if !ok {
		return m.job.refused
	}
	m.releases = nil
	for _, g := range reply.Allocated {
		m.take(w, g)
	}
	for _, status := range reply.Completed {
		if t, _ := m.workers.giveUp(status.ID); t != nil {
			m.end(w, t, status.Exit)
		}
	}
	return nil
}

func (m *manual) take(w *World, g rm.Grant) {
	i := slices.IndexFunc(m.wanted, func(a Ask) bool { return *a.Priority == g.Key.Priority })
	if i < 0 {
		m.releases = append(m.releases, g.ID)
		return
	}
	ask := m.wanted[i]
	if m.wanted[i].Count--; ask.Count == 1 {
		m.wanted = slices.Delete(m.wanted, i, i+1)
	}
	m.workers.tasks, m.runs = append(m.workers.tasks, task{state: Asked}), append(m.runs, cmp.Or(ask.Time, Never))
	m.workers.launch(w, int32(len(m.runs)-1), g, ask.localityOn(w.HostOf(g.Node)))
}

func (m *manual) end(w *World, t *task, status int32) {
	if status == rm.ExitSuccess {
		m.workers.move(t, Succeeded, w.now)
		return
	}
	m.workers.move(t, Failed, w.now)
}

// AskedSizes lists the sizes that a manual job has asked for, oldest first.
func (j *Job) AskedSizes() []resource.Vector {
	if m, ok := j.master.(*manual); ok {
		return m.sizes
	}
	return nil
}

// setWanted replaces the asks, and keeps the tally in step.
func (m *manual) setWanted(wanted []Ask) {
	count := 0
	for _, a := range wanted {
		if count += a.Count; !slices.Contains(m.sizes, a.Size) {
			m.sizes = append(slices.Clip(m.sizes), a.Size)
		}
	}
	m.wanted = wanted
	m.workers.tally.In[Asked], m.workers.tally.Total = count, len(m.workers.tasks)+count
}

func (m *manual) callEnded(w *World, c call, answered bool) {
	switch t, i := m.workers.in(c.container); {
	case t == nil:
	case answered:
		m.workers.move(t, Running, w.now)
		w.startProcess(w.HostOf(c.node), c.container, m.runs[i])
	default:
		m.workers.giveUp(c.container)
		m.workers.move(t, Failed, w.now)
		m.releases = append(m.releases, c.container)
	}
}

func (m *manual) taskDone(w *World, id sched.ContainerID) {
	if t, _ := m.workers.in(id); t != nil {
		m.end(w, t, rm.ExitSuccess)
	}
}

func (m *manual) sets() []*taskSet { return []*taskSet{&m.workers} }

func (m *manual) progress(*World) float64 {
	return share(m.workers.tally.In[Succeeded], max(m.workers.tally.Total, 1))
}

func (m *manual) waits(*World) []Wait {
	if m.unsent && m.job.refused == nil {
		return []Wait{UnsentAsks{At: m.job.beatAt}}
	}
	return nil
}

func (m *manual) clone(owner *Job) master {
	c := *m
	c.job, c.wanted, c.runs, c.releases = owner, slices.Clone(m.wanted), slices.Clip(m.runs), slices.Clone(m.releases)
	c.workers.unshare()
	return &c
}
