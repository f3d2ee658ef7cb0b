package rm

import (
	"strings"

	"yarnbox/sched"
)

// Idle reports whether no event can be handled. A held queue may still hold some.
func (r *ResourceManager) Idle() bool { return r.central.empty() && !r.schedulerRunnable() }

func (r *ResourceManager) schedulerRunnable() bool { return !r.backlog.empty() && !r.held }

// Step handles one event and returns it. It must not be called when Idle.
//
// Every event passes through the central queue. The scheduler takes its own
// as they reach the head, which is the order of a single dispatcher, unless
// its queue is held.
func (r *ResourceManager) Step() Event {
	queue := &r.central
	if r.schedulerRunnable() {
		queue = &r.backlog
	}
	e := queue.pop()
	r.dispatch(&e)
	r.settle()
	return e
}

func (r *ResourceManager) dispatch(e *Event) {
	switch e.Type.handler() {
	case forNode:
		r.handleNodeEvent(e)
	case forNodesList:
		r.nodeNews = append(r.nodeNews, e.record)
	case forApp:
		r.handleAppEvent(*e)
	case forAttempt:
		r.handleAttemptEvent(*e)
	case forLauncher:
		r.handleLauncherEvent(e)
	case forScheduler:
		if r.held {
			r.backlog.push(*e)
			return
		}
		r.handleSchedulerEvent(e)
	}
}

func (r *ResourceManager) send(e Event) { r.central.push(e) }

// HoldEvents stops or restarts the scheduler's queue, so that its view of the
// cluster can be seen to lag.
func (r *ResourceManager) HoldEvents(in HoldEvents) {
	r.held = in.Hold
	r.show(in)
}

// Held reports whether the scheduler's queue is stopped.
func (r *ResourceManager) Held() bool { return r.held }

// CentralEvents lists the central queue, next first.
func (r *ResourceManager) CentralEvents() []Event { return r.central.waiting() }

// SchedulerEvents lists the scheduler's queue, next first.
func (r *ResourceManager) SchedulerEvents() []Event { return r.backlog.waiting() }

// Describe gives an event's name and what it is about.
func (r *ResourceManager) Describe(e Event) string {
	words := []string{e.Type.String()}
	switch {
	case e.Subject.Seq != 0:
		words = append(words, e.Subject.String())
	case e.Subject.Attempt != 0:
		words = append(words, e.Subject.AttemptID().String())
	case e.Subject.App != 0:
		words = append(words, e.Subject.App.String())
	}
	if e.Node != sched.NoNode {
		words = append(words, r.Node(e.Node).Address)
	}
	return strings.Join(words, " ")
}
