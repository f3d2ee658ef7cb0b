package rm

import (
	"slices"
	"time"
)

// A timer is one of the ResourceManager's periodic threads.
type timer int

const (
	scanNodes timer = iota
	scanMasters
	scanContainers
	scanStale
	pollDrains
	preemptionRounds
	asyncRounds
	firstSorter // one timer follows for each sorting policy
)

// A fruitless asynchronous round is not repeated sooner than this. Hadoop
// spins every few milliseconds, which would change nothing but the run's speed.
const asyncRest = 100 * time.Millisecond

// SetNow moves the clock. The caller fires every timer that falls due on the way.
func (r *ResourceManager) SetNow(now time.Duration) {
	r.now = now
	r.scheduler.SetNow(now)
}

// NextTimer is when FireTimer must next be called.
func (r *ResourceManager) NextTimer() time.Duration { return r.nextDue }

// FireTimer runs the one timer that is due at NextTimer.
func (r *ResourceManager) FireTimer() {
	t := timer(slices.Index(r.due, r.nextDue))
	r.due[t] = after(r.now, r.period(t))
	switch t {
	case scanNodes:
		r.expireNodes()
	case scanMasters:
		r.expireMasters()
	case scanContainers:
		r.expireContainers()
	case scanStale:
		r.due[t] = r.relocateUnacquired()
	case pollDrains:
		r.pollDecommissioning()
	case preemptionRounds:
		r.preempt()
	case asyncRounds:
		if !r.scheduleAsynchronously() {
			r.due[t] = max(r.due[t], r.now+asyncRest)
		}
	default:
		r.sortNodes(SortNodes{Policy: r.config.Scheduler.Sorters[t-firstSorter].Policy})
	}
	r.nextDue = slices.Min(r.due)
}

// period is how often a timer fires, or 0 if it is off.
func (r *ResourceManager) period(t timer) time.Duration {
	c := r.config
	switch t {
	case scanNodes:
		return scanInterval(c.RM.NodeExpiry)
	case scanMasters:
		return scanInterval(c.RM.AMExpiry)
	case scanContainers:
		return scanInterval(c.RM.ContainerExpiry)
	case scanStale:
		return onlyIf(c.Switches.RelocateUnacquired, time.Millisecond)
	case pollDrains:
		return onlyIf(len(r.drains) > 0, c.RM.DecommissionPoll)
	case preemptionRounds:
		return onlyIf(c.Preemption.Enabled, c.Preemption.Interval)
	case asyncRounds:
		return onlyIf(c.Scheduler.Asynchronous, max(c.Scheduler.AsyncInterval, time.Millisecond))
	}
	return onlyIf(c.Scheduler.MultiNode, c.Scheduler.Sorters[t-firstSorter].Interval)
}

func onlyIf(on bool, period time.Duration) time.Duration {
	if !on {
		return 0
	}
	return period
}

// after is the first multiple of period past now. Hadoop's threads count
// their periods from the ResourceManager's start.
func after(now, period time.Duration) time.Duration {
	if period <= 0 {
		return never
	}
	return now - now%period + period
}

// armTimers starts the timers that have been turned on and stops the others.
func (r *ResourceManager) armTimers() {
	for i, due := range r.due {
		if period := r.period(timer(i)); period <= 0 || due == never {
			r.due[i] = after(r.now, period)
		}
	}
	r.nextDue = slices.Min(r.due)
}
