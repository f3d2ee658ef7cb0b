package scenario

import (
	"cmp"
	"math"

	"yarnbox/sched"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/sim"
)

// A Report is the state of a run as its JSON has it. Conditions compare the same fields.
type Report struct {
	TimeMS   int64           `json:"time_ms"`
	Cluster  ClusterReport   `json:"cluster"`
	Nodes    []NodeReport    `json:"nodes"`
	Queues   []QueueReport   `json:"queues"`
	Apps     []AppReport     `json:"apps"`
	Findings []FindingReport `json:"findings"`
}

// ClusterReport is the total as the scheduler believes it.
type ClusterReport struct {
	MemoryMB int64 `json:"memory_mb"`
	VCores   int64 `json:"vcores"`

	UnfinishedApps int64 `json:"unfinished_apps"`
}

// NodeReport is a host's latest record in the ResourceManager. UsedMB leaves out the reservation.
type NodeReport struct {
	Name           string `json:"name"`
	State          string `json:"state"`
	Label          string `json:"label"`
	MemoryMB       int64  `json:"memory_mb"`
	VCores         int64  `json:"vcores"`
	UsedMB         int64  `json:"used_mb"`
	ReservedMB     int64  `json:"reserved_mb"`
	HeartbeatAgeMS int64  `json:"heartbeat_age_ms"`
	Containers     int64  `json:"containers"`
}

// QueueReport has the capacities and the limits of the default partition.
type QueueReport struct {
	Path             string  `json:"path"`
	Leaf             bool    `json:"leaf"`
	AbsoluteCapacity float64 `json:"absolute_capacity"`
	Usage
	AMLimitMB           int64   `json:"am_limit_mb"`
	AbsoluteMaxCapacity float64 `json:"absolute_max_capacity"`
	GuaranteedMB        int64   `json:"guaranteed_mb"`
	MaximumMB           int64   `json:"maximum_mb"`
}

// Usage is a queue's memory over all partitions. UsedMB includes ReservedMB.
type Usage struct {
	UsedMB     int64 `json:"used_mb"`
	ReservedMB int64 `json:"reserved_mb"`
	PendingMB  int64 `json:"pending_mb"`
}

// AppReport counts the AM among the running containers.
type AppReport struct {
	Name              string         `json:"name"`
	State             string         `json:"state"`
	FinalStatus       string         `json:"final_status"`
	Queue             string         `json:"queue"`
	User              string         `json:"user"`
	Attempts          int64          `json:"attempts"`
	RunningContainers int64          `json:"running_containers"`
	UsedMB            int64          `json:"used_mb"`
	ReservedMB        int64          `json:"reserved_mb"`
	PendingMB         int64          `json:"pending_mb"`
	MapsRunning       int64          `json:"maps_running"`
	MapsDone          int64          `json:"maps_done"`
	ReducesRunning    int64          `json:"reduces_running"`
	ReducesDone       int64          `json:"reduces_done"`
	Why               []ReasonReport `json:"why"`
}

// ReasonReport is one thing that keeps an app waiting.
type ReasonReport struct {
	Rule diagnose.Rule `json:"rule"`
	Text string        `json:"text"`
	Keys []string      `json:"keys"`
}

// FindingReport is what a detector found.
type FindingReport struct {
	Kind   diagnose.Kind `json:"kind"`
	Rule   diagnose.Rule `json:"rule"`
	TimeMS int64         `json:"time_ms"`
	Text   string        `json:"text"`
}

// Report describes the present state. Its lists are never nil.
func (r *Run) Report() Report {
	w := r.world
	report := Report{TimeMS: w.Now().Milliseconds(), Cluster: reportCluster(w), Nodes: []NodeReport{}, Apps: []AppReport{}, Findings: []FindingReport{}}
	for i := range w.Hosts() {
		report.Nodes = append(report.Nodes, reportNode(w, &w.Hosts()[i]))
	}
	for q := range w.RM().Scheduler().Queues() {
		report.Queues = append(report.Queues, reportQueue(q))
	}
	for _, job := range w.Jobs() {
		app := reportApp(w, job)
		app.Why = []ReasonReport{}
		for _, reason := range diagnose.Why(w, job.App) {
			app.Why = append(app.Why, ReasonReport{reason.Rule, reason.String(), append([]string{}, reason.Keys...)})
		}
		report.Apps = append(report.Apps, app)
	}
	for _, f := range r.Findings() {
		report.Findings = append(report.Findings, FindingReport{f.Kind, f.Rule, f.Time.Milliseconds(), f.Text})
	}
	return report
}

func reportCluster(w *sim.World) ClusterReport {
	total := w.RM().Scheduler().Cluster
	return ClusterReport{total.MemoryMB, total.VCores, int64(w.RM().UnfinishedApps())}
}

func reportNode(w *sim.World, h *sim.Host) NodeReport {
	s, record := w.RM().Scheduler(), w.RM().Node(h.Node)
	report := NodeReport{
		Name: h.Name, State: record.State.String(), Label: s.Partitions[s.HostPartition(h.Name)].Label,
		MemoryMB: record.Capability.MemoryMB, VCores: record.Capability.VCores,
		HeartbeatAgeMS: (w.Now() - w.RM().LastHeartbeat(h.Node)).Milliseconds(),
	}
	if n := s.Node(h.Node); n != nil {
		report.MemoryMB, report.VCores = n.Total.MemoryMB, n.Total.VCores
		report.UsedMB, report.Containers = n.Used.MemoryMB, int64(n.ContainerCount())
		if n.IsReserved() {
			report.ReservedMB = s.Reservation(n).Size.MemoryMB
		}
	}
	return report
}

func reportQueue(q *sched.Queue) QueueReport {
	share := &q.Shares[sched.DefaultPartition]
	return QueueReport{
		Path: q.Path(), Leaf: q.IsLeaf(), Usage: usageOf(q), AMLimitMB: share.AMLimit.MemoryMB,
		AbsoluteCapacity: fraction(share.AbsoluteCapacity), AbsoluteMaxCapacity: fraction(share.AbsoluteMaxCapacity),
		GuaranteedMB: share.Guaranteed.MemoryMB, MaximumMB: share.Maximum.MemoryMB,
	}
}

// fraction gives 0 for Hadoop's share of an empty cluster, which is not a number.
func fraction(share float32) float64 {
	const digits = 1e6 // all that a float32 has
	if f := float64(share); !math.IsNaN(f) && !math.IsInf(f, 0) {
		return math.Round(f*digits) / digits
	}
	return 0
}

func usageOf(q *sched.Queue) (u Usage) {
	for i := range q.Shares {
		share := &q.Shares[i]
		u = Usage{u.UsedMB + share.Used.MemoryMB, u.ReservedMB + share.Reserved.MemoryMB, u.PendingMB + share.Pending.MemoryMB}
	}
	return u
}

func reportApp(w *sim.World, job *sim.Job) AppReport {
	record := w.RM().App(job.App)
	report := AppReport{
		Name: job.Spec.Name, State: record.Reported().String(), FinalStatus: record.FinalStatus.String(),
		Queue: cmp.Or(record.Leaf, record.Queue), User: record.User, Attempts: int64(len(record.Attempts)),
	}
	if app := w.RM().Scheduler().App(job.App); app != nil {
		usage := app.TotalUsage()
		report.RunningContainers, report.UsedMB = int64(app.Containers), usage.Used.MemoryMB
		report.ReservedMB, report.PendingMB = usage.Reserved.MemoryMB, usage.Pending.MemoryMB
	}
	for _, tally := range job.Tallies() {
		switch running, done := int64(tally.Active()), int64(tally.In[sim.Succeeded]); tally.Kind {
		case sim.Map:
			report.MapsRunning, report.MapsDone = running, done
		case sim.Reduce:
			report.ReducesRunning, report.ReducesDone = running, done
		}
	}
	return report
}
