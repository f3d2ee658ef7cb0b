package diagnose

import (
	"slices"

	"yarnbox/sched"
	"yarnbox/sched/rm"
)

// checkPlacement finds a container that is placed where it cannot or should not run.
func (d *Detectors) checkPlacement(x explainer, change *sched.Change) {
	n, watch := x.s.Node(change.Node), entry(&d.nodes, change.Node)
	if n == nil {
		return
	}
	record := x.w.RM().Node(n.ID)
	wasDrained := watch.drained
	watch.drained = record.State == rm.NodeDecommissioning
	if watch.drained && !wasDrained {
		d.report(x, found(LivePlacement, NodeDraining,
			say("%s, which is DECOMMISSIONING and should only be emptying", x.placed(change))).on(n.ID).of(change.App))
	}
	// A node that has just been heard from may have died since, which no scheduler could know.
	silence := x.w.Now() - n.LastHeartbeat
	if silence == 0 || watch.outage == n.LastHeartbeat+1 || x.w.Answers(n.ID) {
		return
	}
	watch.outage = n.LastHeartbeat + 1
	rule, limit := NodeDown, span(x.s.Config.Scheduler.StaleAfter)
	verdict := say("Its last heartbeat was only %s ago, and a node counts as stale after %s", span(silence), limit)
	if x.s.Stale(n) {
		rule, verdict = NodeSilent, say("It has sent no heartbeat for %s, and a node counts as stale after %s", span(silence), limit)
	}
	d.report(x, found(LivePlacement, rule,
		say("%s, though %s", x.placed(change), trouble(x.w.HostOf(n.ID))), verdict).on(n.ID).of(change.App))
}

func (x explainer) placed(change *sched.Change) string {
	verb := " was allocated on "
	if change.Container.State == sched.ContainerReserved {
		verb = " was reserved on "
	}
	return x.container(change.Container.ID) + verb + x.node(change.Node)
}

// checkMaximums judges new containers only, as a move or a relabelling may lawfully pass a maximum.
func (d *Detectors) checkMaximums(x explainer, change *sched.Change) {
	if borrowed := change.Container.Asked != change.Partition; borrowed {
		return
	}
	for q := x.s.Queue(change.Queue); q != nil; q = q.Parent {
		share := &q.Shares[change.Partition]
		used := share.Used.Sub(share.Killable)
		if x.s.Calculator().Fits(used, share.Maximum) || d.hasFound(OverLimit, q) {
			continue
		}
		u, size := x.tightest(used, share.Maximum), change.Container.Size
		d.report(x, found(OverLimit, QueueMaximum, say("%s, which takes %s past its maximum%s: %s + %s = %s > %s",
			x.placed(change), q.Path(), x.within(change.Partition), u.of(used.Sub(size)), u.of(size), u.of(used), u.of(share.Maximum))).
			on(change.Node).of(change.App).in(q))
	}
}

func (d *Detectors) hasFound(kind Kind, q *sched.Queue) bool {
	return slices.ContainsFunc(d.findings, func(f Finding) bool { return f.Kind == kind && slices.Contains(f.Queues, q.ID) })
}
