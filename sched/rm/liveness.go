package rm

import (
	"slices"
	"time"

	"yarnbox/sched"
)

// scanInterval is how often a liveness monitor looks: every third of its
// expiry time, in whole milliseconds.
func scanInterval(expiry time.Duration) time.Duration {
	return max((expiry / 3).Truncate(time.Millisecond), time.Millisecond)
}

// LostAt is when a node will be declared lost if it is not heard from again.
func (r *ResourceManager) LostAt(id sched.NodeID) time.Duration {
	expiry := r.config.RM.NodeExpiry
	return after(r.slots[id].lastSeen+expiry, scanInterval(expiry))
}

func (r *ResourceManager) logExpired(about subject, name any, expiry time.Duration) {
	r.info(about, "Expired:%v Timed out after %d secs", name, int64(expiry/time.Second))
}

func (r *ResourceManager) expireNodes() {
	for i := range r.slots {
		if slot := &r.slots[i]; slot.monitored && r.now > slot.lastSeen+r.config.RM.NodeExpiry {
			r.expireNode(ExpireNode{Node: sched.NodeID(i)})
		}
	}
}

func (r *ResourceManager) expireNode(in ExpireNode) {
	r.slots[in.Node].monitored = false
	r.send(nodeEvent(NodeExpire, in.Node))
	r.logExpired(onNode(in.Node), r.Node(in.Node).Address, r.config.RM.NodeExpiry)
	r.show(in)
}

// expireMasters is both the AM monitor and the one for AMs that have
// unregistered and not yet exited.
func (r *ResourceManager) expireMasters() {
	for _, a := range r.apps {
		if len(a.Attempts) == 0 {
			continue
		}
		if t := a.current(); t.State >= AttemptStateLaunched && !t.ended() && r.now > t.lastSeen+r.config.RM.AMExpiry {
			r.expireMaster(ExpireAM{Attempt: t.ID})
		}
	}
}

func (r *ResourceManager) expireMaster(in ExpireAM) {
	r.send(attemptEvent(AttemptExpire, in.Attempt))
	r.logExpired(onApp(in.Attempt.App), in.Attempt, r.config.RM.AMExpiry)
	r.show(in)
}

// An acquisition is a container that was collected and is yet to be launched.
type acquisition struct {
	container sched.ContainerID
	at        time.Duration
}

func (r *ResourceManager) startExpiry(node sched.NodeID, id sched.ContainerID) {
	r.unlaunched[node] = append(r.unlaunched[node], acquisition{id, r.now})
}

func (r *ResourceManager) stopExpiry(node sched.NodeID, id sched.ContainerID) {
	r.unlaunched[node] = slices.DeleteFunc(r.unlaunched[node], func(a acquisition) bool { return a.container == id })
}

func (r *ResourceManager) expireContainers() {
	for i := range r.unlaunched {
		for list := &r.unlaunched[i]; len(*list) > 0 && r.now > (*list)[0].at+r.config.RM.ContainerExpiry; {
			r.expireContainer(ExpireContainer{Container: (*list)[0].container, Node: sched.NodeID(i)})
		}
	}
}

func (r *ResourceManager) expireContainer(in ExpireContainer) {
	r.stopExpiry(in.Node, in.Container)
	r.send(containerEvent(SchedulerContainerExpired, in.Container, in.Node))
	r.logExpired(onContainer(in.Container, in.Node), in.Container, r.config.RM.ContainerExpiry)
	r.show(in)
}

// relocateUnacquired tells the scheduler of the nodes that have just gone
// stale, and returns the earliest time at which another can.
func (r *ResourceManager) relocateUnacquired() time.Duration {
	staleAfter := r.config.Scheduler.StaleAfter + time.Millisecond
	next := r.now + staleAfter
	for i := range r.slots {
		switch slot := &r.slots[i]; {
		case slot.lastSeen+staleAfter > r.now:
			next = min(next, slot.lastSeen+staleAfter)
		case slot.lastSeen+staleAfter == r.now && slot.scheduled != noRecord:
			r.nodeWentStale(NodeWentStale{Node: sched.NodeID(i)})
		}
	}
	return next
}

func (r *ResourceManager) nodeWentStale(in NodeWentStale) {
	r.send(recordEvent(SchedulerNodeSilent, r.Node(in.Node)))
	r.show(in)
}
