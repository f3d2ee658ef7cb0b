package sched

import (
	"cmp"
	"slices"

	"yarnbox/sched/resource"
)

// selectByQueuePriority makes room for the long-standing reservations of a queue below its
// guarantee, at the cost of queues of lower priority (QueuePriorityContainerCandidateSelector).
func (r *preemptionRound) selectByQueuePriority() {
	p := priorityPass{round: r, touched: map[*Node]bool{}}
	promised := map[*queueClaim]resource.Vector{}
	for _, held := range p.demands() {
		q, n := r.claimOf(held), r.s.nodes[held.Node]
		have := q.used.Sub(q.queue.Shares[n.Partition].Reserved).Add(promised[q])
		if r.s.Now-held.Created < r.config.Priority.ReservedDelay || !r.s.less(have, q.guaranteed) {
			continue
		}
		victims, enough := p.makeRoom(held, n)
		switch {
		case enough:
			p.touched[n], promised[q] = true, promised[q].Add(held.Size)
			r.budget = r.budget.Sub(totalSize(victims))
			for _, c := range victims {
				r.pick(c)
			}
		case r.config.Priority.MoveReservation:
			p.move(held)
		}
	}
}

type priorityPass struct {
	round *preemptionRound
	// touched has the nodes that this round has already planned for.
	touched map[*Node]bool
}

// demands lists the reservations of queues that outrank some other, most deserving first.
func (p priorityPass) demands() (held []*Container) {
	r := p.round
	for _, n := range r.s.reservedByHash() {
		c := r.s.Reservation(n)
		if q := r.claimOf(c); q != nil && slices.ContainsFunc(r.leaves, q.queue.outranks) {
			held = append(held, c)
		}
	}
	slices.SortStableFunc(held, p.compare)
	return held
}

// outranks compares two leaves by their ancestors that are siblings.
func (q *Queue) outranks(other *Queue) bool {
	for q.Parent != nil && !q.Parent.Contains(other) {
		q = q.Parent
	}
	for other.Parent != q.Parent {
		other = other.Parent
	}
	return q.Parent != nil && q.Parent.Config.ByPriority && q.Config.Priority > other.Config.Priority
}

func (p priorityPass) outranks(a, b *Container) bool {
	x, y := p.round.claimOf(a), p.round.claimOf(b)
	return x != nil && y != nil && x.queue.outranks(y.queue)
}

// compare puts higher queues first, then older containers. Hadoop takes victims in this order too.
func (p priorityPass) compare(a, b *Container) int {
	if first := p.outranks(a, b); first || p.outranks(b, a) {
		return trueFirst(first)
	}
	return cmp.Compare(a.Created.Milliseconds(), b.Created.Milliseconds())
}

// makeRoom finds the new victims that would let a reservation fit on a node.
func (p priorityPass) makeRoom(held *Container, n *Node) (victims []*Container, enough bool) {
	r := p.round
	if p.touched[n] {
		return nil, false
	}
	containers := r.s.ContainersByHash(n)
	slices.SortStableFunc(containers, p.compare)
	room, budget := n.Free(), r.budget
	for _, c := range containers {
		if r.picked[c.ID] {
			room = room.Add(c.Size)
		}
	}
	for _, c := range containers {
		if r.calc.Fits(held.Size, room) {
			break
		}
		if !r.picked[c.ID] && !c.AM && p.outranks(held, c) && !r.s.less(budget, c.Size) {
			victims, room, budget = append(victims, c), room.Add(c.Size), budget.Sub(c.Size)
		}
	}
	return victims, r.calc.Fits(held.Size, room)
}

// move takes a reservation to the first node where room could be made. That works only once,
// because Hadoop goes on looking for it on the node where it was made.
func (p priorityPass) move(held *Container) {
	s := p.round.s
	a := s.apps[held.ID.App]
	request := a.Request(held.Key)
	if !request.Relax || s.nodes[held.Node].Partition != held.Asked || s.preemption.moved[held.ID] {
		return
	}
	for _, n := range s.byNodeHash(slices.Collect(s.Nodes())) {
		if n.Partition != held.Asked || n.IsReserved() {
			continue
		}
		if _, enough := p.makeRoom(held, n); enough {
			s.moveReservation(a, request, s.nodes[held.Node].reservation, n)
			p.touched[n] = true
			put(&s.preemption.moved, held.ID, true)
			return
		}
	}
}

// moveReservation keeps the container's id and the ask's count of retries.
func (s *Scheduler) moveReservation(a *App, r *Request, i slot, to *Node) {
	retries := r.ReReservations
	s.unreserve(i)
	c := s.containers.at(i)
	c.Node, c.State = to.ID, ContainerNew
	s.reserve(a, r, to, i)
	r.ReReservations = retries
}
