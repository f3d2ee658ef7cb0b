package rm

import (
	"yarnbox/sched"
)

// handleSchedulerEvent is the scheduler's event handler.
func (r *ResourceManager) handleSchedulerEvent(e *Event) {
	s, halt := r.scheduler, r.scheduler.Halt
	switch e.Type {
	case SchedulerNodeUpdate:
		r.updateNode(&r.records[e.record])
	case SchedulerNodeAdded:
		r.addNode(&r.records[e.record])
	case SchedulerNodeRemoved:
		r.removeNode(&r.records[e.record])
	case SchedulerNodeResourceUpdate:
		r.resizeInScheduler(&r.records[e.record], e.capability, e.timeout)
	case SchedulerNodeLabelsUpdate:
		s.Relabel(e.nodes, e.partition)
	case SchedulerNodeSilent:
		r.relocate(&r.records[e.record])
	case SchedulerAppAdded:
		r.addApp(r.App(e.Subject.App))
	case SchedulerAppRemoved:
		s.RemoveApp(e.Subject.App)
	case SchedulerAttemptAdded:
		r.addAttempt(e.Subject.AttemptID())
	case SchedulerAttemptRemoved:
		t := r.attempt(e.Subject.AttemptID())
		r.info(onApp(t.ID.App), "Application Attempt %v is done. finalState=%v", t.ID, t.State)
		s.RemoveAttempt(t.ID.App)
	case SchedulerContainerExpired:
		s.EndContainer(e.Subject, sched.Unused)
	case SchedulerKillReserved:
		s.KillReservation(e.Node, e.Subject)
	case SchedulerMarkForPreemption:
		s.WarnContainer(e.Subject)
	case SchedulerMarkKillable:
		s.PreemptContainer(e.Node, e.Subject)
	}
	r.followChanges()
	if s.Halt != halt {
		r.warn(onNode(e.Node), "A real ResourceManager would stop here: %v. yarnbox carries on.", s.Halt)
	}
}

func (r *ResourceManager) updateNode(n *Node) {
	n.updateQueued = false
	if n.hasUpdates {
		r.pullUpdates(n)
	}
	r.scheduler.NoteHeartbeat(n.ID)
	if n.State == NodeDecommissioning && r.config.Switches.ShrinkDrainingNode {
		r.shrinkToUse(n)
	}
	if r.now >= r.slots[n.ID].overcommitDeadline {
		r.relieve(n, SchedulerMarkKillable)
	}
	if !r.config.Scheduler.Asynchronous {
		r.scheduler.Schedule(n.ID)
	}
}

func (r *ResourceManager) pullUpdates(n *Node) {
	for _, id := range n.newLaunched {
		if !r.scheduler.ContainerLaunched(n.ID, id) {
			r.send(containerEvent(NodeCleanupContainer, id, n.ID))
		}
	}
	for _, c := range n.newCompleted {
		r.scheduler.ContainerFinished(n.ID, c.ID, c.Exit)
	}
	n.dropUpdates()
	r.followChanges()
}

func (r *ResourceManager) addNode(n *Node) {
	s, slot := r.scheduler, &r.slots[n.ID]
	if slot.scheduled != noRecord {
		r.removeNode(n)
	}
	slot.scheduled, slot.overcommitDeadline = n.record, never
	r.mirrorState(n)
	p := s.HostPartition(n.Host)
	r.countNodes(p, 1)
	r.sendLabels(p, n.ID)
	s.AddNode(sched.NodeSpec{ID: n.ID, Host: n.Host, Port: n.Port, Rack: n.Rack, Total: n.Capability})
	r.followChanges()
	r.info(onNode(n.ID), "Added node %s clusterResource: %v", n.Address, r.amount(s.Cluster))
}

func (r *ResourceManager) removeNode(n *Node) {
	s, slot := r.scheduler, &r.slots[n.ID]
	r.sendLabels(sched.DefaultPartition)
	if slot.scheduled == noRecord {
		r.warn(onNode(n.ID), "Attempting to remove non-existent node %s", n.Address)
		return
	}
	r.countNodes(s.HostPartition(n.Host), -1)
	s.RemoveNode(n.ID, r.records[slot.scheduled].Capability)
	slot.scheduled = noRecord
	r.followChanges()
	r.info(onNode(n.ID), "Removed node %s clusterResource: %v", n.Address, r.amount(s.Cluster))
}

// mirrorState stands in for the reference that the scheduler's node holds to its record.
func (r *ResourceManager) mirrorState(n *Node) {
	if r.slots[n.ID].scheduled != n.record {
		return
	}
	status := sched.NodeOut
	switch {
	case n.Stopped:
	case n.State == NodeRunning:
		status = sched.NodeRunning
	case n.State == NodeDecommissioning:
		status = sched.NodeDraining
	}
	r.scheduler.SetNodeStatus(n.ID, status)
}

// sendLabels is the label manager's announcement of any change to its nodes.
func (r *ResourceManager) sendLabels(p sched.Partition, nodes ...sched.NodeID) {
	e := nodeEvent(SchedulerNodeLabelsUpdate, sched.NoNode)
	if len(nodes) > 0 {
		e.Node = nodes[0]
	}
	r.send(e.with(detail{nodes: nodes, partition: p}))
}

func (r *ResourceManager) countNodes(p sched.Partition, more int) {
	for int(p) >= len(r.labelled) {
		r.labelled = append(r.labelled, 0)
	}
	r.labelled[p] += more
}

func (r *ResourceManager) nodesWith(label string) int {
	if p, found := r.scheduler.FindPartition(label); found && int(p) < len(r.labelled) {
		return r.labelled[p]
	}
	return 0
}

// relocate kills the containers on a silent node that no AM has seen yet,
// which puts their asks back.
func (r *ResourceManager) relocate(n *Node) {
	node := r.scheduler.Node(n.ID)
	if node == nil {
		return
	}
	for _, c := range r.scheduler.ContainersByHash(node) {
		if c.State == sched.ContainerAllocated {
			r.scheduler.EndContainer(c.ID, sched.NodeLost)
		}
	}
	if n.Stopped {
		r.scheduler.DropReservation(n.ID)
		r.shrinkToUse(n)
	}
}

func (r *ResourceManager) addApp(a *App) {
	if err := r.scheduler.AddApp(a.admitted); err != nil {
		r.send(appEvent(AppRejected, a.ID).with(detail{text: "Failed to submit " + a.ID.String() + ": " + err.Error()}))
		return
	}
	if !a.State.Final() {
		a.Leaf = r.scheduler.App(a.ID).Queue.Path()
	}
	r.logAccepted(a)
	r.send(appEvent(AppAccepted, a.ID))
}

func (r *ResourceManager) addAttempt(id sched.AttemptID) {
	a := r.App(id.App)
	if r.scheduler.AddAttempt(id, a.masterAsk.Size, a.masterAsk.Label) {
		r.followChanges()
		r.info(onApp(a.ID), "Added Application Attempt %v to scheduler from user %s in queue %s", id, a.User, a.Leaf)
		r.send(attemptEvent(AttemptAdded, id))
	}
}

func (r *ResourceManager) sortNodes(in SortNodes) {
	r.scheduler.SortNodes(in.Policy)
	r.show(in)
}

// scheduleAsynchronously reports whether the round placed a container.
func (r *ResourceManager) scheduleAsynchronously() (placed bool) {
	seen := len(r.changes)
	r.scheduler.ScheduleAsync(uint32(r.random.Uint64()))
	r.followChanges()
	for i := range r.changes[seen:] {
		placed = placed || r.changes[seen+i].Container.State == sched.ContainerAllocated
	}
	r.show(AsyncRound{})
	return placed
}

var preemptionEvents = [...]EventType{
	sched.KillReservation: SchedulerKillReserved,
	sched.WarnVictim:      SchedulerMarkForPreemption,
	sched.KillVictim:      SchedulerMarkKillable,
}

func (r *ResourceManager) preempt() {
	actions, err := r.scheduler.Preempt()
	if err != nil {
		r.warn(noSubject, "Exception raised while executing preemption checker, skip this run..., exception=%v", err)
	}
	for _, v := range actions {
		r.send(containerEvent(preemptionEvents[v.Action], v.Container, v.Node))
	}
	r.followChanges()
	r.show(PreemptionRound{})
}
