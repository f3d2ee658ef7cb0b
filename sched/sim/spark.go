package sim

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/resource"
	"yarnbox/sched/rm"
)

const (
	executorPriority = 1
	sparkHeartbeat   = 3 * time.Second
	sparkEagerPause  = 200 * time.Millisecond // with asks pending; it doubles up to sparkHeartbeat
)

// sparkSize is a heap of 1 GB and the least overhead.
var sparkSize = resource.Vector{MemoryMB: 1024 + 384, VCores: 1}

// spark keeps a fixed number of executors, as Spark does with static allocation.
type spark struct {
	job       *Job
	work      Spark
	executors taskSet
	vacant    []int32 // the executors that have no container
	asked     int     // the count that the ResourceManager was last given, less what it granted
	releases  []sched.ContainerID
	failures  int
	eager     time.Duration
	endsAt    time.Duration // Never until an executor has started
}

func newSpark(j *Job, work Spark) *spark {
	work.Size = orElse(work.Size, sparkSize)
	j.Spec.Work, j.Spec.AMSize = work, orElse(j.Spec.AMSize, sparkSize)
	return &spark{job: j, work: work, executors: newTaskSet(Executor, work.Executors), endsAt: Never}
}

func (s *spark) start(w *World, _ rm.RegisterAMReply) {
	*s = spark{job: s.job, work: s.work, executors: s.executors, endsAt: Never}
	for i := range s.executors.tasks {
		s.vacate(w, int32(i))
	}
	if s.work.Executors == 0 {
		s.beginWork(w)
	}
}

func (s *spark) vacate(w *World, i int32) {
	s.executors.move(&s.executors.tasks[i], Asked, w.now)
	s.vacant = append(s.vacant, i)
}

func (s *spark) beginWork(w *World) {
	if s.endsAt == Never && s.work.Time > 0 {
		s.endsAt = w.now + s.work.Time
	}
}

func (s *spark) pause(w *World) time.Duration {
	if s.endsAt > w.now {
		return min(s.eager, s.endsAt-w.now)
	}
	return s.eager
}

func (s *spark) heartbeat(w *World) {
	if w.now >= s.endsAt {
		for i := range s.executors.tasks {
			if t := &s.executors.tasks[i]; t.state == Running {
				s.executors.move(t, Succeeded, w.now)
			}
		}
		w.finish(s.job, rm.StatusSucceeded, "", 0)
		return
	}
	request := rm.Allocate{Releases: s.releases}
	if s.asked != len(s.vacant) {
		request.Asks = []sched.Ask{newAsk(executorPriority, sched.Anywhere, len(s.vacant), s.work.Size, "")}
	}
	reply, ok := w.allocate(s.job, request)
	if !ok {
		w.finish(s.job, rm.StatusFailed, s.job.refused.Error(), 0)
		return
	}
	s.asked, s.releases = len(s.vacant), nil
	wasContent := s.asked == 0 || len(request.Asks) > 0
	s.take(w, &reply)
	switch limit := max(3, 2*s.work.Executors); {
	case s.failures >= limit:
		w.finish(s.job, rm.StatusFailed, fmt.Sprintf("%d executors failed, and the job allows fewer than %d", s.failures, limit), 0)
	case len(s.vacant) == 0:
		s.eager = sparkHeartbeat
	case wasContent:
		s.eager = sparkEagerPause
	default:
		s.eager = cmp.Or(min(2*s.eager, sparkHeartbeat), sparkEagerPause)
	}
}

func (s *spark) take(w *World, reply *rm.AllocateReply) {
	for _, g := range reply.Allocated {
		if len(s.vacant) == 0 {
			s.releases = append(s.releases, g.ID)
			continue
		}
		i := s.vacant[0]
		s.vacant, s.asked = s.vacant[1:], s.asked-1
		s.executors.launch(w, i, g, Anywhere)
	}
	for _, status := range reply.Completed {
		t, i := s.executors.giveUp(status.ID)
		if t == nil {
			continue
		}
		if sparkBlames(status.Exit) {
			s.failures++
			s.executors.tally.Failed++
		} else {
			s.executors.tally.Killed++
		}
		s.vacate(w, i)
	}
}

func sparkBlames(status int32) bool {
	switch status {
	case rm.ExitSuccess, sched.ExitAborted, rm.ExitDisksFailed, sched.ExitPreempted,
		exitKilledByAM, rm.ExitKilledByRM, rm.ExitKilledAfterAppEnd:
		return false
	}
	return true
}

func (s *spark) callEnded(w *World, c call, answered bool) {
	switch t, i := s.executors.in(c.container); {
	case t == nil:
	case answered:
		s.executors.move(t, Running, w.now)
		w.startProcess(w.HostOf(c.node), c.container, Never)
		s.beginWork(w)
	default:
		s.executors.giveUp(c.container)
		s.executors.tally.Killed++
		s.releases = append(s.releases, c.container)
		s.vacate(w, i)
	}
}

func (s *spark) taskDone(*World, sched.ContainerID) {}

func (s *spark) sets() []*taskSet { return []*taskSet{&s.executors} }

func (s *spark) progress(w *World) float64 {
	if s.endsAt == Never || s.job.phase != amRunning {
		return 0
	}
	return min(1, 1-share(s.endsAt-w.now, s.work.Time))
}

func (s *spark) waits(*World) []Wait {
	if s.asked < len(s.vacant) {
		return []Wait{UnsentAsks{At: s.job.beatAt}}
	}
	return nil
}

func (s *spark) clone(owner *Job) master {
	c := *s
	c.job, c.vacant, c.releases = owner, slices.Clone(s.vacant), slices.Clone(s.releases)
	c.executors.unshare()
	return &c
}
