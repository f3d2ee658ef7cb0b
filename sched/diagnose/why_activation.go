package diagnose

import (
	"yarnbox/sched"
	"yarnbox/sched/conf"
	"yarnbox/sched/phrase"
)

func (x explainer) whyNotActivated(a *sched.App) Reason {
	step := x.s.WhyNotActivated(a)
	if step.Rule == sched.ClusterEmpty {
		return x.noUsableNode(sched.DefaultPartition).at(step)
	}
	return because(rules[step.Rule], x.activation(a, step)...).at(step)
}

func (x explainer) activation(a *sched.App, step sched.Step) []clause {
	q, p := x.s.Queue(step.Queue), step.Partition
	u := x.tightest(step.Used.Add(step.Size), step.Limit)
	sum := say("%s of running AMs + its own %s > %s", u.of(step.Used), u.of(step.Size), u.of(step.Limit))
	switch step.Rule {
	case sched.UserParallelApps:
		key := keyUserParallel
		if _, own := x.s.Config.Scheduler.MaxParallelAppsByUser[a.User]; own {
			key = conf.SchedulerPrefix + "user." + a.User + ".max-parallel-apps"
		}
		return []clause{say("It must wait: %s already runs %s, and may run %d at once",
			x.user(a.ID), phrase.Count(step.Count, "job"), step.Threshold).by(key)}
	case sched.QueueParallelApps:
		return []clause{say("It must wait: %s already runs %s, and may run %d at once",
			q.Path(), phrase.Count(step.Count, "job"), step.Threshold).by(q.Config.Key("max-parallel-apps"))}
	case sched.QueueAMLimit:
		from := x.amLimit(q, p, u)
		if from.text = "The limit is " + from.text; q.Shares[p].AMBase.IsZero() {
			from.text = "The queue has no guarantee there, so only its first AM may start"
		}
		return []clause{say("It would pass the AM limit of %s%s: ", q.Path(), x.within(p)).then(sum), from}
	case sched.UserAMLimit:
		return []clause{
			say("It would pass the AM limit of %s in %s: ", x.user(a.ID), q.Path()).then(sum),
			say("The limit is ").then(x.userAMLimit(q, a.User, p, u)),
		}
	}
	if a.Stage == sched.Parked {
		return []clause{
			say("It was held by max-parallel-apps, which would let it start now").by(q.Config.Key("max-parallel-apps")),
			say("Hadoop looks again only when another job ends or the queues are refreshed"),
		}
	}
	return []clause{
		say("It was held by an AM limit, which would let it start now").by(x.amPercentKey(q, p)),
		say("Hadoop looks again only when a job of %s comes or goes, a node changes or the queues are refreshed", q.Path()),
	}
}
