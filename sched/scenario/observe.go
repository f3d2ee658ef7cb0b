package scenario

import (
	"time"

	"yarnbox/sched"
	"yarnbox/sched/rm"
)

// observe follows every event and action.
func (r *Run) observe(action bool) {
	changes := r.world.RM().TakeChanges()
	if len(changes) > 0 || action {
		r.history.decide(r, changes)
		r.decided++
	}
	if r.detectors.Observe(r.world, changes) {
		findings := r.detectors.Findings()
		r.mark(FindingMark, findings[len(findings)-1].Text)
		r.motion.met |= OnFinding
	}
	if r.done < len(r.tasks) && r.tasks[r.done].condition.holds(r.state) {
		r.done++
		r.motion.met |= OnTask
	}
	if r.instant >= r.idle.next {
		r.idle.gauge(r.instant, r.world.RM().Scheduler())
		r.history.sample(r)
	}
}

// attach connects a world, new or copied, to the log.
func (r *Run) attach() {
	if r.options.Log == nil && !r.options.History {
		return
	}
	r.world.RM().SetLog(func(line rm.LogLine) {
		if r.options.Log != nil {
			r.options.Log(line)
		}
		if r.options.History {
			r.history.log.put(r.logged, line)
			r.logged++
		}
	}, r.options.LogLevel)
}

// idleness adds up the share of memory that ran nothing while something was asked for.
type idleness struct {
	next, since time.Duration
	share       float64 // as of since; negative while nothing is pending
	sum         float64 // of share times seconds
	seconds     float64
}

const gaugeInterval = 100 * time.Millisecond

func (i *idleness) gauge(now time.Duration, s *sched.Scheduler) {
	if i.share >= 0 && i.next > 0 {
		seconds := (now - i.since).Seconds()
		i.sum, i.seconds = i.sum+i.share*seconds, i.seconds+seconds
	}
	i.next, i.since, i.share = now.Truncate(gaugeInterval)+gaugeInterval, now, -1
	if root := usageOf(s.Root); root.PendingMB > 0 && s.Cluster.MemoryMB > 0 {
		i.share = max(0, 1-float64(root.UsedMB-root.ReservedMB)/float64(s.Cluster.MemoryMB))
	}
}

func (i idleness) mean() float64 {
	if i.seconds == 0 {
		return 0
	}
	return i.sum / i.seconds
}
