package sched

import "yarnbox/sched/resource"

// NoteHeartbeat records that the scheduler has heard from a node.
func (s *Scheduler) NoteHeartbeat(id NodeID) {
	if n := s.Node(id); n != nil {
		n.LastHeartbeat = s.Now
	}
}

// Schedule is the allocation part of a node's heartbeat: rounds of propose and commit until
// one proposes nothing or a limit is reached. Proposals count even if they are refused.
func (s *Scheduler) Schedule(id NodeID) {
	n := s.Node(id)
	if n == nil {
		return
	}
	p := s.newPass(s.candidatesFor(n))
	config := &s.Config.Scheduler
	for proposals, offSwitch := 1, 0; p.round() && p.proposal.kind != reserve; proposals++ {
		if p.proposal.locality == OffSwitch {
			offSwitch++
		}
		switch {
		case offSwitch >= config.MaxOffSwitchAssignments:
			p.noteLimit(OffSwitch, offSwitch)
		case !config.MultipleAssignments || config.MaxAssignments != -1 && proposals >= config.MaxAssignments:
			p.noteLimit(NodeLocal, proposals)
		case p.refusals >= endlessRefusals:
			s.halt(EndlessHeartbeat)
		default:
			continue
		}
		return
	}
}

// ScheduleAsync is one round of asynchronous scheduling: every node, or every partition with
// multi-node placement, gets one turn, starting at a place that the random number picks.
func (s *Scheduler) ScheduleAsync(random uint32) {
	if s.Config.Scheduler.MultiNode {
		for i := range s.Partitions {
			if set, found := s.candidatesIn(Partition((int(random>>1) + i) % len(s.Partitions))); found {
				p := s.newPass(set)
				p.round()
			}
		}
		return
	}
	for i := range s.nodes {
		if n := s.nodes[(int(random>>1)+i)%len(s.nodes)]; n != nil && !s.Stale(n) && s.Accepts(n.ID) {
			p := s.newPass(only(n))
			p.round()
		}
	}
}

// round retries reservations and then looks for one new container. It reports whether it proposed one.
func (p *pass) round() bool {
	if p.s.Config.Scheduler.MultiNode {
		return p.retryAll() && p.scheduleFresh()
	}
	n := p.node
	if n.IsReserved() {
		if yield := p.retry(n); yield || n.IsReserved() || p.s.Config.Switches.ReservationEndsHeartbeat {
			return false
		}
	}
	return p.hasRoom(n) && p.scheduleFresh()
}

// retryAll is multi-node placement's turn for reservations. It reports whether new containers
// may be tried. Before YARN-10293 a round did one or the other, and retried only in a full partition.
func (p *pass) retryAll() bool {
	s := p.s
	if !s.RetriesReservations(p.partition) {
		return true
	}
	for _, n := range s.reservedAmong(p.candidates) {
		if n.IsReserved() {
			p.retry(n)
		}
	}
	return s.Config.Switches.RetryReservationsFirst
}

// retry offers a node to the reservation that holds it. No queue or user limit applies.
func (p *pass) retry(n *Node) (yield bool) {
	s, c := p.s, p.s.containers.at(n.reservation)
	a := s.apps[c.ID.App]
	s.report(ReservationTried, c, a, n)
	own := s.newPass(only(n))
	if own.tryReservation(a, n.reservation).proposes() {
		return own.commit()
	}
	own.dropUnwanted()
	return false
}

// scheduleFresh makes the strict pass, and then the borrowing pass on a non-exclusive partition.
func (p *pass) scheduleFresh() bool {
	partitions := p.s.Partitions
	return p.run(false, partitions[p.partition].Total) ||
		partitions[p.partition].Lent && p.run(true, partitions[DefaultPartition].Total)
}

// run makes one pass and commits what it proposes.
func (p *pass) run(borrowing bool, limit resource.Vector) bool {
	s := p.s
	last := s.Partitions[p.partition].fruitless.of(borrowing)
	if p.repeats(last) {
		return false
	}
	p.failure, *last = last, fruitless{turnedAway: last.turnedAway[:0]}
	if p.propose(borrowing, limit) {
		p.commit()
		return true
	}
	if p.failure != nil && !p.leavesRetry() {
		last.version = s.Root.version
	}
	p.dropUnwanted()
	return false
}

func (p *pass) dropUnwanted() {
	if p.unwanted != noSlot {
		p.s.dropReservation(p.unwanted)
		p.unwanted = noSlot
	}
}
