package model

import (
	"slices"

	"yarnbox/sched"
	"yarnbox/sched/command"
	"yarnbox/views"
)

func (s *sandbox) selectedQueue() *sched.Queue {
	row, _ := s.selected(views.Queues)
	if q, _ := s.scheduler().FindQueue(row.Name); q != nil {
		return q
	}
	return s.scheduler().Root
}

func (s *sandbox) editQueues() {
	parent := s.selectedQueue()
	if parent.Parent != nil {
		parent = parent.Parent
	}
	var paths []string
	for q := range s.scheduler().Queues() {
		paths = append(paths, q.Path())
	}
	s.dialog = newSiblings(s.run.Settings(), s.run.Started(), parent.Path(), paths, s.labels())
}

func (s *sandbox) toggleQueue() {
	q, verb := s.selectedQueue(), "queue start"
	if q.State == sched.Running {
		verb = "queue stop"
	}
	s.perform(verb, values{"queue": q.Path()})
}

// queueName is the shortest name that a submission can use.
func (s *sandbox) queueName(q *sched.Queue) string {
	if found, _ := s.scheduler().FindQueue(q.Config.Name); found == q {
		return q.Config.Name
	}
	return q.Path()
}

func (s *sandbox) leaves() []string {
	var names []string
	for q := range s.scheduler().Queues() {
		if q.IsLeaf() {
			names = append(names, s.queueName(q))
		}
	}
	return names
}

// likelyLeaf is where a new job probably goes: the selected leaf, or else the default or the first.
func (s *sandbox) likelyLeaf() string {
	if q := s.selectedQueue(); q.IsLeaf() {
		return s.queueName(q)
	}
	if leaves := s.leaves(); len(leaves) > 0 && !slices.Contains(leaves, "default") {
		return leaves[0]
	}
	return "default"
}

func (s *sandbox) labels() []string { return s.run.Vocabulary()(command.KindLabel) }

func (s *sandbox) toggleEvents() {
	if s.world().RM().Held() {
		s.perform("events resume", nil)
	} else {
		s.perform("events hold", nil)
	}
}
