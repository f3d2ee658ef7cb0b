package diagnose

import (
	"time"

	"yarnbox/sched"
	"yarnbox/sched/phrase"
	"yarnbox/sched/sim"
)

// preemption says whether room will be taken back for an ask, when another queue has borrowed it.
func (x explainer) preemption(a *sched.App, r *sched.Request, p sched.Partition) []Reason {
	calc, root := x.s.Calculator(), &x.s.Root.Shares[p]
	borrower := x.borrower(a.Queue, p)
	if borrower == nil || r.Partition != p || calc.Fits(root.Used.Sub(root.Reserved).Add(r.Size), root.Maximum) {
		return nil
	}
	rule, verdict := x.preemptionVerdict(a.Queue, borrower, p)
	if rule == "" {
		return nil
	}
	ours, theirs := &a.Queue.Shares[p], &borrower.Shares[p]
	u, over := x.tightest(ours.Used, ours.Guaranteed), x.tightest(theirs.Used, theirs.Guaranteed)
	shares := say("%s holds %s of its guaranteed %s, and %s has borrowed %s beyond its own", a.Queue.Path(),
		u.of(ours.Used.Sub(ours.Reserved)), u.about(ours.Guaranteed), borrower.Path(), over.about(theirs.Used.Sub(theirs.Guaranteed)))
	return []Reason{because(rule, shares, verdict).at(sched.Step{Queue: borrower.ID, Partition: p, Node: sched.NoNode})}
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

// preemptionVerdict has no rule when preemption has no bearing on the wait.
func (x explainer) preemptionVerdict(q, borrower *sched.Queue, p sched.Partition) (Rule, clause) {
	config, share := &x.s.Config.Preemption, &q.Shares[p]
	owed := x.s.Calculator().Less(x.s.Partitions[p].Total, share.Used.Sub(share.Reserved), share.Guaranteed)
	switch {
	case !config.Enabled && owed:
		return PreemptionOff, say("Preemption is off, so it waits for containers to end").by(keyMonitor)
	case !config.Enabled:
		return "", clause{}
	case x.s.StallsPreemption() != nil:
		barren := x.s.StallsPreemption()
		return PreemptionBarred, say("Every round of preemption fails in Hadoop while %s, which creates its children on demand, has none",
			barren.Path()).by(barren.Config.Key("disable_preemption"))
	case !owed && !config.Balance:
		return PreemptionUnowed, say("Preemption only lifts a queue to its guarantee, and does not even out what is borrowed").by(keyBalance)
	case !owed && config.BalanceWaitBeforeKill > 2*config.WaitBeforeKill+config.Interval:
		return PreemptionBarred, say("Evening out would kill a container %s after warning it, but Hadoop forgets a warning after %s",
			span(config.BalanceWaitBeforeKill), span(2*config.WaitBeforeKill)).by(keyBalanceWait, keyKillWait)
	case config.ObserveOnly:
		return PreemptionBarred, say("Preemption only observes, and kills nothing").by(keyObserveOnly)
	case borrower.Config.PreemptionDisabled:
		return PreemptionBarred, say("%s is exempt from preemption", borrower.Path()).by(borrower.Config.Key("disable_preemption"))
	}
	return x.planned(borrower, p)
}

// planned reads the policy's own plan for the borrower.
func (x explainer) planned(borrower *sched.Queue, p sched.Partition) (Rule, clause) {
	calc, config := x.s.Calculator(), &x.s.Config.Preemption
	warned, first, smallest := x.victims(borrower)
	if warned > 0 {
		when := "at its next round, if it still picks it"
		if first > x.w.Now() {
			when = "in " + x.until(first)
		}
		return PreemptionPending, say("Preemption has warned %s, and may kill the first %s", phrase.Count(warned, "container"), when).by(keyKillWait)
	}
	plan, used := x.s.PreemptionPlan(p), borrower.Shares[p].Used
	switch ideal := plan.Ideal[borrower.ID]; {
	case calc.Fits(used, ideal):
		return "", clause{}
	case !calc.AnyPositive(plan.Target[borrower.ID]):
		return PreemptionBarred, say("Preemption leaves alone a queue that is no more than %s over its guarantee",
			phrase.Percent(float32(config.MaxIgnoredOverCapacity))).by(keyDeadZone)
	case smallest == nil:
		return PreemptionBarred, say("It runs only AMs, and preemption spares those that are within the AM limit").by(x.amPercentKey(borrower, p))
	case !calc.Fits(smallest.Size, plan.Budget):
		u := x.tightest(smallest.Size, plan.Budget)
		return PreemptionBarred, say("One round of preemption may take %s, and the smallest task there has %s",
			u.of(plan.Budget), u.of(smallest.Size)).by(keyPerRound)
	default:
		return PreemptionPending, say("Preemption aims to take %s back: it warns containers every %s, and kills them %s later",
			x.tightest(used, ideal).about(used.Sub(ideal)), span(config.Interval), span(config.WaitBeforeKill)).by(keyKillWait)
	}
}

// victims looks over the containers of a leaf: how many are warned, when the first may be killed, and the smallest task.
func (x explainer) victims(q *sched.Queue) (warned int, first time.Duration, smallest *sched.Container) {
	first = sim.Never
	for _, a := range q.Activated {
		for c := range x.s.AppContainers(a) {
			if at, marked := x.s.KillAt(c.ID); marked {
				warned, first = warned+1, min(first, at)
			}
			if !c.AM && (smallest == nil || c.Size.Compare(smallest.Size) < 0) {
				smallest = c
			}
		}
	}
	return warned, first, smallest
}
