package views

import (
	"fmt"

	"yarnbox/sched/conf"
	"yarnbox/sched/resource"
)

// drawHeader draws the title, the clock and, on a wide screen of one run, the cluster's totals.
func (v *view) drawHeader(a area) {
	a.tint(panel)
	a = a.inset(1, 0)
	title := v.titleLine()
	if title == nil || !v.ui.Present && v.wide() {
		title = joined(" · ", accent.of("yarnbox"), title)
	}
	now := v.playback().and(strong, " "+clock(v.now))
	var wordings []line
	switch {
	case v.other != nil:
		wordings = []line{joined("  ", v.release(true), v.parting(), now), joined("  ", v.release(false), v.parting(), now)}
	case v.wide():
		for i, totals := range v.totals() {
			wordings = append(wordings, joined("  ", v.release(i == 0), now, totals))
		}
	default:
		wordings = []line{joined("  ", v.release(true), now)}
	}
	if v.other != nil || !v.wide() {
		wordings = append(wordings, joined("  ", v.release(false), now))
	}
	a.writeEnds(0, title, fitting(a.w-title.width()-1, wordings...))
}

func (v *view) wide() bool { return v.ui.Width >= wideScreen }

func (v *view) titleLine() line {
	if title := v.run.Title(); title != "" {
		return strong.of(title)
	}
	return nil
}

func (v *view) playback() line {
	switch p := v.ui.Playback; {
	case !p.Playing:
		return warn.of("‖")
	case p.Reading && !v.ui.Present:
		return good.of("▶ reading")
	case p.Speed == 0:
		return good.of("▶ max")
	case v.ui.Present:
		return good.of("▶")
	default:
		return good.of(fmt.Sprintf("▶ %gx", p.Speed))
	}
}

// release names the Hadoop release that the switches follow, if one is set.
func (v *view) release(inFull bool) line {
	name := v.run.Settings()[conf.ReleaseKey]
	switch {
	case name == "":
		return nil
	case inFull:
		return warn.of("Hadoop "+name).and(faint, " (switches only)")
	}
	return warn.of("as " + name)
}

// totals is the cluster's memory as the scheduler believes it, from long to short. When that is
// not the sum over its partitions, both are shown.
func (v *view) totals() []line {
	var used, reserved, sum resource.Vector
	for p, info := range v.sched.Partitions {
		share := &v.sched.Root.Shares[p]
		used, reserved, sum = used.Add(share.Used), reserved.Add(share.Reserved), sum.Add(info.Total)
	}
	total := v.sched.Cluster
	if total != sum && v.world.Settled() && !v.rm.Held() {
		wrong, right := "total "+size(total.MemoryMB), "nodes "+size(sum.MemoryMB)
		short := bad.of(wrong+" ≠ ").and(strong, right)
		return []line{bad.of("total "+v.amount(total)+" ≠ ").and(strong, "nodes "+v.amount(sum)), short, short}
	}
	if total.IsZero() && used.IsZero() {
		return []line{nil, nil, nil}
	}
	running := size(used.MemoryMB - reserved.MemoryMB)
	var held line
	if !reserved.IsZero() {
		held = warn.of("+ " + size(reserved.MemoryMB) + " reserved")
	}
	return []line{
		joined(" ", strong.of(running).and(faint, " used"), held, faint.of("of ").and(strong, v.amount(total))),
		joined(" ", strong.of(running), held, faint.of("of ").and(strong, size(total.MemoryMB))),
		strong.of(running).and(warn, when(held != nil, "+"+size(reserved.MemoryMB))).and(strong, "/"+size(total.MemoryMB)),
	}
}
