package diagnose

import (
	"yarnbox/sched"
)

// keptBack reports whether a queue's limit is lowered by room that is kept for an earlier queue.
func (x explainer) keptBack(p sched.Prospect) bool {
	return !p.Step.Blocked.IsZero() && p.Blocker.Rule != sched.NoRule && !p.Step.Borrowing && x.capping(p.Step).ID != p.Step.Queue
}

// background is the second sentence: what fills the limit that binds, or where it comes from.
func (x explainer) background(r *sched.Request, step sched.Step) clause {
	rule := rules[step.Rule]
	byUser, byQueue := rule == UserLimit || rule == RefusedUserLimit, rule == QueueMaximum || rule == RefusedMaximum
	for c := range x.s.RequestReservations(r) {
		if (byUser || byQueue) && step.Reserved.IsZero() && x.s.Node(c.Node).Partition == step.Partition {
			return say("Its own reservation on %s counts against that, and cannot move", x.node(c.Node)).by(keyContinueLooking)
		}
	}
	switch {
	case byUser:
		return say("The limit is ").then(x.userLimitOf(step, x.tightest(step.Used, step.Limit))).then(x.uninherited(x.s.Queue(step.Queue)))
	case rule != QueueMaximum || step.Borrowing || hasNoShare(step):
		return clause{}
	}
	above := x.capping(step)
	share := &above.Shares[step.Partition]
	if x.s.Calculator().Fits(share.Used.Sub(share.Reserved).Add(r.Size), share.Maximum) {
		if c := x.reservationIn(above, step.Partition); c != nil {
			return say("Reservations count as used, such as the one on %s for %s", x.node(c.Node), x.asked(c.ID.App, c.Key, c.Size))
		}
	}
	switch u := x.tightest(share.Used, share.Maximum); {
	case above.ID != step.Queue:
		return say("%s uses %s of its %s", above.Path(), u.of(share.Used), u.of(share.Maximum))
	case share.Maximum == x.s.Partitions[step.Partition].Total:
		return say("That is all of %s", x.partition(step.Partition))
	case above.Config.Absolute && share.Maximum == share.ConfiguredMax:
		return clause{}
	}
	return say("The maximum is ").then(x.maximum(above, step.Partition))
}

// uninherited points out a common slip: a user-limit-factor on a parent, where it does nothing.
func (x explainer) uninherited(leaf *sched.Queue) clause {
	const key = "user-limit-factor"
	settings := x.s.Config.Settings()
	for q := leaf.Parent; q != nil && settings[leaf.Config.Key(key)] == ""; q = q.Parent {
		if settings[q.Config.Key(key)] != "" {
			return say("; %s has a %s, but a parent does not hand that down", q.Path(), key).by(q.Config.Key(key))
		}
	}
	return clause{}
}

// reservationIn is the oldest reservation that a queue is charged with, or nil.
func (x explainer) reservationIn(q *sched.Queue, p sched.Partition) *sched.Container {
	for _, id := range x.s.ReservedNodes() {
		n := x.s.Node(id)
		if c := x.s.Reservation(n); n.Partition == p && q.Contains(x.s.App(c.ID.App).Queue) {
			return c
		}
	}
	return nil
}
