package sim

import (
	"slices"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/rm"
)

// This file is what a NodeManager does by itself.

func (w *World) beatAt(h *Host, at time.Duration) {
	h.NextBeat, h.beatSeq = at, w.schedule(NodeHeartbeat, at, h, sched.ContainerID{})
}

func (w *World) scheduledHeartbeat(h *Host) {
	settings := &w.config().RM
	switch {
	case !h.Isolated:
		w.beatAt(h, w.now+settings.HeartbeatInterval)
		w.heartbeat(h)
	case h.failures < retries(settings.ConnectWait, settings.ConnectRetry):
		h.failures++
		w.beatAt(h, w.now+settings.ConnectRetry)
	default:
		w.shutDown(h, w.isSupervised())
	}
}

// retries is how often Hadoop's clients try again: it turns their time limit into a count.
func retries(wait, interval time.Duration) int { return int(wait / max(interval, time.Millisecond)) }

func (w *World) heartbeat(h *Host) {
	h.failures = 0
	if !h.registered {
		w.registerOrExit(h)
		return
	}
	var reply rm.HeartbeatReply
	w.rm.Heartbeat(&rm.Heartbeat{Node: h.Node, Healthy: !h.Sick, Running: h.report(), Completed: h.completed}, &reply)
	switch reply.Action {
	case rm.ActionNormal:
		h.completed = nil
		w.follow(h, &reply)
	case rm.ActionResync:
		if !w.config().RM.WorkPreservingRecovery {
			w.exitAll(h, 0, rm.ExitKilledByRM)
		}
		w.registerOrExit(h)
	case rm.ActionShutdown:
		w.shutDown(h, false)
	}
}

func (w *World) follow(h *Host, reply *rm.HeartbeatReply) {
	for _, id := range reply.KillContainers {
		w.exit(h, id, rm.ExitKilledByRM)
	}
	for _, app := range reply.FinishedApps {
		w.exitAll(h, app, rm.ExitKilledAfterAppEnd)
		h.apps = slices.DeleteFunc(h.apps, func(id sched.AppID) bool { return id == app })
	}
	if reply.Capability != nil {
		h.offered = *reply.Capability
	}
}

func (w *World) registerOrExit(h *Host) {
	if w.register(h) != nil {
		w.shutDown(h, false)
	}
}

func (w *World) register(h *Host) error {
	reply, err := w.rm.Register(rm.Register{
		Host: h.Name, Port: h.Port, HTTPPort: h.HTTPPort, Rack: h.Rack, Capability: h.offered, Healthy: !h.Sick,
		Apps: slices.Clone(h.apps), Running: h.report(), Completed: slices.Clone(h.completed),
	})
	if err != nil {
		return err
	}
	h.Node, h.registered = reply.Node, true
	if int(h.Node) == len(w.hostByNode) {
		w.hostByNode = append(w.hostByNode, h.index)
	}
	return nil
}

// isSupervised reports whether containers outlive a NodeManager that stops in good order.
func (w *World) isSupervised() bool {
	settings := &w.config().NodeManager
	return settings.Recovery && settings.Supervised
}

// shutDown ends the NodeManager, which tells nobody.
func (w *World) shutDown(h *Host, keepContainers bool) {
	h.State, h.registered, h.beatSeq = Stopped, false, 0
	w.faults++
	if !keepContainers {
		w.exitAll(h, 0, rm.ExitKilledAfterAppEnd)
	}
}
