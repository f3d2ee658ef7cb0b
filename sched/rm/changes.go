package rm

import (
	"log/slog"

	"yarnbox/sched"
)

// followChanges sends the events and writes the log lines that the
// scheduler's latest changes call for. It follows every call that can make one.
func (r *ResourceManager) followChanges() {
	changes := r.scheduler.TakeChanges()
	if len(changes) == 0 {
		return
	}
	for i := range changes {
		if c := &changes[i]; c.Kind == sched.ContainerChanged {
			r.followContainer(&c.Container, c.From)
		}
	}
	if r.logs(slog.LevelInfo) {
		r.logChanges(changes)
	}
	r.changes = append(r.changes, changes...)
}

// followContainer is what RMContainerImpl's transitions do beyond the container.
func (r *ResourceManager) followContainer(c *sched.Container, from sched.ContainerState) {
	switch {
	case c.State == sched.ContainerAllocated:
		r.send(containerEvent(AttemptContainerAllocated, c.ID, c.Node))
	case c.State == sched.ContainerAcquired:
		r.startExpiry(c.Node, c.ID)
		r.send(containerEvent(AppRunningOnNode, sched.ContainerID{App: c.ID.App}, c.Node))
	case c.State.Ended():
		if c.State != sched.ContainerCompleted && from != sched.ContainerAllocated {
			r.stopExpiry(c.Node, c.ID)
			r.send(containerEvent(NodeCleanupContainer, c.ID, c.Node))
		}
		r.sendFinished(ContainerStatus{ID: c.ID, Exit: c.Exit}, c.Node, c.Cause)
	}
}

func (r *ResourceManager) sendFinished(c ContainerStatus, node sched.NodeID, cause sched.EndCause) {
	e := containerEvent(AttemptContainerFinished, c.ID, node)
	e.exit, e.cause = c.Exit, cause
	r.send(e)
}
