package rm

import (
	"slices"
	"time"

	"yarnbox/sched"
)

// A drain is what DecommissioningNodesWatcher knows of a node, from its first
// heartbeat in DECOMMISSIONING.
type drain struct {
	node     sched.NodeID
	since    time.Duration
	lastSeen time.Duration
	timeout  time.Duration
	busy     bool // it ran a container, or an unfinished app had run there
}

// The poll leaves alone a node that it has heard from this recently.
const drainSilence = 5 * time.Second

func (d drain) done(now time.Duration) bool {
	return !d.busy || d.timeout >= 0 && now-d.since >= d.timeout
}

// Decommission puts a host on the exclude list and refreshes. As in Hadoop, a
// refresh that is not graceful also ends the draining of every other host.
func (r *ResourceManager) Decommission(host string, graceful bool, timeout time.Duration) {
	excluded := append(r.excludedBut(host), Exclusion{Host: host, Timeout: timeout})
	r.refreshNodes(RefreshNodes{Excluded: excluded, Graceful: graceful})
}

// Recommission takes a host off the exclude list and refreshes gracefully.
func (r *ResourceManager) Recommission(host string) {
	r.refreshNodes(RefreshNodes{Excluded: r.excludedBut(host), Graceful: true})
}

func (r *ResourceManager) excludedBut(host string) []Exclusion {
	return slices.DeleteFunc(slices.Clone(r.excluded), func(x Exclusion) bool { return x.Host == host })
}

func (r *ResourceManager) isExcluded(host string) bool { return r.exclusion(host) >= 0 }

func (r *ResourceManager) exclusion(host string) int {
	return slices.IndexFunc(r.excluded, func(x Exclusion) bool { return x.Host == host })
}

// mayDrain reports whether an excluded node is draining, or is about to.
func (n *Node) mayDrain() bool {
	return n.State == NodeDecommissioning || n.State == NodeRunning && n.toldToDrain
}

func (r *ResourceManager) refreshNodes(in RefreshNodes) {
	r.excluded = in.Excluded
	var leaving []Event
	for i := range r.slots {
		n := r.Node(sched.NodeID(i))
		entry := r.exclusion(n.Host)
		r.slots[i].excluded, n.toldToDrain = entry >= 0, false
		switch {
		case !n.State.Active():
		case entry < 0 && n.State == NodeDecommissioning:
			r.info(onNode(n.ID), "Recommission node %s with state %v", n.Address, n.State)
			r.send(nodeEvent(NodeRecommission, n.ID))
		case entry < 0:
		case !in.Graceful:
			r.info(onNode(n.ID), "Forcefully decommission node %s with state %v", n.Address, n.State)
			leaving = append(leaving, nodeEvent(NodeDecommission, n.ID))
		case n.State != NodeDecommissioning || n.drainTimeout != in.Excluded[entry].Timeout:
			r.info(onNode(n.ID), "Gracefully decommission node %s with state %v", n.Address, n.State)
			n.toldToDrain = true
			leaving = append(leaving, nodeEvent(NodeGracefulDecommission, n.ID).with(detail{timeout: in.Excluded[entry].Timeout}))
		}
	}
	for _, e := range leaving {
		r.send(e)
	}
	r.show(in)
}

func (r *ResourceManager) startDraining(n *Node, timeout time.Duration) NodeState {
	n.drainTimeout = timeout
	if n.State == NodeDecommissioning {
		r.info(onNode(n.ID), "Update %s DecommissioningTimeout to be %d", n.Address, int64(timeout/time.Second))
		return n.State
	}
	r.info(onNode(n.ID), "Put Node %s in DECOMMISSIONING.", n.Address)
	r.send(recordEvent(ListNodeDecommissioning, n))
	n.fullCapability = n.Capability
	r.info(onNode(n.ID), "Preserve original total capability: %v", r.amount(n.Capability))
	return NodeDecommissioning
}

func (r *ResourceManager) stopDraining(n *Node) NodeState {
	if n.State != NodeDecommissioning {
		return n.State
	}
	n.resize(n.fullCapability)
	r.info(onNode(n.ID), "Node %s in DECOMMISSIONING is recommissioned back to RUNNING.", n.Address)
	r.sendResize(SchedulerNodeResourceUpdate, n, n.Capability, 0)
	r.send(recordEvent(ListNodeUsable, n))
	return NodeRunning
}

// watchDraining notes a heartbeat, and reports whether the node may now go.
func (r *ResourceManager) watchDraining(n *Node, containers int) bool {
	if len(r.drains) == 0 && n.State != NodeDecommissioning {
		return false
	}
	i := slices.IndexFunc(r.drains, func(d drain) bool { return d.node == n.ID })
	if n.State != NodeDecommissioning {
		if i >= 0 {
			r.drains = slices.Delete(r.drains, i, i+1)
		}
		return false
	}
	if i < 0 {
		i, r.drains = len(r.drains), append(r.drains, drain{node: n.ID, since: r.now})
		r.armTimers()
	}
	d := &r.drains[i]
	d.lastSeen, d.timeout, d.busy = r.now, n.drainTimeout, containers > 0 || len(n.apps) > 0
	return d.done(r.now)
}

// pollDecommissioning times out draining nodes that no longer heartbeat.
func (r *ResourceManager) pollDecommissioning() {
	r.drains = slices.DeleteFunc(r.drains, func(d drain) bool {
		n := r.Node(d.node)
		switch {
		case r.now-d.lastSeen < drainSilence:
			return false
		case n.State == NodeDecommissioned && r.now-d.lastSeen > time.Minute:
			return true
		case d.timeout < 0 || d.since+d.timeout >= r.now:
			return false
		case n.State != NodeDecommissioning:
			return true
		}
		r.info(onNode(n.ID), "DECOMMISSIONING %s timeout", n.Address)
		r.send(nodeEvent(NodeDecommission, n.ID))
		return false
	})
	r.armTimers()
	r.show(PollDecommissioning{})
}
