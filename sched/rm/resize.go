package rm

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/resource"
)

// Resize changes an active node's capability, whatever runs on it.
func (r *ResourceManager) Resize(in Resize) error {
	n := r.Node(in.Node)
	if !n.State.Active() {
		return r.outcome(in, fmt.Errorf("node %s is %v, and only an active node can be resized", n.Address, n.State))
	}
	r.sendResize(NodeResourceUpdate, n, in.Capability, in.OvercommitTimeout)
	return r.outcome(in, nil)
}

func (r *ResourceManager) sendResize(t EventType, n *Node, capability resource.Vector, timeout time.Duration) {
	r.send(recordEvent(t, n).with(detail{capability: capability, timeout: timeout}))
}

// resize also tells the NodeManager, in its next reply.
func (n *Node) resize(capability resource.Vector) {
	n.Capability, n.reply.Capability, n.hasNews = capability, &capability, true
}

func (r *ResourceManager) nodeResized(n *Node, e *Event) {
	n.resize(e.capability)
	if n.State == NodeNew || n.State == NodeUnhealthy {
		r.warn(onNode(n.ID), "Try to update resource on a %v node: %s", n.State, n.Address)
		return
	}
	r.sendResize(SchedulerNodeResourceUpdate, n, e.capability, e.timeout)
}

// resizeInScheduler is the scheduler's part. The label manager takes the node
// out and puts it back, and announces both.
func (r *ResourceManager) resizeInScheduler(n *Node, total resource.Vector, timeout time.Duration) {
	switch node := r.scheduler.Node(n.ID); {
	case node == nil:
		r.info(onNode(n.ID), "Node: %s has already been taken out of scheduling. Skip updating its resource", n.Address)
	case node.Total == total:
		r.warn(onNode(n.ID), "Update resource on node: %s with the same resource: %v", n.Host, r.amount(total))
	default:
		r.logResize(n, node.Total, total, timeout)
	}
	if !r.scheduler.ResizeNode(n.ID, total) {
		return
	}
	r.sendLabels(sched.DefaultPartition)
	r.sendLabels(r.scheduler.HostPartition(n.Host), n.ID)
	slot := &r.slots[n.ID]
	if timeout >= 0 {
		slot.overcommitDeadline = r.now + timeout
	}
	if timeout == 0 {
		r.relieve(n, SchedulerMarkKillable)
	} else if slot.overcommitDeadline != never {
		r.relieve(n, SchedulerMarkForPreemption)
	}
}

// shrinkToUse makes a node's total what it holds, so that it offers nothing.
func (r *ResourceManager) shrinkToUse(n *Node) {
	if node := r.scheduler.Node(n.ID); node != nil && node.Total != node.Used {
		r.sendResize(NodeResourceUpdate, n, node.Used, 0)
	}
}

// relieve sends an event for each container that must go before the rest fit
// on the node: the newest first, and AMs last.
func (r *ResourceManager) relieve(n *Node, t EventType) {
	node := r.scheduler.Node(n.ID)
	fits := func(free resource.Vector) bool { return r.scheduler.Calculator().Fits(resource.Vector{}, free) }
	if node == nil || fits(node.Free()) {
		return
	}
	free := node.Free()
	r.info(onNode(n.ID), "%s is overcommitted (%v), preempt/kill containers", n.Address, r.amount(free))
	for _, c := range killOrder(r.scheduler.ContainersByHash(node)) {
		r.info(onContainer(c.ID, n.ID), "Send %v to %v to free up %v", t, c.ID, r.amount(c.Size))
		r.send(containerEvent(t, c.ID, n.ID))
		if free = free.Add(c.Size); fits(free) {
			return
		}
	}
}

func killOrder(containers []*sched.Container) []*sched.Container {
	rank := func(c *sched.Container) int64 {
		if c.AM {
			return 1<<62 - c.Created.Milliseconds()
		}
		return -c.Created.Milliseconds()
	}
	slices.SortStableFunc(containers, func(a, b *sched.Container) int { return cmp.Compare(rank(a), rank(b)) })
	return containers
}
