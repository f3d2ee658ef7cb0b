package rm

import (
	"errors"
	"fmt"
	"slices"

	"yarnbox/sched"
	"yarnbox/sched/resource"
)

// This file is the ApplicationMasters' side of the boundary (ApplicationMasterService).

// Errors after which an ApplicationMaster cannot go on.
var (
	errAttemptEnded  = errors.New("the attempt has ended")
	errNotRegistered = errors.New("the ApplicationMaster has not registered")
	errRegistered    = errors.New("the ApplicationMaster has already registered")
)

// caller returns the attempt behind a call, and counts the call as a sign of life.
func (r *ResourceManager) caller(id sched.AttemptID, registered bool) (*Attempt, error) {
	t := r.attempt(id)
	if t.ended() {
		return nil, errAttemptEnded
	}
	if t.State != AttemptStateFinishing {
		t.lastSeen = r.now
	}
	switch {
	case registered && !t.registered:
		return nil, errNotRegistered
	case !registered && t.registered:
		return nil, errRegistered
	}
	return t, nil
}

// RegisterAM makes an attempt, and its app, RUNNING.
func (r *ResourceManager) RegisterAM(in RegisterAM) (RegisterAMReply, error) {
	t, err := r.caller(in.Attempt, false)
	if err != nil {
		return answer(r, in, RegisterAMReply{}, err)
	}
	t.registered = true
	r.info(onApp(t.ID.App), "AM registration %v", t.ID)
	r.send(attemptEvent(AttemptRegistered, t.ID))
	s := r.scheduler
	return answer(r, in, RegisterAMReply{
		MaxAllocation:   s.MaxAllocation(r.leafOf(r.App(t.ID.App))),
		SchedulesVCores: s.Calculator() == resource.Dominant,
	}, nil)
}

// FinishAM ends an app with its own verdict. It is FINISHED once the AM's container exits.
func (r *ResourceManager) FinishAM(in FinishAM) error {
	if r.App(in.Attempt.App).State >= AppStateFinishing {
		return r.outcome(in, nil)
	}
	_, err := r.caller(in.Attempt, true)
	if err == nil {
		e := attemptEvent(AttemptUnregistered, in.Attempt)
		e.status = in.Status
		r.send(e)
	}
	return r.outcome(in, err)
}

// Allocate takes an AM's asks and releases, and returns what is new. One bad
// ask fails the whole call.
func (r *ResourceManager) Allocate(in Allocate) (AllocateReply, error) {
	reply, err := r.allocate(&in)
	return answer(r, in, reply, err)
}

func (r *ResourceManager) allocate(in *Allocate) (reply AllocateReply, err error) {
	t, err := r.caller(in.Attempt, true)
	if err != nil {
		return reply, err
	}
	a := r.App(t.ID.App)
	q := r.leafOf(a)
	request, err := r.checkRequest(in, a, q)
	if err != nil {
		r.warn(onApp(a.ID), "Invalid resource ask by application %v: %v", t.ID, err)
		return reply, err
	}
	if t.State < AttemptStateFinalSaving {
		reply = r.callScheduler(t.ID, request)
	}
	reply.Completed, t.finished = t.finished, nil
	reply.UpdatedNodes = r.catchUp(a)
	reply.NodeCount, reply.Priority = r.scheduler.NodeCount, a.priority
	if label := defaultLabel(q); label != "" {
		reply.NodeCount = r.nodesWith(label)
	}
	return reply, nil
}

// leafOf looks an app's queue up by name, so it finds none, or a namesake, once a refresh has removed it.
func (r *ResourceManager) leafOf(a *App) *sched.Queue {
	q, _ := r.scheduler.FindQueue(a.Leaf)
	return q
}

// checkRequest fills in the default labels and validates what results.
func (r *ResourceManager) checkRequest(in *Allocate, a *App, q *sched.Queue) (request sched.AllocateRequest, err error) {
	r.asks = append(r.asks[:0], in.Asks...)
	for i := range r.asks {
		ask := &r.asks[i]
		if ask.Place == sched.Anywhere {
			ask.Label = firstLabel(ask.Label, a.Label, defaultLabel(q))
		}
		if err := r.scheduler.CheckAsk(*ask, q); err != nil {
			return request, err
		}
	}
	if slices.Contains(in.BlacklistAdd, sched.Anywhere) {
		return request, errors.New("it blacklists *")
	}
	for _, id := range in.Releases {
		if id.AttemptID() != in.Attempt {
			return request, fmt.Errorf("it releases %v, which belongs to another attempt", id)
		}
	}
	return sched.AllocateRequest{Asks: r.asks, Releases: in.Releases, Blacklist: in.BlacklistAdd, Unblacklist: in.BlacklistRemove}, nil
}

func (r *ResourceManager) callScheduler(id sched.AttemptID, request sched.AllocateRequest) AllocateReply {
	allocation := r.scheduler.Allocate(id, request)
	reply := AllocateReply{Headroom: allocation.Headroom, Preempt: allocation.Warned}
	reply.Allocated = slices.Grow(reply.Allocated, len(allocation.Containers))
	for i := range allocation.Containers {
		c := &allocation.Containers[i]
		reply.Allocated = append(reply.Allocated, Grant{ID: c.ID, Node: c.Node, Size: c.Size, Key: c.Key})
	}
	r.followChanges()
	return reply
}

// catchUp reports each node record that has changed since the app last asked.
func (r *ResourceManager) catchUp(a *App) (reports []NodeReport) {
	if a.newsRead == len(r.nodeNews) {
		return nil
	}
	news := slices.Clone(r.nodeNews[a.newsRead:])
	a.newsRead = len(r.nodeNews)
	slices.Sort(news)
	for _, record := range slices.Compact(news) {
		n := &r.records[record]
		reports = append(reports, NodeReport{Node: n.ID, State: n.State})
	}
	return reports
}
