package sched

import "fmt"

// MoveApp takes an application to another leaf with all that it holds, whatever room there is.
func (s *Scheduler) MoveApp(a *App, queue string) error {
	// Hadoop looks the source up by its path, so it finds a namesake if a refresh has replaced the app's leaf.
	from, err := s.findLeaf(a.Queue.Path())
	if err != nil {
		return err
	}
	to, err := s.checkMove(a, queue)
	if err != nil {
		return err
	}
	to.admit()
	if a.Stage != NoAttempt {
		s.moveHoldings(a, from, to)
		s.moveAttempt(a, from, to)
	}
	a.Queue = to
	from.discharge()
	s.changes = append(s.changes, Change{Kind: AppMoved, App: a.ID, Queue: from.ID})
	return nil
}

func (s *Scheduler) checkMove(a *App, queue string) (*Queue, error) {
	to, err := s.findLeaf(queue)
	if err != nil {
		return nil, err
	}
	if s.Config.Scheduler.LabelsEnabled {
		// Hadoop's check of the labels drops the default partition from the attempt's own set.
		a.askedPartitions = without(a.askedPartitions, DefaultPartition)
	}
	for _, p := range a.askedPartitions {
		if !to.Shares[p].Accessible {
			return nil, fmt.Errorf("queue %s cannot access label %s, which the application has asked for", to.Path(), s.Partitions[p].Label)
		}
	}
	return to, s.checkAdmission(to, a.user)
}

// moveHoldings recharges the containers, and the reservations too since YARN-9838.
func (s *Scheduler) moveHoldings(a *App, from, to *Queue) {
	slots := s.inAppOrder(a)
	if s.Config.Switches.MoveReservations {
		slots = append(slots, s.reservationsOf(a)...)
	}
	for c := range s.containers.all(slots) {
		p := s.nodes[c.Node].Partition
		c.anonymous, c.fulfilled = false, false
		s.detach(from, a.user, c, p)
		s.attach(to, a.user, c, p)
		s.enforceMaximums(to, p, a)
	}
	for i, usage := range a.usage {
		p := Partition(i)
		a.Queue.addPending(p, usage.Pending.Times(-1))
		to.addPending(p, usage.Pending)
		a.Queue.addReserved(p, usage.Reserved.Times(-1))
		to.addReserved(p, usage.Reserved)
	}
}

// moveAttempt submits the attempt anew, so it has to pass the target's AM limits.
func (s *Scheduler) moveAttempt(a *App, from, to *Queue) {
	own, parked := a.Queue, a.unrunnable
	if from != own {
		own.removeApp(a)
		a.Queue, a.Stage = from, NoAttempt
	}
	s.leaveQueue(a)
	a.Queue = to
	s.enterQueue(a, parked)
	own.stopAsking(a)
	if a.outstanding > 0 {
		s.startAsking(a)
	}
}
