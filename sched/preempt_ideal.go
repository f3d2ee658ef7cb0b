package sched

import (
	"container/heap"
	"math"
	"slices"

	"yarnbox/sched/resource"
)

// This file works out what each queue should ideally hold, and so what it
// should give up (PreemptableResourceCalculator).

// idealRules are the ways in which the selectors differ when they share out.
type idealRules struct {
	// countReserved lets a queue want what it has already reserved, and takes
	// a whole excess in one round.
	countReserved bool
	// balance lets a leaf rise above its guarantee.
	balance bool
}

// setTargets shares out every partition and sets what to take from each leaf.
func (r *preemptionRound) setTargets(rules idealRules) {
	for _, p := range r.partitions {
		root := p.queues[r.s.Root.ID]
		r.splitExcess(root, p.total)
		root.ideal = root.guaranteed
		r.shareOut(root, rules)
		for _, leaf := range r.leaves {
			if q := p.queues[leaf.ID]; !q.protected {
				q.target = r.targetOf(q, rules)
			}
		}
	}
}

func (r *preemptionRound) targetOf(q *queueClaim, rules idealRules) resource.Vector {
	deadZone := q.guaranteed.Scale(1 + r.config.MaxIgnoredOverCapacity)
	switch {
	case !r.calc.Less(r.cluster, deadZone, q.used):
		return resource.Vector{}
	case rules.countReserved || !r.positive(r.cluster, q.over):
		return q.over
	}
	return r.calc.ScaleUp(q.over, r.config.NaturalTerminationFactor, resource.Vector{MemoryMB: 1, VCores: 1})
}

// splitExcess divides what each queue holds above its guarantee into the part
// that may be preempted and the part that may not.
func (r *preemptionRound) splitExcess(q *queueClaim, total resource.Vector) {
	excess := q.used.Sub(q.guaranteed)
	if r.calc.Less(total, excess, resource.Vector{}) {
		excess = resource.Vector{}
	}
	q.fixed, q.loose = resource.Vector{}, resource.Vector{}
	switch {
	case len(q.children) > 0:
		for _, child := range q.children {
			r.splitExcess(child, total)
			q.loose = q.loose.Add(child.loose)
		}
		if r.calc.Less(total, q.loose, excess) {
			q.fixed = excess.Sub(q.loose)
		}
		q.loose = r.calc.Min(total, q.loose, excess)
	case q.protected:
		q.fixed = excess
	default:
		q.loose = excess
	}
}

// shareOut divides a parent's ideal among its children, and so on down.
func (r *preemptionRound) shareOut(parent *queueClaim, rules idealRules) {
	if len(parent.children) == 0 {
		return
	}
	total := parent.ideal
	var guaranteed, others []*queueClaim
	for _, q := range parent.children {
		if r.positive(total, q.guaranteed) {
			guaranteed = append(guaranteed, q)
		} else {
			others = append(others, q)
		}
	}
	left := (&sharing{round: r, rules: rules, total: total}).run(guaranteed, total)
	if r.positive(total, left) {
		(&sharing{round: r, rules: rules, total: total, evenly: true}).run(others, left)
	}
	r.setOver(parent.children, total)
	for _, q := range parent.children {
		r.shareOut(q, rules)
	}
}

// setOver finds how far each sibling is above what it may keep, scaled down
// if together they are over the round's budget.
func (r *preemptionRound) setOver(siblings []*queueClaim, total resource.Vector) {
	var needed resource.Vector
	for _, q := range siblings {
		if r.calc.Less(total, q.ideal, q.used) {
			needed = needed.Add(q.used.Sub(q.ideal))
		}
	}
	factor := float32(1)
	if r.calc.Less(total, r.budget, needed) {
		factor = r.calc.Divide(total, r.budget, needed)
	}
	for _, q := range siblings {
		keep := r.calc.Max(total, r.calc.Min(total, q.used.Add(q.pending), q.guaranteed), q.ideal)
		q.over = resource.Vector{}
		if held := q.used.Sub(q.killable); r.calc.Less(total, keep, held) {
			q.over = held.Sub(keep).Scale(float64(factor))
		}
	}
}

// A sharing hands a pool to siblings bit by bit, always to the neediest. It is
// a heap of the hungry ones because Hadoop's is, and that settles ties.
type sharing struct {
	round  *preemptionRound
	rules  idealRules
	total  resource.Vector
	evenly bool // the siblings have no guarantee
	hungry []*queueClaim
}

// run returns what Hadoop believes is left of the pool: it loses count of all
// but the first handout, to the gain of queues without a guarantee.
func (s *sharing) run(siblings []*queueClaim, pool resource.Vector) (left resource.Vector) {
	r := s.round
	for _, q := range siblings {
		pool = pool.Sub(s.seat(q))
	}
	left, first := pool, true
	for len(s.hungry) > 0 && r.positive(s.total, pool) {
		weights, before := s.weigh(), pool
		for _, q := range s.takeNeediest() {
			if !r.calc.AnyPositive(pool) {
				break
			}
			taken := s.offer(q, weights.shareOf(q, before, r.calc).Min(pool))
			if first {
				left, first = pool.Sub(taken), false
			}
			pool = pool.Sub(taken).Positive()
		}
	}
	for len(s.hungry) > 0 {
		heap.Pop(s).(*queueClaim).markUnderserved()
	}
	return left
}

// seat starts a queue off with what it cannot lose, and returns that.
func (s *sharing) seat(q *queueClaim) resource.Vector {
	calc := s.round.calc
	q.ideal = q.used
	if calc.Less(s.total, q.guaranteed, q.used) {
		q.ideal = q.guaranteed.Min(q.used).Add(q.fixed)
	}
	if calc.Less(s.total, q.ideal, q.used.Add(q.pending)) {
		heap.Push(s, q)
	}
	return q.ideal
}

// takeNeediest removes the least served queue and all that tie with it.
func (s *sharing) takeNeediest() []*queueClaim {
	var neediest []*queueClaim
	for {
		q := heap.Pop(s).(*queueClaim)
		q.markUnderserved()
		neediest = append(neediest, q)
		if len(s.hungry) == 0 {
			return neediest
		}
		if next := s.hungry[0]; s.needier(q, next) {
			next.markUnderserved()
			return neediest
		}
	}
}

// offer adds what a queue can use of an offer to its ideal, and returns that.
func (s *sharing) offer(q *queueClaim, offer resource.Vector) resource.Vector {
	calc, wanted := s.round.calc, q.unreserved
	if s.rules.countReserved {
		wanted = q.pending
	}
	taken := q.max.Sub(q.ideal).Positive().Min(calc.Min(s.total, offer, q.used.Add(wanted).Sub(q.ideal)))
	if len(q.children) == 0 && !s.rules.balance {
		room := calc.Max(s.total, q.used, q.guaranteed).Sub(q.ideal)
		taken = calc.Min(s.total, taken, calc.Max(s.total, room, resource.Vector{}))
	}
	taken = taken.Positive().Min(offer)
	q.ideal = q.ideal.Add(taken)
	if s.round.positive(s.total, taken) {
		heap.Push(s, q)
	}
	return taken
}

func (s *sharing) needier(a, b *queueClaim) bool {
	if a.priority != b.priority && (a.served < 1) == (b.served < 1) {
		return a.priority > b.priority
	}
	return a.served < b.served
}

func (s *sharing) Len() int           { return len(s.hungry) }
func (s *sharing) Less(i, j int) bool { return s.needier(s.hungry[i], s.hungry[j]) }
func (s *sharing) Swap(i, j int)      { s.hungry[i], s.hungry[j] = s.hungry[j], s.hungry[i] }

func (s *sharing) Push(x any) {
	q := x.(*queueClaim)
	q.served = math.MaxInt32
	if s.round.positive(s.total, q.guaranteed) {
		q.served = s.round.calc.Divide(s.total, q.ideal, q.guaranteed)
	}
	s.hungry = append(s.hungry, q)
}

func (s *sharing) Pop() any {
	last := s.hungry[len(s.hungry)-1]
	s.hungry = s.hungry[:len(s.hungry)-1]
	return last
}

// siblingWeights are the sums over the hungry siblings that shares are taken of.
type siblingWeights struct {
	count      int
	guaranteed resource.Vector
	capacity   float32
	// patchy marks the types of which some hungry sibling has no guarantee.
	patchy [resource.Types]bool
}

func (s *sharing) weigh() siblingWeights {
	w := siblingWeights{count: len(s.hungry)}
	if s.evenly {
		return w
	}
	for _, q := range s.hungry {
		w.guaranteed = w.guaranteed.Add(q.guaranteed)
		w.capacity += q.capacity
	}
	for t := range resource.Types {
		w.patchy[t] = w.guaranteed.Get(t) != 0 &&
			slices.ContainsFunc(s.hungry, func(q *queueClaim) bool { return q.guaranteed.Get(t) == 0 && q.capacity != 0 })
	}
	return w
}

func (w siblingWeights) fraction(q *queueClaim, t resource.Type) float64 {
	switch all := w.guaranteed.Get(t); {
	case w.patchy[t]:
		return float64(q.capacity / w.capacity)
	case w.capacity == 0 || all == 0:
		return float64(1 / float32(w.count))
	default:
		return float64(float32(q.guaranteed.Get(t)) / float32(all))
	}
}

func (w siblingWeights) shareOf(q *queueClaim, pool resource.Vector, calc resource.Calculator) (share resource.Vector) {
	if calc == resource.Default {
		return calc.ScaleUp(pool, w.fraction(q, resource.Memory), resource.Vector{})
	}
	for t := range resource.Types {
		share = share.With(t, resource.Truncate(math.Ceil(float64(pool.Get(t))*w.fraction(q, t))))
	}
	return share
}
