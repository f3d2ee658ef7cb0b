package scenario

import (
	"log/slog"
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
		r.changes += uint64(len(changes))
	}
	if halt := r.world.RM().Scheduler().Halt; halt != 0 && !r.halted {
		r.halted = true
		r.notices = append(r.notices, Notice{Kind: Halted, Time: r.Now(), Text: "a real ResourceManager would stop here: " + halt.String()})
	}
	if !r.unwatched && r.detectors.Observe(r.world, changes) {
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

// StopDetecting spares a Copy, and the copies made from it, the work of looking for findings.
func (r *Run) StopDetecting() { r.unwatched = true }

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
	}, slog.LevelInfo)
}

// idleness adds up the share of memory that ran nothing while something was asked for.
type idleness struct {
	next, since time.Duration
	share       float64 // as of since
	sum         float64 // of share times seconds
}

const gaugeInterval = 100 * time.Millisecond

func (i *idleness) gauge(now time.Duration, s *sched.Scheduler) {
	i.sum += i.share * (now - i.since).Seconds()
	i.next, i.since, i.share = now.Truncate(gaugeInterval)+gaugeInterval, now, 0
	if root := usageOf(s.Root); root.PendingMB > 0 && s.Cluster.MemoryMB > 0 {
		i.share = max(0, 1-float64(root.UsedMB-root.ReservedMB)/float64(s.Cluster.MemoryMB))
	}
}

func (i idleness) mean() float64 {
	if i.since == 0 {
		return 0
	}
	return i.sum / i.since.Seconds()
}
