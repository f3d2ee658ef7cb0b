package rm

import (
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/conf"
	"yarnbox/sched/resource"
)

// This file has the log lines whose form or level depends on the release.

func (r *ResourceManager) before(release conf.Release) bool {
	return r.config.Switches.Release < release
}

// release3 is where the scheduler's propose and commit steps reworded the log.
const release3 conf.Release = 3_00_00

// infoBefore is the level of a line that a release demoted.
func (r *ResourceManager) infoBefore(release conf.Release) slog.Level {
	if r.before(release) {
		return slog.LevelInfo
	}
	return slog.LevelDebug
}

func (r *ResourceManager) logAppState(a *App, from AppState, event EventType) {
	const change = "%v State change from %v to %v"
	switch {
	case r.before(conf.Release285):
		r.info(onApp(a.ID), change, a.ID, from, a.State)
	case r.before(release3):
		r.info(onApp(a.ID), change+" on event=%v", a.ID, from, a.State, event)
	default:
		r.info(onApp(a.ID), change+" on event = %v", a.ID, from, a.State, event)
	}
}

func (r *ResourceManager) logAttemptState(t *Attempt, from AttemptState, event EventType) {
	const change = "%v State change from %v to %v"
	if r.before(release3) {
		r.info(onApp(t.ID.App), change, t.ID, from, t.State)
		return
	}
	r.info(onApp(t.ID.App), change+" on event = %v", t.ID, from, t.State, event)
}

func (r *ResourceManager) logAccepted(a *App) {
	if !r.before(conf.Release285) {
		r.info(onApp(a.ID), "Accepted application %v from user: %s, in queue: %s", a.ID, a.User, a.admitted.Queue)
	}
}

func (r *ResourceManager) logResize(n *Node, from, to resource.Vector, timeout time.Duration) {
	const update = "Update resource on node: %s from: %v, to: %v"
	if r.before(release3) {
		r.info(onNode(n.ID), update, n.Host, r.amount(from), r.amount(to))
		return
	}
	r.info(onNode(n.ID), update+" in %d ms", n.Host, r.amount(from), r.amount(to), max(timeout, Forever).Milliseconds())
}

func (r *ResourceManager) logChanges(changes []sched.Change) {
	for i := range changes {
		l := changeLog{r: r, Change: &changes[i]}
		switch l.Kind {
		case sched.ContainerChanged:
			l.fulfils = i > 0 && changes[i-1].Kind == sched.Unreserved && changes[i-1].Container.ID == l.Container.ID
			l.container()
		case sched.Unreserved:
			l.unreserved()
		case sched.ReservationTried:
			l.write(r.infoBefore(conf.Release330), "Trying to fulfill reservation for application %v on node: %s", l.App, l.address())
		case sched.ProposalRefused:
			l.write(r.infoBefore(conf.Release340), "Failed to accept allocation proposal")
		case sched.AppActivated:
			r.info(onApp(l.App), "Application %v from user: %s activated in queue: %s", l.App, r.App(l.App).User, l.queue())
		}
	}
}

// changeLog writes the lines for one of the scheduler's changes.
type changeLog struct {
	r *ResourceManager
	*sched.Change
	fulfils bool
}

func (l changeLog) write(level slog.Level, format string, args ...any) {
	l.r.logf(level, subject{App: l.App, Node: l.Node}, format, args...)
}

func (l changeLog) address() string { return l.r.Node(l.Node).Address }

func (l changeLog) size() fmt.Stringer { return l.r.amount(l.Container.Size) }

func (l changeLog) cluster() fmt.Stringer { return l.r.amount(l.r.scheduler.Cluster) }

func (l changeLog) label() string { return l.r.scheduler.Partitions[l.Partition].Label }

func (l changeLog) queue() string {
	q := l.r.scheduler.Queue(l.Queue)
	if l.r.before(release3) {
		return q.Config.Name
	}
	return q.Path()
}

func (l changeLog) free() resource.Vector {
	if node := l.r.scheduler.Node(l.Node); node != nil {
		return node.Total.Sub(l.NodeUsed)
	}
	return l.r.Node(l.Node).Capability.Sub(l.NodeUsed)
}

// node is SchedulerNode's own description.
func (l changeLog) node() LogLine {
	const format = "host: %s #containers=%d available=%v used=%v"
	if l.r.before(conf.Release285) {
		return LogLine{format: format, args: []any{l.address(), l.NodeContainers, l.free().MemoryMB, l.NodeUsed.MemoryMB}}
	}
	return LogLine{format: format, args: []any{l.address(), l.NodeContainers, l.r.amount(l.free()), l.r.amount(l.NodeUsed)}}
}

func (l changeLog) container() {
	switch state := l.Container.State; {
	case state == sched.ContainerAllocated:
		l.allocated()
	case state == sched.ContainerReserved:
		l.reserved()
	case state.Ended():
		l.transition()
		l.released()
	default:
		l.transition()
	}
}

func (l changeLog) transition() {
	if c := &l.Container; c.State != l.From {
		l.write(slog.LevelInfo, "%v Container Transitioned from %v to %v", c.ID, l.From, c.State)
	}
}

func (l changeLog) allocated() {
	c, r := &l.Container, l.r
	if !r.before(release3) {
		l.assigned("null") // the proposal is logged before it has an id
	}
	l.transition()
	format := "Assigned container %v of capacity %v on host %s, which has %d containers, %v used and %v available after allocation"
	if r.before(conf.Release285) {
		format = "Assigned container %v of capacity %v on host %s, which currently has %d containers, %v used and %v available"
	}
	l.write(slog.LevelInfo, format, c.ID, l.size(), l.address(), l.NodeContainers, r.amount(l.NodeUsed), r.amount(l.free()))
	if r.before(release3) {
		l.assigned(c.ID)
	}
	l.rootAssigned()
}

func (l changeLog) assigned(container any) {
	l.write(slog.LevelInfo, "assignedContainer application attempt=%v container=%v queue=%s clusterResource=%v type=%v requestedPartition=%s",
		l.Container.ID.AttemptID(), container, l.queue(), l.cluster(), l.Container.Locality, l.r.scheduler.Partitions[l.Container.Asked].Label)
}

// rootAssigned gives the default partition's figures, whichever the node is in.
func (l changeLog) rootAssigned() {
	if l.fulfils {
		return
	}
	s, used := l.r.scheduler, l.RootUsed
	if l.Partition == sched.DefaultPartition {
		used = used.Add(l.Container.Size)
	}
	var share javaFloat
	if total := s.Partitions[sched.DefaultPartition].Total; !total.IsZero() {
		share = javaFloat(s.Calculator().Divide(total, used, total))
	}
	l.write(slog.LevelInfo, "assignedContainer queue=root usedCapacity=%v absoluteUsedCapacity=%[1]v used=%v cluster=%v",
		share, l.r.amount(used), l.cluster())
}

func (l changeLog) reserved() {
	c, r, fresh := &l.Container, l.r, l.From != sched.ContainerReserved
	l.transition()
	if r.before(conf.Release285) {
		l.write(slog.LevelInfo, "Application %v reserved container %v on node %v, currently has %d at priority %d; currentReservation %d",
			l.App, c.ID, l.node(), l.Reservations, c.Key.Priority, l.AppReserved.MemoryMB)
	}
	l.write(r.infoBefore(release3), "Reserved container  application=%v resource=%v queue=%s cluster=%v", l.App, l.size(), l.queue(), l.cluster())
	switch {
	case fresh && !r.before(release3):
		l.write(r.infoBefore(conf.Release340), "Reserved container=%v, on node=%v with resource=%v", c.ID, l.node(), l.size())
		fallthrough
	case fresh:
		l.rootAssigned()
	case r.before(release3):
		l.write(slog.LevelInfo, "Skipping scheduling since node %s is reserved by application %v", l.address(), c.ID.AttemptID())
	}
}

func (l changeLog) unreserved() {
	const format = "Application %v unreserved  on node %v, currently has %d at priority %d; currentReservation %v"
	priority, reserved := l.Container.Key.Priority, l.r.amount(l.AppReserved)
	if l.r.before(conf.Release285) {
		l.write(slog.LevelInfo, format, l.App, l.node(), l.Reservations, priority, reserved)
		return
	}
	l.write(slog.LevelInfo, format+" on node-label=%s", l.App, l.node(), l.Reservations, priority, reserved, l.label())
}

func (l changeLog) released() {
	if level := l.r.infoBefore(release3); l.r.logs(level) {
		l.write(level, "Released container %v of capacity %v on host %s, which currently has %d containers, %v used and %v available, release resources=true",
			l.Container.ID, l.size(), l.address(), l.NodeContainers, l.r.amount(l.NodeUsed), l.r.amount(l.free()))
	}
}

// javaFloat always prints a decimal point.
type javaFloat float32

func (f javaFloat) String() string {
	text := strconv.FormatFloat(float64(f), 'f', -1, 32)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}
