package sched

import (
	"slices"

	"yarnbox/sched/resource"
)

// ContainersByHash lists what takes up room on a node, as Hadoop walks it.
func (s *Scheduler) ContainersByHash(n *Node) []*Container {
	return slices.Collect(s.containers.all(s.inNodeOrder(n)))
}

// WarnContainer puts a container in its ApplicationMaster's next preemption message.
func (s *Scheduler) WarnContainer(id ContainerID) {
	if a := s.App(id.App); s.Container(id) != nil && !slices.Contains(a.warned, id) {
		a.warned = append(a.warned, id)
	}
}

// PreemptContainer kills a container, or with lazy preemption leaves it to whoever needs its room.
func (s *Scheduler) PreemptContainer(id ContainerID) {
	if !s.Config.Scheduler.LazyPreemption {
		s.EndContainer(id, Preempted)
	} else if c := s.Container(id); c != nil && !c.Killable {
		n := s.nodes[c.Node]
		c.Killable, n.Killable = true, n.Killable.Add(c.Size)
		s.apps[id.App].Queue.addKillable(n.Partition, c.Size)
	}
}

func (q *Queue) addKillable(p Partition, amount resource.Vector) {
	for ; q != nil; q = q.Parent {
		q.Shares[p].Killable = q.Shares[p].Killable.Add(amount)
	}
}

// forgetPreemption is called when a live container ends.
func (s *Scheduler) forgetPreemption(a *App, c *Container, n *Node) {
	a.warned = without(a.warned, c.ID)
	if c.Killable {
		a.Queue.addKillable(n.Partition, c.Size.Times(-1))
	}
}

// findVictims picks killable containers until size fits on the node. Only a leaf below its guarantee may.
func (s *Scheduler) findVictims(q *Queue, n *Node, size resource.Vector) (victims []slot, enough bool) {
	share, room := &q.Shares[n.Partition], n.Free()
	entitled := s.less(share.Used, share.Guaranteed)
	if share.Guaranteed.IsZero() {
		entitled = share.AbsoluteUsedCapacity < share.AbsoluteCapacity
	}
	if !entitled || s.calc.Count(room, size) != 0 {
		return nil, false
	}
	for _, i := range s.inNodeOrder(n) {
		if c := s.containers.at(i); c.Killable {
			victims, room = append(victims, i), room.Add(c.Size)
			if s.calc.Fits(size, room) {
				return victims, true
			}
		}
	}
	return nil, false
}

// killVictims spares those of the leaf that gains, as Hadoop does.
func (s *Scheduler) killVictims(gainer *Queue, victims []slot) {
	for _, i := range victims {
		if s.apps[s.containers.at(i).ID.App].Queue != gainer {
			s.end(i, Preempted, ExitPreempted)
		}
	}
}

// enforceMaximums kills killable containers under each ancestor that a new container has taken past its maximum.
func (s *Scheduler) enforceMaximums(leaf *Queue, p Partition) {
	for q := leaf.Parent; q != nil; q = q.Parent {
		share := &q.Shares[p]
		if share.Killable.IsZero() || !s.less(share.Maximum, share.Used) {
			continue
		}
		for a := range s.Apps() {
			for c := range s.AppContainers(a) {
				over := s.calc.Less(s.Partitions[p].Total, share.Maximum, share.Used)
				if over && c.Killable && s.nodes[c.Node].Partition == p && q.Contains(a.Queue) {
					s.EndContainer(c.ID, Preempted)
				}
			}
		}
	}
}
