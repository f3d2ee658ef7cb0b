package scenario

import (
	"slices"
	"time"

	"yarnbox/sched"
)

// A Sample is a queue's memory at one time. UsedMB includes ReservedMB, and TotalMB is the cluster's.
type Sample struct {
	Time                                   time.Duration
	UsedMB, ReservedMB, PendingMB, TotalMB int64
}

// maxSamples is more than a terminal has columns. Beyond it, every second one goes.
const maxSamples = 600

type chart struct {
	interval time.Duration
	moments  []moment
}

type moment struct {
	time    time.Duration
	totalMB int64
	queues  map[sched.QueueID]Usage // those that have any
}

func (h *history) sample(r *Run) {
	c := &h.chart
	if n := len(c.moments); !r.options.History || n > 0 && r.instant < c.moments[n-1].time.Truncate(c.interval)+c.interval {
		return
	}
	if c.interval = max(c.interval, gaugeInterval); len(c.moments) == maxSamples {
		for i := range maxSamples / 2 {
			c.moments[i] = c.moments[2*i]
		}
		c.moments, c.interval = c.moments[:maxSamples/2], 2*c.interval
	}
	s := r.world.RM().Scheduler()
	m := moment{time: r.instant, totalMB: s.Cluster.MemoryMB, queues: map[sched.QueueID]Usage{}}
	for q := range s.Queues() {
		if usage := usageOf(q); usage != (Usage{}) {
			m.queues[q.ID] = usage
		}
	}
	c.moments = append(c.moments, m)
}

func (c *chart) truncate(now time.Duration) {
	c.moments = slices.DeleteFunc(c.moments, func(m moment) bool { return m.time > now })
}

// Chart returns a queue's samples up to here, the last of them for this moment. The queue "root" is the cluster.
func (r *Run) Chart(queue string) (samples []Sample) {
	s := r.world.RM().Scheduler()
	q, _ := s.FindQueue(queue)
	if q == nil {
		return nil
	}
	add := func(t time.Duration, u Usage, totalMB int64) {
		samples = append(samples, Sample{t, u.UsedMB, u.ReservedMB, u.PendingMB, totalMB})
	}
	for _, m := range r.history.chart.moments {
		if m.time < r.Now() {
			add(m.time, m.queues[q.ID], m.totalMB)
		}
	}
	add(r.Now(), usageOf(q), s.Cluster.MemoryMB)
	return samples
}
