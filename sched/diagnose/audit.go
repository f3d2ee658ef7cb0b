package diagnose

import (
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
		a.auditQueue(x.s.Root, p)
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

// holdings is what an app, or all below a queue, really has in a partition.
type holdings struct{ used, reserved, pending resource.Vector }

func (h holdings) add(other holdings) holdings {
	return holdings{h.used.Add(other.used), h.reserved.Add(other.reserved), h.pending.Add(other.pending)}
}

func (h holdings) charged() resource.Vector { return h.used.Add(h.reserved) }

func (a *auditor) auditQueue(q *sched.Queue, p sched.Partition) (sum holdings) {
	for _, child := range q.Children {
		sum = sum.add(a.auditQueue(child, p))
	}
	users := map[string]resource.Vector{}
	apps := make(map[*sched.App]holdings)
	for _, list := range [][]*sched.App{q.Activated, q.Waiting, q.Parked} {
		for _, app := range list {
			apps[app] = a.holdingsOf(app, p)
			sum, users[app.User] = sum.add(apps[app]), users[app.User].Add(apps[app].charged())
		}
	}
	share, name := &q.Shares[p], q.Path()+a.within(p)
	if share.Used != sum.charged() {
		a.differs(QueueUsage, "The usage of "+name, share.Used, "its containers and reservations", sum.charged()).Queues = []sched.QueueID{q.ID}
	}
	if share.Reserved != sum.reserved {
		a.differs(QueueUsage, "What is reserved in "+name, share.Reserved, "its reservations", sum.reserved).Queues = []sched.QueueID{q.ID}
	}
	if share.Pending != sum.pending {
		a.differs(QueuePending, "What is pending in "+name, share.Pending, "its asks", sum.pending).Queues = []sched.QueueID{q.ID}
	}
	for user := range q.Users() {
		if used := user.Usage(p).Used; used != users[user.Name] {
			a.differs(UserUsage, "The usage of user "+user.Name+" in "+name, used, "their containers and reservations", users[user.Name]).
				Queues = []sched.QueueID{q.ID}
		}
	}
	for _, app := range q.Activated {
		if usage, real := app.Usage(p), apps[app]; (holdings{usage.Used, usage.Reserved, usage.Pending}) != real {
			a.differs(AppUsage, "What "+a.job(app.ID)+" holds and asks for"+a.within(p), usage.Used.Add(usage.Reserved).Add(usage.Pending),
				"its containers, reservations and asks", real.charged().Add(real.pending)).Apps = []sched.AppID{app.ID}
		}
	}
	return sum
}

func (a *auditor) holdingsOf(app *sched.App, p sched.Partition) (h holdings) {
	for c := range a.s.AppContainers(app) {
		if a.s.Node(c.Node).Partition == p {
			h.used = h.used.Add(c.Size)
		}
	}
	for _, r := range app.Requests {
		if r.Partition == p {
			h.pending = h.pending.Add(r.Size.Times(int64(r.Count)))
		}
		for c := range a.s.RequestReservations(r) {
			if a.s.Node(c.Node).Partition == p {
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
