package sched

import (
	"slices"

	"yarnbox/sched/resource"
)

// This file is preemption among the apps of one leaf, for app priorities and user limits
// (IntraQueueCandidatesSelector). AMs are left out of all its amounts.

// appClaim is an app's snapshot in one partition.
type appClaim struct {
	*App
	owner *userClaim
	AppUsage
	picked, ideal resource.Vector
	// wants is what it should gain, spare what it could lose, and target what it is to lose.
	wants, spare, target resource.Vector
}

// userClaim is a user's snapshot in one partition of a leaf.
type userClaim struct {
	used, am, limit, picked, ideal resource.Vector
	// cutToLimit means that the user's whole excess has been promised to other users.
	cutToLimit bool
}

func (r *preemptionRound) selectWithinQueues() {
	var leaves []*queueClaim
	for _, p := range r.partitions {
		for _, q := range p.underserved {
			if q.queue.leaf && q.queue.Shares[p.id].UsedCapacity >= r.config.Intra.MinimumThreshold {
				r.planWithin(q)
				leaves = append(leaves, q)
			}
		}
	}
	r.deductPicked()
	for _, q := range leaves {
		if !q.queue.Config.IntraPreemptionDisabled {
			r.takeWithin(q)
		}
	}
}

// planWithin sets each app's target, and leaves the apps in order from the least deserving.
func (r *preemptionRound) planWithin(q *queueClaim) {
	apps := q.queue.appsByHash()
	if len(apps) == 1 {
		return
	}
	masters := r.claimApps(q, apps)
	rank := r.deserving(q.queue)
	rank.mostFirst(q.apps)
	pool := q.used.Sub(q.target).Sub(masters)
	for _, a := range q.apps {
		if r.s.positive(pool) && (r.allPositive(pool) || !r.config.Intra.ConservativeDRF) {
			pool = r.allot(q, a, pool)
		}
	}
	rank.leastFirst(q.apps)
	r.findSpare(q)
	for _, gainer := range slices.Backward(q.apps) {
		if r.s.positive(gainer.wants) {
			for _, loser := range q.apps {
				r.promise(gainer, loser)
			}
		}
	}
}

// claimApps takes the snapshot of a leaf's apps and users, and returns what their AMs count for.
func (r *preemptionRound) claimApps(q *queueClaim, apps []*App) (masters resource.Vector) {
	p := q.partition.id
	q.users = map[userID]*userClaim{}
	for _, a := range apps {
		owner := q.users[a.user]
		if owner == nil {
			u := r.s.userIn(q.queue, a.user)
			owner = &userClaim{used: u.Usage(p).Used, limit: r.s.limitAmongAllUsers(q.queue, u, p)}
			q.users[a.user] = owner
		}
		claim := &appClaim{App: a, owner: owner, AppUsage: a.Usage(p)}
		if am := claim.AM; a.Stage == Activated {
			owner.am, owner.used, owner.limit = owner.am.Add(am), owner.used.Sub(am), owner.limit.Sub(am)
			masters = masters.Add(am)
		}
		if !a.HasAM {
			claim.AM = resource.Vector{}
		}
		q.apps = append(q.apps, claim)
	}
	return masters
}

// limitAmongAllUsers is the user limit when idle users share the queue too. It is cached as
// the ordinary one is, so a newcomer counts only after the next change of usage.
func (s *Scheduler) limitAmongAllUsers(q *Queue, u *User, p Partition) resource.Vector {
	key := leafShare{q.ID, p}
	cached := s.preemption.limits[key]
	if cached.version != q.users.version {
		var l UserLimit
		s.deriveUserLimit(&l, q, p, false)
		even := s.calc.CeilDiv(l.Current, q.users.totalWeight)
		cached = cachedLimit{version: q.users.version, base: s.boundUserShare(&l, even, s.Partitions[p].Total)}
		put(&s.preemption.limits, key, cached)
		q.users.waitingUsers = q.users.countWaitingUsers()
	}
	return s.weigh(cached.base, u.Weight)
}

// allot gives an app what it has and asks for, within its user's limit, and returns the rest of the pool.
func (r *preemptionRound) allot(q *queueClaim, a *appClaim, pool resource.Vector) resource.Vector {
	s, owner := r.s, a.owner
	for _, c := range r.victims {
		if c.ID.App == a.ID && c.Asked == q.partition.id {
			a.picked, owner.picked = a.picked.Add(c.Size), owner.picked.Add(c.Size)
		}
	}
	if !s.less(owner.ideal, owner.limit) {
		return pool
	}
	held := a.Used.Sub(a.AM).Sub(a.picked)
	a.ideal = s.lesser(pool, s.lesser(held.Add(a.Pending), owner.limit.Sub(owner.ideal)))
	owner.ideal = owner.ideal.Add(a.ideal)
	if s.less(held, a.ideal) {
		a.wants = a.ideal.Sub(held)
	}
	return pool.SubNonNegative(a.ideal)
}

// findSpare works out what each app holds above its ideal, up to the leaf's limit for a round.
func (r *preemptionRound) findSpare(q *queueClaim) {
	s := r.s
	var limit resource.Vector
	if allowed := q.guaranteed.Scale(float64(r.config.Intra.MaxAllowableLimit)); s.less(q.target, allowed) {
		limit = allowed.Sub(q.target)
	}
	limit = s.lesser(limit, r.budget)
	for _, a := range q.apps {
		if !s.positive(limit) || !s.positive(a.Used) {
			continue
		}
		spare := a.Used.Sub(a.ideal).SubNonNegative(a.picked).SubNonNegative(a.AM)
		if !r.config.Intra.PriorityFirst {
			spare = spare.SubNonNegative(s.minAllocation())
		}
		a.spare = s.lesser(r.calc.Max(r.cluster, spare, resource.Vector{}), limit)
		limit = limit.SubNonNegative(a.spare)
	}
}

// promise moves what the rules allow of one app's spare to another's wants.
func (r *preemptionRound) promise(gainer, loser *appClaim) {
	s, owner := r.s, loser.owner
	if !s.positive(loser.spare) || !s.less(loser.target, loser.spare) || gainer.wants.IsZero() {
		return
	}
	available := loser.spare.Sub(loser.target)
	switch overLimit := s.less(owner.limit, owner.used); {
	case owner == gainer.owner:
		if loser.Priority >= gainer.Priority {
			return
		}
	case !overLimit && !r.config.Intra.PriorityFirst:
		return
	case overLimit && loser.Priority == gainer.Priority:
		available = r.withinExcess(owner, available)
	}
	if s.positive(available) {
		moved := s.lesser(gainer.wants, available)
		gainer.wants, loser.target = gainer.wants.Sub(moved), loser.target.Add(moved)
	}
}

// withinExcess keeps an app of equal priority from taking another user below their limit.
func (r *preemptionRound) withinExcess(u *userClaim, amount resource.Vector) resource.Vector {
	var excess resource.Vector
	if !u.cutToLimit {
		excess = u.used.Sub(u.picked).Sub(u.limit)
	}
	if r.s.less(excess, amount) {
		u.cutToLimit = true
		return excess
	}
	return amount
}

// takeWithin picks victims from the apps with a target until the sum of the targets is met.
func (r *preemptionRound) takeWithin(q *queueClaim) {
	p := q.partition.id
	wanted, usage := targets{}, map[userID]resource.Vector{}
	for _, a := range q.apps {
		wanted[p], usage[a.user] = wanted[p].Add(a.target), a.UserOf().Usage(p).Used
	}
	for _, a := range q.apps {
		if a.target.IsZero() {
			continue
		}
		for _, c := range r.expendable(a.App) {
			if c.AM || len(wanted) == 0 {
				continue
			}
			if q.queue.nameless {
				r.failOn(q.queue)
				return
			}
			rest := usage[a.user].Sub(c.Size)
			if r.shielded(a.App, c, rest) {
				break
			}
			if r.tryPick(c, wanted, r.config.Intra.ConservativeDRF) {
				usage[a.user] = rest
			}
		}
	}
}

// shielded reports whether losing a container would leave its user at or below their limit.
func (r *preemptionRound) shielded(a *App, c *Container, rest resource.Vector) bool {
	u := r.partition(r.s.nodes[c.Node].Partition).queues[a.Queue.ID].users[a.user]
	return u != nil && !r.config.Intra.PriorityFirst && !r.s.less(u.limit.Add(u.am), rest)
}
