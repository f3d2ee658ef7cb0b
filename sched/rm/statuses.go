package rm

import (
	"slices"

	"yarnbox/sched"
)

// readStatuses compares a NodeManager's report with the record, and keeps
// what is new for the scheduler to pull.
func (r *ResourceManager) readStatuses(n *Node, e *Event) {
	if e.detail == nil && n.settled && sameList(n.report, e.running) {
		return
	}
	running := 0
	for _, id := range e.running {
		if r.heeds(n, id) {
			running++
			r.noteRunning(n, id)
		}
	}
	if e.detail != nil {
		for _, c := range e.completed {
			if r.heeds(n, c.ID) {
				n.noteCompleted(c)
				r.stopExpiry(r.homeOf(c.ID, n), c.ID)
			}
		}
	}
	if running < len(n.launched) {
		r.noteMissing(n, e.running)
	}
	n.report, n.settled = e.running, running == len(e.running) && running == len(n.launched)
}

// sameList relies on reported lists never being changed in place.
func sameList(a, b []sched.ContainerID) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0])
}

// heeds reports whether a container's status counts: it does not while the
// NodeManager is about to be told to kill it.
func (r *ResourceManager) heeds(n *Node, id sched.ContainerID) bool {
	switch {
	case slices.Contains(n.reply.KillContainers, id):
		r.info(onContainer(id, n.ID), "Container %v already scheduled for cleanup, no further processing", id)
		return false
	case slices.Contains(n.reply.FinishedApps, id.App):
		r.info(onContainer(id, n.ID), "Container %v belongs to an application that is already killed, no further processing", id)
		return false
	case !slices.Contains(n.apps, id.App):
		r.appRunsOn(n, id.App)
	}
	return true
}

func (r *ResourceManager) appRunsOn(n *Node, app sched.AppID) {
	n.apps = append(n.apps, app) // twice after a reconnect, and as in Hadoop its end removes only one
	r.send(containerEvent(AppRunningOnNode, sched.ContainerID{App: app}, n.ID))
}

func (r *ResourceManager) noteRunning(n *Node, id sched.ContainerID) {
	if !slices.Contains(n.launched, id) {
		n.launched = append(n.launched, id)
		n.newLaunched, n.hasUpdates = append(n.newLaunched, id), true
		r.stopExpiry(r.homeOf(id, n), id)
	}
}

// homeOf is the node that a container was placed on. A NodeManager that has changed its port reports those of its old id.
func (r *ResourceManager) homeOf(id sched.ContainerID, reporter *Node) sched.NodeID {
	if c := r.scheduler.Container(id); c != nil {
		return c.Node
	}
	return reporter.ID
}

func (n *Node) noteCompleted(c ContainerStatus) {
	n.launched = remove(n.launched, c.ID)
	n.newCompleted, n.hasUpdates = append(n.newCompleted, c), true
}

// noteMissing aborts the launched containers that a report leaves out.
func (r *ResourceManager) noteMissing(n *Node, running []sched.ContainerID) {
	for _, id := range slices.Clone(n.launched) {
		if !slices.Contains(running, id) {
			r.warn(onContainer(id, n.ID), "Container %v was running but not reported from %s", id, n.Address)
			n.noteCompleted(ContainerStatus{ID: id, Exit: sched.ExitAborted})
		}
	}
}

func (n *Node) dropUpdates() {
	n.newLaunched, n.newCompleted, n.hasUpdates = n.newLaunched[:0], n.newCompleted[:0], false
}
