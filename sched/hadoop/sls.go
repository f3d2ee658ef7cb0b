package hadoop

import (
	"cmp"
	"path"
	"strings"

	"yarnbox/sched/command"
	"yarnbox/sched/phrase"
)

// This file reads the topologies and job traces of the Scheduler Load Simulator.

const (
	slsRunner = "sls-runner.xml"
	// maxTraceTasks bounds the tasks of all jobs together, with their counts multiplied out.
	maxTraceTasks = 10_000_000
)

type slsRack struct {
	Rack  string
	Nodes list[struct {
		Node     scalar
		MemoryMB number `json:"memory-mb"`
		VCores   number
		Labels   string
	}]
}

// slsJob is a job, or the object that gives the size of the cluster.
type slsJob struct {
	Nodes number `json:"num.nodes"`
	Racks number `json:"num.racks"`

	Type     string    `json:"am.type"`
	MemoryMB number    `json:"am.memory-mb"`
	VCores   number    `json:"am.vcores"`
	ID       scalar    `json:"job.id"`
	StartMS  number    `json:"job.start.ms"`
	Queue    scalar    `json:"job.queue.name"`
	User     scalar    `json:"job.user"`
	Count    number    `json:"job.count"`
	Label    string    `json:"job.label.expression"`
	Tasks    []slsTask `json:"job.tasks"`

	at command.Place
}

// trace is what the simulator's files hold until their defaults are known.
type trace struct {
	at           command.Place // of the first of them
	jobs         []slsJob
	tasks        int64
	nodes, racks int64
	unsized      []int // indexes into reader.nodes
}

func (r *reader) readRack(rack slsRack, at command.Place) error {
	r.trace.at = cmp.Or(r.trace.at, command.Place{File: at.File})
	for _, from := range rack.Nodes {
		n := node{at: at}
		n.Name, n.Rack = string(from.Node), path.Join("/", rack.Rack)
		n.Size = command.Size{MemoryMB: from.MemoryMB.Value, VCores: from.VCores.Value}
		if n.Name == "" {
			n.Name = "null"
			r.note(at, "an entry with no name becomes a node called null, as in the simulator")
		}
		first, others, _ := strings.Cut(from.Labels, ",")
		label, option, _ := strings.Cut(first, "(")
		n.Label, n.shared = strings.TrimSpace(label), strings.Contains(strings.ToLower(option), "false")
		if others != "" {
			r.note(at, "%s has several labels, and a node can have one: %s is kept", n.Name, n.Label)
		}
		if err := r.addSimulatedNode(n); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) addSimulatedNode(n node) error {
	r.trace.unsized = append(r.trace.unsized, len(r.nodes))
	return r.addNode(n)
}

func (r *reader) readJob(job slsJob, at command.Place) error {
	t := &r.trace
	t.at, job.at = cmp.Or(t.at, command.Place{File: at.File}), at
	if job.Nodes.Given {
		t.nodes, t.racks = job.Nodes.Value, max(1, job.Racks.Value)
		return nil
	}
	copies := max(1, job.Count.Value)
	switch {
	case len(job.Tasks) == 0:
		return fail(at, "this job has no job.tasks")
	case job.StartMS.Value < 0 || job.StartMS.Value > command.MaxTime.Milliseconds():
		return fail(at, "job.start.ms counts from the start of the run, and must lie between 0 and %s", phrase.Duration(command.MaxTime))
	case copies > command.MaxJobs || len(t.jobs) == command.MaxJobs:
		return fail(at, "there are more than %d jobs", command.MaxJobs)
	}
	for _, task := range job.Tasks {
		if t.tasks += min(task.count(), maxTraceTasks+1) * copies; t.tasks > maxTraceTasks {
			return fail(at, "the trace has more than %d tasks", maxTraceTasks)
		}
	}
	t.jobs = append(t.jobs, job)
	return r.ctx.Err()
}

func (r *reader) finishTrace() error {
	if r.trace.at.File == "" {
		return nil
	}
	sizes, err := r.slsSizes()
	if err != nil {
		return err
	}
	if len(r.nodes) == 0 && len(r.log.events) == 0 && !r.Started {
		if err := r.addTraceNodes(); err != nil {
			return err
		}
	}
	for _, i := range r.trace.unsized {
		r.nodes[i].Size = orSize(r.nodes[i].Size, sizes.node)
	}
	r.assumeQueues()
	return r.addJobs(sizes)
}
