package sched

import (
	"cmp"
	"fmt"
	"slices"

	"yarnbox/sched/resource"
)

// selectOverIdeal takes from each leaf that is above its ideal share (FifoCandidatesSelector):
// first what it has borrowed, then from the apps that it would serve last, and AMs only at the end.
func (r *preemptionRound) selectOverIdeal(rules idealRules) {
	r.setTargets(rules)
	r.deductPicked()
	for _, leaf := range r.leaves {
		if leaf.Config.PreemptionDisabled || r.failure != nil {
			continue
		}
		if !leaf.leaf {
			r.failure = fmt.Errorf("java.lang.NullPointerException, since the managed parent %s has no children", leaf.Path())
			return
		}
		wanted := r.targetsOf(leaf)
		if r.failure = r.takeBorrowed(leaf, wanted); r.failure != nil {
			return
		}
		leaf.reorderApps()
		var masters []*Container
		for _, a := range slices.Backward(r.s.offerOrder(leaf)) {
			if len(wanted) == 0 {
				break
			}
			r.takeReservations(a, wanted)
			masters = append(masters, r.takeTasks(a, wanted)...)
		}
		r.takeMasters(leaf, masters, wanted)
	}
}

// takeBorrowed fails, as Hadoop does, if it meets a target while it has other partitions still to go through.
func (r *preemptionRound) takeBorrowed(leaf *Queue, wanted targets) error {
	open := len(wanted)
	for _, p := range slices.DeleteFunc(slices.Clone(r.partitions), func(p *partitionClaims) bool { return wanted[p.id].IsZero() }) {
		if len(wanted) < open {
			return fmt.Errorf("java.util.ConcurrentModificationException, since %s is over its share of several partitions", leaf.Path())
		}
		for _, id := range slices.Backward(leaf.Shares[p.id].borrowed) {
			c := r.s.heldContainer(id)
			if phantom, found := r.s.preemption.phantoms[id]; found {
				if c = &phantom; r.s.Node(c.Node) == nil {
					return fmt.Errorf("java.lang.NullPointerException, since %s still lists a reservation on a node that has left", leaf.Path())
				}
			}
			if c != nil && len(wanted) > 0 {
				r.tryPick(c.asBorrowed(), wanted, r.config.ConservativeDRF)
			}
		}
	}
	return nil
}

// asBorrowed is what Hadoop's list of borrowed containers has for this one: for one that was
// reserved first, still the reservation. Such a victim is warned, and outlives its kill.
func (c *Container) asBorrowed() *Container {
	if !c.fulfilled {
		return c
	}
	reservation := *c
	reservation.State = ContainerReserved
	return &reservation
}

// strikeInstead follows the kill of a victim that Hadoop takes for the reservation now on its node.
// The victim leaves the list of borrowed containers, and the reservation stays there to be picked again.
func (s *Scheduler) strikeInstead(victim, held *Container) {
	share := &s.apps[held.ID.App].Queue.Shares[s.nodes[held.Node].Partition]
	if !slices.Contains(share.borrowed, held.ID) {
		return
	}
	share.borrowed = without(share.borrowed, victim.ID)
	delete(s.preemption.phantoms, victim.ID)
	put(&s.preemption.phantoms, held.ID, *held)
}

func (s *Scheduler) isPhantom(id ContainerID) bool {
	_, found := s.preemption.phantoms[id]
	return found
}

// heldContainer finds a live container or a reservation.
func (s *Scheduler) heldContainer(id ContainerID) *Container {
	if c := s.Container(id); c != nil {
		return c
	}
	for _, node := range s.reserved {
		if c := s.Reservation(s.nodes[node]); c.ID == id {
			return c
		}
	}
	return nil
}

// takeReservations drops reservations with no wait, even those that bring no target closer.
func (r *preemptionRound) takeReservations(a *App, wanted targets) {
	for c := range r.s.containers.all(r.s.reservationsOf(a)) {
		if len(wanted) > 0 && !r.picked[c.ID] {
			r.tryPick(c, wanted, r.config.ConservativeDRF)
			r.act(KillReservation, c)
		}
	}
}

// takeTasks returns the AM's container if it had to pass over it.
func (r *preemptionRound) takeTasks(a *App, wanted targets) (masters []*Container) {
	for _, c := range r.expendable(a) {
		switch {
		case len(wanted) == 0:
			return masters
		case c.AM:
			masters = append(masters, c)
		default:
			r.tryPick(c, wanted, r.config.ConservativeDRF)
		}
	}
	return masters
}

// expendable lists an app's containers that are not yet victims, least urgent and newest first.
func (r *preemptionRound) expendable(a *App) (containers []*Container) {
	for c := range r.s.AppContainers(a) {
		if !r.s.preemption.bookings[c.ID].counted && !r.picked[c.ID] {
			containers = append(containers, c)
		}
	}
	slices.SortFunc(containers, func(a, b *Container) int { return cmp.Or(b.Key.Compare(a.Key), b.ID.Compare(a.ID)) })
	return containers
}

// takeMasters leaves the leaf as many AMs as its AM share of its guarantee covers.
func (r *preemptionRound) takeMasters(leaf *Queue, masters []*Container, wanted targets) {
	var held resource.Vector
	for _, c := range masters {
		held = held.Add(c.Size)
	}
	share := &leaf.Shares[DefaultPartition]
	kept := share.Guaranteed.Scale(float64(share.AMPercent))
	for _, c := range masters {
		if r.s.less(kept, held) && r.tryPick(c, wanted, r.config.ConservativeDRF) {
			held = held.Sub(c.Size)
		}
	}
}
