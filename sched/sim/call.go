package sim

import (
	"slices"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/rm"
)

// A call is a request to a NodeManager, from the ResourceManager's launcher or from an AM.
type call struct {
	kind      Call
	container sched.ContainerID
	node      sched.NodeID
	task      taskRef // of a StopTask
	since     time.Duration
	retries   int
}

// obey carries out an order of the ResourceManager's AM launcher.
func (w *World) obey(order rm.Order) {
	id, node := order.Container.ID, order.Container.Node
	if order.Kind == rm.LaunchAM {
		w.call(LaunchAM, id, node)
		return
	}
	w.hangUp(id)
	if j := w.JobOf(id.App); j.phase != amAbsent && j.am == id {
		j.retire()
	}
	if w.Answers(node) {
		w.exit(w.HostOf(node), id, exitKilledByAM)
	}
}

// Answers reports whether a node's NodeManager really runs and can be reached.
func (w *World) Answers(node sched.NodeID) bool {
	h := w.HostOf(node)
	return h.Reachable() && h.Node == node
}

func (w *World) call(kind Call, container sched.ContainerID, node sched.NodeID) {
	w.try(call{kind: kind, container: container, node: node, since: w.now})
}

func (w *World) retry(container sched.ContainerID) {
	if c, ok := w.hangUp(container); ok {
		c.retries++
		w.try(c)
	}
}

// hangUp ends the call that is being retried for a container, if there is one.
func (w *World) hangUp(container sched.ContainerID) (call, bool) {
	i := slices.IndexFunc(w.calls, func(c call) bool { return c.container == container })
	if i < 0 {
		return call{}, false
	}
	c := w.calls[i]
	w.calls = slices.Delete(w.calls, i, i+1)
	return c, true
}

// try makes a call once. A NodeManager that is away refuses the connection at
// once, so the call lasts only as long as the pauses between its tries.
func (w *World) try(c call) {
	h, answered := w.HostOf(c.node), w.Answers(c.node)
	caller := w.runningJob(c.container)
	if c.kind != LaunchAM {
		if caller == nil {
			return
		}
		answered = answered && w.connected(h, &w.hosts[caller.host])
	}
	settings := &w.config().NodeManager
	switch {
	case !answered && c.retries < retries(settings.ConnectWait, settings.ConnectRetry):
		w.calls = append(w.calls, c)
		w.schedule(CallRetry, w.now+settings.ConnectRetry, h, c.container)
	case c.kind == LaunchAM:
		if answered {
			w.startProcess(h, c.container, Never)
			w.schedule(AMStart, w.now, h, c.container)
		}
		w.rm.LaunchResult(rm.LaunchResult{Attempt: c.container.AttemptID(), Failed: !answered})
	case c.kind == StopTask:
		if answered {
			w.exit(h, c.container, exitKilledByAM)
		}
		caller.master.callEnded(w, c, answered)
	default:
		caller.master.callEnded(w, c, answered)
	}
}

// connected reports whether processes on two hosts can talk.
func (w *World) connected(a, b *Host) bool { return a == b || !a.Isolated && !b.Isolated }

// unanswered sums up the calls that are being retried for a job, by kind and host.
func (w *World) unanswered(j *Job) []Wait {
	settings := &w.config().NodeManager
	limit := retries(settings.ConnectWait, settings.ConnectRetry)
	var waits []Wait
	for _, c := range w.calls {
		if c.container.App != j.App || c.kind != LaunchAM && w.runningJob(c.container) == nil {
			continue
		}
		this := NoAnswer{
			Call: c.kind, Host: w.HostOf(c.node).Name, Count: 1, Retry: c.retries, Retries: limit,
			Interval: settings.ConnectRetry, GivesUpAt: c.since + time.Duration(limit)*settings.ConnectRetry,
		}
		i := slices.IndexFunc(waits, func(other Wait) bool {
			return other.(NoAnswer).Call == this.Call && other.(NoAnswer).Host == this.Host
		})
		if i < 0 {
			waits = append(waits, this)
			continue
		}
		group := waits[i].(NoAnswer)
		group.Count++
		group.Retry, group.GivesUpAt = max(group.Retry, this.Retry), min(group.GivesUpAt, this.GivesUpAt)
		waits[i] = group
	}
	return waits
}
