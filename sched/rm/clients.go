package rm

import (
	"cmp"
	"fmt"
	"strings"

	"yarnbox/sched"
)

// This file is the clients' side of the boundary (ClientRMService).

// Submit starts an application. The scheduler may still reject it later,
// which leaves it FAILED. An error leaves no record and uses no id.
func (r *ResourceManager) Submit(in Submit) (SubmitReply, error) {
	a, err := r.newApp(in)
	if err != nil {
		return answer(r, in, SubmitReply{}, err)
	}
	r.apps = append(r.apps, a)
	r.info(onApp(a.ID), "Application with id %d submitted by user %s", int32(a.ID), a.User)
	r.send(appEvent(AppStart, a.ID))
	return answer(r, in, SubmitReply{App: a.ID}, nil)
}

func (r *ResourceManager) newApp(in Submit) (*App, error) {
	s := r.scheduler
	typed := cmp.Or(in.Queue, "default")
	placed, err := r.config.Place(in.User, in.Name, typed, s)
	if err != nil {
		return nil, err
	}
	// Hadoop goes on with the name as typed if it is the leaf's short one, although that may be ambiguous.
	name := placed.Queue
	if strings.EqualFold(typed, name[strings.LastIndex(name, ".")+1:]) {
		name = typed
	}
	q, _ := s.FindQueue(name)
	ask := sched.Ask{
		Place: sched.Anywhere, Size: in.AMSize, Count: 1, Relax: true,
		Label: firstLabel(in.AMLabel, r.config.RM.AMDefaultLabel, in.Label, defaultLabel(q)),
	}
	if err := s.CheckAsk(ask, q); err != nil {
		return nil, fmt.Errorf("the ApplicationMaster is refused: %w", err)
	}
	ask.Size = s.Normalize(ask.Size, q)

	id := sched.AppID(len(r.apps) + 1)
	priority := s.AppPriority(name, *cmp.Or(in.Priority, new(int32)), in.Priority != nil)
	return &App{
		Submit: in, ID: id, SubmittedAt: r.now, priority: priority,
		admitted:  sched.Submission{ID: id, User: in.User, Priority: priority, Queue: placed.Queue, Mapped: placed.Mapped},
		masterAsk: ask, queueWasUnknown: q == nil, maxAttempts: r.maxAttempts(in.MaxAttempts), newsRead: len(r.nodeNews),
	}, nil
}

// firstLabel returns the first of the labels that is given.
func firstLabel(labels ...string) string {
	if label := cmp.Or(labels...); label != NoLabel {
		return label
	}
	return ""
}

func defaultLabel(q *sched.Queue) string {
	if q == nil {
		return ""
	}
	return q.Config.DefaultLabel
}

func (r *ResourceManager) maxAttempts(asked int) int {
	if asked <= 0 {
		return r.config.RM.AMMaxAttempts
	}
	return min(asked, r.config.RM.GlobalAMMaxAttempts)
}

// KillApp kills an application. It does nothing to one that has ended.
func (r *ResourceManager) KillApp(in KillApp) {
	if r.App(in.App).State < AppStateFinishing {
		r.send(appEvent(AppKill, in.App))
	}
	r.show(in)
}

// MoveApp moves an application, with all that it holds, to another leaf.
func (r *ResourceManager) MoveApp(in MoveApp) error { return r.outcome(in, r.moveApp(in)) }

func (r *ResourceManager) moveApp(in MoveApp) error {
	a := r.App(in.App)
	if !a.live() {
		return fmt.Errorf("an app in state %v cannot be moved", a.State)
	}
	app := r.scheduler.App(a.ID)
	from := app.Queue
	if err := r.scheduler.MoveApp(app, in.Queue); err != nil {
		return err
	}
	a.Leaf = app.Queue.Path()
	r.followChanges()
	r.info(onApp(a.ID), "App: %v successfully moved from %s to: %s", a.ID, from.Path(), in.Queue)
	return nil
}

// SetPriority changes an application's priority, up to the cluster's maximum.
func (r *ResourceManager) SetPriority(in SetPriority) error { return r.outcome(in, r.setPriority(in)) }

// setPriority keeps two quirks of Hadoop, whose scheduler remembers only the
// priority of submission: a change back to it is lost, and each new attempt starts with it.
func (r *ResourceManager) setPriority(in SetPriority) error {
	a := r.App(in.App)
	priority := r.scheduler.AppPriority(a.Leaf, in.Priority, true)
	switch q := r.leafOf(a); {
	case a.State < AppStateAccepted:
		return fmt.Errorf("an app in state %v cannot change its priority", a.State)
	case !a.live():
		return nil
	case priority == a.admitted.Priority:
	case q == nil || !q.IsLeaf():
		return fmt.Errorf("the app's queue %s has been removed", a.Leaf)
	default:
		r.scheduler.SetAppPriority(r.scheduler.App(a.ID), q, priority)
		r.info(onApp(a.ID), "Priority '%d' is updated in queue :%s for application: %v for the user: %s", priority, a.Leaf, a.ID, a.User)
	}
	a.priority = priority
	return nil
}

func (a *App) live() bool { return a.State == AppStateAccepted || a.State == AppStateRunning }
