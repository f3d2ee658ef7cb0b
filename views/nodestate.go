package views

import (
	"time"

	"yarnbox/sched"
	"yarnbox/sched/rm"
	"yarnbox/sched/sim"
)

// node is one host as each of the three layers sees it. Their views can differ.
type node struct {
	host   *sim.Host
	record *rm.Node    // nil if it has never registered
	entry  *sched.Node // nil if the scheduler does not have it
	age    time.Duration
}

// node looks up a host by its place in the world's list, which is its key.
func (v *view) node(key int) node {
	n := node{host: &v.world.Hosts()[key]}
	if id := n.host.Node; id != sched.NoNode {
		n.record, n.entry, n.age = v.rm.Node(id), v.sched.Node(id), v.now-v.rm.LastHeartbeat(id)
	}
	return n
}

// listened reports whether the ResourceManager still expects heartbeats of the node.
func (n node) listened() bool { return n.record != nil && n.record.State.Active() }

func (v *view) stale(n node) bool { return n.listened() && n.age > v.sched.Config.Scheduler.StaleAfter }

func (n node) belief() string {
	if n.record == nil {
		return "UNREGISTERED"
	}
	return n.record.State.String()
}

// truth is what is wrong with the host, whatever the ResourceManager knows of it.
func (n node) truth() string {
	switch {
	case n.host.State != sim.Up:
		return n.host.State.String()
	case n.host.Isolated:
		return "isolated"
	case n.host.Sick:
		return "sick"
	}
	return ""
}

// load is the share of the node's memory in use.
func (n node) load() float64 {
	if n.entry == nil || n.entry.Total.MemoryMB == 0 {
		return 0
	}
	return float64(n.entry.Used.MemoryMB) / float64(n.entry.Total.MemoryMB)
}

func (v *view) partitionOf(n node) sched.Partition {
	if n.entry != nil {
		return n.entry.Partition
	}
	return v.sched.HostPartition(n.host.Name)
}

// pulse is the age of the heartbeat. Its circle empties as the node goes stale.
func (v *view) pulse(n node) line {
	switch {
	case !n.listened():
		return bad.of("✕")
	case v.stale(n):
		return bad.of("○ " + span(n.age))
	case n.age > v.sched.Config.RM.HeartbeatInterval:
		return warn.of("◐ " + span(n.age))
	}
	return good.of("● ").and(faint, span(n.age))
}

// trouble sets the truth beside the ResourceManager's belief, from long to short. It is nil for a
// node that is well.
func (v *view) trouble(n node) []line {
	truth, belief := n.truth(), n.belief()
	switch {
	case n.listened() && !n.host.Reachable():
		left := span(v.rm.LostAt(n.host.Node) - v.now)
		lead := func() line { return bad.of(truth) }
		return []line{
			lead().and(warn, ", but the RM believes it is "+belief).and(faint, " · LOST in "+left),
			lead().and(warn, ", but "+belief+" to the RM").and(faint, " · LOST in "+left),
			lead().and(warn, ", but "+belief+" to the RM"),
			lead().and(warn, ", RM: "+belief),
			lead(),
		}
	case n.record == nil || n.record.State != rm.NodeRunning:
		state := bad
		if n.listened() {
			state = warn
		}
		if truth == "" {
			return []line{state.of(belief)}
		}
		return []line{state.of(belief).and(faint, " · the host is "+truth), state.of(belief)}
	case truth != "":
		return []line{warn.of(truth + ", which the RM has yet to hear"), warn.of(truth)}
	case n.entry == nil:
		return []line{warn.of("RUNNING, but not in the scheduler yet"), warn.of("not scheduled")}
	case n.entry.Total != n.record.Capability:
		now := size(n.record.Capability.MemoryMB)
		return []line{warn.of("now " + now + ", which the scheduler has yet to hear"), warn.of("now " + now)}
	}
	return nil
}
