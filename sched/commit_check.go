package sched

import "yarnbox/sched/resource"

// check returns the first rule that refuses the proposal, or NoRule.
func (p *pass) check() Rule {
	s, proposal := p.s, &p.proposal
	// A sorted list can hold a node that has since left, or left and come back.
	current := s.Node(proposal.node.ID)
	if proposal.kind == reserve && proposal.held != noSlot {
		current = s.nodes[s.containers.at(proposal.held).Node]
	}
	if current == nil {
		return p.refuse(CommitNodeGone)
	}
	proposal.node = current

	var killed resource.Vector
	for c := range s.containers.all(proposal.victims) {
		if c.State.Ended() {
			return p.refuse(CommitVictimGone)
		}
		killed = killed.Add(c.Size)
	}
	if rule := s.checkNode(proposal, killed); rule != NoRule {
		return p.refuse(rule)
	}
	if proposal.held != noSlot {
		return NoRule
	}
	if proposal.swap != noSlot {
		killed = killed.Add(s.containers.at(proposal.swap).Size)
	}
	return p.checkLimits(killed)
}

func (s *Scheduler) checkNode(proposal *proposal, killed resource.Vector) Rule {
	n, r := proposal.node, proposal.request
	switch {
	case !s.Accepts(n.ID):
		return CommitNodeNotRunning
	case n.reservation != proposal.held && n.IsReserved():
		return CommitNodeReserved
	case n.reservation != proposal.held:
		return CommitNotReservedHere
	case proposal.kind == reserve:
		return NoRule
	case !s.calc.Fits(proposal.size, n.Free().Add(killed)):
		return CommitNoRoom
	}
	for l := proposal.locality; l < OffSwitch; l++ {
		if r.places[n.place(l)].Count <= 0 {
			return CommitAskGone
		}
	}
	return NoRule
}

func (p *pass) refuse(rule Rule) Rule {
	if proposal := &p.proposal; p.noting {
		p.note(Step{Rule: rule, Size: proposal.size, Free: proposal.node.Free()}, proposal.app, proposal.request, proposal.node)
	}
	return rule
}

// checkLimits holds a new container against the user limit and every maximum above it,
// this time in the node's own partition and with the container's size added.
func (p *pass) checkLimits(released resource.Vector) Rule {
	s, proposal := p.s, &p.proposal
	a, partition := proposal.app, proposal.node.Partition
	u := a.UserOf()
	if u == nil {
		return p.refuse(UserUnknown)
	}
	used, limit := u.Usage(partition).Used, p.userLimit(a.Queue, u, partition)
	if s.less(limit, used.Sub(released)) {
		return p.refuseOver(CommitOverUserLimit, a.Queue, used, released, limit)
	}
	for q := a.Queue; q != nil; q = q.Parent {
		used, limit = q.Shares[partition].Used, q.Shares[partition].Maximum
		if p.borrowing {
			limit = s.Partitions[partition].Total
		}
		if !s.calc.Fits(used.Add(proposal.size).Sub(released), limit) {
			return p.refuseOver(CommitOverMaximum, q, used, released, limit)
		}
		if !s.Config.Switches.LimitByParent {
			break
		}
	}
	return NoRule
}

func (p *pass) refuseOver(rule Rule, q *Queue, used, released, limit resource.Vector) Rule {
	if proposal := &p.proposal; p.noting {
		p.note(Step{Rule: rule, Queue: q.ID, Size: proposal.size, Used: used, Reserved: released, Limit: limit},
			proposal.app, proposal.request, proposal.node)
	}
	return rule
}
