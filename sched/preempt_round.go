package sched

import (
	"fmt"
	"slices"

	"yarnbox/sched/conf"
	"yarnbox/sched/resource"
)

// preemptionRound is the snapshot and the working state of one round.
type preemptionRound struct {
	s       *Scheduler
	config  *conf.Preemption
	calc    resource.Calculator
	cluster resource.Vector
	// budget is what the round may still take.
	budget resource.Vector

	partitions []*partitionClaims // these and the leaves are in Hadoop's hash order
	leaves     []*Queue

	victims    []*Container // in the order picked
	picked     map[ContainerID]bool
	selections []selection
	actions    []Preemption
	failure    error // what ended the round early
}

// partitionClaims is the queue tree's snapshot in one partition.
type partitionClaims struct {
	id     Partition
	total  resource.Vector
	queues []*queueClaim // by QueueID
	// underserved has the queues that wanted more, in the order in which that was found.
	underserved []*queueClaim
}

// queueClaim is a queue's snapshot in one partition (TempQueuePerPartition).
type queueClaim struct {
	queue       *Queue
	partition   *partitionClaims
	children    []*queueClaim
	protected   bool
	underserved bool
	priority    int32 // among its siblings
	capacity    float32
	served      float32 // ideal over guaranteed, while it is hungry

	guaranteed, max, used, killable resource.Vector
	// pending is what user limits let it ask for, and unreserved the same without its reservations.
	pending, unreserved resource.Vector
	// fixed and loose are the parts of its excess that may not and may be taken.
	fixed, loose resource.Vector
	// over is its excess above ideal, and target the part of that to take in this round.
	ideal, over, target resource.Vector

	// apps and users are filled in by preemption within the queue.
	apps  []*appClaim
	users map[userID]*userClaim
}

func (q *queueClaim) markUnderserved() {
	if !q.underserved {
		q.underserved = true
		q.partition.underserved = append(q.partition.underserved, q)
	}
}

func (s *Scheduler) newPreemptionRound() *preemptionRound {
	config := &s.Config.Preemption
	r := &preemptionRound{
		s: s, config: config, calc: s.calc, cluster: s.Cluster,
		budget: s.Cluster.Scale(float64(config.TotalPerRound)),
		leaves: leavesByHash(s.Root), picked: map[ContainerID]bool{},
	}
	for id := range Partition(len(s.Partitions)) {
		if info := &s.Partitions[id]; info.Exists {
			p := &partitionClaims{id: id, total: info.Total, queues: make([]*queueClaim, len(s.queues))}
			s.claim(s.Root, p)
			r.partitions = append(r.partitions, p)
		}
	}
	r.partitions = append(r.partitions[1:], r.partitions[0]) // Hadoop adds the default partition last
	sortByHash(r.partitions, len(r.partitions), func(p *partitionClaims) uint32 { return stringHash(s.Partitions[p.id].Label) })
	return r
}

// leavesByHash takes a managed parent without children for a leaf, as Hadoop does.
func leavesByHash(q *Queue) (leaves []*Queue) {
	if q.leaf || q.isBarren() {
		return []*Queue{q}
	}
	for _, child := range q.Children {
		leaves = append(leaves, leavesByHash(child)...)
	}
	sortByHash(leaves, len(leaves), func(q *Queue) uint32 { return stringHash(q.Path()) })
	return leaves
}

func (s *Scheduler) claim(q *Queue, p *partitionClaims) *queueClaim {
	share := &q.Shares[p.id]
	c := &queueClaim{
		queue: q, partition: p, protected: q.Config.PreemptionDisabled, capacity: share.AbsoluteCapacity,
		guaranteed: share.Guaranteed, max: share.Maximum, used: share.Used, killable: share.Killable,
	}
	if c.guaranteed.IsZero() {
		c.guaranteed = p.total.Scale(float64(share.AbsoluteCapacity))
	}
	switch {
	case !c.max.IsZero():
	case s.Partitions[p.id].Lent:
		c.max = p.total
	default:
		c.max = p.total.Scale(float64(share.AbsoluteMaxCapacity))
	}
	if q.Parent != nil && q.Parent.Config.ByPriority {
		c.priority = q.Config.Priority
	}
	c.pending, c.unreserved = s.pendingWithinLimits(q, p.id)
	for _, child := range q.Children {
		below := s.claim(child, p)
		c.children = append(c.children, below)
		c.pending, c.unreserved = c.pending.Add(below.pending), c.unreserved.Add(below.unreserved)
	}
	p.queues[q.ID] = c
	return c
}

// pendingWithinLimits is what a leaf's activated apps ask for, as far as their users may have it.
func (s *Scheduler) pendingWithinLimits(q *Queue, p Partition) (pending, unreserved resource.Vector) {
	type demand struct{ pending, unreserved resource.Vector }
	users := map[userID]demand{}
	for _, a := range s.offerOrder(q) {
		usage, before := a.Usage(p), users[a.user]
		room := s.peekUserLimit(q, q.userWeight(a.User), p, false)
		if u := q.users.find(a.user); u != nil {
			room = room.Sub(u.Usage(p).Used).Positive()
		}
		after := demand{
			before.pending.Add(usage.Pending.Positive()).Min(room),
			before.unreserved.Add(usage.Pending.Sub(usage.Reserved).Positive()).Min(room),
		}
		users[a.user] = after
		pending, unreserved = pending.Add(after.pending.Sub(before.pending)), unreserved.Add(after.unreserved.Sub(before.unreserved))
	}
	return pending, unreserved
}

func (r *preemptionRound) positive(total, v resource.Vector) bool {
	return r.calc.Less(total, resource.Vector{}, v)
}

func (r *preemptionRound) partition(id Partition) *partitionClaims {
	return r.partitions[slices.IndexFunc(r.partitions, func(p *partitionClaims) bool { return p.id == id })]
}

// claimOf is the snapshot of a container's leaf in its node's partition. It is nil for the
// remains of a finished app, for an anonymous container, and for a queue that a refresh has removed.
func (r *preemptionRound) claimOf(c *Container) *queueClaim {
	a := r.s.App(c.ID.App)
	if a == nil || c.anonymous {
		return nil
	}
	return r.partition(r.s.nodes[c.Node].Partition).queues[a.Queue.ID]
}

// failOn ends the round where Hadoop looks a leaf up by its short name, and finds none.
func (r *preemptionRound) failOn(leaf *Queue) {
	r.failure = fmt.Errorf("the short name of %s is not unique, and the policy cannot find the queue by it", leaf.Path())
}

func (r *preemptionRound) pick(c *Container) {
	r.victims, r.picked[c.ID] = append(r.victims, c), true
}

// targets is what is still to be taken from one leaf, by partition. One that is met is removed.
type targets map[Partition]resource.Vector

func (r *preemptionRound) targetsOf(leaf *Queue) targets {
	wanted := targets{}
	for _, p := range r.partitions {
		if q := p.queues[leaf.ID]; !q.protected && r.positive(r.cluster, q.target) {
			wanted[p.id] = q.target
		}
	}
	return wanted
}

// tryPick picks a container if that brings its partition's target closer and fits the budget.
// When conservative, it must do so in every type of resource.
func (r *preemptionRound) tryPick(c *Container, wanted targets, conservative bool) bool {
	p := r.s.nodes[c.Node].Partition
	target, open := wanted[p]
	if !open || r.picked[c.ID] {
		return false
	}
	target = r.markMet(target)
	wanted[p] = target
	if !r.calc.AnyPositive(target) || !r.calc.Fits(c.Size, r.budget) {
		return false
	}
	rest := target.Sub(c.Size)
	if conservative && !r.allPositive(target) || !conservative && !r.calc.Less(r.cluster, rest.Positive(), target.Positive()) {
		return false
	}
	if wanted[p] = rest; !r.positive(r.cluster, rest) {
		delete(wanted, p)
	}
	r.budget = r.budget.Sub(c.Size)
	r.pick(c)
	return true
}

func (r *preemptionRound) types() resource.Type {
	return resource.Custom1 + resource.Type(len(r.s.Config.CustomResources))
}

// markMet turns each zero into -1, as Hadoop does so that a met type never counts as wanted.
func (r *preemptionRound) markMet(target resource.Vector) resource.Vector {
	for t := range r.types() {
		if target.Get(t) == 0 {
			target = target.With(t, -1)
		}
	}
	return target
}

// allPositive reports whether every type that counts is above zero.
func (r *preemptionRound) allPositive(v resource.Vector) bool {
	var ones resource.Vector
	for t := range r.types() {
		ones = ones.With(t, 1)
	}
	return r.calc.Fits(ones, v)
}

// deductPicked takes the victims of earlier selectors off the targets. Like Hadoop, it leaves
// alone a target that a victim would use up, and charges every app of the leaf.
func (r *preemptionRound) deductPicked() {
	for _, c := range byAttemptHash(r.victims) {
		q := r.claimOf(c)
		if a := r.s.App(c.ID.App); q == nil && a != nil {
			r.failOn(a.Queue)
		}
		if q == nil {
			continue
		}
		deduct := func(target resource.Vector) resource.Vector {
			if r.calc.Less(q.partition.total, c.Size, target) {
				return target.Sub(c.Size)
			}
			return target
		}
		q.target = r.calc.Max(q.partition.total, deduct(q.target), resource.Vector{})
		for _, a := range q.apps {
			a.target = deduct(a.target)
		}
	}
}
