package diagnose

import (
	"cmp"
	"slices"

	"yarnbox/sched"
)

// standing is what a node means for an ask. The lower ones come closer to a container.
type standing uint8

const (
	open     standing = iota // it has room, and the ask will get it in its turn
	refusing                 // it has room, and commit turns the proposal down
	delayed                  // it has room, and the ask waits for a better node
	limited                  // it has room, and a limit or another ask is in the way
	taken                    // it has room, and is reserved for another ask
	silent                   // it has room, and is draining or sends no heartbeats
	barred                   // it has room, and the ask may never use it
	held                     // it is reserved for this ask, and too full
	full
	tooSmall
	draining  // it has shrunk to what it runs
	elsewhere // it is in a partition that does not serve the ask
)

// A verdict is what an ask can expect of a class of nodes.
type verdict struct {
	sched.Prospect
	standing standing
	// node is the one of them with the most free memory.
	node  *sched.Node
	nodes []sched.NodeID
}

// survey probes one node of each class, and lists the most promising first.
func (x explainer) survey(a *sched.App, r *sched.Request) []verdict {
	type class struct {
		sched.NodeClass
		alive bool
	}
	var classes []class
	var verdicts []verdict
	classOf := x.s.Classifier(a, r)
	for n := range x.s.Nodes() {
		c := class{classOf(n), x.w.Answers(n.ID)}
		i := slices.Index(classes, c)
		if i < 0 {
			i, classes, verdicts = len(classes), append(classes, c), append(verdicts, verdict{node: n})
		}
		v := &verdicts[i]
		if v.nodes = append(v.nodes, n.ID); n.Free().MemoryMB > v.node.Free().MemoryMB {
			v.node = n
		}
	}
	for i := range verdicts {
		verdicts[i].Prospect, verdicts[i].standing = x.judge(a, r, verdicts[i].node)
	}
	slices.SortStableFunc(verdicts, func(v, w verdict) int {
		return cmp.Or(cmp.Compare(v.standing, w.standing), cmp.Compare(w.node.Free().MemoryMB, v.node.Free().MemoryMB))
	})
	return verdicts
}

func (x explainer) judge(a *sched.App, r *sched.Request, n *sched.Node) (sched.Prospect, standing) {
	calc, config := x.s.Calculator(), &x.s.Config.Scheduler
	limits := x.s.ProbeLimits(a, r, n)
	if limits.Rule == sched.OtherPartition {
		return sched.Prospect{Step: limits}, elsewhere
	}
	p := x.s.Probe(a, r, n)
	if p.Step.Rule == sched.NothingToSwap && limits.Rule != sched.NoRule && !concernsAnother(p.Step, a, r) {
		p.Step = asLimit(limits) // the limit that calls for the swap says more than its failure
	}
	switch hasRoom := calc.Holds(n.Free(), r.Size) && p.Step.Rule != sched.NodeFull || p.Step.Rule == sched.ProposeAllocation; {
	case !hasRoom && x.holds(n, a, r):
		return p, held
	case !hasRoom && !x.s.Accepts(n.ID):
		return p, draining
	case !calc.Fits(r.Size, n.Total):
		return p, tooSmall
	case !hasRoom:
		return p, full
	case p.Step.Rule == sched.NodeSkipped || !x.s.Accepts(n.ID) || !x.w.Answers(n.ID) && !config.MultiNode && !config.Asynchronous:
		return p, silent
	}
	if bar := x.bar(a, r, n); bar.Rule != sched.NoRule && standingOf(p.Step.Rule) != barred {
		return sched.Prospect{Step: bar}, barred
	}
	if standingOf(p.Step.Rule) <= delayed {
		p = x.inPractice(a, r, n, p)
	}
	return p, standingOf(p.Step.Rule)
}

// bar finds what rules a node out for good. A pass may never get that far, as it checks limits first.
func (x explainer) bar(a *sched.App, r *sched.Request, n *sched.Node) sched.Step {
	step := sched.Step{App: a.ID, Queue: a.Queue.ID, Key: r.Key, Node: n.ID, Partition: n.Partition, Locality: sched.RackLocal}
	switch {
	case a.Blacklists(n):
		step.Rule = sched.Blacklisted
	case !x.s.Suits(r, n) && x.s.Calculator().Holds(n.Free(), r.Size):
		step.Rule = sched.NoRelax
	}
	return step
}

// asLimit turns what ProbeLimits says of a commit into the same limit met earlier in a pass.
func asLimit(step sched.Step) sched.Step {
	switch step.Rule {
	case sched.CommitOverUserLimit:
		step.Rule = sched.UserOverLimit
	case sched.CommitOverMaximum:
		step.Rule, step.Maximum = sched.AskOverHeadroom, step.Limit
	}
	return step
}

func (x explainer) holds(n *sched.Node, a *sched.App, r *sched.Request) bool {
	c := x.s.Reservation(n)
	return c != nil && c.ID.App == a.ID && c.Key == r.Key
}

// standingOf is for a node with room.
func standingOf(rule sched.Rule) standing {
	switch rule {
	case sched.ProposeAllocation:
		return open
	case sched.LocalityDelay, sched.BorrowDelay:
		return delayed
	case sched.NodeReserved:
		return taken
	case sched.NoLabelAccess, sched.AMMayNotBorrow, sched.Blacklisted, sched.NoRelax:
		return barred
	}
	if rule.AtCommit() {
		return refusing
	}
	return limited
}

// inPractice corrects the prospect of a node that would take the ask if it were offered.
// Multi-node placement may never get there, and a proposal ahead may be refused at every try.
func (x explainer) inPractice(a *sched.App, r *sched.Request, n *sched.Node, p sched.Prospect) sched.Prospect {
	probe := x.s.Probe
	if x.s.Config.Scheduler.MultiNode {
		if x.holds(n, a, r) && x.s.RetriesReservations(n.Partition) {
			return p
		}
		probe = x.s.ProbeWalk
		p = probe(a, r, n)
	}
	if p.Ahead.Rule != sched.NoRule {
		if ahead := probe(x.s.App(p.Ahead.App), x.request(p.Ahead), n).Step; ahead.Rule.AtCommit() {
			p.Step = ahead
		}
	}
	return p
}
