package sched

import "yarnbox/sched/resource"

// offerApp tries an app's asks in order. One that waits holds back those after it.
func (p *pass) offerApp(a *App) outcome {
	for _, r := range a.Requests {
		if r.Count == 0 {
			continue
		}
		result := p.offerRequest(a, r, noSlot)
		p.recordOffer(a, r, result)
		if p.probe != nil {
			result = p.probe.steer(r, result)
		}
		if result != nextKey {
			return result
		}
	}
	return nextApp
}

// tryReservation offers the candidates to a reservation.
func (p *pass) tryReservation(a *App, held slot) outcome {
	s, c := p.s, p.s.containers.at(held)
	r, n := a.Request(c.Key), s.nodes[c.Node]
	if p.noting {
		p.note(Step{Rule: RetryReservation, Size: c.Size, Free: n.Free(), Count: r.ReReservations}, a, r, n)
	}
	// Before YARN-6040 the retry compared labels, which no borrowed reservation survives.
	if r.Count > 0 && (r.Partition == n.Partition || s.Config.Switches.KeepBorrowedReservation) {
		return p.offerRequest(a, r, held)
	}
	if p.node == nil && r.Count == 0 && len(r.places) == 0 {
		return nextApp // the parent queue loses this answer, so the reservation stays
	}
	if p.noting {
		p.note(Step{Rule: DropReservation, Size: c.Size}, a, r, n)
	}
	p.unwanted = held
	return blocked
}

// offerRequest walks the candidates for one ask. The first node with room wins; failing that,
// the last node's outcome stands. Before YARN-10259 the first node to reserve ended the walk.
func (p *pass) offerRequest(a *App, r *Request, held slot) outcome {
	config := p.s.Config
	walk := p.walk(a, held)
	result := nextKey
	for n := walk.next(); n != nil; {
		following := walk.next()
		if following == nil || !n.IsReserved() || !config.Scheduler.SkipReservedNodes {
			result = p.offerNode(a, r, n, held)
		}
		if result == allocates || result == reserves && !config.Switches.LookBeforeReserving {
			break
		}
		n = following
	}
	if result.proposes() {
		p.settle(a, r)
	}
	return result
}

// settle restarts the ask's delays for a fresh proposal, whether or not it will be committed.
func (p *pass) settle(a *App, r *Request) {
	proposal, config := &p.proposal, p.s.Config
	if p.noting {
		p.noteProposal(a, r)
	}
	if p.probe != nil || proposal.held != noSlot {
		return
	}
	p.s.Root.changed()
	if proposal.locality == NodeLocal || proposal.locality == RackLocal && config.Scheduler.RackLocalityFullReset {
		r.Tries = 0
	}
	if proposal.node.Partition == DefaultPartition || config.Switches.ResetCounterAnywhere {
		r.Missed = 0
	}
}

func (p *pass) noteProposal(a *App, r *Request) {
	proposal := &p.proposal
	step := Step{Rule: ProposeAllocation, Size: proposal.size, Free: proposal.node.Free(), Locality: proposal.locality}
	if proposal.kind == reserve {
		step.Rule = ProposeReservation
	}
	if proposal.swap != noSlot {
		step.Reserved = p.s.containers.at(proposal.swap).Size
	}
	p.note(step, a, r, proposal.node)
}

func (p *pass) offerNode(a *App, r *Request, n *Node, held slot) outcome {
	if held == noSlot {
		if result, refused := p.screen(a, r, n); refused {
			return result
		}
	}
	if a.Blacklists(n) {
		p.noteRule(Blacklisted, a, r, n)
		return nextApp
	}
	result := p.climb(offer{a, r, n, held})
	if p.probe == nil && (result != nextKey || held != noSlot) {
		r.Tries++
	}
	return result
}

// screen makes the checks that come before locality. A reservation's retry skips them.
func (p *pass) screen(a *App, r *Request, n *Node) (result outcome, refused bool) {
	s, config := p.s, &p.s.Config.Scheduler
	if p.borrowing && !a.HasAM && !config.AMMayBorrow {
		p.noteRule(AMMayNotBorrow, a, r, n)
		return nextApp, true
	}
	if r.Partition != p.wanted(n.Partition) {
		p.noteRule(OtherPartition, a, r, n)
		return nextKey, true
	}
	if !config.ContinueLooking && !p.wantsMore(a, r, r.Size, n) {
		return nextKey, true
	}
	if !p.withinHeadroom(a, r, n) {
		return blocked, true
	}
	if r.Partition != DefaultPartition {
		return nextKey, false
	}
	missed := r.Missed + 1
	if p.probe == nil {
		r.Missed = missed
	}
	if refused = p.borrowing && missed < s.NodeCount; refused && p.noting {
		p.note(Step{Rule: BorrowDelay, Count: missed, Threshold: s.NodeCount}, a, r, n)
	}
	return nextApp, refused
}

func (p *pass) withinHeadroom(a *App, r *Request, n *Node) bool {
	var returnable resource.Vector
	if a.reservations > 0 && p.continueLooking(n.Partition) {
		returnable = a.Usage(n.Partition).Reserved
	}
	if p.s.calc.Fits(r.Size, p.limits.headroom.Add(returnable)) {
		return true
	}
	if p.noting {
		share := &a.Queue.Shares[p.partition]
		p.note(Step{
			Rule: AskOverHeadroom, Size: r.Size, Limit: p.limits.limit, Used: share.Used, Reserved: returnable,
			Maximum: share.Maximum, Blocked: p.limits.blocked,
		}, a, r, n)
	}
	return false
}

// wantsMore reports whether the ask needs more than the nodes already reserved for it.
func (p *pass) wantsMore(a *App, r *Request, size resource.Vector, n *Node) bool {
	allowance := p.s.allowance(a.Queue, r, size)
	if len(r.reserved) < allowance {
		return true
	}
	if p.noting {
		p.note(Step{Rule: EnoughReserved, Size: size, Free: n.Free(), Count: len(r.reserved), Threshold: allowance}, a, r, n)
	}
	return false
}
