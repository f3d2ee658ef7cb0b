package sched

// EndCause is why a container ended.
type EndCause uint8

// The causes of a container's end.
const (
	Finished EndCause = iota // its node reported it
	ReleasedByApp
	Unused // acquired but never launched
	NodeLost
	AppCompleted
	Preempted
)

// The exit statuses that the scheduler itself gives.
const (
	ExitAborted   int32 = -100
	ExitPreempted int32 = -102
)

// String is Hadoop's diagnostic text.
func (c EndCause) String() string {
	return [...]string{
		Finished:      "",
		ReleasedByApp: "Container released by application",
		Unused:        "Container expired since it was unused",
		NodeLost:      "Container released on a *lost* node",
		AppCompleted:  "Container of a completed application",
		Preempted:     "Container preempted by scheduler",
	}[c]
}

func (c EndCause) state() ContainerState {
	switch c {
	case Finished:
		return ContainerCompleted
	case ReleasedByApp:
		return ContainerReleased
	case Unused:
		return ContainerExpired
	}
	return ContainerKilled
}

// ContainerLaunched takes a node's first report of a container. If the container is not
// known, the node should be told to clean it up.
func (s *Scheduler) ContainerLaunched(node NodeID, id ContainerID) (known bool) {
	i, a := s.slotOnNode(node, id), s.App(id.App)
	if i == noSlot || a == nil {
		return false
	}
	c := s.containers.at(i)
	c.launched = c.launched || c.Node == node
	if c.State == ContainerAcquired {
		s.setState(c, ContainerRunning, a, s.nodes[c.Node])
	}
	return !c.State.Ended()
}

// ContainerFinished takes a node's report that a container has ended, and says whether it was still live.
func (s *Scheduler) ContainerFinished(node NodeID, id ContainerID, exit int32) (known bool) {
	i := s.slotOnNode(node, id)
	if i == noSlot {
		return false
	}
	c := s.containers.at(i)
	known, c.launched = !c.State.Ended(), c.launched && c.Node != node
	s.end(i, Finished, exit)
	return known
}

// EndContainer ends a live container on the ResourceManager's word.
func (s *Scheduler) EndContainer(id ContainerID, cause EndCause) {
	exit := ExitAborted
	if cause == Preempted {
		exit = ExitPreempted
	}
	if i := s.liveSlot(id); i != noSlot {
		s.end(i, cause, exit)
	}
}

// end also puts back the ask of a container that its ApplicationMaster has not seen.
func (s *Scheduler) end(i slot, cause EndCause, exit int32) {
	c := s.containers.at(i)
	unclaimed := c.State == ContainerAllocated
	if s.finish(i, cause, exit); unclaimed {
		s.restoreAsk(s.apps[c.ID.App], c, s.nodes[c.Node])
	}
}

// finish credits the app, the user and the queues at once. The node keeps the room of a
// launched container until it reports the end.
func (s *Scheduler) finish(i slot, cause EndCause, exit int32) {
	c := s.containers.at(i)
	n := s.nodes[c.Node]
	if !c.launched {
		s.vacate(n, i)
	}
	a := s.App(c.ID.App)
	if c.State.Ended() {
		if a != nil && cause == NodeLost {
			s.forgetPreemption(a, c.ID, n.Partition)
		}
		return
	}
	if c.State == ContainerAllocated {
		a.unclaimed = without(a.unclaimed, i)
	}
	a.live[c.ID.Seq] = noSlot
	a.Containers--
	a.use(n.Partition, c.Size.Times(-1))
	s.release(a, c, n.Partition)
	s.forgetPreemption(a, c.ID, n.Partition)
	c.Cause, c.Exit = cause, exit
	s.setState(c, cause.state(), a, n)
}

// MarkAM records which container runs the attempt's ApplicationMaster.
func (s *Scheduler) MarkAM(id ContainerID) {
	if a := s.App(id.App); a != nil && a.Number == id.Attempt {
		a.HasAM = true
		a.Queue.changed()
	}
	if c := s.Container(id); c != nil {
		c.AM = true
	}
}
