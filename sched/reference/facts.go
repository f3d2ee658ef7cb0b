package reference

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"yarnbox/sched"
	"yarnbox/sched/resource"
	"yarnbox/sched/rm"
)

// An observer reads the state that is compared. Observer.java is its twin.
type observer struct {
	rm       *rm.ResourceManager
	known    Facts
	rejected int
}

// changes returns the facts that differ from those of the last call.
func (o *observer) changes() Facts {
	for _, c := range o.rm.TakeChanges() {
		if c.Kind == sched.ProposalRefused && c.Rule != sched.CommitNodeGone { // Hadoop drops those uncounted
			o.rejected++
		}
	}

	now, changes := o.facts(), Facts{}
	for name, value := range now {
		if o.known[name] != value {
			changes[name] = value
		}
	}
	for name := range o.known {
		if now[name] == "" {
			changes[name] = ""
		}
	}
	o.known = now
	return changes
}

func (o *observer) facts() Facts {
	f, s := make(Facts, len(o.known)), o.rm.Scheduler()
	f.put("cluster total", amount(s.Cluster))
	f.put("rejected proposals", strconv.Itoa(o.rejected))
	o.eachPartition(func(p sched.Partition, in string) {
		f.put("partition"+in+" total", amount(s.Partitions[p].Total))
	})
	for id := range sched.NodeID(o.rm.NodeCount()) {
		o.node(f, id)
	}
	for i := range o.rm.AppCount() {
		if a := o.rm.App(sched.AppID(i + 1)); a != nil {
			o.app(f, a)
		}
	}
	for q := range s.Queues() {
		o.queue(f, q)
	}
	return f
}

func (o *observer) eachPartition(visit func(p sched.Partition, in string)) {
	for i, p := range o.rm.Scheduler().Partitions {
		if p.Label == "" {
			visit(sched.Partition(i), "")
		} else if p.Exists {
			visit(sched.Partition(i), " ["+p.Label+"]")
		}
	}
}

func (o *observer) node(f Facts, id sched.NodeID) {
	s, name := o.rm.Scheduler(), "node "+o.rm.Node(id).Address
	f.put(name+" state", o.rm.Node(id).State.String())
	n := s.Node(id)
	if n == nil {
		return
	}
	f.put(name+" total", amount(n.Total))
	f.put(name+" used", amount(n.Used))
	f.put(name+" label", s.Partitions[n.Partition].Label)
	if n.IsReserved() {
		c := s.Reservation(n)
		f.put(name+" reservation", containerName(c.ID)+" "+amount(c.Size))
	}
}

func (o *observer) app(f Facts, a *rm.App) {
	f.put(appName(a.ID)+" state", a.State.String())
	for i, attempt := range a.Attempts {
		f.put(appName(a.ID)+" attempt "+strconv.Itoa(i+1), attempt.State.String())
	}
}

func (o *observer) queue(f Facts, q *sched.Queue) {
	name := "queue " + q.Path()
	f.put(name+" state", q.State.String())
	f.put(name+" apps", strconv.Itoa(q.AppCount()))
	o.eachPartition(func(p sched.Partition, in string) {
		share := &q.Shares[p]
		f.put(name+in+" guarantee", amount(share.Guaranteed))
		f.put(name+in+" maximum", amount(share.Maximum))
		f.put(name+in+" used", amount(share.Used))
		f.put(name+in+" pending", amount(share.Pending))
	})
	if q.IsLeaf() {
		o.leaf(f, name, q)
	}
}

func (o *observer) leaf(f Facts, name string, q *sched.Queue) {
	f.put(name+" max apps", strconv.Itoa(q.MaxApps))
	o.eachPartition(func(p sched.Partition, in string) {
		f.put(name+in+" AM used", amount(q.Shares[p].AMUsed))
		f.put(name+in+" AM limit", amount(q.Shares[p].AMLimit))
		for u := range q.Users() {
			f.put(name+in+" user "+u.Name+" used", amount(u.Usage(p).Used))
			f.put(name+in+" user "+u.Name+" AM used", amount(u.Usage(p).AMUsed))
		}
	})
	for _, a := range q.Waiting {
		o.attempt(f, a, "waiting in "+q.Path())
	}
	for _, a := range q.Activated {
		o.attempt(f, a, "active in "+q.Path())
	}
}

func (o *observer) attempt(f Facts, a *sched.App, place string) {
	name := appName(a.ID)
	f.put(name+" place", place+" at priority "+strconv.Itoa(int(a.Priority)))
	o.eachPartition(func(p sched.Partition, in string) {
		f.put(name+in+" used", amount(a.Usage(p).Used))
		f.put(name+in+" reserved", amount(a.Usage(p).Reserved))
		f.put(name+in+" pending", amount(a.Usage(p).Pending))
	})
	for c := range o.rm.Scheduler().AppContainers(a) {
		f.put("container "+containerName(c.ID), c.State.String()+" "+amount(c.Size)+" on "+o.rm.Node(c.Node).Address)
	}
}

func (o *observer) replyFacts(reply rm.Reply) Facts {
	f := Facts{}
	switch r := reply.(type) {
	case rm.HeartbeatReply:
		if r.Action != rm.ActionNormal {
			f.put("action", r.Action.String())
		}
		f.put("kill", sorted(r.KillContainers, containerName))
		f.put("finished apps", sorted(r.FinishedApps, func(id sched.AppID) string { return strconv.Itoa(int(id)) }))
		if r.Capability != nil {
			f.put("capability", amount(*r.Capability))
		}
	case rm.RegisterAMReply:
		f.put("maximum allocation", amount(r.MaxAllocation))
	case rm.AllocateReply:
		f.put("allocated", strings.Join(texts(r.Allocated, func(g rm.Grant) string {
			return fmt.Sprintf("%s at priority %d", containerName(g.ID), g.Key.Priority)
		}), ", "))
		f.put("completed", sorted(r.Completed, func(c rm.ContainerStatus) string {
			return fmt.Sprintf("%s exit %d", containerName(c.ID), c.Exit)
		}))
		f.put("updated nodes", sorted(r.UpdatedNodes, func(n rm.NodeReport) string {
			return o.rm.Node(n.Node).Address + " " + n.State.String()
		}))
		f.put("preempt", sorted(r.Preempt, containerName))
		f.put("headroom", amount(r.Headroom))
		f.put("node count", strconv.Itoa(r.NodeCount))
		f.put("priority", strconv.Itoa(int(r.Priority)))
	}
	return f
}

func (f Facts) put(name, value string) {
	if value != "" {
		f[name] = value
	}
}

// amount puts slashes between the types and leaves out the zeros at the end.
func amount(v resource.Vector) string {
	all := []int64{v.MemoryMB, v.VCores, v.Custom1, v.Custom2}
	for len(all) > 0 && all[len(all)-1] == 0 {
		all = all[:len(all)-1]
	}
	return strings.Join(texts(all, func(n int64) string { return strconv.FormatInt(n, 10) }), "/")
}

func appName(id sched.AppID) string { return "app " + strconv.Itoa(int(id)) }

func containerName(id sched.ContainerID) string {
	return fmt.Sprintf("%d.%d.%d", id.App, id.Attempt, id.Seq)
}

func texts[T any](items []T, text func(T) string) []string {
	all := make([]string, len(items))
	for i, item := range items {
		all[i] = text(item)
	}
	return all
}

// sorted is for lists whose order in Hadoop comes from a hash, and means nothing.
func sorted[T any](items []T, text func(T) string) string {
	all := texts(items, text)
	slices.Sort(all)
	return strings.Join(all, ", ")
}
