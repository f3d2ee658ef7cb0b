package diagnose

import (
	"slices"
	"time"

	"yarnbox/sched"
)

// churnLimit is how often in a row an ask may lose its reservation on a node and make it again.
const churnLimit = 3

// A streak is the same thing happening to one ask on one node, with no container for its job in between.
type streak struct {
	ask      askID
	since    time.Duration
	last     time.Duration
	count    int32
	firstSeq int32
	rule     sched.Rule
	reported bool
}

// A repeat is a finding about a streak that still goes on.
type repeat struct {
	finding int
	node    sched.NodeID
	since   time.Duration // that of the streak
}

func (d *Detectors) reportRepeat(x explainer, f Finding, node sched.NodeID, s *streak) {
	if s.reported = true; d.report(x, f) {
		d.repeats = append(d.repeats, repeat{len(d.findings) - 1, node, s.since})
	}
}

// endRepeats closes the findings whose streak has been broken, or has missed its beat twice.
func (d *Detectors) endRepeats(x explainer) {
	d.repeats = slices.DeleteFunc(d.repeats, func(r repeat) bool {
		f, s := &d.findings[r.finding], &d.nodes[r.node].churn
		if f.Kind == Proposal {
			s = &d.nodes[r.node].refusal
		}
		beat := max(x.s.Config.RM.HeartbeatInterval, (s.last-s.since)/time.Duration(max(1, s.count-1)))
		switch {
		case !s.reported || s.since != r.since:
		case x.isPending(s.ask) && x.w.Now()-s.last <= 2*beat:
			return false
		default:
			*s = streak{}
		}
		f.Ended = x.w.Now()
		return true
	})
}

// extend counts a change into a streak, or begins a new one with it.
func (d *Detectors) extend(s *streak, x explainer, change *sched.Change) {
	if !d.continues(s, change) {
		*s = streak{ask: askOf(&change.Container), rule: change.Rule, since: x.w.Now(), firstSeq: change.Container.ID.Seq}
	}
	s.count++
	s.last = x.w.Now()
}

func (d *Detectors) continues(s *streak, change *sched.Change) bool {
	return s.count > 0 && s.ask == askOf(&change.Container) && s.rule == change.Rule && entry(&d.apps, change.App).servedAt <= s.since
}

// noteDrop counts a reservation that its own retry gave up, although the ask still wants it.
func (d *Detectors) noteDrop(x explainer, change *sched.Change, earlier []sched.Change) {
	retried := slices.ContainsFunc(earlier, func(tried sched.Change) bool {
		return tried.Kind == sched.ReservationTried && tried.Container.ID == change.Container.ID
	})
	if s := &entry(&d.nodes, change.Node).churn; retried && x.isPending(askOf(&change.Container)) {
		d.extend(s, x, change)
	} else {
		*s = streak{}
	}
}

func (d *Detectors) checkChurn(x explainer, change *sched.Change) {
	s, c := &entry(&d.nodes, change.Node).churn, &change.Container
	if s.count < churnLimit || s.reported || !d.continues(s, change) {
		return
	}
	d.reportRepeat(x, found(Churn, ReservedAgain,
		say("The reservation on %s for %s was dropped and made again %d times in %s, with no allocation in between",
			x.node(c.Node), x.asked(c.ID.App, c.Key, c.Size), s.count, span(x.w.Now()-s.since)),
		say("Its container id has gone from c%d to c%d", s.firstSeq, c.ID.Seq)).on(c.Node).of(c.ID.App), change.Node, s)
}

// checkRefusal finds a reservation used on another node, and a proposal that commit keeps refusing.
// Some limits are first applied at commit, and a refusal by one of those is an ordinary wait.
func (d *Detectors) checkRefusal(x explainer, change *sched.Change) {
	if change.Rule == sched.CommitOverUserLimit || change.Rule == sched.CommitOverMaximum {
		return
	}
	s, c := &entry(&d.nodes, change.Node).refusal, &change.Container
	round := x.s.Config.RM.HeartbeatInterval
	if x.w.Now()-s.last > 2*round {
		*s = streak{}
	}
	d.extend(s, x, change)
	switch lasted := s.last - s.since; {
	case s.reported:
	case c.ID.Seq != 0 && c.Node != change.Node:
		d.reportRepeat(x, found(Proposal, RefusedWrongNode,
			say("%s is reserved on %s, but the scheduler proposed to fulfil it on %s", x.container(c.ID), x.node(c.Node), x.node(change.Node)),
			say("The final check refused that, and the pass placed nothing else")).on(c.Node, change.Node).of(c.ID.App), change.Node, s)
	case lasted >= patience*round:
		step := sched.Step{Rule: change.Rule, App: change.App, Key: c.Key, Node: change.Node, Size: c.Size}
		if n := x.s.Node(change.Node); n != nil {
			step.Free = n.Free()
		}
		d.reportRepeat(x, found(Proposal, rules[change.Rule],
			say("%d times in %s, ", s.count, span(lasted)).then(x.tell(step))).on(change.Node).of(c.ID.App), change.Node, s)
	}
}
