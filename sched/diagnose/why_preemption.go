package diagnose

import (
	"yarnbox/sched"
)

// preemption says whether room will be taken back for an ask, when another queue has borrowed it.
func (x explainer) preemption(a *sched.App, r *sched.Request, p sched.Partition) []Reason {
	q, config := a.Queue, &x.s.Config.Preemption
	share, root := &q.Shares[p], &x.s.Root.Shares[p]
	borrower := x.borrower(q, p)
	if borrower == nil || r.Partition != p || x.s.Calculator().Fits(root.Used.Sub(root.Reserved).Add(r.Size), root.Maximum) {
		return nil
	}
	theirs := &borrower.Shares[p]
	u := x.tightest(theirs.Used, theirs.Guaranteed)
	standing := say("%s has %s of its guaranteed %s, while %s has %s against %s",
		q.Path(), u.of(share.Used.Sub(share.Reserved)), u.of(share.Guaranteed), borrower.Path(), u.of(theirs.Used), u.of(theirs.Guaranteed))
	step := sched.Step{Queue: borrower.ID, Partition: p, Node: sched.NoNode}
	owed := x.s.Calculator().Less(x.s.Partitions[p].Total, share.Used.Sub(share.Reserved), share.Guaranteed)
	switch {
	case !owed && (!config.Enabled || config.Balance):
		return nil
	case !owed:
		return []Reason{because(PreemptionUnowed, standing,
			say("Preemption only lifts a queue to its guarantee, and does not even out what is borrowed").by(keyBalance)).at(step)}
	case !config.Enabled:
		return []Reason{because(PreemptionOff, standing, say("Preemption is off, so it waits for containers to end").by(keyMonitor)).at(step)}
	case config.ObserveOnly:
		return []Reason{because(PreemptionBarred, standing, say("Preemption only observes").by(keyObserveOnly)).at(step)}
	case borrower.Config.PreemptionDisabled:
		return []Reason{because(PreemptionBarred, standing,
			say("%s is exempt from preemption", borrower.Path()).by(borrower.Config.Key("disable_preemption"))).at(step)}
	}
	return []Reason{because(PreemptionPending, standing,
		say("Preemption warns containers, and kills them %s later", span(config.WaitBeforeKill)).by(keyKillWait, keyPerRound, keyDeadZone)).at(step)}
}

// borrower is the other leaf that is furthest above its guarantee, or nil.
func (x explainer) borrower(q *sched.Queue, p sched.Partition) (borrower *sched.Queue) {
	var most float32
	for other := range x.s.Queues() {
		share := &other.Shares[p]
		if over := share.AbsoluteUsedCapacity - share.AbsoluteCapacity; other.IsLeaf() && other != q && share.UsedCapacity > 1 && over > most {
			borrower, most = other, over
		}
	}
	return borrower
}
