package sched

import (
	"maps"
	"time"

	"yarnbox/sched/resource"
)

// The preempt files are ProportionalCapacityPreemptionPolicy. Each round takes a snapshot
// of the queues, lets its selectors pick victims, warns the new ones, and kills those that
// are picked again after their wait.

// preemption is what the preemption policy remembers between rounds.
type preemption struct {
	marks    map[ContainerID]mark
	limits   map[leafShare]cachedLimit // among all users
	moved    map[ContainerID]bool      // reservations
	bookings map[ContainerID]booking
	serial   int // of the last booking
	// phantoms are reservations that are gone, and still listed as borrowed.
	phantoms map[ContainerID]Container
	// doomed are the victims whose kill is still on its way to the scheduler, as they were when picked.
	doomed map[ContainerID]Container
}

type leafShare struct {
	leaf      QueueID
	partition Partition
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

// mark is a victim's first warning, and the wait of the selector that last picked it.
type mark struct{ since, wait time.Duration }

func (p preemption) clone() preemption {
	return preemption{maps.Clone(p.marks), maps.Clone(p.limits), maps.Clone(p.moved), maps.Clone(p.bookings), p.serial, maps.Clone(p.phantoms), maps.Clone(p.doomed)}
}

// PreemptAction is what a round of preemption wants done to a container.
type PreemptAction uint8

// The actions are for the methods KillReservation, WarnContainer and PreemptContainer.
const (
	KillReservation PreemptAction = iota
	WarnVictim
	KillVictim
)

// Preemption is one action on one container.
type Preemption struct {
	Action    PreemptAction
	Container ContainerID
	Node      NodeID
}

// KillAt is when a marked container has had its time. The first round from then on kills
// it, provided that the round still picks it.
func (s *Scheduler) KillAt(id ContainerID) (at time.Duration, marked bool) {
	m, marked := s.preemption.marks[id]
	return m.since + m.wait, marked
}

// Preempt is one round of the policy. Its actions take effect when the caller carries them out.
// With an error, they are those that Hadoop sends before its round fails.
func (s *Scheduler) Preempt() ([]Preemption, error) {
	s.cacheAllUserLimits()
	r := s.newPreemptionRound()
	config := r.config
	if config.Priority.Enabled {
		r.selectWith(config.WaitBeforeKill, r.selectByQueuePriority)
	}
	if config.SelectForReserved {
		r.selectWith(config.WaitBeforeKill, r.selectForReservations)
	}
	r.selectWith(config.WaitBeforeKill, func() { r.selectOverIdeal(idealRules{countReserved: config.BalanceForReserved}) })
	if config.Balance {
		r.selectWith(config.BalanceWaitBeforeKill, func() { r.selectOverIdeal(idealRules{balance: true}) })
	}
	if config.Intra.Enabled {
		r.selectWith(config.WaitBeforeKill, r.selectWithinQueues)
	}
	if config.ObserveOnly {
		return nil, nil
	}
	if r.failure != nil {
		return r.actions, r.failure
	}
	for _, selection := range r.selections {
		r.warnOrKill(selection)
	}
	// The ordinary wait bounds every mark's life, so a much longer one for balancing never ends.
	maps.DeleteFunc(s.preemption.marks, func(_ ContainerID, m mark) bool { return m.since+2*config.WaitBeforeKill < s.Now })
	return r.actions, nil
}

// cacheAllUserLimits is what taking the snapshot does to the leaves in Hadoop.
func (s *Scheduler) cacheAllUserLimits() {
	for q := range s.Queues() {
		for _, a := range s.offerOrder(q) {
			s.userIn(q, a.user)
		}
		for p := range Partition(len(s.Partitions)) {
			if len(q.Activated) > 0 && s.Partitions[p].Exists {
				s.cacheUserLimit(q, p, false)
			}
		}
	}
}

// PreemptionPlan is how a round would share out one partition between queues.
type PreemptionPlan struct {
	// Budget is the most that a round takes from the whole cluster.
	Budget resource.Vector
	// Ideal is what each queue should hold, and Target what the round would take from each leaf, by QueueID.
	Ideal, Target []resource.Vector
}

// PreemptionPlan works out the plan for now, with balancing if that is on. It changes nothing.
func (s *Scheduler) PreemptionPlan(p Partition) PreemptionPlan {
	r := s.newPreemptionRound()
	plan := PreemptionPlan{r.budget, make([]resource.Vector, len(s.queues)), make([]resource.Vector, len(s.queues))}
	if !s.Partitions[p].Exists {
		return plan
	}
	r.setTargets(idealRules{countReserved: r.config.BalanceForReserved && !r.config.Balance, balance: r.config.Balance})
	for q := range s.Queues() {
		claim := r.partition(p).queues[q.ID]
		plan.Ideal[q.ID], plan.Target[q.ID] = claim.ideal, claim.target
	}
	return plan
}

// A selection is the victims of one selector.
type selection struct {
	victims []*Container
	wait    time.Duration
}

func (r *preemptionRound) selectWith(wait time.Duration, selector func()) {
	if r.failure != nil {
		return
	}
	if wait <= 0 {
		wait = r.config.WaitBeforeKill
	}
	first := len(r.victims)
	selector()
	r.selections = append(r.selections, selection{r.victims[first:], wait})
}

func (r *preemptionRound) warnOrKill(selection selection) {
	state := &r.s.preemption
	for _, c := range byAttemptHash(selection.victims) {
		switch m, marked := state.marks[c.ID]; {
		case !marked:
			r.act(WarnVictim, c)
			put(&state.marks, c.ID, mark{r.s.Now, selection.wait})
		case m.since+selection.wait <= r.s.Now:
			r.kill(c)
			delete(state.marks, c.ID)
		default:
			state.marks[c.ID] = mark{m.since, selection.wait}
		}
	}
}

func (r *preemptionRound) kill(c *Container) {
	if c.State == ContainerReserved && !r.s.Config.Scheduler.LazyPreemption {
		r.act(KillReservation, c)
	} else {
		r.act(KillVictim, c)
	}
}

func (r *preemptionRound) act(action PreemptAction, c *Container) {
	r.actions = append(r.actions, Preemption{action, c.ID, c.Node})
	if action != WarnVictim && !r.config.ObserveOnly {
		put(&r.s.preemption.doomed, c.ID, *c)
	}
}

// byAttemptHash orders victims as Hadoop's map from attempts to sets of containers does.
func byAttemptHash(victims []*Container) (ordered []*Container) {
	var attempts []AttemptID
	sets := map[AttemptID][]*Container{}
	for _, c := range victims {
		id := c.ID.AttemptID()
		if sets[id] == nil {
			attempts = append(attempts, id)
		}
		sets[id] = append(sets[id], c)
	}
	sortByHash(attempts, len(attempts), AttemptID.hash)
	for _, id := range attempts {
		set := sets[id]
		sortByHash(set, len(set), func(c *Container) uint32 { return c.ID.hash() })
		ordered = append(ordered, set...)
	}
	return ordered
}
