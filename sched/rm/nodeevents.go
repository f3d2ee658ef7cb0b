package rm

import (
	"slices"

	"yarnbox/sched/resource"
)

// handleNodeEvent is RMNodeImpl's state machine. An event finds its record by
// id, and is dropped if that is no longer active.
func (r *ResourceManager) handleNodeEvent(e *Event) {
	n := r.Node(e.Node)
	before := n.State
	if !before.Active() {
		return
	}
	after := r.nodeTransition(n, e)
	if after == before {
		return
	}
	n = r.Node(e.Node)
	n.State = after
	r.mirrorState(n)
	r.info(onNode(n.ID), "%s Node Transitioned from %v to %v", n.Address, before, after)
}

func (r *ResourceManager) nodeTransition(n *Node, e *Event) NodeState {
	if n.State == NodeNew && e.Type != NodeStarted && e.Type != NodeResourceUpdate && e.Type != NodeDecommission {
		return NodeNew
	}
	switch e.Type {
	case NodeStatusUpdate:
		return r.statusUpdate(n, e)
	case NodeStarted:
		return r.nodeStarted(n, e)
	case NodeReconnected:
		return r.nodeReconnected(n, e)
	case NodeExpire:
		return r.deactivate(n, NodeLost)
	case NodeRebooting:
		return r.deactivate(n, NodeRebooted)
	case NodeShutdown:
		return r.deactivate(n, NodeShutDown)
	case NodeDecommission:
		return r.deactivate(n, NodeDecommissioned)
	case NodeGracefulDecommission:
		return r.startDraining(n, e.timeout)
	case NodeRecommission:
		return r.stopDraining(n)
	case NodeStopped:
		n.Stopped = true
		r.mirrorState(n)
		r.send(recordEvent(SchedulerNodeSilent, n))
	case NodeResourceUpdate:
		r.nodeResized(n, e)
	case NodeCleanupContainer:
		n.reply.KillContainers, n.hasNews = addOnce(n.reply.KillContainers, e.Subject), true
	case NodeCleanupApp:
		n.reply.FinishedApps, n.hasNews = append(n.reply.FinishedApps, e.Subject.App), true
		n.apps, n.settled = remove(n.apps, e.Subject.App), false
	}
	return n.State
}

func (r *ResourceManager) nodeStarted(n *Node, e *Event) NodeState {
	if n.State != NodeNew {
		return n.State
	}
	for _, app := range e.apps {
		r.appRunsOn(n, app)
	}
	if !e.healthy {
		r.reportUnusable(n)
		return NodeUnhealthy
	}
	r.reportUsable(n)
	return NodeRunning
}

func (r *ResourceManager) statusUpdate(n *Node, e *Event) NodeState {
	switch {
	case n.State == NodeUnhealthy && e.healthy:
		r.reportUsable(n)
		return NodeRunning
	case n.State == NodeUnhealthy:
	case n.State == NodeDecommissioning && len(n.apps) == 0 && !r.hostsMaster(n.ID):
		r.info(onNode(n.ID), "No containers running on %s. Attempting to deactivate decommissioning node.", n.Address)
		return r.deactivate(n, NodeDecommissioned)
	case !e.healthy:
		r.info(onNode(n.ID), "Node %s reported UNHEALTHY with details: health check failed", n.Address)
		if n.State == NodeRunning {
			r.reportUnusable(n)
			return NodeUnhealthy
		}
	default:
		r.readStatuses(n, e)
		if !n.updateQueued {
			n.updateQueued = true
			update := r.central.add()
			update.Type, update.Node, update.record = SchedulerNodeUpdate, n.ID, n.record
		}
	}
	return n.State
}

func (r *ResourceManager) nodeReconnected(n *Node, e *Event) NodeState {
	state := n.State
	if n.Stopped {
		n.Stopped = false
		r.mirrorState(n)
	}
	switch {
	case len(e.apps) > 0:
		r.reconnectInPlace(n, e)
	case state == NodeDecommissioning:
		return r.deactivate(n, NodeDecommissioned)
	default:
		r.reconnectAfresh(n, e.capability)
	}
	return state
}

func (r *ResourceManager) reconnectInPlace(n *Node, e *Event) {
	resized := n.Capability != e.capability
	n.HTTPPort, n.Capability = e.httpPort, e.capability
	r.readStatuses(n, e)
	for _, app := range e.apps {
		r.appRunsOn(n, app)
	}
	if resized && n.State == NodeRunning {
		r.sendResize(SchedulerNodeResourceUpdate, n, n.Capability, Forever)
	}
}

// reconnectAfresh removes the node from the scheduler and adds it again. When
// both events hold one record, the removal already sees the new size.
func (r *ResourceManager) reconnectAfresh(n *Node, capability resource.Vector) {
	n.dropUpdates()
	r.send(recordEvent(SchedulerNodeRemoved, n))
	if state := n.State; !r.config.Switches.ReconnectReusesRecord {
		n = r.addRecord(n.ID, NodeDetail{Address: n.Address, Host: n.Host, Port: n.Port, Rack: n.Rack})
		n.State = state
	}
	n.Capability = capability
	if n.State == NodeRunning {
		r.send(recordEvent(SchedulerNodeAdded, n))
	}
}

func (r *ResourceManager) deactivate(n *Node, final NodeState) NodeState {
	r.reportUnusable(n)
	r.info(onNode(n.ID), "Deactivating Node %s as it is now %v", n.Address, final)
	return final
}

func (r *ResourceManager) reportUsable(n *Node) {
	r.send(recordEvent(SchedulerNodeAdded, n))
	r.send(recordEvent(ListNodeUsable, n))
}

func (r *ResourceManager) reportUnusable(n *Node) {
	n.dropUpdates()
	if n.State != NodeUnhealthy {
		r.send(recordEvent(SchedulerNodeRemoved, n))
	}
	r.send(recordEvent(ListNodeUnusable, n))
}

func addOnce[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func remove[T comparable](list []T, item T) []T {
	if i := slices.Index(list, item); i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return list
}
