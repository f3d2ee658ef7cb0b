package sched

import "slices"

// NodeClass is all that decides what an ask can expect of a node, so one Probe serves a whole class.
type NodeClass struct {
	partition Partition
	node      flags
	// asks has the flags of the probed ask and of those tried just before it.
	asks uint64
}

type flags uint8

const (
	flagsPerAsk  = 5
	asksPerClass = 64 / flagsPerAsk
)

func (f flags) and(set bool) flags {
	if set {
		return f<<1 | 1
	}
	return f << 1
}

// Classifier returns the function that sorts nodes into classes for one ask. It holds until the scheduler next changes.
func (s *Scheduler) Classifier(a *App, r *Request) func(*Node) NodeClass {
	i, _ := a.findRequest(r.Key)
	asks := slices.DeleteFunc(slices.Clone(a.Requests[:i+1]), func(r *Request) bool { return r.Count == 0 })
	asks = asks[max(0, len(asks)-asksPerClass):]
	return func(n *Node) NodeClass {
		free, c := n.Free(), s.Reservation(n)
		class := NodeClass{partition: n.Partition}
		class.node = class.node.and(s.skips(n)).and(s.Accepts(n.ID)).and(a.Blacklists(n)).
			and(s.calc.Fits(s.minAllocation(), free.Add(n.Killable))).
			and(c != nil).and(c != nil && c.ID.App == a.ID && c.Key == r.Key)
		for _, r := range asks {
			ask := flags(0).and(s.calc.Fits(r.Size, n.Total)).and(s.calc.Holds(free, r.Size)).
				and(!n.Killable.IsZero() && s.calc.Holds(free.Add(n.Killable), r.Size)).
				and(r.wantsAt(n.rack)).and(r.wantsAt(n.name))
			class.asks = class.asks<<flagsPerAsk | uint64(ask)
		}
		return class
	}
}

func (r *Request) wantsAt(place placeID) bool { return len(r.places) > 0 && r.places[place].Count > 0 }

// Suits reports whether the places that an ask names let it use the room on a node, however long it waits.
func (s *Scheduler) Suits(r *Request, n *Node) bool {
	if !r.wantsAt(n.rack) {
		return r.Relax
	}
	fits := func(place placeID) bool { return r.wantsAt(place) && s.calc.Holds(n.Free(), r.places[place].Size) }
	return fits(n.name) || r.places[n.rack].Relax && (fits(n.rack) || r.Relax)
}

// RetriesReservations reports whether a round of multi-node placement in the partition begins by
// retrying each reservation on its own node. Before YARN-10293 it did so only in a full partition.
func (s *Scheduler) RetriesReservations(p Partition) bool {
	root := &s.Root.Shares[p]
	return s.Config.Switches.RetryReservationsFirst || root.UsedCapacity >= 1 && root.Killable.IsZero()
}
