package diagnose

import (
	"fmt"

	"yarnbox/sched"
	"yarnbox/sched/phrase"
	"yarnbox/sched/resource"
)

func (x explainer) noLabelAccess(step sched.Step) clause {
	q := x.s.Queue(step.Queue)
	return say("%s may not use label %s", q.Path(), x.label(step.Partition)).by(q.Config.Key("accessible-node-labels"))
}

func (x explainer) nothingPending(step sched.Step) clause {
	return say("%s has nothing pending%s", x.queue(step.Queue), x.wantedIn(step))
}

func (x explainer) queueOpen(step sched.Step) clause {
	q, u := x.s.Queue(step.Queue), x.tightest(step.Used, step.Limit)
	turn := "is below its limit"
	if q.Parent != nil && len(q.Parent.Children) > 1 {
		turn = fmt.Sprintf("is next, at %s of its guarantee, and is below its limit", phrase.Percent(q.Shares[step.Partition].UsedCapacity))
	}
	return say("%s %s: %s < %s", q.Path(), turn, x.usage(u, step), u.of(step.Limit))
}

func (x explainer) queueFull(step sched.Step) clause {
	if hasNoShare(step) {
		return x.noShare(step)
	}
	u := x.tightest(step.Used, step.Limit)
	return say("%s has reached ", x.queue(step.Queue)).then(x.queueLimit(step)).
		then(say(": %s of %s", x.usage(u, step), u.of(step.Limit)))
}

func hasNoShare(step sched.Step) bool { return step.Maximum.IsZero() && !step.Borrowing }

func (x explainer) noShare(step sched.Step) clause {
	q, p := x.s.Queue(step.Queue), step.Partition
	return say("%s has no share of %s: its maximum there is 0", q.Path(), x.partition(p)).
		by(q.Config.ShareKey(x.label(p), "capacity"), q.Config.ShareKey(x.label(p), "maximum-capacity"))
}

func (x explainer) askOverHeadroom(step sched.Step) clause {
	if hasNoShare(step) {
		return x.noShare(step)
	}
	u := x.tightest(step.Used.Add(step.Size).Sub(step.Reserved), step.Limit)
	return say("%s would pass ", x.queue(step.Queue)).then(x.queueLimit(step)).
		then(say(": %s + %s asked > %s", x.usage(u, step), u.of(step.Size), u.of(step.Limit)))
}

// usage splits what a queue is charged with into containers and reservations.
func (x explainer) usage(u unit, step sched.Step) string {
	reserved := x.s.Queue(step.Queue).Shares[step.Partition].Reserved.Min(step.Used).Positive()
	if x.outdated {
		reserved = resource.Vector{}
	}
	text := u.of(step.Used.Sub(reserved)) + " used"
	if !reserved.IsZero() {
		text += " + " + u.of(reserved) + " reserved"
	}
	return text + credit(u, step)
}

func credit(u unit, step sched.Step) string {
	if step.Reserved.IsZero() {
		return ""
	}
	return " - " + u.of(step.Reserved) + " that it could unreserve"
}

// queueLimit names the limit that a queue is held to: its own maximum, or what is left above it.
func (x explainer) queueLimit(step sched.Step) clause {
	q := x.s.Queue(step.Queue)
	switch above := x.capping(step); {
	case step.Borrowing:
		return say("the total of label %s", x.label(step.Partition))
	case above == q:
		return say("its maximum%s", x.within(step.Partition)).by(x.maximumKey(q, step.Partition))
	case above.Parent == nil:
		return say("the limit that other queues leave it%s", x.within(step.Partition))
	default:
		return say("the limit that %s leaves it", above.Path()).by(x.maximumKey(above, step.Partition))
	}
}

// capping is the queue whose maximum a step's limit comes from.
func (x explainer) capping(step sched.Step) *sched.Queue {
	calc, q := x.s.Calculator(), x.s.Queue(step.Queue)
	if q.Parent == nil || calc.Fits(calc.RoundDown(step.Maximum, x.s.Config.Scheduler.MinAllocation), step.Limit) {
		return q
	}
	room := func(q *sched.Queue) resource.Vector {
		return q.Shares[step.Partition].Maximum.Sub(q.Shares[step.Partition].Used)
	}
	tightest := q.Parent
	for above := tightest.Parent; above != nil; above = above.Parent {
		if !calc.Less(x.s.Cluster, room(tightest), room(above)) {
			tightest = above
		}
	}
	return tightest
}

// maximumKey is that of the nearest queue that narrows the maximum.
func (x explainer) maximumKey(q *sched.Queue, p sched.Partition) string {
	narrows := q
	for narrows.Parent != nil && narrows.Shares[p].Maximum == narrows.Parent.Shares[p].Maximum {
		narrows = narrows.Parent
	}
	if narrows.Parent == nil {
		narrows = q
	}
	return narrows.Config.ShareKey(x.label(p), "maximum-capacity")
}

func (x explainer) user(app sched.AppID) string {
	if name := x.w.JobOf(app).Spec.User; name != "user" {
		return "user " + name
	}
	return "its user" // and not "user user"
}

func (x explainer) userWithinLimit(step sched.Step) clause {
	u := x.tightest(step.Used, step.Limit)
	return say("%s is next, and %s is within the user limit: %s used%s of %s",
		x.job(step.App), x.user(step.App), u.of(step.Used), credit(u, step), u.of(step.Limit))
}

func (x explainer) userOverLimit(step sched.Step) clause {
	u := x.tightest(step.Used, step.Limit)
	return say("%s is over the user limit of %s%s: %s used%s > %s", x.user(step.App), x.queue(step.Queue),
		x.within(step.Partition), u.of(step.Used), credit(u, step), u.of(step.Limit)).
		by(x.userLimitOf(step, u).keys...)
}

func (x explainer) userLimitOf(step sched.Step, u unit) clause {
	return x.userLimit(x.s.Queue(step.Queue), x.w.JobOf(step.App).Spec.User, step.Partition, step.Borrowing, u)
}

func (x explainer) userUnknown(step sched.Step) clause {
	return say("%s has lost its record of %s, and so offers %s nothing", x.queue(step.Queue), x.user(step.App), x.job(step.App))
}
