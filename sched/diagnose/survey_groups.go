package diagnose

import (
	"cmp"
	"slices"

	"yarnbox/sched"
	"yarnbox/sched/rm"
)

// groups counts the nodes by what they mean for the ask, those that the scheduler has lost included.
func (x explainer) groups(verdicts []verdict) []NodeGroup {
	groups := x.absentNodes()
	for _, v := range verdicts {
		groups = addToGroup(groups, x.groupLabel(v), v.nodes...)
	}
	slices.SortStableFunc(groups, func(g, h NodeGroup) int { return cmp.Compare(len(h.Nodes), len(g.Nodes)) })
	return groups
}

func addToGroup(groups []NodeGroup, label string, nodes ...sched.NodeID) []NodeGroup {
	i := slices.IndexFunc(groups, func(g NodeGroup) bool { return g.Label == label })
	if i < 0 {
		return append(groups, NodeGroup{label, nodes})
	}
	groups[i].Nodes = append(groups[i].Nodes, nodes...)
	return groups
}

var standingLabels = [...]string{
	open: "with room", refusing: "with room but refused", delayed: "with room but passed up", limited: "with room but held back",
	taken: "reserved", silent: "silent", held: "reserved for it", full: "too full", tooSmall: "too small", elsewhere: "in another partition",
}

var barredLabels = map[sched.Rule]string{
	sched.NoLabelAccess: "closed to its queue", sched.AMMayNotBorrow: "not lent to AMs",
	sched.Blacklisted: "blacklisted", sched.NoRelax: "not asked for",
}

func (x explainer) groupLabel(v verdict) string {
	switch {
	case v.standing != elsewhere && !x.s.Accepts(v.node.ID):
		return "draining"
	case v.standing == full && v.node.IsReserved():
		return standingLabels[taken]
	case v.standing == barred:
		return barredLabels[v.Step.Rule]
	}
	return standingLabels[v.standing]
}

var absentLabels = map[rm.NodeState]string{
	rm.NodeUnhealthy: "unhealthy", rm.NodeDecommissioned: "decommissioned", rm.NodeLost: "lost",
	rm.NodeRebooted: "rebooted", rm.NodeShutDown: "shut down",
}

// absentNodes groups the hosts that the scheduler does not have.
func (x explainer) absentNodes() (groups []NodeGroup) {
	hosts := x.w.Hosts()
	if len(hosts) == x.s.NodeCount {
		return nil
	}
	for i := range hosts {
		if id := hosts[i].Node; x.s.Node(id) == nil {
			groups = addToGroup(groups, cmp.Or(absentLabels[x.w.RM().Node(id).State], "joining"), id)
		}
	}
	return groups
}
