package sched

import "yarnbox/sched/resource"

// fit decides between allocating, reserving and passing the node up, and writes the proposal.
func (p *pass) fit(o offer, size resource.Vector, locality Locality) outcome {
	s, n := p.s, o.node
	if !s.calc.Fits(size, n.Total) {
		if p.noting {
			p.note(Step{Rule: NodeTooSmall, Size: size, Limit: n.Total}, o.app, o.request, n)
		}
		return nextApp
	}
	var victims []slot
	hasRoom := s.calc.Holds(n.Free(), size)
	if !hasRoom && !n.Killable.IsZero() {
		victims, hasRoom = s.findVictims(o.app.Queue, p.partition, n, size)
	}
	swap, allowed := noSlot, true
	if o.held == noSlot {
		swap, allowed = p.clearFresh(o, size, hasRoom)
	}
	if !allowed {
		p.turnedAway = !hasRoom && locality == OffSwitch
		return nextApp
	}
	proposal := &p.proposal
	proposal.app, proposal.request, proposal.node = o.app, o.request, n
	proposal.size, proposal.locality, proposal.held, proposal.swap, proposal.victims = size, locality, o.held, swap, victims
	if hasRoom {
		proposal.kind = allocate
		return allocates
	}
	proposal.kind = reserve
	return reserves
}

// clearFresh settles a new container with the ask's reservations. An app that got this far on
// their credit, or has enough of them, may only trade one for room. It may never add one.
func (p *pass) clearFresh(o offer, size resource.Vector, hasRoom bool) (swap slot, allowed bool) {
	s, a, r, n := p.s, o.app, o.request, o.node
	short := s.calc.Max(s.Cluster, size.Sub(p.limits.headroom), p.limits.userExcess)
	overLimit := s.Config.Scheduler.ContinueLooking && s.calc.AnyPositive(short)
	rule := NothingToSwap
	switch {
	case !hasRoom && !p.wantsMore(a, r, size, n):
		return noSlot, false
	case !hasRoom && overLimit:
		rule = NoRoomOverLimit
	case !hasRoom || !p.continueLooking(n.Partition):
		return noSlot, true
	case !overLimit && len(r.reserved) < s.allowance(a.Queue, r, size):
		return noSlot, true
	default:
		if !overLimit {
			short = size
		}
		if swap = s.findSwap(r, short); swap != noSlot {
			if p.probe == nil {
				s.reportHeadroom(a) // Hadoop works it out here, which refreshes the leaf's user limits
			}
			return swap, true
		}
	}
	if p.noting {
		p.note(Step{Rule: rule, Size: size, Free: n.Free(), Short: short, Count: len(r.reserved)}, a, r, n)
	}
	return noSlot, false
}
