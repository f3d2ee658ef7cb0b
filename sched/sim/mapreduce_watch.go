package sim

import (
	"cmp"
	"math"
	"slices"
	"time"

	"yarnbox/sched"
)

// watch finds the faults that the ResourceManager has not reported: tasks that
// have fallen silent, and map output that reduces cannot fetch.
type watch struct {
	faults   int // World.faults when the tasks were last looked over
	nextScan time.Duration
	silent   []silence // oldest first
	missing  []missingOutput
}

type silence struct {
	task      taskRef
	container sched.ContainerID
	since     time.Duration
}

// missingOutput is that of a map that has succeeded before. They are kept in the order of their maps.
type missingOutput struct {
	task    int32
	since   time.Duration
	reports int
}

func newWatch(w *World) watch {
	return watch{faults: -1, nextScan: w.now + w.config().MapReduce.TaskTimeoutCheck}
}

func (v *watch) unshare() { v.silent, v.missing = slices.Clone(v.silent), slices.Clone(v.missing) }

func (v *watch) place(task int32) (int, bool) {
	return slices.BinarySearchFunc(v.missing, task, func(o missingOutput, task int32) int { return cmp.Compare(o.task, task) })
}

func (v *watch) miss(task int32, since time.Duration) {
	if i, known := v.place(task); !known {
		v.missing = slices.Insert(v.missing, i, missingOutput{task: task, since: since})
	}
}

func (v *watch) found(task int32) {
	if i, known := v.place(task); known {
		v.missing = slices.Delete(v.missing, i, i+1)
	}
}

// lacks reports whether a shuffling reduce started too late to have copied the output.
func (t *task) lacks(o missingOutput) bool { return t.since >= o.since }

// serves reports whether a succeeded map's output can be fetched.
func (w *World) serves(t *task) bool {
	h := w.HostOf(t.node)
	return h.Reachable() && h.wipedAt < t.since
}

func (m *mapReduce) lookOver(w *World) {
	if m.watch.faults != w.faults {
		m.watch.faults = w.faults
		m.findSilentTasks(w)
		m.findMissingOutput(w)
	}
	if w.now >= m.watch.nextScan {
		m.watch.nextScan = w.now + w.config().MapReduce.TaskTimeoutCheck
		m.timeOutTasks(w)
		m.reportFetchFailures(w)
	}
}

func (m *mapReduce) isSilent(w *World, t *task) bool {
	if t.state != Running && t.state != Shuffling {
		return false
	}
	h := w.HostOf(t.node)
	return !h.Runs(t.container) || !w.connected(h, &w.hosts[m.job.host])
}

func (m *mapReduce) stillSilent(w *World, s silence) bool {
	t := &m.setOf(s.task).tasks[s.task.index]
	return t.container == s.container && m.isSilent(w, t)
}

func (m *mapReduce) findSilentTasks(w *World) {
	m.watch.silent = slices.DeleteFunc(m.watch.silent, func(s silence) bool { return !m.stillSilent(w, s) })
	known := map[taskRef]bool{}
	for _, s := range m.watch.silent {
		known[s.task] = true
	}
	for _, s := range m.sets() {
		for i := range s.tasks {
			if ref := s.ref(int32(i)); m.isSilent(w, &s.tasks[i]) && !known[ref] {
				m.watch.silent = append(m.watch.silent, silence{task: ref, container: s.tasks[i].container, since: w.now})
			}
		}
	}
}

func (m *mapReduce) findMissingOutput(w *World) {
	if m.reduces.left() == 0 {
		return
	}
	for i := range m.maps.tasks {
		switch t := &m.maps.tasks[i]; {
		case t.state != Succeeded:
		case w.serves(t):
			m.watch.found(int32(i))
		default:
			m.watch.miss(int32(i), w.now)
		}
	}
	m.endShuffles(w)
}

func (m *mapReduce) timeOutTasks(w *World) {
	timeout := w.config().MapReduce.TaskTimeout
	for timeout > 0 && len(m.watch.silent) > 0 && w.now-m.watch.silent[0].since > timeout {
		s := m.watch.silent[0]
		m.watch.silent = m.watch.silent[1:]
		if m.stillSilent(w, s) {
			m.stop(w, m.setOf(s.task), s.task.index, true)
		}
	}
}

// reportFetchFailures takes one report from each reduce about each output that it lacks.
func (m *mapReduce) reportFetchFailures(w *World) {
	var failed []int32
	for i := range m.watch.missing {
		o := &m.watch.missing[i]
		if m.maps.tasks[o.task].state != Succeeded {
			continue
		}
		if o.reports += m.reducesLacking(*o); o.reports >= m.reportsNeeded(w) {
			o.reports, failed = 0, append(failed, o.task)
		}
	}
	for _, index := range failed {
		m.fail(w, &m.maps, index)
	}
}

func (m *mapReduce) reducesLacking(o missingOutput) int {
	n := 0
	for i := range m.reduces.tasks {
		if t := &m.reduces.tasks[i]; t.state == Shuffling && t.lacks(o) {
			n++
		}
	}
	return n
}

func (m *mapReduce) reportsNeeded(w *World) int {
	settings := &w.config().MapReduce
	share := settings.FetchFailureFraction * float32(m.reduces.tally.In[Shuffling])
	return max(1, settings.FetchFailureReports, int(math.Ceil(float64(share))))
}
