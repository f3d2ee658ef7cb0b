package sched

import (
	"fmt"

	"yarnbox/sched/conf"
	"yarnbox/sched/phrase"
	"yarnbox/sched/resource"
)

// Submission is an application that has been placed and given its priority.
type Submission struct {
	ID       AppID
	User     string
	Priority int32
	// Queue is a path or a short name. Mapped says that a queue mapping chose it.
	Queue  string
	Mapped bool
}

// AddApp admits an application to its leaf, which it creates if need be, or says why not.
func (s *Scheduler) AddApp(sub Submission) error {
	if limit := s.Config.Scheduler.MaxApplications; s.Root.admitted >= limit {
		return fmt.Errorf("the cluster has reached its limit of %d applications (%smaximum-applications)", limit, conf.SchedulerPrefix)
	}
	q, err := s.leafFor(sub)
	if err != nil {
		return err
	}
	user := s.userNamed(sub.User)
	if err := s.checkAdmission(q, user); err != nil {
		return err
	}
	q.admit()
	*slotAt(&s.apps, sub.ID) = &App{
		ID: sub.ID, User: sub.User, user: user, Priority: sub.Priority, submittedPriority: sub.Priority, Queue: q,
		Attempt: Attempt{usage: make([]AppUsage, 1)},
	}
	return nil
}

func (s *Scheduler) leafFor(sub Submission) (*Queue, error) {
	if q, ambiguous := s.FindQueue(sub.Queue); q == nil && !ambiguous {
		if _, err := s.createLeaf(sub.Queue); err != nil {
			return nil, err
		}
	}
	q, err := s.findLeaf(sub.Queue)
	if err == nil && q.isManaged() && !sub.Mapped {
		return nil, fmt.Errorf("queue %s is auto-created, so only a queue mapping can send an application there", q.Path())
	}
	return q, err
}

func (s *Scheduler) findLeaf(name string) (*Queue, error) {
	switch q, ambiguous := s.FindQueue(name); {
	case ambiguous:
		return nil, fmt.Errorf("ambiguous queue: %s; use its full path", name)
	case q == nil:
		return nil, s.unknownQueue(name)
	case !q.leaf:
		return nil, fmt.Errorf("non-leaf queue: %s", name)
	default:
		return q, nil
	}
}

func (q *Queue) isManaged() bool { return q.Dynamic && q.Parent.Config.AutoCreate.Mode == conf.Managed }

// checkAdmission leaves a record of the user in a leaf that runs and has room, even if it then refuses.
func (s *Scheduler) checkAdmission(q *Queue, user userID) error {
	if q.State == Running {
		if q.AppCount() >= q.MaxApps && !q.isManaged() {
			return fmt.Errorf("queue %s already has %s, and its limit is %d (%s)%s",
				q.Path(), phrase.Count(q.AppCount(), "application"), q.MaxApps, q.Config.Key("maximum-applications"), s.maxAppsOrigin(q))
		}
		u := s.userIn(q, user)
		if apps := u.WaitingApps + u.ActivatedApps; apps >= q.MaxAppsPerUser && !q.isManaged() {
			return fmt.Errorf("queue %s already has %s from this user, and its limit per user is %d (%s)",
				q.Path(), phrase.Count(apps, "application"), q.MaxAppsPerUser, q.Config.Key("user-limit-factor"))
		}
	}
	for ; q != nil; q = q.Parent {
		if q.State != Running {
			return fmt.Errorf("queue %s is STOPPED (%s)", q.Path(), q.Config.Key("state"))
		}
	}
	return nil
}

// maxAppsOrigin is for a limit that nobody set, which is 0 in a queue with no capacity.
func (s *Scheduler) maxAppsOrigin(q *Queue) string {
	if c := &s.Config.Scheduler; q.Config.MaxApplications < 0 && c.GlobalQueueMaxApplications <= 0 {
		return fmt.Sprintf(": its capacity of %.4g%% (%s) x the cluster's limit of %d",
			100*q.largestCapacity(), q.Config.Key("capacity"), c.MaxApplications)
	}
	return ""
}

// largestCapacity passes over a NaN, which is an absolute queue's fraction of an empty partition.
func (q *Queue) largestCapacity() (most float32) {
	for p := range q.Shares {
		if share := &q.Shares[p]; share.Configured && share.AbsoluteCapacity > most {
			most = share.AbsoluteCapacity
		}
	}
	return most
}

func (q *Queue) admit() {
	for q = q.Parent; q != nil; q = q.Parent {
		q.admitted++
	}
}

// discharge takes an application off the counts of a leaf's ancestors.
func (q *Queue) discharge() {
	q.finishDraining()
	for q = q.Parent; q != nil; q = q.Parent {
		q.admitted--
		q.finishDraining()
	}
}

// updateAppLimits multiplies in float32: 70% of 10000 is 7000 there and 6999 in float64.
func (s *Scheduler) updateAppLimits(q *Queue) {
	base, global := s.Config.Scheduler.MaxApplications, s.Config.Scheduler.GlobalQueueMaxApplications
	if global > 0 {
		base = min(base, global)
	}
	switch q.MaxApps = q.Config.MaxApplications; {
	case q.MaxApps >= 0:
	case global > 0 && !q.Config.Absolute:
		q.MaxApps = base
	default:
		q.MaxApps = truncate(float32(base) * q.largestCapacity())
	}
	q.MaxAppsPerUser = q.MaxApps
	if factor := q.Config.UserLimitFactor; factor != -1 {
		q.MaxAppsPerUser = min(q.MaxApps, truncate(float32(float32(q.MaxApps)*(q.Config.UserLimitPercent/100))*factor))
	}
}

func truncate(x float32) int { return int(resource.Truncate(float64(x))) }

// AppPriority is the priority that an application gets in a queue if it asks for one, or for none.
func (s *Scheduler) AppPriority(queue string, asked int32, given bool) int32 {
	if !given {
		asked = 0
		if q, _ := s.FindQueue(queue); q != nil && q.leaf {
			asked = q.Config.DefaultPriority
		}
	}
	return min(asked, s.Config.Scheduler.MaxAppPriority)
}
