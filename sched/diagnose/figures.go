package diagnose

import (
	"fmt"
	"strconv"

	"yarnbox/sched"
	"yarnbox/sched/phrase"
	"yarnbox/sched/resource"
	"yarnbox/sched/sim"
)

// A Figure is a number that the scheduler works out, with how it does so.
type Figure struct {
	Name, Value string
	Text        string
	Keys        []string
}

func figure(name, value string, from clause) Figure {
	return Figure{Name: name, Value: value, Text: from.text, Keys: from.keys}
}

// QueueFigures derives a queue's limits in a partition. Those of users are for one who has no weight of their own.
func QueueFigures(w *sim.World, q *sched.Queue, p sched.Partition) []Figure {
	x, share := explain(w), &q.Shares[p]
	figures := []Figure{
		figure("Guarantee", x.roughAmount(share.Guaranteed), x.guarantee(q, p)),
		figure("Maximum", x.amount(share.Maximum), x.maximum(q, p)),
	}
	if !q.IsLeaf() {
		return figures
	}
	const anyone = ""
	memory := x.unit(resource.Memory)
	limit, from := x.s.UserLimit(q, anyone, p, false), x.userLimit(q, anyone, p, false, memory)
	if most := min(limit.Ceiling.MemoryMB, share.Maximum.MemoryMB); most > limit.Base.MemoryMB {
		from = from.then(say("; it can grow to %s", roughly(most))).by(q.Config.Key("user-limit-factor"))
	}
	return append(figures,
		figure("User limit", x.amount(limit.Limit), from.then(say("; a user may end one container above it"))),
		figure("AM limit", x.amount(share.AMLimit), x.amLimit(q, p, memory).then(say("; the first AM starts whatever its size"))),
		figure("User's AM limit", x.amount(x.s.UserAMLimit(q, anyone, p).Limit), x.userAMLimit(q, anyone, p, memory)),
		figure("Jobs admitted", strconv.Itoa(q.MaxApps),
			say("running or waiting, and %d for one user", q.MaxAppsPerUser).by(q.Config.Key("maximum-applications"))),
	)
}

// A demand is a number of containers of one size that a job needs.
type demand struct {
	kind  sim.TaskKind
	count int
	size  resource.Vector
}

func demands(spec *sim.JobSpec) []demand {
	switch work := spec.Work.(type) {
	case sim.MapReduce:
		return []demand{{sim.Map, work.Maps.Count, work.Maps.Size}, {sim.Reduce, work.Reduces.Count, work.Reduces.Size}}
	case sim.Spark:
		return []demand{{sim.Executor, work.Executors, work.Size}}
	}
	return nil
}

// JobFigures holds what a job asks for against what it is granted, and adds up what it costs with its AM.
func JobFigures(w *sim.World, app sched.AppID) []Figure {
	x, spec := explain(w), w.JobOf(app).Spec
	var q *sched.Queue
	p := sched.DefaultPartition
	if a := x.s.App(app); a != nil {
		q, p = a.Queue, a.AMPartition
	}
	am := x.s.Normalize(spec.AMSize, q)
	figures := []Figure{figure("AM", x.fullAmount(am), x.granted(spec.AMSize, am))}
	for _, d := range demands(spec) {
		if size := x.s.Normalize(d.size, nil); d.count > 0 {
			figures = append(figures, figure("Each "+d.kind.String(), x.fullAmount(size), x.granted(d.size, size)))
		}
	}
	for _, asked := range w.JobOf(app).AskedSizes() {
		size := x.s.Normalize(asked, nil)
		figures = append(figures, figure("Each container", x.fullAmount(size), x.granted(asked, size)))
	}
	if tasks := x.allTasks(spec); !tasks.IsZero() {
		figures = append(figures, figure("Whole job", x.amount(am.Add(tasks)), x.cost(am, tasks, p)))
	}
	return figures
}

func (x explainer) allTasks(spec *sim.JobSpec) (sum resource.Vector) {
	for _, d := range demands(spec) {
		sum = sum.Add(x.s.Normalize(d.size, nil).Times(int64(d.count)))
	}
	return sum
}

func (x explainer) granted(asked, size resource.Vector) clause {
	if asked == size {
		return say("as asked")
	}
	minimum := x.s.Config.Scheduler.MinAllocation
	c := say("it asks for %s", x.fullAmount(asked))
	switch extra := size.MemoryMB - asked.MemoryMB; {
	case extra > 0:
		c = c.then(say("; memory is rounded up to a multiple of %s, and the extra %s counts against node and queue",
			Size(minimum.MemoryMB), Size(extra))).by(keyMinimumMB)
	case extra < 0:
		c = c.then(say("; that is more than the maximum allocation, which Hadoop rejects")).by(keyMaximumMB)
	}
	switch {
	case asked.VCores == size.VCores:
	case x.s.Calculator() == resource.Default:
		c = c.then(say("; the default calculator looks only at memory, and books 1 vcore for every container")).by(keyCalculator)
	case asked.VCores < size.VCores:
		c = c.then(say("; vcores are rounded up to a multiple of %d", minimum.VCores)).by(keyMinimumVCores)
	default:
		c = c.then(say("; that is more vcores than the maximum allocation, which Hadoop rejects")).by(keyMaximumVCores)
	}
	return c
}

func (x explainer) cost(am, tasks resource.Vector, p sched.Partition) clause {
	whole, total := am.Add(tasks), x.s.Partitions[p].Total
	u := x.tightest(whole, total)
	room := "cannot run them all at once"
	if jobs := x.s.Calculator().Count(total, whole); jobs > 0 {
		room = fmt.Sprintf("has room for %s at once", phrase.Count(jobs, "such job"))
	}
	return say("%s for its AM + %s for its tasks, so %s (%s) %s", u.of(am), u.of(tasks), x.partition(p), u.of(total), room)
}
