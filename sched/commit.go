package sched

import "yarnbox/sched/resource"

type proposalKind uint8

const (
	allocate proposalKind = iota
	reserve
)

// proposal is what a pass wants done.
type proposal struct {
	kind     proposalKind
	locality Locality
	// held is the reservation that it fulfils or renews, and swap one that it gives up.
	held, swap slot
	app        *App
	request    *Request
	node       *Node
	size       resource.Vector
	// victims are killable containers whose room it counts on.
	victims []slot
}

// commit checks the proposal against the state as it is and applies it. It reports whether
// the heartbeat must end there.
func (p *pass) commit() (yield bool) {
	s, proposal := p.s, &p.proposal
	if rule := p.check(); rule != NoRule {
		p.refusals++
		s.reportRefusal(proposal, rule)
		if rule == CommitNodeGone && proposal.swap != noSlot {
			s.dropReservation(proposal.swap) // Hadoop commits what is left of the proposal
		}
		return false
	}
	switch {
	case proposal.kind == reserve && proposal.held != noSlot:
		return s.reReserve(proposal.app, proposal.request, proposal.held)
	case proposal.held != noSlot:
		s.unreserve(proposal.held)
	}
	c := s.apply(proposal)
	if p.noting {
		p.note(Step{Rule: Committed, Size: c.Size, Free: proposal.node.Free(), Count: int(c.ID.Seq), Locality: c.Locality},
			proposal.app, proposal.request, proposal.node)
	}
	return false
}

func (s *Scheduler) reportRefusal(proposal *proposal, rule Rule) {
	a := proposal.app
	c := Container{ID: ContainerID{App: a.ID, Attempt: a.Number}, Node: proposal.node.ID, Key: proposal.request.Key, Size: proposal.size}
	if proposal.held != noSlot {
		c = *s.containers.at(proposal.held)
	}
	c.Locality, c.Asked = proposal.locality, proposal.request.Partition
	s.report(ProposalRefused, &c, a, proposal.node).Rule = rule
}

// apply places the container or the reservation, makes the releases and then charges the queue.
func (s *Scheduler) apply(proposal *proposal) *Container {
	a, r, n := proposal.app, proposal.request, proposal.node
	i, fresh := proposal.held, proposal.held == noSlot
	if fresh {
		i = s.containers.take()
		id := ContainerID{a.ID, a.Number, int32(len(a.live))}
		*s.containers.at(i) = Container{ID: id, Node: n.ID, Key: r.Key, Size: proposal.size}
		a.live = append(a.live, noSlot)
	}
	c := s.containers.at(i)
	c.State, c.Created, c.Asked, c.Locality = ContainerNew, s.Now, r.Partition, proposal.locality
	c.anonymous, c.fulfilled = a.Queue.nameless, !fresh

	if proposal.kind == reserve {
		s.reserve(a, r, n, i)
	} else {
		a.live[c.ID.Seq], a.unclaimed = i, append(a.unclaimed, i)
		a.Containers++
		a.peakContainers = max(a.peakContainers, a.Containers)
		a.consumeAsk(r, c, n)
		a.use(n.Partition, proposal.size)
		s.occupy(n, i, c.Size)
		s.setState(c, ContainerAllocated, a, n)
	}
	s.killVictims(a.Queue, proposal.victims)
	if proposal.swap != noSlot {
		s.dropReservation(proposal.swap)
	}
	if fresh {
		s.attach(a.Queue, a.user, c, n.Partition)
		a.Queue.flagForReordering(a)
		s.enforceMaximums(a.Queue, n.Partition, nil)
	}
	return c
}
