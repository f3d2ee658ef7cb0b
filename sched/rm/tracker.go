package rm

import (
	"fmt"
	"slices"
	"strconv"

	"yarnbox/sched"
)

// This file is the NodeManagers' side of the boundary (ResourceTrackerService).

// Register admits a NodeManager. After an error the NodeManager must exit.
func (r *ResourceManager) Register(in Register) (RegisterReply, error) {
	address := in.Host + ":" + strconv.Itoa(in.Port)
	if err := r.admit(in, address); err != nil {
		r.info(noSubject, "%v", err)
		return answer(r, in, RegisterReply{Node: sched.NoNode}, err)
	}
	id := r.nodeID(address)
	if slot := r.slots[id]; slot.current == noRecord || !r.Node(id).State.Active() {
		r.startNode(id, address, in)
	} else {
		r.reconnect(r.Node(id), in)
	}
	slot := &r.slots[id]
	slot.monitored, slot.lastSeen, slot.excluded = true, r.now, r.isExcluded(in.Host)
	r.reportDeadMasters(id, in.Completed)
	r.info(onNode(id), "NodeManager from node %s(cmPort: %d httpPort: %d) registered with capability: %v, assigned nodeId %s",
		in.Host, in.Port, in.HTTPPort, r.amount(in.Capability), address)
	return answer(r, in, RegisterReply{Node: id}, nil)
}

func (r *ResourceManager) admit(in Register, address string) error {
	id, known := r.nodeIDs[address]
	if r.isExcluded(in.Host) && (!known || !r.Node(id).mayDrain()) {
		return refusal("Disallowed NodeManager from  %s, Sending SHUTDOWN signal to the NodeManager.", in.Host)
	}
	least := r.config.Scheduler.MinAllocation
	if in.Capability.MemoryMB < least.MemoryMB || in.Capability.VCores < least.VCores {
		return refusal("NodeManager from  %s doesn't satisfy minimum allocations, Sending SHUTDOWN signal to the NodeManager. "+
			"Node capabilities are %v; minimums are %dmb and %d vcores", in.Host, r.amount(in.Capability), least.MemoryMB, least.VCores)
	}
	return nil
}

// refusal is an error in Hadoop's own words, capitals and full stops included.
func refusal(format string, args ...any) error { return fmt.Errorf(format, args...) }

func (r *ResourceManager) startNode(id sched.NodeID, address string, in Register) {
	n := r.addRecord(id, NodeDetail{
		Address: address, Host: in.Host, Port: in.Port, HTTPPort: in.HTTPPort,
		Rack: in.Rack, Capability: in.Capability,
	})
	if r.slots[id].current == noRecord {
		n.launched = slices.Clone(in.Running) // so the scheduler never hears of them
	}
	r.slots[id].current = n.record
	r.send(Event{Type: NodeStarted, Node: id, healthy: in.Healthy}.with(detail{apps: in.Apps}))
}

func (r *ResourceManager) reconnect(old *Node, in Register) {
	r.info(onNode(old.ID), "Reconnect from the node at: %s", in.Host)
	if len(in.Apps) == 0 && in.HTTPPort != old.HTTPPort {
		r.send(recordEvent(SchedulerNodeRemoved, old))
		r.startNode(old.ID, old.Address, in)
		return
	}
	r.send(Event{Type: NodeReconnected, Node: old.ID, running: in.Running}.with(detail{
		completed: in.Completed, apps: in.Apps, capability: in.Capability, httpPort: in.HTTPPort,
	}))
}

// reportDeadMasters passes on the end of any AM container that a registering
// NodeManager reports, as a ResourceManager without a state store does.
func (r *ResourceManager) reportDeadMasters(node sched.NodeID, completed []ContainerStatus) {
	for _, c := range completed {
		if r.attempt(c.ID.AttemptID()).Master.ID == c.ID {
			r.sendFinished(c, node, sched.Finished)
		}
	}
}

// Unregister takes a stopping NodeManager out of the cluster.
func (r *ResourceManager) Unregister(in Unregister) {
	if in.Supervised && !r.config.Switches.UnregisterWithFlag {
		return
	}
	switch n := r.Node(in.Node); {
	case !n.State.Active():
		r.info(onNode(n.ID), "Node not found, ignoring the unregister from node id : %s", n.Address)
	case in.Supervised:
		r.info(onNode(n.ID), "Node with node id : %s has stopped under supervision, hence keeping its containers.", n.Address)
		r.send(nodeEvent(NodeStopped, n.ID))
	default:
		r.info(onNode(n.ID), "Node with node id : %s has shutdown, hence unregistering the node.", n.Address)
		r.slots[n.ID].monitored = false
		r.send(nodeEvent(NodeShutdown, n.ID))
	}
	r.show(in)
}

// Heartbeat takes a NodeManager's report. The reply is made before the report
// is read, so it never reflects it. It is written over a zero one, because
// copying either would be a quarter of the cost of a quiet heartbeat.
func (r *ResourceManager) Heartbeat(in *Heartbeat, reply *HeartbeatReply) {
	reply.Action = r.heartbeat(in, reply)
	if r.tap != nil {
		r.tell(Exchange{Input: *in, Reply: *reply})
	}
}

func (r *ResourceManager) heartbeat(in *Heartbeat, reply *HeartbeatReply) NodeAction {
	slot := &r.slots[in.Node]
	n := &r.records[slot.current]
	if slot.excluded && !n.mayDrain() {
		r.info(onNode(n.ID), "Disallowed NodeManager nodeId: %s hostname: %s", n.Address, n.Host)
		return ActionShutdown
	}
	if !n.State.Active() {
		r.info(onNode(n.ID), "Node not found resyncing %s", n.Address)
		return ActionResync
	}
	slot.lastSeen = r.now
	drained := r.watchDraining(n, len(in.Running))
	if in.OutOfStep {
		r.info(onNode(n.ID), "Too far behind rm response id")
		r.send(nodeEvent(NodeRebooting, n.ID))
		return ActionResync
	}
	if drained {
		r.info(onNode(n.ID), "DECOMMISSIONING %s is ready to be decommissioned", n.Address)
		r.send(nodeEvent(NodeDecommission, n.ID))
		slot.monitored = false
		return ActionShutdown
	}
	e := r.central.add()
	e.Type, e.Node, e.healthy, e.running = NodeStatusUpdate, n.ID, in.Healthy, in.Running
	if len(in.Completed) > 0 {
		e.detail = &detail{completed: in.Completed}
	}
	if n.hasNews {
		*reply = n.takeReply()
	}
	return ActionNormal
}

func (n *Node) takeReply() (reply HeartbeatReply) {
	reply, n.reply, n.hasNews = n.reply, reply, false
	if reply.Capability != nil {
		reply.Capability = new(n.Capability)
	}
	return reply
}
