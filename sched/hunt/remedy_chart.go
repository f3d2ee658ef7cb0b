package hunt

import (
	"slices"

	"yarnbox/sched"
	"yarnbox/sched/command"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/resource"
	"yarnbox/sched/scenario"
	"yarnbox/sched/sim"
)

// A chart is what one moment of a run says about the patient. Levers are only guesses made
// from it: whether one helps is for a trial to say.
type chart struct {
	run     *scenario.Run
	w       *sim.World
	s       *sched.Scheduler
	job     *sim.Job
	reasons []diagnose.Reason

	// app is nil while the scheduler does not have the job.
	app *sched.App
	// size and partition are those of the container that it waits for.
	size      resource.Vector
	partition sched.Partition
}

func (p *patient) chart(run *scenario.Run) chart {
	w := run.World()
	c := chart{run: run, w: w, s: w.RM().Scheduler(), job: w.JobOf(p.app)}
	c.reasons = slices.DeleteFunc(diagnose.Why(w, p.app), func(r diagnose.Reason) bool { return !r.Rule.Blocks() })
	if c.app = c.s.App(p.app); c.app == nil {
		return c
	}
	c.size, c.partition = c.app.Usage(c.app.AMPartition).AM, c.app.AMPartition
	if p.ask != nil && c.app.Request(*p.ask) != nil {
		c.size, c.partition = c.app.Request(*p.ask).Size, c.app.Request(*p.ask).Partition
	}
	return c
}

func (c chart) has(rules ...diagnose.Rule) bool {
	return slices.ContainsFunc(c.reasons, func(r diagnose.Reason) bool { return slices.Contains(rules, r.Rule) })
}

func (c chart) label() string { return c.s.Partitions[c.partition].Label }

// levers lists repairs first, then settings, and last what costs a machine or somebody's job.
func (c chart) levers() []lever {
	levers := slices.Concat(c.repairs(), c.fixes())
	if c.app != nil {
		levers = slices.Concat(levers, c.limits(), c.labelShare(), c.policies(),
			costing(costOfReshuffle, slices.Concat(c.promotions(), c.moves(), c.relabels())),
			costing(costOfMachine, c.newNodes()), costing(costOfKill, c.kills()))
	}
	return slices.DeleteFunc(levers, func(l lever) bool { return len(l.notches) == 0 })
}

func costing(cost cost, levers []lever) []lever {
	for i := range levers {
		levers[i].cost = cost
	}
	return levers
}

func single(name, text string, commands ...command.Command) lever {
	return lever{name: name, notches: []notch{{text, commands}}}
}

// fewAlternatives bounds the nodes, queues or jobs that one kind of change is tried on.
const fewAlternatives = 3

func firstFew[T any](all []T) []T { return all[:min(len(all), fewAlternatives)] }
