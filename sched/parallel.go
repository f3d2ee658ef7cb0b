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
	return q.runnable + len(q.Activated) + len(q.Waiting) + len(q.Parked) - len(q.unrunnable)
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
	var lines [][]AppID
	for q := ended.Queue; q != nil; q = q.Parent {
		if q.runnableApps() == q.Config.MaxParallelApps-1 {
			lines = q.parkedLines()
		}
	}
	if s.accounts[ended.user].runnable == s.maxParallelApps(ended.User)-1 {
		lines = append(lines, slices.DeleteFunc(slices.Clone(s.parked), func(id AppID) bool { return s.apps[id].user != ended.user }))
	}
	s.unpark(lines, len(lines))
}

// parkedLines lists the parked apps of each leaf that has room for one, as have the queues from q down to it.
func (q *Queue) parkedLines() (lines [][]AppID) {
	if q.runnableApps() >= q.Config.MaxParallelApps {
		return nil
	}
	if q.leaf {
		return [][]AppID{slices.Clone(q.unrunnable)}
	}
	for _, child := range q.Children {
		lines = append(lines, child.parkedLines()...)
	}
	return lines
}

// unpark releases apps that no limit holds any more, each time trying the oldest attempt at the head of a line.
func (s *Scheduler) unpark(lines [][]AppID, most int) {
	head := func(line []AppID) *App { return s.apps[line[0]] }
	for most > 0 {
		if lines = slices.DeleteFunc(lines, func(line []AppID) bool { return len(line) == 0 }); len(lines) == 0 {
			return
		}
		first := 0
		for i, line := range lines {
			if head(line).Started < head(lines[first]).Started {
				first = i
			}
		}
		a := head(lines[first])
		if lines[first] = lines[first][1:]; a.unrunnable && !s.parallelLimit(a).Rule.Refuses() {
			most--
			s.parked, a.Queue.unrunnable = without(s.parked, a.ID), without(a.Queue.unrunnable, a.ID)
			s.countRunnable(a, 1)
			s.enterQueue(a, false)
		}
	}
}
