package sim

import (
	"slices"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/rm"
)

// task is an ApplicationMaster's record of one task.
type task struct {
	container sched.ContainerID // the latest
	node      sched.NodeID
	since     time.Duration // when it entered its state
	asks      int32         // how often it has been Asked
	attempts  int32
	failures  uint16
	state     TaskState
	locality  Locality
	urgent    bool // it goes ahead of the other tasks of its kind
	blamed    bool // it is Stopping because it failed
	finished  bool // it has succeeded at some time
}

func (t *task) isActive() bool {
	return t.state == Launching || t.state == Shuffling || t.state == Running
}

// A taskSet holds the tasks of one kind in a job.
type taskSet struct {
	tally Tally
	tasks []task // nil until an AM has started
	// assigned gives 1 + the task of each container, by its number, until the
	// ResourceManager reports its end. By then the task may have moved on.
	assigned []int32
	holding  int // how many containers that is
}

type taskRef struct {
	kind  TaskKind
	index int32
}

func (s *taskSet) ref(index int32) taskRef { return taskRef{s.tally.Kind, index} }

func newTaskSet(kind TaskKind, count int) taskSet {
	s := taskSet{tally: Tally{Kind: kind, Total: count}}
	s.tally.In[Held] = count
	return s
}

// open prepares the set for an AM attempt.
func (s *taskSet) open() {
	if s.tasks == nil {
		s.tasks = make([]task, s.tally.Total)
	}
}

// close forgets all work in progress, as an AM attempt ends.
func (s *taskSet) close() {
	s.assigned, s.holding = nil, 0
	for i := range s.tasks {
		if t := &s.tasks[i]; t.state != Succeeded && t.state != Failed {
			s.move(t, Held, 0)
		}
	}
}

// left counts the tasks that have yet to end for good.
func (s *taskSet) left() int { return s.tally.Total - s.tally.In[Succeeded] - s.tally.In[Failed] }

func (s *taskSet) move(t *task, to TaskState, now time.Duration) {
	s.tally.In[t.state]--
	s.tally.In[to]++
	t.state, t.since = to, now
}

// launch gives a task a container, and calls its NodeManager.
func (s *taskSet) launch(w *World, index int32, g rm.Grant, locality Locality) {
	t := &s.tasks[index]
	t.container, t.node, t.locality = g.ID, g.Node, locality
	t.attempts++
	s.move(t, Launching, w.now)
	s.tally.Placed[locality]++
	if short := int(g.ID.Seq) + 1 - len(s.assigned); short > 0 {
		s.assigned = append(s.assigned, make([]int32, short)...)
	}
	s.assigned[g.ID.Seq] = index + 1
	s.holding++
	w.call(LaunchTask, g.ID, g.Node)
}

func (s *taskSet) holds(id sched.ContainerID) bool {
	return uint(id.Seq) < uint(len(s.assigned)) && s.assigned[id.Seq] != 0
}

// in finds the task whose latest container this is. It returns nil if there is none.
func (s *taskSet) in(id sched.ContainerID) (*task, int32) {
	if !s.holds(id) {
		return nil, 0
	}
	if i := s.assigned[id.Seq] - 1; s.tasks[i].container == id {
		return &s.tasks[i], i
	}
	return nil, 0
}

// giveUp forgets a container, and returns its task if that was still using it.
func (s *taskSet) giveUp(id sched.ContainerID) (*task, int32) {
	if !s.holds(id) {
		return nil, 0
	}
	t, i := s.in(id)
	s.assigned[id.Seq] = 0
	s.holding--
	if t == nil || !t.isActive() {
		return nil, 0
	}
	return t, i
}

func (s *taskSet) unshare() { s.tasks, s.assigned = slices.Clone(s.tasks), slices.Clone(s.assigned) }
