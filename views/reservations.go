package views

import (
	"fmt"
	"slices"

	"yarnbox/sched"
	"yarnbox/sched/phrase"
)

// listReservations keys each by its node, so that the cursor stays on one that is made anew at
// every heartbeat.
func (v *view) listReservations(f filter) listing {
	nodes := v.sched.ReservedNodes()
	if len(nodes) == 0 {
		return listing{}
	}
	held := make([]bool, slices.Max(nodes)+1) // a counting sort, as a full cluster has thousands
	for _, id := range nodes {
		held[id] = true
	}
	keys := make([]int, 0, len(nodes))
	for id := range held {
		if held[id] {
			keys = append(keys, id)
		}
	}
	return keyed(keys).filtered(f, func(key int) []string { return v.containerWords(v.reservation(key)) })
}

func (v *view) reservation(key int) *sched.Container {
	return v.sched.Reservation(v.sched.Node(sched.NodeID(key)))
}

func (v *view) nameReservation(key int) Row {
	return v.nameContainer(containerKey(v.reservation(key).ID))
}

// retries is how often the scheduler has come back to a reservation's ask.
func (v *view) retries(c *sched.Container) int {
	if app := v.sched.App(c.ID.App); app != nil && app.Request(c.Key) != nil {
		return app.Request(c.Key).ReReservations
	}
	return 0
}

var reservationColumns = []column{
	{title: "id"},
	{title: "job", most: 16, rank: 3},
	{title: "for", rank: 2},
	{title: "size", right: true},
	{title: "on", most: 20},
	{title: "lacks", rank: 1},
	{title: "held", right: true, rank: 4},
	{title: "retries", right: true, rank: 5},
}

func (w *window) drawReservations() {
	if w.empty("None.", "A node is reserved for a container that does not fit on it yet.") {
		return
	}
	w.status(faint.of(phrase.Count(w.list.count, "node") + " held"))
	w.table(reservationColumns, func(key int) []entry {
		c := w.reservation(key)
		lack := good.of("fits now")
		if short := w.shortfall(c.Size, w.sched.Node(c.Node).Free()); short != "" {
			lack = warn.of(short + " short")
		}
		return []entry{
			text(style{fg: hue(int(c.ID.App)), bold: true}.of("░ " + shortID(c.ID))),
			text(normal.of(w.jobName(c.ID.App))), text(normal.of(w.role(c))), text(normal.of(size(c.Size.MemoryMB))),
			text(normal.of(w.hostName(c.Node))), text(lack),
			text(faint.of(span(w.now - c.Created))), text(faint.of(fmt.Sprint(w.retries(c)))),
		}
	})
}

func (v *view) reservationDetails(key int, s *sheet) {
	c := v.reservation(key)
	v.describeContainer(c, s)
	s.fact("Free there", "%s", v.amount(v.sched.Node(c.Node).Free()))
	s.fact("Retries", "%d", v.retries(c))
	s.heading("What a reservation does")
	s.paragraph(normal, "The node takes nothing else until this container fits. "+
		"Its size already counts against the queue and the user, though it uses no memory.")
}
