package sim

import (
	"fmt"
	"slices"

	"yarnbox/sched"
	"yarnbox/sched/rm"
)

// This file is the life of a MapReduce task from its launch on.

// find returns the task whose latest container this is.
func (m *mapReduce) find(id sched.ContainerID) (*taskSet, *task, int32) {
	if t, index := m.maps.in(id); t != nil {
		return &m.maps, t, index
	}
	t, index := m.reduces.in(id)
	return &m.reduces, t, index
}

func (m *mapReduce) callEnded(w *World, c call, answered bool) {
	if c.kind == StopTask {
		m.stopped(w, c)
		return
	}
	switch s, t, index := m.find(c.container); {
	case t == nil || t.state != Launching:
	case !answered:
		s.giveUp(c.container)
		m.releases = append(m.releases, c.container)
		m.repeatAsks(s)
		m.fail(w, s, index)
	case s == &m.maps:
		s.move(t, Running, w.now)
		w.startProcess(w.HostOf(c.node), c.container, m.runTime(w, s, index))
	default:
		s.move(t, Shuffling, w.now)
		w.startProcess(w.HostOf(c.node), c.container, Never)
		m.endShuffle(w, index)
	}
}

// endShuffle lets a reduce go on if it has the output of every map.
func (m *mapReduce) endShuffle(w *World, index int32) {
	t := &m.reduces.tasks[index]
	if t.state == Shuffling && m.unfinished == 0 && !slices.ContainsFunc(m.watch.missing, t.lacks) {
		m.reduces.move(t, Running, w.now)
		w.endProcessIn(w.HostOf(t.node), t.container, m.runTime(w, &m.reduces, index))
	}
}

func (m *mapReduce) endShuffles(w *World) {
	if m.unfinished == 0 && m.reduces.tally.In[Shuffling] > 0 {
		for i := range m.reduces.tasks {
			m.endShuffle(w, int32(i))
		}
	}
}

func (m *mapReduce) taskDone(w *World, id sched.ContainerID) {
	if s, t, index := m.find(id); t != nil && t.isActive() {
		m.settle(w, s, index, Succeeded)
	}
}

// settle ends a task for good, unless its output is lost later.
func (m *mapReduce) settle(w *World, s *taskSet, index int32, state TaskState) {
	t := &s.tasks[index]
	s.move(t, state, w.now)
	m.changed = true
	if s == &m.reduces {
		return
	}
	if state == Failed || w.serves(t) {
		m.watch.found(index)
	} else if !t.finished {
		m.watch.miss(index, 0)
	}
	if !t.finished {
		t.finished = true
		m.unfinished--
	}
	m.endShuffles(w)
}

func (m *mapReduce) containerEnded(w *World, status rm.ContainerStatus) {
	m.stillDying = slices.DeleteFunc(m.stillDying, func(id sched.ContainerID) bool { return id == status.ID })
	for _, s := range [...]*taskSet{&m.maps, &m.reduces} {
		if _, settings := m.specOf(w, s); settings.RunningLimit > 0 {
			m.repeatAsks(s)
		}
		switch t, index := s.giveUp(status.ID); {
		case t == nil:
		case status.Exit == rm.ExitSuccess:
			m.settle(w, s, index, Succeeded)
		case status.Exit == sched.ExitAborted, status.Exit == sched.ExitPreempted, status.Exit == exitKilledByNodeScheduler:
			m.stop(w, s, index, false)
		default:
			m.fail(w, s, index)
		}
	}
}

// stop ends an active task's attempt. The task runs again only once the call to its NodeManager has ended.
func (m *mapReduce) stop(w *World, s *taskSet, index int32, blamed bool) {
	t := &s.tasks[index]
	launched := t.state != Launching
	t.blamed = blamed
	s.move(t, Stopping, w.now)
	stop := call{kind: StopTask, container: t.container, node: t.node, since: w.now, task: s.ref(index)}
	if launched {
		w.try(stop)
		return
	}
	w.hangUp(t.container)
	if s.holds(t.container) {
		m.releases = append(m.releases, t.container)
	}
	m.stopped(w, stop)
}

func (m *mapReduce) stopped(w *World, c call) {
	s := m.setOf(c.task)
	if s.tasks[c.task.index].blamed {
		m.fail(w, s, c.task.index)
		return
	}
	s.tally.Killed++
	m.queue(w, s, c.task.index)
}

func (m *mapReduce) setOf(ref taskRef) *taskSet {
	if ref.kind == Reduce {
		return &m.reduces
	}
	return &m.maps
}

// fail counts a failure against a task and its host, and tries the task again while it may.
func (m *mapReduce) fail(w *World, s *taskSet, index int32) {
	t := &s.tasks[index]
	t.failures++
	t.urgent = true
	s.tally.Failed++
	if host := w.HostOf(t.node).Name; m.blacklist.blame(host, &w.config().MapReduce) {
		if e, ok := m.requests.byName[host]; ok {
			m.requests.change(e, 0)
		}
	}
	_, settings := m.specOf(w, s)
	if int(t.failures) < settings.MaxAttempts {
		m.queue(w, s, index)
		return
	}
	if 100*(s.tally.In[Failed]+1) > settings.MaxFailuresPercent*s.tally.Total {
		m.failure = fmt.Sprintf("%v %d failed %d times", s.tally.Kind, index+1, t.failures)
		s.move(t, Failed, w.now)
		return
	}
	m.settle(w, s, index, Failed)
}

// abandonNodes kills the tasks on nodes that have become unusable, and runs
// again the maps whose output is there while a reduce may need it.
func (m *mapReduce) abandonNodes(w *World, reports []rm.NodeReport) {
	var unusable []sched.NodeID
	for _, report := range reports {
		if report.State.Unusable() {
			unusable = append(unusable, report.Node)
		}
	}
	if len(unusable) == 0 {
		return
	}
	slices.Sort(unusable)
	for _, s := range m.sets() {
		for i := range s.tasks {
			t := &s.tasks[i]
			rerun := s == &m.maps && t.state == Succeeded && m.reduces.left() > 0
			if _, there := slices.BinarySearch(unusable, t.node); !there || !rerun && !t.isActive() {
				continue
			}
			t.urgent = t.urgent || s == &m.maps && w.config().Switches.RerunMapsFirst
			if !rerun {
				m.stop(w, s, int32(i), false)
				continue
			}
			m.watch.miss(int32(i), w.now)
			s.tally.Killed++
			m.queue(w, s, int32(i))
		}
	}
}
