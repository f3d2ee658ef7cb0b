package sched

import "yarnbox/sched/resource"

// A fruitless pass is not made again while it would end the same way. In a full cluster nearly
// every heartbeat would otherwise walk every queue to find that nothing fits.
type fruitless struct {
	// version is that of root when the pass ended. Any change to queues or asks raises it.
	version int
	// turnedAway are the asks that got as far as the node, did not fit, and might not reserve.
	// They fare the same on any node that cannot hold even the smallest of them.
	turnedAway []*Request
	smallest   resource.Vector
}

// repeats reports whether the pass would fail as the remembered one did, and if so counts the node as passed up.
func (p *pass) repeats(f *fruitless) bool {
	if f.version != p.s.Root.version || p.noting || p.leavesRetry() {
		return false
	}
	if len(f.turnedAway) == 0 {
		return true
	}
	n := p.node
	if n == nil || !n.Killable.IsZero() || p.s.calc.Holds(n.Free(), f.smallest) || !p.isOpen(n) {
		return false
	}
	for _, r := range f.turnedAway {
		if r.Tries++; r.Partition == DefaultPartition {
			r.Missed++
		}
	}
	return true
}

// recordOffer follows an offer that proposed nothing, to tell whether another node could have fared otherwise.
func (p *pass) recordOffer(a *App, r *Request, result outcome) {
	switch f := p.failure; {
	case f == nil || p.node != nil && result == blocked:
	case p.node == nil || !p.turnedAway || r.unevenPlaces() || len(*a.blacklistInForce()) > 0:
		p.failure = nil
	case len(f.turnedAway) == 0:
		f.turnedAway, f.smallest = append(f.turnedAway, r), r.Size
	default:
		f.turnedAway, f.smallest = append(f.turnedAway, r), f.smallest.Min(r.Size)
	}
	p.turnedAway = false
}
