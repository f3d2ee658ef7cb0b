package diagnose

import (
	"slices"

	"yarnbox/sched"
	"yarnbox/sched/conf"
	"yarnbox/sched/phrase"
)

// whyAsk explains one ask: first by the node with room that comes closest to taking it,
// then by the want of room elsewhere.
func (x explainer) whyAsk(a *sched.App, r *sched.Request) (reasons []Reason) {
	if a.Stage != sched.Activated {
		reason := x.whyNotActivated(a)
		reason.Text = "Since its move it counts as a new job, and gets nothing until it is let in. " + reason.Text
		return []Reason{reason}
	}
	if isRemoved(a.Queue) {
		return []Reason{because(QueueRemoved, say("A refresh has removed %s from the tree of queues, so no node is offered to it", a.Queue.Path()).
			by(a.Queue.Parent.Config.Key("queues")))}
	}
	verdicts := x.survey(a, r)
	if len(verdicts) == 0 || verdicts[0].standing == elsewhere {
		reasons = []Reason{x.noUsableNode(r.Partition)}
	} else {
		reasons = append(x.withRoom(a, r, verdicts), x.withoutRoom(a, r, verdicts)...)
	}
	reasons[0].Nodes = x.groups(verdicts)
	return reasons
}

func (x explainer) withRoom(a *sched.App, r *sched.Request, verdicts []verdict) []Reason {
	best := verdicts[0]
	if best.standing >= held {
		return nil
	}
	first := x.despiteRoom(a, r, best, say("%s has room, but ", x.node(best.node.ID)))
	for _, v := range verdicts[1:] {
		switch {
		case best.standing == limited && v.standing == taken:
			return []Reason{first, x.despiteRoom(a, r, v, say("%s has room too, but ", x.node(v.node.ID)))}
		case best.Step.Rule == sched.LocalityDelay && v.Step.Rule.AtCommit() && v.Step.App == a.ID:
			// Hadoop restarts the delay at a local proposal, before it knows whether that will stand.
			again := say("That count starts again whenever a nearer node is offered, although ").then(x.tell(v.Step))
			return []Reason{first, because(rules[v.Step.Rule], again).at(v.Step)}
		}
	}
	return []Reason{first}
}

func isRemoved(q *sched.Queue) bool {
	return q.Parent != nil && (!slices.Contains(q.Parent.Children, q) || isRemoved(q.Parent))
}

// despiteRoom says what stands between an ask and a node that has room for it, in a sentence that but begins.
func (x explainer) despiteRoom(a *sched.App, r *sched.Request, v verdict, but clause) Reason {
	step := v.Step
	switch {
	case v.standing == silent:
		return x.unheard(v.node, but).at(step)
	case v.standing == open:
		return x.inTurn(a, r, v)
	case v.standing != taken && concernsAnother(step, a, r):
		return because(HeldBack, but.then(x.behind(a, step)), say("That one waits because ").then(x.tell(step))).at(step)
	case x.endsElsewhere(step):
		return x.notReached(a, but, step)
	case x.keptBack(v.Prospect):
		kept := say("%s is kept back for %s, which comes first and needs it for %s",
			x.tightest(step.Used.Add(step.Size), step.Limit).of(step.Blocked), x.queue(v.Blocker.Queue), x.askIn(v.Blocker))
		return because(KeptBack, but.then(x.tell(step)), kept.by(x.tell(v.Blocker).keys...)).at(step)
	}
	return because(rules[step.Rule], but.then(x.tell(step)), x.background(r, step)).at(step)
}

// concernsAnother reports whether the step that ends an ask's chances is about an ask before it.
func concernsAnother(step sched.Step, a *sched.App, r *sched.Request) bool {
	aboutAsk := step.App != 0 && step.Rule != sched.UserOverLimit && step.Rule != sched.UserUnknown
	return aboutAsk && (step.App != a.ID || step.Key != r.Key)
}

func (x explainer) behind(a *sched.App, step sched.Step) clause {
	if step.App == a.ID {
		return say("%s has a higher priority, and holds it back", x.askIn(step))
	}
	return say("%s comes first, and holds it back", x.askIn(step))
}

// endsElsewhere reports whether a pass ends on a node that is of no use, or on none. When
// another node has room, that takes multi-node placement.
func (x explainer) endsElsewhere(step sched.Step) bool {
	switch step.Rule {
	case sched.NoRule, sched.ProposeReservation, sched.NodeFull, sched.NodeTooSmall, sched.NoRoomOverLimit, sched.OtherPartition:
		return true
	}
	return step.Rule == sched.EnoughReserved && !x.s.Calculator().Holds(step.Free, step.Size)
}

func (x explainer) notReached(a *sched.App, but clause, step sched.Step) Reason {
	why := say("Its list of nodes is empty until they are next sorted")
	if step.Rule != sched.NoRule {
		why = say("Its walk ends where ").then(x.tell(step))
	}
	if !slices.ContainsFunc(x.s.Config.Scheduler.Sorters, func(s conf.Sorter) bool { return s.Policy == a.Queue.Config.NodeSorting }) {
		why = say("With no sorting policy selected and registered, it only ever tries %s", x.node(step.Node))
	}
	return because(NotReached, but.then(say("multi-node placement does not get that far")).by(keyMultiNode, keySorting), why).at(step)
}

// unheard is for a node with room that the scheduler makes no offers of.
func (x explainer) unheard(n *sched.Node, but clause) Reason {
	silence, record := span(x.w.Now()-n.LastHeartbeat), x.w.RM().Node(n.ID)
	switch {
	case record.Stopped:
		return because(NodeSilent, but.then(say("its NodeManager has announced that it is stopped")))
	case !x.s.Accepts(n.ID):
		return because(NodeDraining, but.then(say("it is %v, and takes nothing new", record.State)))
	case x.w.Answers(n.ID):
		return because(NodeSilent, but.then(say("the scheduler has not heard from it for %s, and ", silence)).then(x.nodeSkipped(sched.Step{})))
	}
	return because(NodeSilent, but.then(say("it has sent no heartbeat for %s: %s", silence, trouble(x.w.HostOf(n.ID)))),
		say("The ResourceManager counts it until it is declared lost, in %s", x.until(x.w.RM().LostAt(n.ID))).by(keyNodeExpiry))
}

// inTurn is for an ask that nothing refuses.
func (x explainer) inTurn(a *sched.App, r *sched.Request, v verdict) Reason {
	node, config := x.node(v.Step.Node), &x.s.Config.Scheduler
	if ahead := v.Ahead; ahead.Rule != sched.NoRule {
		return because(InLine, say("%s has room, but %s comes first", node, x.askIn(ahead)), x.order(a, ahead)).at(v.Step)
	}
	when := say("its next heartbeat is in %s", x.until(x.w.HostOf(v.Step.Node).NextBeat))
	if config.MultiNode || config.Asynchronous {
		when = say("the next round of scheduling will use it")
	}
	var pace clause
	if r.Count > config.MaxOffSwitchAssignments && v.Step.Locality == sched.OffSwitch && !config.Asynchronous {
		pace = say("A heartbeat places only %s, not counting local ones", phrase.Count(config.MaxOffSwitchAssignments, "container")).by(keyMaxOffSwitch)
	}
	return because(NextHeartbeat, say("Nothing is in the way: %s has room, and ", node).then(when), pace).at(v.Step)
}

// order says why another ask is served first.
func (x explainer) order(a *sched.App, ahead sched.Step) clause {
	q, other := a.Queue, x.s.Queue(ahead.Queue)
	switch {
	case ahead.App == a.ID:
		return say("A job's asks are served in order of priority, the lowest number first")
	case other == q && q.Config.AppOrdering == conf.FIFO:
		return say("%s serves its jobs by priority, then by age", q.Path()).by(q.Config.Key("ordering-policy"))
	case other == q:
		return say("%s serves the job that holds least", q.Path()).by(q.Config.Key("ordering-policy"))
	}
	for !q.Parent.Contains(other) {
		q = q.Parent
	}
	for other.Parent != q.Parent {
		other = other.Parent
	}
	c := say("The queue that is least served goes first: %s is at %s of its guarantee, and %s at %s", other.Path(),
		phrase.Percent(other.Shares[ahead.Partition].UsedCapacity), q.Path(), phrase.Percent(q.Shares[ahead.Partition].UsedCapacity))
	if q.Parent.Config.ByPriority {
		c = c.then(say(", with priorities %d and %d", other.Config.Priority, q.Config.Priority))
	}
	return c.by(q.Parent.Config.Key("ordering-policy"))
}
