package diagnose

import (
	"yarnbox/sched"
	"yarnbox/sched/phrase"
	"yarnbox/sched/resource"
)

// userLimit says where a user's limit comes from, naming only the term that decides it.
func (x explainer) userLimit(q *sched.Queue, user string, p sched.Partition, borrowing bool, u unit) clause {
	l := x.s.UserLimit(q, user, p, borrowing)
	// The calculator picks a whole term, maybe by another resource than the one that binds.
	calc, total := x.s.Calculator(), x.s.Partitions[p].Total
	percentKey := q.Config.Key("minimum-user-limit-percent")
	var c clause
	var exact resource.Vector
	switch {
	case !calc.Less(total, calc.Max(total, l.Even, l.Floor), l.Ceiling):
		c, exact = x.userCeiling(q, p, borrowing, l, u), l.Ceiling
	case calc.Less(total, l.Floor, l.Even):
		c, exact = say("an even share among %s: (%s held + %s) / %s", phrase.Count(activeUsers(q), "asking user"),
			u.of(l.ActiveUsed), u.of(x.s.Config.Scheduler.MinAllocation), factor(l.ActiveWeight)).by(percentKey), l.Even
		if l.ActiveWeight > 0 { // the division rounds up too
			shared := l.ActiveUsed.Add(x.s.Config.Scheduler.MinAllocation).Get(u.Type)
			exact = exact.With(u.Type, int64(float64(shared)/float64(l.ActiveWeight)))
		}
	default:
		c, exact = say("%s (minimum-user-limit-percent) of the queue's %s",
			phrase.Percent(q.Config.UserLimitPercent/100), u.about(l.Current)).by(percentKey), l.Floor
	}
	c = c.then(roundedUp(u, exact, l.Base))
	if l.Weight != 1 {
		c = c.then(say(", times the user's weight of %s", factor(l.Weight))).by(q.Config.Key("user-settings." + user + ".weight"))
		c = c.then(cutDown(float64(l.Base.Get(u.Type))*float64(l.Weight), l.Limit.Get(u.Type)))
	}
	return c
}

func cutDown(exact float64, result int64) clause {
	const noise = 0.999 // of float32, and of a megabyte more or less
	if float64(result) >= exact*noise {
		return clause{}
	}
	return say(", rounded down")
}

func (x explainer) userCeiling(q *sched.Queue, p sched.Partition, borrowing bool, l sched.UserLimit, u unit) clause {
	switch {
	case borrowing:
		return say("all of label %s", x.label(p))
	case q.Config.UserLimitFactor == -1 || q.Shares[p].Guaranteed.IsZero():
		return say("the queue's maximum of %s", u.of(l.Ceiling)).by(x.maximumKey(q, p))
	}
	return say("%s (user-limit-factor) x the queue's guarantee of %s", factor(q.Config.UserLimitFactor), u.about(l.Capacity)).
		by(q.Config.Key("user-limit-factor")).
		then(cutDown(float64(l.Capacity.Get(u.Type))*float64(q.Config.UserLimitFactor), l.Ceiling.Get(u.Type)))
}

func activeUsers(q *sched.Queue) (count int) {
	for user := range q.Users() {
		if user.Active {
			count++
		}
	}
	return count
}

func roundedUp(u unit, exact, rounded resource.Vector) clause {
	if u.about(exact) == u.of(rounded) || exact.Get(u.Type) == rounded.Get(u.Type) {
		return clause{}
	}
	return say(", rounded up")
}

// amLimit says where a leaf's AM limit comes from.
func (x explainer) amLimit(q *sched.Queue, p sched.Partition, u unit) clause {
	share := &q.Shares[p]
	base := say("the %s that the queue can use now", u.about(share.AMBase))
	if share.AMBase.Get(u.Type) == share.Guaranteed.Get(u.Type) {
		base = say("the queue's guarantee of %s%s", u.about(share.AMBase), x.within(p))
	}
	if p != sched.DefaultPartition {
		base = base.by(q.Config.ShareKey(x.label(p), "capacity"))
	}
	return say("%s of ", phrase.Percent(share.AMPercent)).by(x.amPercentKey(q, p)).then(base).
		then(roundedUp(u, share.AMBase.Scale(float64(share.AMPercent)), share.AMLimit))
}

func (x explainer) amPercentKey(q *sched.Queue, p sched.Partition) string {
	return q.Config.ShareKey(x.label(p), "maximum-am-resource-percent")
}

// userAMLimit says where a user's part of the AM limit comes from.
func (x explainer) userAMLimit(q *sched.Queue, user string, p sched.Partition, u unit) clause {
	share, am := &q.Shares[p], x.s.UserAMLimit(q, user, p)
	if am.Limit != am.Own {
		return say("the queue's whole AM limit").by(x.amPercentKey(q, p))
	}
	c := say("%s of the queue's guarantee of %s", phrase.Percent(share.AMPercent), u.about(share.Guaranteed)).by(x.amPercentKey(q, p))
	exact := share.Guaranteed.Scale(float64(share.AMPercent))
	if times := q.Config.UserLimitFactor; times != -1 {
		c = c.then(say(" x %s (user-limit-factor)", factor(times))).by(q.Config.Key("user-limit-factor"))
		if exact = exact.Scale(float64(times * am.Share)); am.Share < 1 {
			c = c.then(say(" x %s (its share among %s)", phrase.Percent(am.Share), phrase.Count(am.Users, "user"))).
				by(q.Config.Key("minimum-user-limit-percent"))
		}
	}
	return c.then(roundedUp(u, exact, am.Own))
}

// guarantee says where a queue's guarantee comes from.
func (x explainer) guarantee(q *sched.Queue, p sched.Partition) clause {
	if q.Parent == nil {
		return say("all of %s", x.partition(p))
	}
	share, parent := &q.Shares[p], &q.Parent.Shares[p]
	of := say(" of the %s that %s is guaranteed", x.roughAmount(parent.Guaranteed), q.Parent.Path())
	var c clause
	switch {
	case !share.Configured:
		c = say("no key gives it a share of %s", x.partition(p))
	case q.Config.Absolute && share.Guaranteed == share.ConfiguredMin:
		c = say("as configured")
	case q.Config.Absolute:
		c = say("the configured %s, scaled down so that all the children fit in the %s of %s",
			x.amount(share.ConfiguredMin), x.roughAmount(parent.Guaranteed), q.Parent.Path())
	case share.Weight >= 0:
		c = say("%s/%s, by weight,", factor(share.Weight), factor(childWeights(q.Parent, p))).then(of)
	default:
		c = say("%s", phrase.Percent(share.Capacity)).then(of)
	}
	return c.by(q.Config.ShareKey(x.label(p), "capacity"))
}

func childWeights(q *sched.Queue, p sched.Partition) (sum float32) {
	for _, child := range q.Children {
		sum += max(0, child.Shares[p].Weight)
	}
	return sum
}

// maximum says where a queue's maximum comes from.
func (x explainer) maximum(q *sched.Queue, p sched.Partition) clause {
	share := &q.Shares[p]
	if q.Parent == nil || !share.Configured {
		return x.guarantee(q, p)
	}
	c := say("%s of the %s that %s may use", phrase.Percent(share.MaxCapacity), x.amount(q.Parent.Shares[p].Maximum), q.Parent.Path())
	switch {
	case q.Config.Absolute && share.Maximum == share.ConfiguredMax:
		c = say("as configured")
	case share.Maximum == q.Parent.Shares[p].Maximum:
		c = say("all that %s may use", q.Parent.Path())
	}
	return c.by(q.Config.ShareKey(x.label(p), "maximum-capacity"))
}
