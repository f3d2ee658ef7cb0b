package diagnose

import (
	"slices"
	"strings"

	"yarnbox/sched"
	"yarnbox/sched/resource"
)

// books is a second set of accounts, kept from the changes alone. It shows at once, and cheaply,
// when one of the scheduler's figures moves by more or less than it should. The audit then says which.
type books struct {
	nodes   []bookedNode // by NodeID
	cluster resource.Vector
	// usage is by Partition, then by QueueID.
	usage [][]resource.Vector
	apps  []resource.Vector // what each runs, by AppID
	// faulty lists the figures that have been reported. A figure that has drifted stays wrong.
	faulty []figureID
	latest drift
}

// A drift is the latest finding about a figure. The event that causes it is often one of several,
// such as the removal in a reconnect, so its numbers are kept up to date until the clock goes on.
type drift struct {
	figure  figureID
	finding int // its index, plus one
	cause   string
}

type bookedNode struct {
	total     resource.Vector
	partition sched.Partition
}

func (b *books) clone() books {
	c := *b
	c.nodes, c.usage, c.apps, c.faulty = slices.Clone(b.nodes), slices.Clone(b.usage), slices.Clone(b.apps), slices.Clone(b.faulty)
	for p := range c.usage {
		c.usage[p] = slices.Clone(c.usage[p])
	}
	return c
}

func (b *books) used(q *sched.Queue, p sched.Partition) *resource.Vector {
	return entry(entry(&b.usage, p), q.ID)
}

func (b *books) charge(q *sched.Queue, p sched.Partition, amount resource.Vector) {
	for ; q != nil; q = q.Parent {
		used := b.used(q, p)
		*used = used.Add(amount)
	}
}

func (b *books) agrees(q *sched.Queue, p sched.Partition) bool {
	for ; q != nil; q = q.Parent {
		if *b.used(q, p) != q.Shares[p].Used {
			return false
		}
	}
	return true
}

// checkBooks enters all the changes before it compares, as the scheduler's figures are those after the last.
func (d *Detectors) checkBooks(x explainer, changes []sched.Change) {
	b := &d.books
	var upheaval Rule
	for i := range changes {
		if rule := b.enter(x.s, &changes[i]); rule != "" {
			upheaval = rule
		}
	}
	sound := upheaval == "" || b.allAgree(x.s)
	for i := 0; sound && i < len(changes); i++ {
		sound = b.confirms(x.s, &changes[i])
	}
	fresh := b.latest.finding > 0 && len(changes) > 0 && d.findings[b.latest.finding-1].Time == x.w.Now()
	if sound && !fresh {
		return
	}
	known := len(d.findings)
	for _, fault := range x.audit() {
		if fresh && fault.figure == b.latest.figure {
			d.findings[b.latest.finding-1].Text = fault.Text + b.latest.cause
		}
		if slices.Contains(b.faulty, fault.figure) {
			continue
		}
		b.faulty = append(b.faulty, fault.figure)
		if f := x.blame(fault.Finding, upheaval, changes); len(d.findings) == known && d.report(x, f) {
			b.latest = drift{fault.figure, len(d.findings), strings.TrimPrefix(f.Text, fault.Text)}
		}
	}
	b.adopt(x.s)
}

// enter books one change. It returns a rule if that moved usage between queues or partitions.
func (b *books) enter(s *sched.Scheduler, change *sched.Change) (upheaval Rule) {
	switch {
	case isPlacement(change):
		b.enterContainer(s, change, change.Container.State != sched.ContainerReserved, change.Container.Size)
	case isRelease(change):
		b.enterContainer(s, change, change.Kind != sched.Unreserved, change.Container.Size.Times(-1))
	case change.Kind == sched.AppMoved:
		b.moveApp(s, s.App(change.App), s.Queue(change.Queue))
		return UsageAfterMove
	case change.Kind == sched.NodeChanged && b.updateNode(s, change.Node):
		return UsageAfterRelabel
	}
	return ""
}

func (b *books) enterContainer(s *sched.Scheduler, change *sched.Change, runs bool, amount resource.Vector) {
	b.charge(s.Queue(change.Queue), change.Partition, amount)
	if used := entry(&b.apps, change.App); runs {
		*used = used.Add(amount)
	}
}

func isRelease(change *sched.Change) bool {
	return change.Kind == sched.Unreserved || change.Kind == sched.ContainerChanged && change.Container.State.Ended()
}

func (b *books) moveApp(s *sched.Scheduler, a *sched.App, from *sched.Queue) {
	for p := range sched.Partition(len(s.Partitions)) {
		charged := holdingsOf(s, a, p).charged()
		b.charge(from, p, charged.Times(-1))
		b.charge(a.Queue, p, charged)
	}
}

// updateNode reports whether the node has taken containers to another partition.
func (b *books) updateNode(s *sched.Scheduler, id sched.NodeID) (moved bool) {
	booked, n := entry(&b.nodes, id), s.Node(id)
	old := *booked
	b.cluster, *booked = b.cluster.Sub(old.total), bookedNode{}
	if n == nil {
		return false
	}
	b.cluster, *booked = b.cluster.Add(n.Total), bookedNode{n.Total, n.Partition}
	if old.partition == n.Partition {
		return false
	}
	for c := range s.NodeContainers(n) {
		if !c.State.Ended() {
			b.charge(s.App(c.ID.App).Queue, old.partition, c.Size.Times(-1))
			b.charge(s.App(c.ID.App).Queue, n.Partition, c.Size)
		}
	}
	return n.ContainerCount() > 0
}

// confirms compares the figures that one change has touched.
func (b *books) confirms(s *sched.Scheduler, change *sched.Change) bool {
	switch {
	case change.Kind == sched.NodeChanged:
		return b.cluster == s.Cluster && (len(b.faulty) > 0 || partitionsTotal(s) == s.Cluster)
	case isRelease(change):
		return b.agrees(s.Queue(change.Queue), change.Partition)
	case !isPlacement(change):
		return true
	}
	if a := s.App(change.App); a != nil && a.TotalUsage().Used != b.apps[a.ID] {
		return false
	}
	q, n := s.Queue(change.Queue), s.Node(change.Node)
	// Users and nodes have no entry here that could take up a known drift.
	return b.agrees(q, change.Partition) &&
		(len(b.faulty) > 0 || usersTotal(q, change.Partition) == q.Shares[change.Partition].Used && (n == nil || containersTotal(s, n) == n.Used))
}

func (b *books) allAgree(s *sched.Scheduler) bool {
	for q := range s.Queues() {
		for p := range sched.Partition(len(s.Partitions)) {
			if *b.used(q, p) != q.Shares[p].Used || len(b.faulty) == 0 && q.IsLeaf() && usersTotal(q, p) != q.Shares[p].Used {
				return false
			}
		}
	}
	return true
}

// adopt takes over the scheduler's figures, so that only a new drift shows.
func (b *books) adopt(s *sched.Scheduler) {
	b.cluster = s.Cluster
	for a := range s.Apps() {
		*entry(&b.apps, a.ID) = a.TotalUsage().Used
	}
	for q := range s.Queues() {
		for p := range sched.Partition(len(s.Partitions)) {
			*b.used(q, p) = q.Shares[p].Used
		}
	}
}
