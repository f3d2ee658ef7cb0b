package hadoop

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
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

// slsSizes are the sizes of whatever the simulator's files give none.
type slsSizes struct{ node, task, am command.Size }

// slsSizes takes them from the files that were loaded, or else from an sls-runner.xml beside the first.
func (r *reader) slsSizes() (sizes slsSizes, err error) {
	if runner := filepath.Join(filepath.Dir(r.trace.at.File), slsRunner); !r.hasRunner() {
		if _, err := os.Stat(runner); err != nil {
			r.note(r.trace.at, "sizes that are not given are the simulator's defaults: 10240 MB and 10 vcores a node, 1024 MB and 1 vcore a container")
		} else if err := r.readRunner(runner); err != nil {
			return sizes, err
		}
	}
	get := func(key string, fallback int64) int64 {
		p := r.site.properties["yarn.sls."+key]
		n, notNumber := strconv.ParseInt(strings.TrimSpace(p.value), 10, 32)
		if p.given && notNumber != nil {
			err = fail(p.at, "%s is not a whole number", p.name)
		}
		return cmp.Or(n, fallback)
	}
	sizes.node = command.Size{MemoryMB: get("nm.memory.mb", 10240), VCores: get("nm.vcores", 10)}
	sizes.task = command.Size{MemoryMB: get("container.memory.mb", 1024), VCores: get("container.vcores", 1)}
	sizes.am = command.Size{MemoryMB: get("am.container.memory", 1024), VCores: get("am.container.vcores", 1)}
	return sizes, err
}

func isRunnerKey(name string) bool { return strings.HasPrefix(name, "yarn.sls.") }

func (r *reader) hasRunner() bool {
	for name := range r.site.properties {
		if isRunnerKey(name) {
			return true
		}
	}
	return false
}

func (r *reader) readRunner(file string) error {
	r.note(r.trace.at, "sizes that are not given come from %s", file)
	return r.open(file, func(_ *format, text *text) error {
		properties, err := r.parseXML(file, text, 0)
		r.overlay("", slices.DeleteFunc(properties, func(p property) bool { return !isRunnerKey(p.name) }))
		return err
	})
}

func orSize(size, fallback command.Size) command.Size {
	return command.Size{MemoryMB: cmp.Or(size.MemoryMB, fallback.MemoryMB), VCores: cmp.Or(size.VCores, fallback.VCores)}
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

// addTraceNodes adds the nodes that the simulator makes when it has no topology.
func (r *reader) addTraceNodes() error {
	seen := map[string]bool{"": true}
	add := func(rack, host string) error {
		if seen[host] {
			return nil
		}
		seen[host] = true
		return r.addSimulatedNode(node{NodeAdd: command.NodeAdd{Name: host, Rack: rack}, at: r.trace.at})
	}
	for i := range r.trace.nodes {
		if err := add(fmt.Sprint("/rack", i%r.trace.racks), fmt.Sprint("node", i)); err != nil {
			return err
		}
	}
	for _, job := range r.trace.jobs {
		for _, task := range job.Tasks {
			if err := add(task.rackAndHost()); err != nil {
				return err
			}
		}
	}
	if len(r.nodes) > 0 {
		r.note(r.trace.at, "no topology is loaded, so the nodes are the %d that the trace names", len(r.nodes))
	}
	return nil
}

// assumeQueues gives the trace's queues equal shares if nothing else has configured any.
func (r *reader) assumeQueues() {
	if r.Started || r.site.properties[rootQueues].given || r.Settings[rootQueues] != conf.Stock()[rootQueues] {
		return
	}
	var properties []property
	children, seen := map[string][]string{}, map[string]bool{}
	for _, job := range r.trace.jobs {
		parent := conf.SchedulerPrefix + "root"
		for _, name := range strings.SplitN(strings.TrimPrefix(cmp.Or(string(job.Queue), "default"), "root."), ".", conf.MaxQueueDepth) {
			queue := parent + "." + name
			if !seen[queue] {
				seen[queue], children[parent] = true, append(children[parent], name)
				properties = append(properties, property{name: queue + ".capacity", value: "1w", given: true, at: job.at})
			}
			parent = queue
		}
	}
	if len(seen) == 0 || len(seen) == 1 && seen[conf.SchedulerPrefix+"root.default"] {
		return
	}
	for parent, names := range children {
		properties = append(properties, property{name: parent + ".queues", value: strings.Join(names, ","), given: true, at: r.trace.at})
	}
	r.addProperties(schedulerFile, properties)
	r.note(r.trace.at, "no scheduler file is loaded, so the trace's queues are assumed to have equal weights")
}

func (r *reader) addJobs(sizes slsSizes) error {
	taken := names{}
	var last event
	for i, job := range r.trace.jobs {
		submit, err := r.submission(job, sizes)
		if err != nil {
			return err
		}
		submit.Name = cmp.Or(string(job.ID), fmt.Sprint("job", i+1))
		if submit.Name = taken.unique(submit.Name); job.Count.Value > 1 {
			submit.Name, submit.Count = submit.Name+"_", int(job.Count.Value)
		}
		e := event{time.Duration(job.StartMS.Value) * time.Millisecond, command.Line{Command: submit, Place: job.at}}
		r.timeline = append(r.timeline, e)
		if e.at >= last.at {
			last = e
		}
	}
	if len(r.trace.jobs) > 0 {
		last.line.Command = command.Until{Within: traceTail, Condition: command.Condition{
			{Subject: command.OfCluster, Field: "unfinished_apps", Operator: command.Equal, Value: "0"},
		}}
		r.timeline = append(r.timeline, last)
	}
	return nil
}

// traceTail is how long a run waits for the jobs of a trace after the last is submitted.
const traceTail = 24 * time.Hour
