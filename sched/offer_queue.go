package sched

import "yarnbox/sched/resource"

// propose offers the candidates to root, and reports whether that ended in a proposal.
func (p *pass) propose(borrowing bool, limit resource.Vector) bool {
	p.borrowing, p.unwanted = borrowing, noSlot
	if p.noting {
		p.note(Step{Rule: PassStarted, Limit: p.s.Partitions[p.partition].Total}, nil, nil, nil)
	}
	if !p.interested(p.s.Root) {
		return false
	}
	if p.node != nil && !p.isOpen(p.node) {
		p.failure = nil
		return false
	}
	result, _ := p.offerParent(p.s.Root, limit, resource.Vector{})
	return result.proposes()
}

// hasRoom reports whether the smallest container could go on the node.
func (p *pass) hasRoom(n *Node) bool {
	free, minimum := n.Free().Add(n.Killable), p.s.minAllocation()
	if p.s.calc.Fits(minimum, free) {
		return true
	}
	if p.noting {
		p.note(Step{Rule: NodeFull, Size: minimum, Free: free}, nil, nil, n)
	}
	return false
}

func (p *pass) isOpen(n *Node) bool {
	if n.IsReserved() && p.noting {
		c := p.s.Reservation(n)
		p.note(Step{Rule: NodeReserved, Key: c.Key, Size: c.Size, Free: n.Free()}, p.s.apps[c.ID.App], nil, n)
	}
	return !n.IsReserved() && p.hasRoom(n)
}

// interested reports whether a queue may use the partition and has something pending for it.
func (p *pass) interested(q *Queue) bool {
	rule := NothingPending
	if !p.borrowing && !q.Shares[p.partition].Accessible {
		rule = NoLabelAccess
	} else if p.s.positive(q.Shares[p.wanted(p.partition)].Pending) {
		return true
	}
	if p.noting {
		p.note(Step{Rule: rule, Queue: q.ID}, nil, nil, nil)
	}
	return false
}

// offerParent visits the children in order until one proposes. If it is blocked, it also
// returns the room that its blocked leaves wait for. kept is what ancestors hold back already.
func (p *pass) offerParent(q *Queue, limit, kept resource.Vector) (result outcome, awaited resource.Vector) {
	s, result := p.s, nextApp
	// Hadoop reads a parent's reservations from its metrics, which leave out custom resources.
	reserved := &q.Shares[DefaultPartition].Reserved
	returnable := resource.Vector{MemoryMB: reserved.MemoryMB, VCores: reserved.VCores}
	if _, open := p.underLimit(q, limit, returnable, kept); !open {
		return result, awaited
	}
	room := s.roomBelow(q, p.partition, limit)
	wanting, all := s.Root.Shares[p.wanted(p.partition)].wanting, p.noting || p.probe != nil || p.leavesRetry()
	for _, id := range s.childOrder(q, p.partition) {
		if !all && !at(wanting, id) {
			continue
		}
		child, held := s.queues[id], noSlot
		if child.leaf && p.leavesRetry() {
			held = p.heldFor(child)
		}
		if held != noSlot || p.interested(child) {
			childLimit := s.childLimit(child, p.partition, room.Sub(awaited))
			childResult, wants := p.offerChild(child, held, childLimit, kept.Add(awaited))
			if childResult.proposes() {
				return childResult, awaited
			}
			if childResult == blocked {
				result, awaited = blocked, awaited.Add(s.calc.Max(s.Cluster, wants, resource.Vector{}))
			}
		}
		if p.probe != nil && child.Contains(p.probe.app.Queue) {
			break
		}
	}
	return result, awaited
}

func (p *pass) offerChild(q *Queue, held slot, limit, kept resource.Vector) (outcome, resource.Vector) {
	switch {
	case held != noSlot:
		return p.tryReservation(p.s.apps[p.s.containers.at(held).ID.App], held), limit
	case q.leaf:
		return p.offerLeaf(q, limit, kept)
	}
	return p.offerParent(q, limit, kept)
}

// leavesRetry reports whether, as before YARN-10259, a leaf with a reservation on any candidate tries only that.
func (p *pass) leavesRetry() bool {
	return p.node == nil && !p.s.Config.Switches.LookBeforeReserving
}

// heldFor finds a candidate's reservation that belongs to the leaf.
func (p *pass) heldFor(q *Queue) slot {
	for _, n := range p.s.reservedAmong(p.candidates) {
		if p.s.apps[p.s.Reservation(n).ID.App].Queue == q {
			return n.reservation
		}
	}
	return noSlot
}

// underLimit is the queue-limit check. returnable is what could be unreserved to get under it,
// which Hadoop takes from the default partition whichever is being scheduled.
func (p *pass) underLimit(q *Queue, passed, returnable, kept resource.Vector) (limit resource.Vector, open bool) {
	s, share := p.s, &q.Shares[p.partition]
	limit = s.Partitions[p.partition].Total
	if !p.borrowing {
		limit = s.lesser(share.Maximum, passed)
	}
	used := share.Used
	if !q.leaf {
		used = used.Sub(share.Killable)
	}
	if open = s.less(used, limit); open || !p.continueLooking(p.partition) {
		returnable = resource.Vector{}
	} else {
		open = s.positive(returnable) && s.less(used.Sub(returnable), limit)
	}
	if p.noting {
		step := Step{Rule: QueueFull, Queue: q.ID, Used: used, Limit: limit, Maximum: share.Maximum, Reserved: returnable, Blocked: kept}
		if open {
			step.Rule = QueueOpen
		}
		p.note(step, nil, nil, nil)
	}
	return limit, open
}
