package reference

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"yarnbox/sched"
	"yarnbox/sched/conf"
	"yarnbox/sched/resource"
	"yarnbox/sched/rm"
)

// A workload is a cluster with hungry apps, and a number of heartbeats to time on it.
type workload struct {
	nodes, queues, apps, heartbeats int
	labels, multiNode               bool
	// fruitless is the shape of TestCapacitySchedulerPerf: a user-limit factor
	// of 0 lets each queue place one container, and then refuses every app.
	fruitless bool
}

func workloads() (all []workload) {
	for _, nodes := range []int{100, 1000, 10000} {
		all = append(all,
			workload{nodes: nodes, queues: 1, apps: 100, heartbeats: 20000},
			workload{nodes: nodes, queues: 200, apps: 400, heartbeats: 20000},
			workload{nodes: nodes, queues: 20, apps: 100, heartbeats: 20000, labels: true},
			workload{nodes: nodes, queues: 20, apps: 100, heartbeats: min(20000, 20_000_000/nodes), multiNode: true})
	}
	return append(all,
		workload{nodes: 2, queues: 1, apps: 101, heartbeats: 50000, fruitless: true},
		workload{nodes: 2, queues: 40, apps: 140, heartbeats: 20000, fruitless: true})
}

func (w workload) String() string {
	name := fmt.Sprintf("nodes=%d,queues=%d", w.nodes, w.queues)
	switch {
	case w.labels:
		return name + ",labels"
	case w.multiNode:
		return name + ",multi-node"
	case w.fruitless:
		return name + ",fruitless"
	}
	return name
}

// beat is the timed part. Bench.java is its twin.
func (w workload) beat(s *sched.Scheduler) {
	for i := range w.heartbeats {
		id := sched.NodeID(i % w.nodes)
		if w.multiNode && id == 0 {
			s.SortNodes(conf.SortByUsage)
		}
		s.NoteHeartbeat(id)
		s.Schedule(id)
		s.TakeChanges()
	}
}

var workloadLabels = []string{"", "x", "y"}

// settings gives the first so many of the workload's queues.
func (w workload) settings(queues int) conf.Settings {
	s := conf.Settings{}
	s.Set("cs.maximum-am-resource-percent", "1")
	s.Set("cs.maximum-applications", "1000000")
	s.Set("cs.user-limit-factor", "1000")
	if w.fruitless {
		s.Set("cs.resource-calculator", "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator")
	}
	if w.multiNode {
		s.Set("cs.multi-node-placement-enabled", "true")
		s.Set("cs.multi-node-sorting.policy.names", "usage")
		s.Set("cs.multi-node-sorting.policy", "usage")
		s.Set("cs.multi-node-sorting.policy.usage.class",
			"org.apache.hadoop.yarn.server.resourcemanager.scheduler.placement.ResourceUsageMultiNodeLookupPolicy")
	}
	s.Set("yarn.node-labels.enabled", strconv.FormatBool(w.labels))
	names := make([]string, queues)
	for i := range names {
		names[i] = "q" + strconv.Itoa(i)
		w.setCapacity(s, "root."+names[i], 100/float64(queues))
	}
	w.setCapacity(s, "root", 100)
	s.Set("root.queues", strings.Join(names, ","))
	return s
}

func (w workload) setCapacity(s conf.Settings, path string, percent float64) {
	s.Set(path+".capacity", fmt.Sprint(percent))
	if w.labels {
		for _, label := range workloadLabels[1:] {
			s.Set(path+".accessible-node-labels."+label+".capacity", fmt.Sprint(percent))
		}
	}
}

// A stage is a ResourceManager that is being made ready, with the stream that does so.
type stage struct {
	Stream
	rm  *rm.ResourceManager
	err error
}

func (st *stage) send(in rm.Input) {
	reply, err := st.rm.Apply(in)
	st.err = errors.Join(st.err, err)
	st.Steps = append(st.Steps, newStep(rm.Exchange{Input: in, Reply: reply}))
	st.Steps[len(st.Steps)-1].Settle = true
	for !st.rm.Idle() {
		st.rm.Step()
	}
}

// prepare does all that is not timed. The queues come after the nodes, since
// Hadoop goes over every queue for each node that it adds.
func (w workload) prepare() (*stage, error) {
	st := &stage{Stream: NewStream(w.settings(1))}
	if st.rm, st.err = start(st.Settings); st.err != nil {
		return nil, st.err
	}
	w.addNodes(st)
	st.send(rm.RefreshQueues{Settings: w.settings(w.queues)})
	if w.multiNode {
		st.send(rm.SortNodes{Policy: conf.SortByUsage})
	}
	w.startApps(st)
	if w.fruitless {
		starved := w.settings(w.queues)
		starved.Set("cs.user-limit-factor", "0")
		st.send(rm.RefreshQueues{Settings: starved})
	}
	return st, st.err
}

func (w workload) label(i int) string {
	if !w.labels {
		return ""
	}
	return workloadLabels[i%len(workloadLabels)]
}

func (w workload) addNodes(st *stage) {
	if w.labels {
		st.send(rm.AddLabel{Name: "x", Exclusive: true})
		st.send(rm.AddLabel{Name: "y"})
	}
	for i := range w.nodes {
		host := "node" + strconv.Itoa(i)
		if w.label(i) != "" {
			st.send(rm.Relabel{Host: host, Label: w.label(i)})
		}
		size := resource.Vector{MemoryMB: 256 << 10, VCores: 256}
		st.send(rm.Register{Host: host, Port: 8041, Rack: "/rack" + strconv.Itoa(i/40), Capability: size, Healthy: true})
	}
}

// startApps starts every AM before any app asks for more.
func (w workload) startApps(st *stage) {
	small := resource.Vector{MemoryMB: 1024, VCores: 1}
	for i := range w.apps {
		user := "user" + strconv.Itoa(i%7)
		if w.fruitless {
			user = "user"
		}
		st.send(rm.Submit{User: user, Queue: "root.q" + strconv.Itoa(i%w.queues), AMSize: small})
	}
	for i := range len(workloadLabels) * w.apps {
		st.send(rm.Heartbeat{Node: sched.NodeID(i % w.nodes), Healthy: true})
	}
	for i := range w.apps {
		attempt := sched.AttemptID{App: sched.AppID(i + 1), Attempt: 1}
		ask := sched.Ask{Key: sched.Key{Priority: 1}, Place: sched.Anywhere, Size: small, Relax: true, Label: w.label(i)}
		ask.Count = 1 + 3*w.heartbeats/2/w.apps
		st.send(rm.LaunchResult{Attempt: attempt})
		st.send(rm.RegisterAM{Attempt: attempt})
		st.send(rm.Allocate{Attempt: attempt, Asks: []sched.Ask{ask}})
	}
}
