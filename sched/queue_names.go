package sched

import (
	"slices"

	"yarnbox/sched/conf"
)

// queueNames finds a queue by path or short name. It is replaced, never edited, so copies share it.
type queueNames map[string]QueueID

const ambiguousName QueueID = -1

func (s *Scheduler) indexQueues() {
	named := append(slices.Collect(s.Queues()), s.orphans()...)
	s.queueNames = queueNames{}
	for _, q := range named {
		if _, taken := s.queueNames[q.Config.Name]; taken {
			s.queueNames[q.Config.Name] = ambiguousName
		} else {
			s.queueNames[q.Config.Name] = q.ID
		}
	}
	for _, q := range named {
		s.queueNames[q.Path()] = q.ID
	}
	for _, q := range s.queues {
		id, found := s.queueNames[q.Config.Name]
		q.nameless = !found || id == ambiguousName
	}
}

// orphans are the children of a removed managed parent. Hadoop finds them by name, and can
// put apps in them, for as long as the key that made the parent a managed one stays set.
func (s *Scheduler) orphans() (orphans []*Queue) {
	for _, q := range s.queues {
		if q.isManaged() && !q.inTree() && s.queueNames[q.Path()] == q.ID && s.Config.Manages(q.Parent.Path()) {
			orphans = append(orphans, q)
		}
	}
	return orphans
}

// inTree is false for a queue that a refresh has removed.
func (q *Queue) inTree() bool { return !q.removed && (q.Parent == nil || q.Parent.inTree()) }

// FindQueue looks up a path or a short name. It returns nil for an unknown or ambiguous one.
func (s *Scheduler) FindQueue(name string) (q *Queue, ambiguous bool) {
	id, found := s.queueNames[name]
	if !found || id == ambiguousName {
		return nil, found
	}
	return s.queues[id], false
}

// FindQueueConf shows the live tree to the queue mappings.
func (s *Scheduler) FindQueueConf(name string) (config *conf.Queue, ambiguous bool) {
	q, ambiguous := s.FindQueue(name)
	if q == nil {
		return nil, ambiguous
	}
	return q.Config, false
}
