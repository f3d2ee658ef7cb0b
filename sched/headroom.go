package sched

import "yarnbox/sched/resource"

// headroomSource is the leaf and user record that last looked at an app. After a move it
// still names the old leaf for a while, and so does the headroom, as in Hadoop.
type headroomSource struct {
	queue      QueueID
	userSerial int // 0 until the app has been looked at
}

func (a *App) watchHeadroom(q *Queue, u *User) { a.headroom = headroomSource{q.ID, u.serial} }

// Headroom is how much more the app's ApplicationMaster would be told that it can have.
func (s *Scheduler) Headroom(a *App) (headroom resource.Vector) {
	if a.headroom.userSerial == 0 {
		return headroom
	}
	for _, p := range a.headroomPartitions() {
		headroom = headroom.Add(s.headroomIn(a, p))
	}
	headroom.MemoryMB = max(headroom.MemoryMB, 0)
	return headroom
}

// reportHeadroom also leaves the traces in the leaf that working it out leaves in Hadoop.
func (s *Scheduler) reportHeadroom(a *App) resource.Vector {
	if a.headroom.userSerial != 0 {
		for _, p := range a.headroomPartitions() {
			s.cacheUserLimit(s.queues[a.headroom.queue], p, false)
		}
	}
	return s.Headroom(a)
}

var onlyDefaultPartition = []Partition{DefaultPartition}

func (a *App) headroomPartitions() []Partition {
	if len(a.askedPartitions) == 0 {
		return onlyDefaultPartition
	}
	return a.askedPartitions
}

func (s *Scheduler) headroomIn(a *App, p Partition) resource.Vector {
	q := s.queues[a.headroom.queue]
	weight, used := float32(1), q.users.departedUsage(a.headroom.userSerial, p)
	if u := q.users.find(a.user); u != nil {
		weight = u.Weight
		if u.serial == a.headroom.userSerial {
			used = u.Usage(p).Used
		}
	}
	userLimit, queueLimit := s.peekUserLimit(q, weight, p, false), q.Shares[p].Maximum
	if p == DefaultPartition {
		queueLimit = q.Published
	}
	if !s.Config.Switches.HeadroomCountsOtherUsers {
		return s.calc.RoundDown(userLimit.Min(queueLimit).Sub(used).Positive(), s.minAllocation())
	}
	room := userLimit.SubNonNegative(used).Min(queueLimit.SubNonNegative(q.Shares[p].Used))
	total := s.Partitions[p].Total
	return s.calc.Min(total, total.Sub(s.Root.Shares[p].Used), s.calc.RoundDown(room, s.minAllocation()))
}
