package sched

import "yarnbox/sched/resource"

// enterQueue adds an attempt to its leaf, to wait for activation unless it is parked.
func (s *Scheduler) enterQueue(a *App, parked bool) {
	q := a.Queue
	u := s.userIn(q, a.user)
	if a.unrunnable = parked; parked {
		a.Stage, q.Parked, q.unrunnable = Parked, append(q.Parked, a), append(q.unrunnable, a.ID)
		return
	}
	u.WaitingApps++
	q.enqueue(a)
	if s.positive(s.Cluster) {
		s.activateApps(q)
	}
}

// leaveQueue takes an attempt out of its leaf. Hadoop counts a parked one off as waiting, though it never counted it in.
func (s *Scheduler) leaveQueue(a *App) {
	q := a.Queue
	u := s.userIn(q, a.user)
	q.removeApp(a)
	q.strays.forget(a)
	q.unrunnable = without(q.unrunnable, a.ID)
	if a.Stage == Activated {
		q.chargeAM(a.user, a.AMPartition, a.Usage(a.AMPartition).AM.Times(-1))
		u.ActivatedApps--
	} else {
		u.WaitingApps--
	}
	if u.WaitingApps+u.ActivatedApps == 0 {
		q.users.remove(u)
	}
	a.Stage = NoAttempt
	s.activateApps(q)
}

// activateApps sweeps a leaf's waiting apps. One that fails is passed over.
func (s *Scheduler) activateApps(q *Queue) {
	for p := range Partition(len(q.Shares)) {
		if q.Shares[p].Accessible {
			s.updateAMLimit(q, p)
		}
	}
	// The limit of the first user to need one serves all users for the rest of the sweep.
	userLimits := map[Partition]resource.Vector{}
	for _, a := range s.sweepOrder(q) {
		if s.overAMLimit(a, q.Shares[a.AMPartition].AMUsed, q.Shares[a.AMPartition].AMLimit) {
			continue
		}
		u := s.userIn(q, a.user)
		if _, known := userLimits[a.AMPartition]; !known {
			userLimits[a.AMPartition] = s.UserAMLimit(q, a.User, a.AMPartition).Limit
		}
		if !s.overAMLimit(a, u.Usage(a.AMPartition).AMUsed, userLimits[a.AMPartition]) {
			s.activate(a, u)
		}
	}
}

func (s *Scheduler) activate(a *App, u *User) {
	q := a.Queue
	u.WaitingApps--
	u.ActivatedApps++
	q.chargeAM(a.user, a.AMPartition, a.Usage(a.AMPartition).AM)
	if a.Stage != Waiting {
		q.strays.activate(a)
		return
	}
	q.Waiting, a.Stage = without(q.Waiting, a), Activated
	q.insertApp(a)
	s.changes = append(s.changes, Change{Kind: AppActivated, App: a.ID, Queue: q.ID})
}

// overAMLimit lets the first ApplicationMaster of a leaf or partition through whatever its size.
func (s *Scheduler) overAMLimit(a *App, used, limit resource.Vector) bool {
	q, p := a.Queue, a.AMPartition
	return !s.calc.Fits(used.Add(a.Usage(p).AM), limit) && len(q.Activated)+len(q.strays.activated) > 0 && s.positive(q.Shares[p].AMUsed)
}

func (s *Scheduler) updateAMLimit(q *Queue, p Partition) {
	share := &q.Shares[p]
	share.AMBase = share.Guaranteed
	if p == DefaultPartition && s.calc.Fits(share.Guaranteed, q.Published) {
		share.AMBase = q.Published
	}
	share.AMLimit = s.calc.ScaleUp(share.AMBase, float64(share.AMPercent), s.minAllocation())
}

// AMShare is the derivation of how much one user's ApplicationMasters may hold in a partition of a leaf.
type AMShare struct {
	// Users counts the active users and those with only waiting apps.
	Users int
	// Share is the user's weight times the larger of 1/Users and minimum-user-limit-percent, at most 1.
	Share float32
	// Own is the guarantee times the AM percent, Share and user-limit-factor, rounded up.
	Own resource.Vector
	// Limit is Own, at most the queue's AM limit.
	Limit resource.Vector
}

// UserAMLimit derives a user's AM limit.
func (s *Scheduler) UserAMLimit(q *Queue, user string, p Partition) AMShare {
	share := &q.Shares[p]
	am := AMShare{Users: q.users.askingUsers + q.users.waitingUsers}
	am.Share = min(1, q.userWeight(user)*max(q.Config.UserLimitPercent/100, 1/float32(max(am.Users, 1))))
	fraction := share.AMPercent
	if factor := q.Config.UserLimitFactor; factor != -1 {
		fraction = float32(fraction*am.Share) * factor
	}
	am.Own = s.calc.ScaleUp(share.Guaranteed, float64(fraction), s.minAllocation())
	am.Limit = s.lesser(am.Own, share.AMLimit)
	return am
}

// WhyNotActivated is the rule that holds back a parked or waiting app, with the live figures.
func (s *Scheduler) WhyNotActivated(a *App) Step {
	q, p := a.Queue, a.AMPartition
	step := Step{Rule: AwaitingSweep, Queue: q.ID, App: a.ID, Node: NoNode, Partition: p, Size: a.Usage(p).AM}
	if a.Stage == Parked {
		if limit := s.parallelLimit(a); limit.Rule.Refuses() {
			return limit
		}
		return step
	}
	step.Used, step.Limit = q.Shares[p].AMUsed, q.Shares[p].AMLimit
	switch u := a.UserOf(); {
	case !s.positive(s.Cluster):
		step.Rule = ClusterEmpty
	case s.overAMLimit(a, step.Used, step.Limit):
		step.Rule = QueueAMLimit
	case u != nil:
		step.Used, step.Limit = u.Usage(p).AMUsed, s.UserAMLimit(q, a.User, p).Limit
		if s.overAMLimit(a, step.Used, step.Limit) {
			step.Rule = UserAMLimit
		}
	}
	return step
}
