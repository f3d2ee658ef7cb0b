package hadoop

import (
	"cmp"
	"fmt"
	"strings"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
)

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
