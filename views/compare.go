package views

import (
	"slices"

	"yarnbox/sched"
	"yarnbox/sched/resource"
)

// differs marks what is not the same on the two sides of a comparison.
var differs = piece{badge(amber), "≠"}

// drawComparison splits the body. Each part is as tall on one side as on the other, so that rows line up.
func (v *view) drawComparison(a area) {
	room := a.w - 2
	a.strip(shortened(v.asked(room, a.h/3), a.h/3))
	oneCaption := v.run.Caption() == v.other.run.Caption()
	if oneCaption {
		a.strip(shortened(v.caption(room), a.h/3))
	}
	sides := [2]*view{v, v.other}
	halves := [2]area{a.columns(0, a.w/2), a.columns(a.w-a.w/2, a.w)}
	room = a.w/2 - 2
	strips := func(lines func(side *view, half area) []line) {
		both := [2][]line{lines(sides[0], halves[0]), lines(sides[1], halves[1])}
		for i := range halves {
			halves[i].cutTop(max(len(both[0]), len(both[1]))).inset(1, 0).writeLines(both[i])
		}
	}
	for i, side := range sides {
		side.drawSideTitle(halves[i].cutTop(1).inset(1, 0))
		halves[i].cutBottom(1).inset(1, 0).write(0, 0, fitting(room, side.outcomeLine()...))
	}
	if !oneCaption {
		strips(func(side *view, half area) []line { return shortened(side.caption(room), half.h/3) })
	}
	strips((*view).alerts)
	bands := v.bands(halves[0])
	for i, side := range sides {
		side.drawPanes(arrange(halves[i], bands, v.ui.Focus))
	}
}

func (v *view) sideColour() colour {
	if len(v.run.Applied()) > len(v.other.run.Applied()) || len(v.run.Applied()) == len(v.other.run.Applied()) && v.follows {
		return green
	}
	return grey
}

func (v *view) drawSideTitle(a area) {
	a.tint(panel)
	name := tag(v.sideColour(), v.run.Side())
	a.writeEnds(0, name, fitting(a.w-name.width()-1, v.totals()...))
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
