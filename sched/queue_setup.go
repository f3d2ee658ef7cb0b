package sched

import "yarnbox/sched/conf"

// buildQueue makes a queue and its configured subtree. The caller adds it to its parent.
func (s *Scheduler) buildQueue(config *conf.Queue, parent *Queue, inherited QueueState) *Queue {
	q := &Queue{
		ID: QueueID(len(s.queues)), Config: config, Parent: parent, leaf: config.Leaf,
		State: initialState(config, inherited),
	}
	s.queues = append(s.queues, q)
	for _, p := range s.Partitions {
		q.addShare(p.Label)
	}
	s.configure(q, config)
	for _, child := range config.Children {
		q.Children = append(q.Children, s.buildQueue(child, q, q.State))
	}
	return q
}

func initialState(config *conf.Queue, inherited QueueState) QueueState {
	if config.State == conf.StateRunning || config.State == conf.StateUnset && inherited == Running {
		return Running
	}
	return Stopped
}

// configure loads a queue's settings. As in Hadoop, a partition that loses its keys keeps
// its last guarantee, and a queue that loses its weight keeps the normalized one.
func (s *Scheduler) configure(q *Queue, config *conf.Queue) {
	q.Config = config
	for p := range q.Shares {
		share := &q.Shares[p]
		share.Accessible, share.Configured = q.Config.CanUse(s.Partitions[p].Label), false
		share.Capacity, share.MaxCapacity, share.AbsoluteCapacity, share.AbsoluteMaxCapacity = 0, 0, 0, 0
		share.Weight = -1
	}
	for _, set := range config.Shares {
		p := s.partitionNamed(set.Label)
		share := &q.Shares[p]
		share.Configured, share.known = true, true
		share.Capacity, share.MaxCapacity, share.Weight = set.Capacity, set.MaxCapacity, set.Weight
		share.ConfiguredMin, share.ConfiguredMax, share.AMPercent = set.Min, set.Max, set.AMPercent
	}
	if q.Parent == nil {
		q.Shares[DefaultPartition].Capacity, q.Shares[DefaultPartition].MaxCapacity = 1, 1
	}
	if q.leaf {
		q.reweighUsers()
		q.resortApps()
	}
}
