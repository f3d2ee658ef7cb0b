package diagnose

import (
	"maps"
	"time"

	"yarnbox/sched"
)

// A stall is an ask that is being watched, because a node with room for it placed nothing.
type stall struct {
	// node is sched.NoNode if the ask turned out to wait for good reason, and is let be for a while.
	node  sched.NodeID
	round int
	since time.Duration
}

// idleRoom has, for one partition, the emptiest of the unreserved nodes that have placed nothing
// for a round. What keeps an ask off one such node nearly always keeps it off all, so a few will do.
type idleRoom struct {
	nodes [8]*sched.Node // emptiest first
	count int
}

func (room *idleRoom) offer(n *sched.Node) {
	i := room.count
	for i > 0 && room.nodes[i-1].Free().MemoryMB < n.Free().MemoryMB {
		i--
	}
	if i < len(room.nodes) {
		copy(room.nodes[i+1:], room.nodes[i:])
		room.nodes[i], room.count = n, min(room.count+1, len(room.nodes))
	}
}

// checkProgress finds an ask that stays pending beside a node with room, although its limits
// would allow it if its own reservations were set aside.
func (d *Detectors) checkProgress(x explainer) {
	maps.DeleteFunc(d.stalls, func(_ askID, s stall) bool { return d.rounds > s.round+patience })
	d.emptyAsks = d.emptyAsks || x.s.MaxAllocation(nil).MemoryMB == 0
	if x.w.RM().Held() || !x.anyPending() && !d.emptyAsks {
		clear(d.stalls)
		return
	}
	var few [4]idleRoom
	rooms := d.idleRooms(x, few[:0])
	if len(rooms) == 0 && len(x.s.ReservedNodes()) == 0 {
		clear(d.stalls)
		return
	}
	for a, r := range x.pendingAsks {
		if s, watched := d.stalls[idOf(a, r)]; watched {
			d.follow(x, a, r, s)
		} else if entry(&d.apps, a.ID).servedAt <= d.lastRound && !d.isReported(idOf(a, r), Progress) {
			d.suspect(x, a, r, rooms)
		}
	}
}

func (x explainer) anyPending() bool {
	for p := range x.s.Root.Shares {
		if !x.s.Root.Shares[p].Pending.IsZero() {
			return true
		}
	}
	return false
}

// pendingAsks yields the outstanding asks of the activated apps.
func (x explainer) pendingAsks(yield func(*sched.App, *sched.Request) bool) {
	for q := range x.s.Queues() {
		for _, a := range q.Activated {
			for _, r := range a.Requests {
				if r.Count > 0 && !yield(a, r) {
					return
				}
			}
		}
	}
}

func (d *Detectors) idleRooms(x explainer, rooms []idleRoom) []idleRoom {
	calc, minimum := x.s.Calculator(), x.s.Config.Scheduler.MinAllocation
	for n := range x.s.Nodes() {
		if calc.Holds(n.Free(), minimum) && !n.IsReserved() && d.idled(n) && x.s.Accepts(n.ID) {
			entry(&rooms, n.Partition).offer(n)
		}
	}
	return rooms
}

// idled reports whether the node has had a heartbeat in the last round, and placed nothing.
func (d *Detectors) idled(n *sched.Node) bool {
	return n.LastHeartbeat >= d.lastRound && entry(&d.nodes, n.ID).placedAt <= d.lastRound
}

// suspect begins to watch an ask if a node that has room for it is idle.
func (d *Detectors) suspect(x explainer, a *sched.App, r *sched.Request, rooms []idleRoom) {
	s, judged := stall{node: sched.NoNode, round: d.rounds, since: x.w.Now()}, false
	// look reports whether the node's answer holds for the rest of its partition.
	look := func(n *sched.Node) (settled bool) {
		if s.node != sched.NoNode || !x.s.Calculator().Holds(n.Free(), r.Size) || !x.w.Answers(n.ID) {
			return false
		}
		if !x.limitsAllow(a, r, n) {
			return true
		}
		judged = true
		v := verdict{node: n}
		if v.Prospect, v.standing = x.judge(a, r, n); x.isStalled(a, r, v) {
			s.node = n.ID
		}
		return v.standing != barred
	}
	for i := range rooms {
		for _, n := range rooms[i].nodes[:rooms[i].count] {
			if look(n) {
				break
			}
		}
	}
	for c := range x.s.RequestReservations(r) {
		if n := x.s.Node(c.Node); x.s.Config.Scheduler.MultiNode && d.idled(n) {
			look(n)
		}
	}
	if !judged {
		return
	}
	if d.stalls == nil {
		d.stalls = map[askID]stall{}
	}
	d.stalls[idOf(a, r)] = s
}

func (d *Detectors) follow(x explainer, a *sched.App, r *sched.Request, s stall) {
	if s.node == sched.NoNode {
		return
	}
	v := verdict{node: x.s.Node(s.node)}
	if v.node != nil && d.idled(v.node) {
		v.Prospect, v.standing = x.judge(a, r, v.node)
	}
	if !x.isStalled(a, r, v) {
		delete(d.stalls, idOf(a, r))
		return
	}
	if d.rounds < s.round+patience {
		return
	}
	reason := x.despiteRoom(a, r, v, say("%s has waited %s beside %s free on %s, because ",
		x.asked(a.ID, r.Key, r.Size), span(x.w.Now()-s.since), Size(v.node.Free().MemoryMB), x.node(s.node)))
	f := Finding{Kind: Progress, Rule: reason.Rule, Text: reason.Text}.on(s.node).of(a.ID)
	if v.standing == refusing {
		f.Rule = rules[v.Step.Rule] // one refusal stalls every ask behind it, and is one cause
	}
	for c := range x.s.RequestReservations(r) {
		f = f.on(c.Node)
	}
	d.reportWait(x, f, idOf(a, r))
}

// isStalled reports whether an ask is kept off a live node with room, and not by design.
func (x explainer) isStalled(a *sched.App, r *sched.Request, v verdict) bool {
	if v.standing != refusing && v.standing != limited || !x.w.Answers(v.node.ID) || !x.s.Accepts(v.node.ID) {
		return false
	}
	return !x.yieldsFairly(a, r, v.Prospect) && x.limitsAllow(a, r, v.node)
}

// limitsAllow does not count a lost record of the user as a limit.
func (x explainer) limitsAllow(a *sched.App, r *sched.Request, n *sched.Node) bool {
	rule := x.s.ProbeLimits(a, r, n).Rule
	return rule == sched.NoRule || rule == sched.UserUnknown
}

// yieldsFairly reports whether the ask waits behind one that is served first and can be served.
// The scheduler does that on purpose, so that small asks cannot starve a large one.
func (x explainer) yieldsFairly(a *sched.App, r *sched.Request, p sched.Prospect) bool {
	ahead := p.Step
	if !concernsAnother(ahead, a, r) {
		if ahead = p.Blocker; !x.keptBack(p) {
			return false
		}
	}
	if ahead.Rule == sched.AskOverHeadroom {
		return x.s.Calculator().Fits(ahead.Size, ahead.Maximum) || ahead.Borrowing
	}
	return !ahead.Rule.AtCommit() && ahead.Rule != sched.RetryReservation
}
