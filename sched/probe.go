package sched

import "yarnbox/sched/resource"

// Prospect is what an ask can expect of a scheduling pass.
type Prospect struct {
	// Step is the refusal that binds, or else a proposal that commit would accept. It can
	// concern an earlier ask of the app, or an earlier app of the leaf, that ends their turn.
	Step Step
	// Ahead is the first proposal for another ask, which a real pass would have stopped at.
	Ahead Step
	// Blocker is the last ask in another leaf for which room was kept back.
	Blocker Step
}

// probe follows one ask through a pass that goes on past other proposals.
type probe struct {
	app     *App
	request *Request
	Prospect
}

// Probe tries an ask on one node, whichever way nodes are chosen, and changes nothing.
func (s *Scheduler) Probe(a *App, r *Request, n *Node) Prospect {
	p := s.newProbe(a, r, only(n))
	c := s.Reservation(n)
	switch {
	case s.skips(n):
		p.note(Step{Rule: NodeSkipped}, a, r, n)
	case c != nil && c.ID.App == a.ID && c.Key == r.Key:
		p.checkProbed(p.tryReservation(a, n.reservation).proposes())
	case p.servesProbed() && p.isOpen(n):
		p.runProbe()
	}
	return p.probe.Prospect
}

// ProbeWalk tries an ask on the candidates that multi-node placement gives a heartbeat of n.
func (s *Scheduler) ProbeWalk(a *App, r *Request, n *Node) Prospect {
	p := s.newProbe(a, r, s.candidatesFor(n))
	if p.servesProbed() {
		p.runProbe()
	}
	return p.probe.Prospect
}

// skips reports whether scheduling that does not wait for the node's own heartbeat passes it over.
func (s *Scheduler) skips(n *Node) bool {
	config := &s.Config.Scheduler
	if config.MultiNode {
		return !s.isCandidate(n)
	}
	return config.Asynchronous && s.Stale(n)
}

// ProbeLimits holds one container of an ask against the limits that commit checks, as if the
// ask's own reservations in the node's partition were given back. Its Rule is NoRule if they allow it.
func (s *Scheduler) ProbeLimits(a *App, r *Request, n *Node) Step {
	p := s.newProbe(a, r, only(n))
	if p.servesProbed() {
		var reserved resource.Vector
		for c := range s.RequestReservations(r) {
			if s.nodes[c.Node].Partition == n.Partition {
				reserved = reserved.Add(c.Size)
			}
		}
		p.proposal = proposal{app: a, request: r, node: n, size: r.Size}
		p.checkLimits(reserved)
	}
	return p.probe.Step
}

func (s *Scheduler) newProbe(a *App, r *Request, set candidates) pass {
	borrowing := r.Partition == DefaultPartition && s.Partitions[set.partition].Lent
	return pass{s: s, candidates: set, borrowing: borrowing, noting: true, probe: &probe{app: a, request: r}}
}

func (p *pass) servesProbed() bool {
	serves := p.probe.request.Partition == p.wanted(p.partition)
	if !serves {
		p.noteRule(OtherPartition, p.probe.app, p.probe.request, nil)
	}
	return serves
}

func (p *pass) runProbe() {
	p.checkProbed(p.propose(p.borrowing, p.s.Partitions[p.wanted(p.partition)].Total))
}

func (p *pass) checkProbed(proposed bool) {
	if proposed {
		p.check()
	}
}

// steer goes on past the proposals of other asks, and ends the app's turn after the probed one.
func (b *probe) steer(r *Request, result outcome) outcome {
	switch {
	case r == b.request:
		return max(result, nextApp)
	case result.proposes():
		return nextKey
	}
	return result
}

// see keeps the steps that bear on the probed ask.
func (b *probe) see(s *Scheduler, step Step) {
	own := step.App == b.app.ID && step.Key == b.request.Key
	switch {
	case step.Rule == ProposeAllocation || step.Rule == ProposeReservation:
		if own {
			b.Step = step
		} else if b.Ahead.Rule == NoRule {
			b.Ahead = step
		}
	case step.Rule == RetryReservation || step.Rule == DropReservation:
		if s.queues[step.Queue] == b.app.Queue {
			b.Step = step
		}
	case !step.Rule.Refuses():
	case step.Rule == LocalityDelay && b.tooFull(step):
	case step.App == b.app.ID || step.Rule == NodeReserved || step.Rule.AtCommit():
		b.Step = step
	case step.App == 0 && s.queues[step.Queue].Contains(b.app.Queue):
		b.Step = step
	case step.Rule == AskOverHeadroom && step.Queue == b.app.Queue.ID:
		b.Step = step
	case step.Rule == AskOverHeadroom:
		b.Blocker = step
	}
}

// tooFull reports whether the same ask has just failed on the same node for want of room,
// which says more than the delay that it then meets at the next level.
func (b *probe) tooFull(step Step) bool {
	last := &b.Step
	noRoom := last.Rule == EnoughReserved || last.Rule >= NodeTooSmall && last.Rule <= NothingToSwap
	return noRoom && last.App == step.App && last.Key == step.Key && last.Node == step.Node
}
