package check

import (
	"fmt"
	"slices"

	"yarnbox/sched"
	"yarnbox/sched/conf"
	"yarnbox/sched/phrase"
	"yarnbox/sched/resource"
)

// warnings are about settings that Hadoop accepts and that stop ordinary jobs.
func (s Subject) warnings() []string {
	return slices.Concat(s.defaultQueue(), s.jobSizes(), s.leafLimits())
}

func (s Subject) defaultQueue() []string {
	c := s.Scheduler.Config
	// No rule names this user, so only a catch-all can place the job.
	placed, err := c.Place("?", "?", c.MapReduce.Queue, s.Scheduler)
	if q, _ := s.Scheduler.FindQueue(placed.Queue); placed.Mapped || err == nil && q != nil && q.IsLeaf() {
		return nil
	}
	return []string{fmt.Sprintf("a job that names no queue, and that no mapping places, is rejected: it would go to the leaf %q", c.MapReduce.Queue)}
}

func (s Subject) jobSizes() (lines []string) {
	c := s.Scheduler.Config
	for _, part := range []struct {
		key  string
		task conf.Task
	}{
		{"yarn.app.mapreduce.am.resource.mb", c.MapReduce.AM},
		{"mapreduce.map.memory.mb", c.MapReduce.Map},
		{"mapreduce.reduce.memory.mb", c.MapReduce.Reduce},
	} {
		switch size, most := part.task.MemoryMB, c.Scheduler.MaxAllocation.MemoryMB; {
		case size > most:
			lines = append(lines, fmt.Sprintf("%s comes to %d MB, above the largest container, %d MB", part.key, size, most))
		case s.Assumed && size > c.NodeManager.MemoryMB:
			lines = append(lines, fmt.Sprintf("%s comes to %d MB, and a node has %d MB", part.key, size, c.NodeManager.MemoryMB))
		}
	}
	return lines
}

// leafLimits looks at the nodes without a label.
func (s Subject) leafLimits() (lines []string) {
	c := s.Scheduler.Config
	am := c.Scheduler.Calculator.RoundUp(resource.Vector{MemoryMB: c.MapReduce.AM.MemoryMB, VCores: c.MapReduce.AM.VCores}, c.Scheduler.MinAllocation)
	for _, rule := range []struct {
		text  string
		holds func(*sched.Queue, *sched.Share) bool
	}{
		{"the maximum is below the guarantee", func(q *sched.Queue, share *sched.Share) bool {
			return !q.Config.Absolute && share.AbsoluteMaxCapacity < share.AbsoluteCapacity
		}},
		{"every app is rejected, because the limit on apps comes to 0", func(q *sched.Queue, _ *sched.Share) bool { return q.MaxApps == 0 }},
		{fmt.Sprintf("MapReduce jobs run one at a time, because two AMs of %d MB pass the AM limit", am.MemoryMB), func(_ *sched.Queue, share *sched.Share) bool {
			return !s.Assumed && share.Guaranteed.MemoryMB > 0 && share.AMLimit.MemoryMB < 2*am.MemoryMB
		}},
	} {
		var paths []string
		for q := range s.Scheduler.Queues() {
			if q.IsLeaf() && rule.holds(q, &q.Shares[sched.DefaultPartition]) {
				paths = append(paths, q.Path())
			}
		}
		if paths != nil {
			lines = append(lines, phrase.Few(paths)+": "+rule.text)
		}
	}
	return lines
}
