package diagnose

import (
	"fmt"
	"slices"

	"yarnbox/sched"
	"yarnbox/sched/resource"
	"yarnbox/sched/sim"
)

// Audit holds every total in the scheduler against the sum that it stands for. It reads the
// whole state, so it is for tests and for naming a fault that the detectors have noticed.
func Audit(w *sim.World) (findings []Finding) {
	for _, fault := range explain(w).audit() {
		fault.Time = w.Now()
		findings = append(findings, fault.Finding)
	}
	return findings
}

// figureID names one of the scheduler's totals.
type figureID struct {
	rule Rule
	name string
}

type fault struct {
	Finding
	figure figureID
}

// An auditor collects the totals that differ from their sums.
type auditor struct {
	explainer
	faults []fault
}

func (x explainer) audit() []fault {
	a := auditor{explainer: x}
	a.auditNodes()
	for p := range sched.Partition(len(x.s.Partitions)) {
		a.auditUsage(p)
	}
	return a.faults
}

// differs records a fault. Callers compare first, so that a sound audit formats nothing.
func (a *auditor) differs(rule Rule, name string, figure resource.Vector, parts string, sum resource.Vector) *Finding {
	f := found(Conservation, rule, say("%s is %s, but %s add up to %s", name, a.fullAmount(figure), parts, a.fullAmount(sum)))
	a.faults = append(a.faults, fault{f, figureID{rule, name}})
	return &a.faults[len(a.faults)-1].Finding
}

func (a *auditor) auditNodes() {
	var cluster resource.Vector
	partitions := make([]resource.Vector, len(a.s.Partitions))
	for n := range a.s.Nodes() {
		p := a.s.HostPartition(n.Host)
		cluster, partitions[p] = cluster.Add(n.Total), partitions[p].Add(n.Total)
		if sum := containersTotal(a.s, n); sum != n.Used {
			a.differs(NodeUsage, "The usage of "+a.node(n.ID), n.Used, "its containers", sum).Nodes = []sched.NodeID{n.ID}
		}
	}
	if cluster != a.s.Cluster {
		a.differs(ClusterTotal, "The scheduler's cluster total", a.s.Cluster, "its nodes", cluster)
	}
	for p, sum := range partitions {
		if total := a.s.Partitions[p].Total; total != sum {
			a.differs(PartitionTotal, "The total of "+a.partition(sched.Partition(p)), total, "its nodes", sum)
		}
	}
}

// holdings is what an app, or every app below a queue, really has in a partition.
type holdings struct{ used, reserved, pending resource.Vector }

func (h holdings) add(other holdings) holdings {
	return holdings{h.used.Add(other.used), h.reserved.Add(other.reserved), h.pending.Add(other.pending)}
}

func (h holdings) charged() resource.Vector { return h.used.Add(h.reserved) }

type userInQueue struct {
	user  string
	queue *sched.Queue
}

// auditUsage starts from the apps, as some may still run in a queue that a refresh has removed.
func (a *auditor) auditUsage(p sched.Partition) {
	apps, queues, users := map[*sched.App]holdings{}, map[*sched.Queue]holdings{}, map[userInQueue]resource.Vector{}
	for app := range a.s.Apps() {
		h, user := holdingsOf(a.s, app, p), userInQueue{app.User, app.Queue}
		apps[app] = h
		users[user] = users[user].Add(h.charged())
		for q := app.Queue; q != nil; q = q.Parent {
			queues[q] = queues[q].add(h)
		}
	}
	// Leaves come first, as a fault there shows in every queue above.
	for _, q := range slices.Backward(slices.Collect(a.s.Queues())) {
		a.auditQueue(q, p, queues[q])
		for user := range q.Users() {
			if used, sum := user.Usage(p).Used, users[userInQueue{user.Name, q}]; used != sum {
				name := fmt.Sprintf("The usage of the user %q in %s%s", user.Name, q.Path(), a.within(p))
				a.differs(UserUsage, name, used, "their containers and reservations", sum).Queues = []sched.QueueID{q.ID}
			}
		}
	}
	for app := range a.s.Apps() {
		a.auditApp(app, p, apps[app])
	}
}

func (a *auditor) auditQueue(q *sched.Queue, p sched.Partition, sum holdings) {
	share := &q.Shares[p]
	check := func(rule Rule, what string, figure resource.Vector, parts string, sum resource.Vector) {
		if figure != sum {
			a.differs(rule, what+q.Path()+a.within(p), figure, parts, sum).Queues = []sched.QueueID{q.ID}
		}
	}
	check(QueueUsage, "The usage of ", share.Used, "its containers and reservations", sum.charged())
	check(QueueUsage, "What is reserved in ", share.Reserved, "its reservations", sum.reserved)
	check(QueuePending, "What is pending in ", share.Pending, "its asks", sum.pending)
}

func (a *auditor) auditApp(app *sched.App, p sched.Partition, sum holdings) {
	check := func(what string, figure resource.Vector, parts string, sum resource.Vector) {
		if figure != sum {
			a.differs(AppUsage, what+a.job(app.ID)+a.within(p), figure, parts, sum).Apps = []sched.AppID{app.ID}
		}
	}
	usage := app.Usage(p)
	check("The usage of ", usage.Used, "its containers", sum.used)
	check("What is reserved for ", usage.Reserved, "its reservations", sum.reserved)
	check("What is pending for ", usage.Pending, "its asks", sum.pending)
}

func holdingsOf(s *sched.Scheduler, app *sched.App, p sched.Partition) (h holdings) {
	for c := range s.AppContainers(app) {
		if s.Node(c.Node).Partition == p {
			h.used = h.used.Add(c.Size)
		}
	}
	for _, r := range app.Requests {
		if r.Partition == p {
			h.pending = h.pending.Add(r.Size.Times(int64(r.Count)))
		}
		for c := range s.RequestReservations(r) {
			if s.Node(c.Node).Partition == p {
				h.reserved = h.reserved.Add(c.Size)
			}
		}
	}
	return h
}

func containersTotal(s *sched.Scheduler, n *sched.Node) (sum resource.Vector) {
	for c := range s.NodeContainers(n) {
		sum = sum.Add(c.Size)
	}
	return sum
}

func usersTotal(q *sched.Queue, p sched.Partition) (sum resource.Vector) {
	for user := range q.Users() {
		sum = sum.Add(user.Usage(p).Used)
	}
	return sum
}

func partitionsTotal(s *sched.Scheduler) (sum resource.Vector) {
	for p := range s.Partitions {
		sum = sum.Add(s.Partitions[p].Total)
	}
	return sum
}
