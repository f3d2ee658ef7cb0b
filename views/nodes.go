package views

import (
	"cmp"
	"fmt"
	"slices"

	"yarnbox/sched"
	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/phrase"
	"yarnbox/sched/sim"
)

func (v *view) listNodes(f filter) listing {
	list := sequence(len(v.world.Hosts()))
	if len(f) == 0 && v.ui.Sort == AsAdded && v.show.Select == "" {
		return list
	}
	asked := question{int(v.ui.Sort), list.count, v.ui.Filter[Nodes] + "\n" + v.show.Select}
	return v.memory.nodes.get(v, asked, func() listing {
		if len(f) == 0 && v.ui.Sort == AsAdded {
			return list.startingAt(slices.IndexFunc(v.world.Hosts(), func(h sim.Host) bool { return h.Name == v.show.Select }))
		}
		return v.orderNodes(list, f)
	})
}

func (v *view) orderNodes(list listing, f filter) listing {
	list = list.where(func(key int) bool { return len(f) == 0 || v.nodePasses(v.node(key), f) })
	ranks := make([]float64, list.total)
	for _, key := range list.keys {
		ranks[key] = v.nodeRank(v.node(key))
	}
	slices.SortFunc(list.keys, func(a, b int) int { return cmp.Or(cmp.Compare(ranks[a], ranks[b]), a-b) })
	return list
}

func (v *view) nodePasses(n node, f filter) bool {
	return f.passes(n.host.Name, n.host.Rack, v.sched.Partitions[v.partitionOf(n)].Label, n.belief(), n.truth(),
		when(v.stale(n), "stale"),
		when(n.entry != nil && n.entry.IsReserved(), "reserved"),
		when(n.entry != nil && n.entry.Used.IsZero(), "idle"),
		when(n.load() >= 1, "full"))
}

func when(holds bool, word string) string {
	if holds {
		return word
	}
	return ""
}

// nodeRank is lowest for the node that the sort puts first.
func (v *view) nodeRank(n node) float64 {
	switch v.ui.Sort {
	case ByAge:
		// Whole intervals only, or healthy nodes would change places at every frame.
		return -float64(max(n.age-1, 0) / v.sched.Config.RM.HeartbeatInterval)
	case ByUse:
		return -n.load()
	case ByFree:
		return n.load()
	case ByLabel:
		return float64(v.partitionOf(n))
	}
	return 0
}

func (v *view) nameNode(key int) Row { return Row{Name: v.world.Hosts()[key].Name} }

const (
	tallestCard   = 5
	narrowestCard = 34
	narrowestRow  = 56
	mostBars      = 200 // more nodes than this open as a map
)

func (w *window) drawNodes() {
	if w.list.count > 0 && w.mapped() {
		w.drawMap()
		return
	}
	w.status(w.nodeCounts(nil)...)
	if w.empty("No nodes yet.", "Press a to add one.") {
		return
	}
	across, height := nodeGrid(w.list.count, w.inside.w, w.inside.h)
	from, to := w.scroll(w.inside.h/height, across)
	nodes := make([]nodePicture, to-from)
	for i := range nodes {
		nodes[i] = w.picture(w.node(w.list.key(from + i)))
	}
	columns, each := measure(nodes), w.inside.w/across
	for i, n := range nodes {
		a := w.enter(w.inside.part(i%across*each, i/across*height, each, height), from+i)
		if height > 1 {
			n.drawCard(a, columns)
		} else {
			n.drawRow(a, columns)
		}
	}
}

// mapped reports whether the nodes are drawn as a map.
func (v *view) mapped() bool {
	if v.ui.Nodes != AutoStyle {
		return v.ui.Nodes != Bars
	}
	return v.list(Nodes).count > mostBars || v.ui.Filter[Nodes] == "" && slices.Contains(v.show.Panes, command.PaneMap)
}

// nodeGrid picks the roomiest way to show count nodes: how many side by side, and how tall each.
func nodeGrid(count, w, h int) (across, height int) {
	for across = 1; across == 1 || w/across >= narrowestCard; across++ {
		if height = h / ((count + across - 1) / across); height > 1 {
			return across, min(height, tallestCard)
		}
	}
	return clamp((count+h-1)/max(h, 1), 1, w/narrowestRow), 1
}

// nodeCounts sums the cluster up for the pane's border.
func (v *view) nodeCounts(lead line) []line {
	list := v.list(Nodes)
	count := faint.of(phrase.Count(list.total, "node"))
	if list.count < list.total {
		count = faint.of(fmt.Sprintf("%d of %d", list.count, list.total))
	}
	if v.run.Script().Assumed {
		count = joined(" · ", warn.of("assumed cluster"), count)
	}
	order := joined(" · ", warn.of(when(v.ui.Sort != AsAdded, v.ui.Sort.String())), lead)
	var wordings []line
	if v.other == nil && !v.wide() { // else the totals are in a header
		for _, totals := range v.totals() {
			wordings = append(wordings, joined(" · ", order, count, totals))
		}
	}
	return append(wordings, joined(" · ", order, count), order)
}

func (v *view) picture(n node) nodePicture {
	p := nodePicture{
		name: strong.of(n.host.Name), pulse: v.pulse(n), trouble: v.trouble(n),
		label:    joined(" ", v.label(v.partitionOf(n)), v.rack(n)),
		memoryMB: n.host.Capability.MemoryMB, gone: n.entry == nil, silent: !n.host.Reachable(), room: []line{nil},
	}
	if p.gone {
		return p
	}
	p.memoryMB, p.room = max(n.entry.Total.MemoryMB, n.entry.Used.MemoryMB), v.room(n.entry)
	if n.entry.Used.IsZero() {
		p.empty = v.amount(n.entry.Total)
	}
	byJob := func(a, b *sched.Container) int { return a.ID.Compare(b.ID) }
	for _, c := range slices.SortedFunc(v.sched.NodeContainers(n.entry), byJob) {
		p.blocks = append(p.blocks, v.block(c))
	}
	if c := v.sched.Reservation(n.entry); c != nil {
		id, what := shortID(c.ID), v.role(c)+" "+size(c.Size.MemoryMB)
		p.reserved = &block{
			memoryMB: c.Size.MemoryMB, colour: hue(int(c.ID.App)),
			names: []string{" " + id + " reserved: " + what + " ", " " + id + " reserved ", " " + id + " ", id},
		}
	}
	return p
}

// rack is a node's rack, unless that is Hadoop's default.
func (v *view) rack(n node) line {
	if n.host.Rack == "" || n.host.Rack == conf.DefaultRack {
		return nil
	}
	return faint.of(n.host.Rack)
}

// room says what is free on a node and what it is held for, from long to short.
func (v *view) room(n *sched.Node) []line {
	var free line
	switch mb := n.Free().MemoryMB; {
	case mb < 0:
		free = bad.of(size(-mb) + " over")
	case mb == 0:
		free = faint.of("full")
	default:
		free = normal.of(size(mb) + " free")
	}
	whole := joined(" ", free, faint.of("of "+size(n.Total.MemoryMB)))
	if n.Free().MemoryMB == 0 {
		whole = faint.of("all " + size(n.Total.MemoryMB) + " used")
	}
	others := v.otherUse(n.Used, n.Total)
	c := v.sched.Reservation(n)
	if c == nil {
		return []line{joined("  ", others, whole), joined("  ", others, free), whole, free}
	}
	what := v.role(c) + " " + size(c.Size.MemoryMB)
	return []line{
		joined("  ", warn.of("reserved for "+v.jobName(c.ID.App)+": "+what), others, whole),
		joined("  ", warn.of("reserved: "+what), free),
		joined("  ", warn.of(size(c.Size.MemoryMB)+" reserved"), free),
		warn.of(size(c.Size.MemoryMB) + " reserved"),
		free,
	}
}

func (v *view) nodeDetails(key int, s *sheet) {
	n := v.node(key)
	s.heading("Node " + n.host.Name)
	s.fact("The host is", "%s", cmp.Or(n.truth(), "up"))
	s.fact("The RM says", "%s", n.belief())
	if n.record != nil {
		s.fact("Address", "%s, HTTP port %d, rack %s", n.record.Address, n.record.HTTPPort, n.record.Rack)
		s.fact("Last heartbeat", "%s ago", span(n.age))
	}
	if n.listened() {
		s.fact("If it is silent", "stale after %s, LOST at %s", span(v.sched.Config.Scheduler.StaleAfter), clock(v.rm.LostAt(n.host.Node)))
	}
	s.fact("Label", "%s", v.partitionName(v.partitionOf(n)))
	if n.entry == nil {
		s.fact("Size", "%s, none of it in the scheduler", v.amount(n.host.Capability))
		return
	}
	s.fact("Size", "%s", v.amount(n.entry.Total))
	s.fact("Used", "%s", v.amount(n.entry.Used))
	s.fact("Free", "%s", v.amount(n.entry.Free()))
	if c := v.sched.Reservation(n.entry); c != nil {
		s.fact("Reserved for", "%s of %s: %s, %s", shortID(c.ID), v.jobName(c.ID.App), v.role(c), v.amount(c.Size))
	}
	s.heading(phrase.Count(n.entry.ContainerCount(), "container"))
	for c := range v.sched.NodeContainers(n.entry) {
		s.fact(v.jobName(c.ID.App)+" "+shortID(c.ID), "%s, %s, %s", v.role(c), v.amount(c.Size), c.State)
	}
}
