package diagnose

import (
	"maps"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/resource"
)

// A stall is an ask that is being watched, because a node with room for it placed nothing.
type stall struct {
	// node is sched.NoNode if the ask turned out to wait for good reason, and is let be for a while.
	node  sched.NodeID
	round int
	since time.Duration
}

// idleRoom is, for one partition, the live nodes that have placed nothing for a round.
type idleRoom struct {
	node *sched.Node
	// most has the largest free amount of each type.
	most resource.Vector
}

// checkProgress finds an ask that stays pending beside a node with room, although its limits
// would allow it if its own reservations were set aside.
func (d *Detectors) checkProgress(x explainer) {
	maps.DeleteFunc(d.stalls, func(_ askID, s stall) bool { return d.rounds > s.round+patience })
	if x.w.RM().Held() || !x.anyPending() {
		clear(d.stalls)
		return
	}
	var few [4]idleRoom
	rooms := d.idleRooms(x, few[:0])
	if len(rooms) == 0 {
		clear(d.stalls)
		return
	}
	for a, r := range x.pendingAsks {
		if s, watched := d.stalls[idOf(a, r)]; watched {
			d.follow(x, a, r, s)
		} else if entry(&d.apps, a.ID).servedAt <= d.lastRound && x.couldUse(a, r, rooms) && !d.isReported(idOf(a, r), Progress) {
			d.suspect(x, a, r)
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
	for n := range x.s.Nodes() {
		if free := n.Free(); free.MemoryMB >= x.s.Config.Scheduler.MinAllocation.MemoryMB && d.idled(n) {
			room := entry(&rooms, n.Partition)
			room.node, room.most = n, room.most.Max(free)
		}
	}
	return rooms
}

// idled reports whether the node has had a heartbeat in the last round, and placed nothing.
func (d *Detectors) idled(n *sched.Node) bool {
	return n.LastHeartbeat >= d.lastRound && entry(&d.nodes, n.ID).placedAt <= d.lastRound
}

// couldUse is the quick test that spares nearly every ask a survey of the nodes.
func (x explainer) couldUse(a *sched.App, r *sched.Request, rooms []idleRoom) bool {
	for _, room := range rooms {
		if room.node != nil && x.s.Calculator().Holds(room.most, r.Size) && x.s.ProbeLimits(a, r, room.node).Rule == sched.NoRule {
			return true
		}
	}
	return false
}

func (d *Detectors) suspect(x explainer, a *sched.App, r *sched.Request) {
	s := stall{node: sched.NoNode, round: d.rounds, since: x.w.Now()}
	for _, v := range x.survey(a, r) {
		if s.node == sched.NoNode && x.isStalled(a, r, v) {
			s.node = v.node.ID
		}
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
		x.asked(a.ID, r.Key, r.Size), span(x.w.Now()-s.since), x.amount(v.node.Free()), x.node(s.node)))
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
	if v.standing != refusing && v.standing != limited || !x.alive(v.node) || !x.s.Accepts(v.node.ID) {
		return false
	}
	return !x.yieldsFairly(a, r, v.Prospect) && x.s.ProbeLimits(a, r, v.node).Rule == sched.NoRule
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
