package sched

import (
	"math"

	"yarnbox/sched/resource"
)

// UserLimit is the derivation of how much one user may hold in a partition of a leaf.
type UserLimit struct {
	// Capacity is the queue's guarantee, and at least one minimum allocation.
	Capacity resource.Vector
	// Current is Capacity, or one minimum allocation more than the queue uses once it has passed that.
	Current resource.Vector
	// Even is what the active users hold, plus one minimum allocation, over ActiveWeight.
	Even         resource.Vector
	ActiveUsed   resource.Vector
	ActiveWeight float32
	// Floor is minimum-user-limit-percent of Current.
	Floor resource.Vector
	// Ceiling is user-limit-factor times Capacity; the queue's maximum without a factor or a
	// guarantee; the whole partition when borrowing.
	Ceiling resource.Vector
	// Base is the larger of Even and Floor, at most Ceiling, rounded up.
	Base resource.Vector
	// Limit is Base times the user's Weight, rounded down.
	Weight float32
	Limit  resource.Vector
}

// UserLimit derives a user's limit from the live figures. The user need have no application in the leaf.
func (s *Scheduler) UserLimit(q *Queue, user string, p Partition, borrowing bool) UserLimit {
	var limit UserLimit
	s.deriveUserLimit(&limit, q, p, borrowing)
	limit.Weight = q.userWeight(user)
	limit.Limit = s.weigh(limit.Base, limit.Weight)
	return limit
}

func (s *Scheduler) deriveUserLimit(l *UserLimit, q *Queue, p Partition, borrowing bool) {
	calc, total, minimum := s.calc, s.Partitions[p].Total, s.minAllocation()
	share := &q.Shares[p]

	l.Capacity = calc.Max(total, share.Guaranteed, minimum)
	l.Current = l.Capacity
	consumed := calc.ScaleUp(total, float64(share.users.ratio), minimum)
	if share.users.ratio > math.MaxFloat32 && calc == resource.Dominant && total.VCores > 0 {
		// The users hold a type that the partition has lost. Hadoop's memory overflows then, but its vcores stop at 32 bits.
		consumed.VCores = math.MaxInt32
	}
	if !calc.Less(total, consumed, l.Capacity) {
		l.Current = consumed.Add(minimum)
	}
	l.ActiveUsed, l.ActiveWeight = share.users.activeUsed, q.users.activeWeight
	l.Even = calc.CeilDiv(l.ActiveUsed.Add(minimum), l.ActiveWeight)
	l.Floor = calc.Percent(l.Current, q.Config.UserLimitPercent)

	switch factor := q.Config.UserLimitFactor; {
	case borrowing:
		l.Ceiling = total
	case factor == -1 || share.Guaranteed.IsZero():
		l.Ceiling = calc.RoundDown(share.Maximum, minimum)
	default:
		l.Ceiling = l.Capacity.Scale(float64(factor))
	}
	l.Base = s.boundUserShare(l, l.Even, total)
}

func (s *Scheduler) boundUserShare(l *UserLimit, even, total resource.Vector) resource.Vector {
	return s.calc.RoundUp(s.calc.Min(total, s.calc.Max(total, even, l.Floor), l.Ceiling), s.minAllocation())
}

// weigh applies a user's weight. A base limit is already rounded, so 1 changes nothing.
func (s *Scheduler) weigh(base resource.Vector, weight float32) resource.Vector {
	if weight == 1 {
		return base
	}
	return s.calc.ScaleDown(base, float64(weight), s.minAllocation())
}

// cachedLimit is a base limit with the version of the leaf's users that it was worked out for.
type cachedLimit struct {
	version int
	base    resource.Vector
}

// peekUserLimit is the limit that the scheduler would use now. It leaves the cache as it is.
func (s *Scheduler) peekUserLimit(q *Queue, weight float32, p Partition, borrowing bool) resource.Vector {
	cached := q.Shares[p].users.limits.of(borrowing)
	if cached.version == q.users.version {
		return s.weigh(cached.base, weight)
	}
	var limit UserLimit
	s.deriveUserLimit(&limit, q, p, borrowing)
	return s.weigh(limit.Base, weight)
}

// cacheUserLimit brings the cache up to date. The count of waiting users changes only here,
// so it matters to AM limits when this is called.
func (s *Scheduler) cacheUserLimit(q *Queue, p Partition, borrowing bool) {
	if cached := q.Shares[p].users.limits.of(borrowing); cached.version != q.users.version {
		*cached = cachedLimit{base: s.peekUserLimit(q, 1, p, borrowing), version: q.users.version}
		q.users.waitingUsers = q.users.countWaitingUsers()
	}
}

func (s *Scheduler) userLimit(q *Queue, u *User, p Partition, borrowing bool) resource.Vector {
	s.cacheUserLimit(q, p, borrowing)
	return s.peekUserLimit(q, u.Weight, p, borrowing)
}
