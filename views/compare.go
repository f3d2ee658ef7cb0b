package views

import (
	"slices"

	"yarnbox/sched"
	"yarnbox/sched/resource"
)

// differs marks what is not the same on the two sides of a comparison.
var differs = piece{style{fg: amber, bold: true}, "≠"}

// drawComparison splits the body. Each part is as tall on one side as on the other, so that rows line up.
func (v *view) drawComparison(a area) {
	sides := [2]*view{v, v.other}
	for i, half := range halves(a.cutTop(1)) {
		sides[i].drawSideTitle(half)
	}
	v.drawOutcomeLines(a.cutBottom(1))
	if v.run.Caption() == v.other.run.Caption() {
		a.strip(shortened(v.caption(a.w-2), a.h/3))
	} else {
		room := halves(a)[0].w - 2
		both := [2][]line{shortened(v.caption(room), a.h/3), shortened(v.other.caption(room), a.h/3)}
		for i, half := range halves(a.cutTop(max(len(both[0]), len(both[1])))) {
			half.strip(both[i])
		}
	}
	a.strip(shortened(v.asked(a.w-2, a.h/3), a.h/3))
	a.strip(shortened(append(v.alerts(a), v.other.alerts(a)...), a.h/3))
	bands := v.bands(halves(a)[0])
	for i, half := range halves(a) {
		sides[i].drawPanes(arrange(half, bands, v.ui.Focus))
	}
}

// halves splits an area into two of the same width, with a gap between them.
func halves(a area) [2]area {
	w := (a.w - 1) / 2
	return [2]area{a.columns(0, w), a.columns(a.w-w, w)}
}

// sideTag names the side, if there are two. The one with more fixes is green.
func (v *view) sideTag() line {
	if v.other == nil {
		return nil
	}
	if more := len(v.run.Applied()) - len(v.other.run.Applied()); more > 0 || more == 0 && v.follows {
		return tag(green, v.run.Side())
	}
	return tag(grey, v.run.Side())
}

func (v *view) drawSideTitle(a area) {
	a.tint(panel)
	name := v.sideTag()
	a.columns(0, a.w-1).writeEnds(0, name, fitting(a.w-name.width()-2, v.totals()...))
}

// parting says whether the two sides have decided differently yet.
func (v *view) parting() line {
	if at, ok := v.run.Parting(); ok && at <= v.now {
		return warn.of("parted at " + clock(at))
	}
	return faint.of("alike so far")
}

// counterpart is this side's row for the job that the other has selected. A skipped submission
// gives later jobs other ids, so they are matched by name.
func (v *view) counterpart() Row {
	if selected := v.other.selectedJob(); selected != nil {
		if job := v.world.Job(selected.Spec.Name); job != nil {
			return v.row(Jobs, int(job.App))
		}
	}
	return Row{}
}

// unlike reports whether a row is different on the other side of a comparison, or is not there.
func (v *view) unlike(p Pane, key int) bool {
	o := v.other
	if o == nil {
		return false
	}
	switch p {
	case Nodes:
		return key >= len(o.world.Hosts()) || v.nodeGist(v.node(key)) != o.nodeGist(o.node(key))
	case Queues:
		q, partition := v.share(key)
		theirs, _ := o.sched.FindQueue(q.Path())
		return theirs == nil || int(partition) >= len(theirs.Shares) || shareGist(&q.Shares[partition]) != shareGist(&theirs.Shares[partition])
	case Jobs:
		job := v.world.JobOf(sched.AppID(key))
		theirs := o.world.Job(job.Spec.Name)
		return theirs == nil || v.appGist(job.App) != o.appGist(theirs.App) || !slices.Equal(job.Tallies(), theirs.Tallies())
	case Reservations:
		return !slices.Contains(o.sched.ReservedNodes(), sched.NodeID(key)) || v.reservation(key).ID != o.reservation(key).ID
	case Switches:
		return v.switchValue(key) != o.switchValue(key)
	}
	return false
}

// gist is what the sides of a comparison are held against each other by.
type gist struct {
	state                          string
	total, used, reserved, pending resource.Vector
}

func (v *view) nodeGist(n node) gist {
	g := gist{state: n.belief()}
	if n.entry != nil {
		g.total, g.used = n.entry.Total, n.entry.Used
		if c := v.sched.Reservation(n.entry); c != nil {
			g.reserved = c.Size
		}
	}
	return g
}

func shareGist(s *sched.Share) gist {
	return gist{total: s.Guaranteed, used: s.Used, reserved: s.Reserved, pending: s.Pending}
}

func (v *view) appGist(id sched.AppID) gist {
	g := gist{state: v.rm.App(id).Reported().String()}
	if app := v.sched.App(id); app != nil {
		usage := app.TotalUsage()
		g.used, g.reserved, g.pending = usage.Used, usage.Reserved, usage.Pending
	}
	return g
}
