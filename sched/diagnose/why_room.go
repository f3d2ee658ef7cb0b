package diagnose

import (
	"cmp"
	"slices"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/phrase"
	"yarnbox/sched/resource"
	"yarnbox/sched/rm"
	"yarnbox/sched/sim"
)

// withoutRoom explains the nodes that are too full or too small, as far as they matter.
func (x explainer) withoutRoom(a *sched.App, r *sched.Request, verdicts []verdict) []Reason {
	i := slices.IndexFunc(verdicts, func(v verdict) bool { return v.standing >= held })
	best := verdicts[0].standing
	if i < 0 || best == open || verdicts[i].standing == elsewhere {
		return nil
	}
	v, other := verdicts[i], ""
	if i > 0 {
		other = "other "
	}
	if v.standing == full && slices.ContainsFunc(verdicts, func(v verdict) bool { return v.standing == tooSmall }) {
		other += "large enough "
	}
	switch {
	case best <= limited && v.standing == held:
		return []Reason{x.reserved(r, v)}
	case best <= limited:
		return x.preemption(a, r, v.node.Partition)
	case v.standing == tooSmall:
		return []Reason{x.allTooSmall(r, verdicts[i:], other).at(v.Step)}
	case v.standing == draining:
		return []Reason{because(NodeDraining, say("Every %snode is on its way out: %s is %v, and takes nothing new",
			other, x.node(v.node.ID), x.w.RM().Node(v.node.ID).State)).at(v.Step)}
	}
	reasons := []Reason{x.noRoom(a, r, v, other)}
	if v.standing == held {
		reasons[0] = x.reserved(r, v)
	}
	return slices.Concat(reasons, x.costOfAMs(a, v.node.Partition), x.alsoLimited(a, r, v.node), x.preemption(a, r, v.node.Partition))
}

func (x explainer) allTooSmall(r *sched.Request, verdicts []verdict, other string) Reason {
	largest := verdicts[0].node
	for _, v := range verdicts {
		for _, id := range v.nodes {
			if n := x.s.Node(id); v.standing == tooSmall && n.Total.Compare(largest.Total) > 0 {
				largest = n
			}
		}
	}
	u := x.tightest(r.Size, largest.Total)
	return because(NodeTooSmall, say("No %snode is large enough: the largest, %s, has %s < %s",
		other, x.node(largest.ID), u.of(largest.Total), u.of(r.Size)).by(pick(u, keyNodeMB, keyNodeVCores)...))
}

func (x explainer) noRoom(a *sched.App, r *sched.Request, v verdict, other string) Reason {
	n := v.node
	u := x.tightest(r.Size, n.Free())
	room := say("No %snode has %s free: the emptiest, %s, has %s", other, u.of(r.Size), x.node(n.ID), u.of(n.Free()))
	if n.Free().Get(u.Type) == 0 && u.Type == resource.Memory {
		room = say("Every %snode is full", other)
	}
	if u.Type != resource.Memory {
		room = room.by(keyCalculator)
	}
	step := v.Step
	step.Node = n.ID
	return because(NoRoom, room, x.holders(a, n.Partition, u)).at(step)
}

// holders says who has the partition's room.
func (x explainer) holders(self *sched.App, p sched.Partition, u unit) clause {
	var used, most resource.Vector
	var largest *sched.App
	jobs := 0
	for a := range x.s.Apps() {
		if held := a.Usage(p).Used; !held.IsZero() {
			if jobs, used = jobs+1, used.Add(held); largest == nil || held.Get(u.Type) > most.Get(u.Type) {
				largest, most = a, held
			}
		}
	}
	of := u.part(used, x.s.Partitions[p].Total) + x.within(p)
	if p == sched.DefaultPartition && len(x.s.Partitions) > 1 {
		of += " on nodes with no label"
	}
	switch {
	case jobs == 0:
		return clause{}
	case jobs > 1:
		return say("%d jobs hold %s, and %s has the most, %s", jobs, of, x.job(largest.ID), u.of(most))
	case largest == self:
		return say("The job itself holds %s", of)
	}
	return say("The job %s holds %s", x.job(largest.ID), of)
}

// costOfAMs is for a job that cannot start where AMs take a good part of the room, as people forget to count them.
func (x explainer) costOfAMs(a *sched.App, p sched.Partition) []Reason {
	if a.HasAM {
		return nil
	}
	var masters resource.Vector
	jobs := 0
	for other := range x.s.Apps() {
		if am := other.Usage(p).AM; other.HasAM && !am.IsZero() {
			jobs, masters = jobs+1, masters.Add(am)
		}
	}
	total := x.s.Partitions[p].Total
	u := x.tightest(masters, total)
	if jobs < 2 || 4*masters.Get(u.Type) < total.Get(u.Type) {
		return nil
	}
	var cost clause
	if tasks := x.allTasks(x.w.JobOf(a.ID).Spec); !tasks.IsZero() {
		cost = say("This job takes ").then(x.cost(a.Usage(a.AMPartition).AM, tasks, p))
	}
	return []Reason{because(AMCost, say("Every job also has an AM, and %d of those hold %s", jobs, u.part(masters, total)), cost)}
}

func (x explainer) reserved(r *sched.Request, v verdict) Reason {
	n := v.node
	u := x.tightest(r.Size, n.Free())
	step := v.Step
	step.Node = n.ID
	return because(Reserved, say("It has reserved %s, which is %s short: %s free < %s",
		x.node(n.ID), u.of(r.Size.Sub(n.Free())), u.of(n.Free()), u.of(r.Size)), x.outlook(n, r.Size)).at(step)
}

// outlook says when a node will have room for a size, by what its containers will do.
func (x explainer) outlook(n *sched.Node, size resource.Vector) clause {
	if !x.w.Answers(n.ID) {
		return say("No heartbeat will retry it: %s", trouble(x.w.HostOf(n.ID)))
	}
	type ending struct {
		*sched.Container
		at time.Duration
	}
	var endings []ending
	for c := range x.s.NodeContainers(n) {
		endings = append(endings, ending{c, x.endOf(c)})
	}
	slices.SortStableFunc(endings, func(a, b ending) int {
		return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(b.ID.Seq, a.ID.Seq))
	})
	free := n.Free()
	for _, e := range endings {
		if free = free.Add(e.Size); !x.s.Calculator().Holds(free, size) {
			continue
		}
		if e.at == sim.Never {
			return say("It waits for %s, %s", x.container(e.ID), x.lingers(e.Container))
		}
		return say("It fits when %s ends, in %s", x.container(e.ID), x.until(e.at))
	}
	return say("The node has shrunk, and can no longer hold it")
}

// endOf is when a container will leave its node, or sim.Never if that is not yet settled.
func (x explainer) endOf(c *sched.Container) time.Duration {
	h := x.w.HostOf(c.Node)
	task, known := x.w.TaskIn(c.ID)
	switch {
	case c.State.Ended() || c.State == sched.ContainerRunning && !h.Runs(c.ID):
		return h.NextBeat
	case known:
		return task.EndsAt
	}
	return sim.Never
}

func (x explainer) lingers(c *sched.Container) string {
	task, known := x.w.TaskIn(c.ID)
	switch {
	case c.AM:
		return "an AM, which ends with its job"
	case !known || task.State == sim.Launching:
		return "which has yet to start"
	case task.State == sim.Shuffling:
		return "a reduce, which waits for its job's maps"
	}
	return "which runs until it is ended"
}

// alsoLimited names a limit that would bind even if the node had room.
func (x explainer) alsoLimited(a *sched.App, r *sched.Request, n *sched.Node) []Reason {
	step := asLimit(x.s.ProbeLimits(a, r, n))
	isWholePartition := step.Rule == sched.AskOverHeadroom && x.s.Calculator().Fits(x.s.Partitions[n.Partition].Total, step.Limit)
	if step.Rule == sched.NoRule || isWholePartition {
		return nil
	}
	return []Reason{because(rules[step.Rule], say("Even with room, ").then(x.tell(step))).at(step)}
}

// noUsableNode is for a partition in which the scheduler has no node at all.
func (x explainer) noUsableNode(p sched.Partition) Reason {
	absent := x.absentNodes()
	var c clause
	switch {
	case len(x.w.Hosts()) == 0:
		c = say("The cluster has no nodes, so every limit is 0")
	case x.s.NodeCount == 0:
		c = say("The scheduler has no usable node (%s), so every limit is 0", Reason{Nodes: absent}.NodeSummary())
	case !x.s.Calculator().AnyPositive(x.s.Cluster):
		c = say("The scheduler believes that its %s add up to %s", phrase.Count(x.s.NodeCount, "node"), x.amount(x.s.Cluster))
	case p == sched.DefaultPartition:
		c = say("It asks for no label, and every usable node has an exclusive one")
	default:
		c = say("It asks for label %s, and no usable node has that", x.label(p))
	}
	var health clause
	if slices.ContainsFunc(absent, func(g NodeGroup) bool { return g.Label == absentLabels[rm.NodeUnhealthy] }) {
		health = say("A node is unhealthy when its health script fails or its disks are too full").by(keyDiskHealth)
	}
	reason := because(NoUsableNode, c, health).at(sched.Step{Partition: p, Node: sched.NoNode})
	reason.Nodes = absent
	return reason
}
