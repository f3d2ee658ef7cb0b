package diagnose

import (
	"fmt"

	"yarnbox/sched"
	"yarnbox/sched/resource"
	"yarnbox/sched/sim"
)

func (x explainer) job(app sched.AppID) string { return x.w.JobOf(app).Spec.Name }

func (x explainer) node(id sched.NodeID) string {
	if id == sched.NoNode {
		return "the candidate nodes"
	}
	return x.w.RM().Node(id).Host
}

func (x explainer) queue(id sched.QueueID) string { return x.s.Queue(id).Path() }

func (x explainer) label(p sched.Partition) string { return x.s.Partitions[p].Label }

// partition names the nodes of a partition.
func (x explainer) partition(p sched.Partition) string {
	switch {
	case p != sched.DefaultPartition:
		return "label " + x.label(p)
	case len(x.s.Partitions) > 1:
		return "the default partition"
	}
	return "the cluster"
}

// within is for figures that are kept per partition. Those of the default one go without saying.
func (x explainer) within(p sched.Partition) string {
	if p == sched.DefaultPartition {
		return ""
	}
	return " in label " + x.label(p)
}

// role is what a job uses the containers of an ask for.
func (x explainer) role(app sched.AppID, key sched.Key) string {
	if kind := x.w.JobOf(app).KindAt(key.Priority); kind != sim.Worker {
		return kind.String()
	}
	return "container"
}

// asked names one container of an ask: "sort's 5G map".
func (x explainer) asked(app sched.AppID, key sched.Key, size resource.Vector) string {
	if a := x.s.App(app); size.IsZero() && a != nil && a.Request(key) != nil {
		size = a.Request(key).Size
	}
	return fmt.Sprintf("%s's %s %s", x.job(app), Size(size.MemoryMB), x.role(app, key))
}

func (x explainer) askIn(step sched.Step) string { return x.asked(step.App, step.Key, step.Size) }

func (x explainer) container(id sched.ContainerID) string {
	return fmt.Sprintf("c%d of %s", id.Seq, x.job(id.App))
}
