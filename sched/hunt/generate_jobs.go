package hunt

import (
	"slices"
	"strconv"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
)

// job is what the generator remembers of a submission.
type job struct {
	name   string
	manual bool
}

func (g *generator) submit() {
	switch {
	case g.may(Frameworks, 50):
		g.try(g.mapReduce())
	case g.may(Frameworks, 40):
		spark := command.SubmitSpark{Job: g.newJob(false), Executors: command.Some(g.between(1, 8)), Size: g.taskSize()}
		spark.Time = g.runTime()
		g.try(spark)
	default:
		g.submitManual()
	}
}

// submitManual leaves the AM time to start, and gives it its first ask.
func (g *generator) submitManual() {
	j := g.newJob(true)
	g.try(command.SubmitManual{Job: j})
	g.add(command.Wait{Time: time.Second + g.span(2*time.Second)})
	g.askFor(j.Name)
}

func (g *generator) newJob(manual bool) command.Job {
	j := command.Job{Name: "j" + strconv.Itoa(len(g.jobs)+1), Queue: g.queue(), User: users[0]}
	g.jobs = append(g.jobs, job{j.Name, manual})
	j.AM.MemoryMB = g.config.Scheduler.MinAllocation.MemoryMB * pick[int64](g.dice, 1, 1, 2)
	if g.has(UserLimits | IntraQueue | Mappings | AppLimits) {
		j.User = pick(g.dice, users...)
	}
	if g.may(Mappings, 50) {
		j.Queue = ""
	}
	if g.may(Priorities, 70) {
		j.Priority = command.Some(g.between(0, 6))
	}
	if len(g.labels) > 0 && g.chance(25) {
		j.Label = command.Some(g.label())
	} else if len(g.labels) > 0 && g.chance(45) {
		j.AMLabel = command.Some(g.label())
	}
	if g.chance(30) {
		j.AMBeat = command.Some(g.span(time.Second) % time.Second)
	}
	return j
}

// queue names a leaf, which may be one that a parent would create on demand.
func (g *generator) queue() string {
	var names []string
	for _, q := range flatten(g.config.Scheduler.Root) {
		switch {
		case q.AutoCreate.Mode == conf.Flexible:
			names = append(names, q.Path+".auto1", q.Path+pick(g.dice, ".auto2", ".team.auto3"))
		case q.AutoCreate.Mode == conf.Managed:
			names = append(names, q.Path+".auto1", q.Path+pick(g.dice, ".auto2", ".auto3"))
		case q.Leaf && g.chance(20):
			names = append(names, q.Name)
		case q.Leaf, g.may(Refresh, 5):
			names = append(names, q.Path)
		}
	}
	if g.may(Refresh, 5) {
		return "root.new"
	}
	return pick(g.dice, names...)
}

func (g *generator) mapReduce() command.SubmitMapReduce {
	j := command.SubmitMapReduce{Job: g.newJob(false), Maps: g.tasks(1, 12), Reduces: g.tasks(0, 6)}
	if g.chance(60) {
		j.SlowStart = command.Some(pick(g.dice, 0, 0.3, 0.5, 1))
	}
	if g.has(Racks) {
		for range g.between(1, 4) {
			j.Splits = append(j.Splits, g.hosts())
		}
	}
	return j
}

func (g *generator) tasks(fewest, most int) command.Tasks {
	count := g.between(fewest, most)
	t := command.Tasks{Count: command.Some(count), Size: g.taskSize(), Time: command.Times{All: g.span(10 * time.Second)}}
	if count > 0 && g.chance(50) {
		t.Time.Except = []command.TaskTime{{Task: g.between(1, count), Time: g.span(12 * time.Second)}}
	}
	return t
}

// taskSize is often a large part of a node, since only such asks reserve.
func (g *generator) taskSize() command.Size {
	least, most := g.config.Scheduler.MinAllocation, g.config.Scheduler.MaxAllocation
	size := command.Size{MemoryMB: least.MemoryMB * pick[int64](g.dice, 1, 1, 2, 3), Custom: g.custom(30, 2)}
	if g.chance(50) {
		size.MemoryMB = g.node().memoryMB * int64(g.between(2, 7)) / 8
	}
	if g.may(Awkward, 50) {
		size.MemoryMB += g.Int64N(least.MemoryMB)
	}
	if !g.may(Awkward, 4) { // otherwise it may be refused
		size.MemoryMB = min(size.MemoryMB, most.MemoryMB)
	}
	if g.chance(40) {
		size.VCores = 1 + g.Int64N(min(most.VCores, 4))
	}
	return size
}

// runTime is zero for work that never ends.
func (g *generator) runTime() time.Duration {
	if g.chance(30) {
		return 0
	}
	return g.span(30 * time.Second)
}

func (g *generator) hosts() []string {
	return slices.Compact([]string{g.node().name, g.node().name}[:g.between(1, 2)])
}

// job names one of the last few jobs, which are the likeliest to be running.
func (g *generator) job(manual bool) (name string, ok bool) {
	fitting := slices.DeleteFunc(slices.Clone(g.jobs), func(j job) bool { return manual && !j.manual })
	if len(fitting) == 0 {
		return "", false
	}
	return pick(g.dice, fitting[max(0, len(fitting)-4):]...).name, true
}

func (g *generator) ask() {
	if name, ok := g.job(true); ok {
		g.askFor(name)
	} else {
		g.submit()
	}
}

func (g *generator) askFor(name string) {
	ask := command.Ask{App: name, Count: pick(g.dice, 1, 1, 2, 3, 5, 12), Size: g.taskSize(), Time: g.runTime()}
	ask.Priority = command.Some(g.between(1, 4))
	if len(g.labels) > 0 && g.chance(30) {
		ask.Label = command.Some(g.label())
	}
	if g.may(Racks, 70) {
		if rack := g.node().rack; rack != "" && g.chance(25) {
			ask.Racks = []string{rack}
		} else {
			ask.Hosts = g.hosts()
		}
		if g.chance(20) {
			ask.Relax = command.Some(false)
		}
	}
	g.try(ask)
}

// endWork ends a container, an ask or a job.
func (g *generator) endWork() {
	kind := g.IntN(10)
	name, ok := g.job(kind >= 5)
	if !ok {
		return
	}
	switch kind {
	case 0, 1, 2:
		g.try(command.Finish{App: name, Container: g.between(2, 5)})
	case 3:
		g.try(command.Finish{App: name, Container: g.between(1, 2), Exit: pick(g.dice, 1, 137, -104)})
	case 4:
		g.try(command.AppKill{Name: name})
	case 5, 6:
		g.try(command.Release{App: name, Container: g.between(2, 5)})
	case 7, 8:
		g.try(command.Withdraw{App: name})
	default:
		g.try(command.AppFinish{Name: name})
	}
}

func (g *generator) moveApp() {
	if name, ok := g.job(false); ok {
		g.try(command.AppMove{Name: name, Queue: g.queue()})
	}
}

func (g *generator) reprioritize() {
	if name, ok := g.job(false); ok {
		g.try(command.AppPriority{Name: name, Priority: g.between(0, 6)})
	}
}

func (g *generator) blacklist() {
	if name, ok := g.job(true); ok {
		host := g.node().name
		g.inflict(command.AppBlacklist{Name: name, Host: host}, command.AppUnblacklist{Name: name, Host: host})
	}
}
