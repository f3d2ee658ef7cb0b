package hunt

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"yarnbox/sched"
	"yarnbox/sched/command"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/resource"
	"yarnbox/sched/rm"
	"yarnbox/sched/sim"
)

func (c chart) repairs() (levers []lever) {
	if c.has(diagnose.EventsHeld) {
		levers = append(levers, single("events", "resume the scheduler's events", command.EventsResume{}))
	}
	var own, others []lever
	for i := range c.w.Hosts() {
		switch h := &c.w.Hosts()[i]; {
		case len(own) == fewAlternatives || h.Reachable() && !h.Sick && c.s.Accepts(h.Node):
		case c.hasContainerOn(h):
			own = append(own, c.repair(h))
		case len(others) < fewAlternatives && c.size.Within(h.Capability):
			others = append(others, c.repair(h))
		}
	}
	for i := 0; c.has(diagnose.Blacklisted) && i < len(c.w.Hosts()) && len(others) < 2*fewAlternatives; i++ {
		if n := c.s.Node(c.w.Hosts()[i].Node); n != nil && c.app.Blacklists(n) {
			others = append(others, single("blacklist", "take "+n.Host+" off the job's blacklist",
				command.AppUnblacklist{Name: c.job.Spec.Name, Host: n.Host}))
		}
	}
	return slices.Concat(levers, own, others)
}

func (c chart) hasContainerOn(h *sim.Host) bool {
	if n := c.s.Node(h.Node); n != nil {
		for container := range c.s.NodeContainers(n) {
			if container.ID.App == c.job.App {
				return true
			}
		}
	}
	return false
}

func (c chart) repair(h *sim.Host) lever {
	var commands []command.Command
	state := c.w.RM().Node(h.Node).State
	if state == rm.NodeDecommissioning || state == rm.NodeDecommissioned {
		commands = append(commands, command.NodeRecommission{Name: h.Name})
	}
	if h.Sick {
		commands = append(commands, command.NodeWell{Name: h.Name})
	}
	if h.Isolated {
		commands = append(commands, command.NodeHeal{Name: h.Name})
	}
	if h.State != sim.Up {
		commands = append(commands, command.NodeStart{Name: h.Name})
	}
	if len(commands) == 0 {
		return lever{}
	}
	l := single("repair", "bring "+h.Name+" back into service", commands...)
	l.takes = max(c.s.Config.RM.ConnectRetry, c.s.Config.NodeManager.ConnectRetry)
	return l
}

func (c chart) promotions() []lever {
	top := c.s.Config.Scheduler.MaxAppPriority
	if c.app.Priority >= top {
		return nil
	}
	l := lever{name: "priority"}
	for _, other := range slices.Backward(c.app.Queue.Activated) {
		if above := min(other.Priority+1, top); other != c.app && above > c.app.Priority {
			l.notches = append(l.notches, notch{
				fmt.Sprintf("raise the job's priority from %d to %d", c.app.Priority, above),
				[]command.Command{command.AppPriority{Name: c.job.Spec.Name, Priority: int(above)}},
			})
		}
	}
	return []lever{l}
}

// moves tries the leaves with the most of their guarantee unused.
func (c chart) moves() (levers []lever) {
	unused := func(q *sched.Queue) int64 {
		return q.Shares[c.partition].Guaranteed.MemoryMB - q.Shares[c.partition].Used.MemoryMB
	}
	leaves := slices.DeleteFunc(slices.Collect(c.s.Queues()), func(q *sched.Queue) bool {
		return !q.IsLeaf() || q == c.app.Queue || q.State != sched.Running || unused(q) <= 0
	})
	slices.SortStableFunc(leaves, func(a, b *sched.Queue) int { return cmp.Compare(unused(b), unused(a)) })
	for _, q := range firstFew(leaves) {
		levers = append(levers, single("move", "move the job to "+q.Path(), command.AppMove{Name: c.job.Spec.Name, Queue: q.Path()}))
	}
	return levers
}

// relabels brings the emptiest node of another partition over.
func (c chart) relabels() []lever {
	var emptiest *sched.Node
	for n := range c.s.Nodes() {
		if n.Partition != c.partition && c.w.HostOf(n.ID).Reachable() && c.s.Calculator().Holds(n.Free(), c.size) &&
			(emptiest == nil || n.Used.MemoryMB < emptiest.Used.MemoryMB) {
			emptiest = n
		}
	}
	if emptiest == nil {
		return nil
	}
	text := fmt.Sprintf("give %s the label %s", emptiest.Host, c.label())
	if c.partition == sched.DefaultPartition {
		text = "take the label off " + emptiest.Host
	}
	return []lever{single("label", text, command.NodeLabel{Name: emptiest.Host, Label: c.label()})}
}

// newNodes adds machines like the first one of the partition, or larger if the ask needs that.
func (c chart) newNodes() []lever {
	size := resource.Vector{MemoryMB: 8 << 10, VCores: 8}
	for i := range c.w.Hosts() {
		if h := &c.w.Hosts()[i]; c.s.HostPartition(h.Name) == c.partition {
			size = h.Capability
			break
		}
	}
	size = size.Max(c.size)
	add := command.NodeAdd{Name: c.freeNodeName(), Label: c.label(), Size: command.Size{MemoryMB: size.MemoryMB, VCores: size.VCores}}
	for i, name := range c.s.Config.CustomResources {
		if count := size.Get(resource.Custom1 + resource.Type(i)); count > 0 {
			add.Size.Custom = append(add.Size.Custom, command.Amount{Name: name, Count: count})
		}
	}
	kind := " of " + diagnose.Size(size.MemoryMB)
	if add.Label != "" {
		kind += " with label " + add.Label
	}
	l := single("nodes", "add a node"+kind, add)
	for add.Count = 2; add.Count <= 4; add.Count++ {
		l.notches = append(l.notches, notch{fmt.Sprintf("add %d nodes%s", add.Count, kind), []command.Command{add}})
	}
	return []lever{l}
}

// freeNodeName is not in use, with or without a number.
func (c chart) freeNodeName() string {
	name := "extra"
	for i := 2; c.w.Host(name) != nil || c.w.Host(name+"1") != nil; i++ {
		name = "extra-" + strconv.FormatInt(int64(i)+9, 36)
	}
	return name
}

// kills tries the job that a reason names, the queue's newest, and the one that holds most.
func (c chart) kills() (levers []lever) {
	var named, newest, largest *sched.App
	for _, r := range c.reasons {
		if other := c.s.App(r.Step.App); other != c.app {
			named = cmp.Or(named, other)
		}
	}
	for other := range c.s.Apps() {
		if other == c.app || other.Stage != sched.Activated {
			continue
		}
		if other.Queue == c.app.Queue {
			newest = other
		}
		if largest == nil || other.Usage(c.partition).Used.Compare(largest.Usage(c.partition).Used) > 0 {
			largest = other
		}
	}
	for _, victim := range []*sched.App{named, newest, largest} {
		if victim != nil {
			name := c.w.JobOf(victim.ID).Spec.Name
			levers = append(levers, single("kill", "kill "+name, command.AppKill{Name: name}))
		}
	}
	return levers
}
