package sched

import "slices"

// parallelLimit is the max-parallel-apps setting that the app would pass, if any.
func (s *Scheduler) parallelLimit(a *App) Step {
	step := Step{Rule: UserParallelApps, Queue: a.Queue.ID, App: a.ID, Node: NoNode}
	step.Count, step.Threshold = s.accounts[a.user].runnable, s.maxParallelApps(a.User)
	for q := a.Queue; step.Count < step.Threshold; q = q.Parent {
		if q == nil {
			return Step{}
		}
		step.Rule, step.Queue = QueueParallelApps, q.ID
		step.Count, step.Threshold = q.runnableApps(), q.Config.MaxParallelApps
	}
	return step
}

func (s *Scheduler) maxParallelApps(user string) int {
	if limit, set := s.Config.Scheduler.MaxParallelAppsByUser[user]; set {
		return limit
	}
	return s.Config.Scheduler.UserMaxParallelApps
}

func (q *Queue) runnableApps() int {
	return q.runnable + len(q.Activated) + len(q.Waiting) - q.strays.overtaking
}

// countRunnable is not called on a move, so the parents' counts can drift, as they do in Hadoop.
func (s *Scheduler) countRunnable(a *App, change int) {
	s.accounts[a.user].runnable += change
	for q := a.Queue.Parent; q != nil; q = q.Parent {
		q.runnable += change
	}
}

// unparkAfter looks only where the ended app has just brought a count below its limit, and
// releases at most one app for each leaf there and one for the user.
func (s *Scheduler) unparkAfter(ended *App) {
	if len(s.parked) == 0 {
		return
	}
	var freed *Queue
	for q := ended.Queue; q != nil; q = q.Parent {
		if q.runnableApps() == q.Config.MaxParallelApps-1 {
			freed = q
		}
	}
	userFreed := s.accounts[ended.user].runnable == s.maxParallelApps(ended.User)-1
	most := 0
	if freed != nil {
		most = freed.openLeaves()
	}
	if userFreed {
		most++
	}
	s.unpark(most, func(a *App) bool {
		return freed != nil && freed.Contains(a.Queue) || userFreed && a.user == ended.user
	})
}

func (q *Queue) openLeaves() (count int) {
	if q.runnableApps() >= q.Config.MaxParallelApps {
		return 0
	}
	if q.leaf {
		return 1
	}
	for _, child := range q.Children {
		count += child.openLeaves()
	}
	return count
}

// unpark releases eligible apps that no limit holds any more, oldest attempt first.
func (s *Scheduler) unpark(most int, eligible func(*App) bool) {
	for _, id := range slices.Clone(s.parked) {
		if a := s.apps[id]; most > 0 && eligible(a) && !s.parallelLimit(a).Rule.Refuses() {
			most--
			s.parked = without(s.parked, id)
			if a.Stage != Parked {
				a.Queue.strays.overtaking--
			}
			s.countRunnable(a, 1)
			s.enterQueue(a, false)
		}
	}
}
