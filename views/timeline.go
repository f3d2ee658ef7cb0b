package views

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"yarnbox/sched/scenario"
)

// drawTimeline draws the run from its start to the furthest that is known of it, with its marks.
func (v *view) drawTimeline(a area) {
	end := max(v.run.Horizon(), v.now, time.Second)
	var branch, captions line
	if count := len(v.run.Branches()); count > 1 {
		branch = warn.of(fmt.Sprintf("branch %d/%d", v.run.Branch()+1, count))
	}
	if seen, total := v.run.Captions(); total > 1 {
		captions = faint.of(fmt.Sprintf("◆ %d/%d", seen, total))
	}
	a = a.columns(0, a.writeRight(0, joined("  ", faint.of(wholeSeconds(end)), captions, branch))-1)
	if a.w < 2 {
		return
	}
	marks := v.run.Marks()
	axis := timeAxis{[]time.Duration{0}, a.w - 1}
	for _, m := range marks {
		if v.ui.Present && m.Kind == scenario.CaptionMark && m.Position.Time < end {
			axis.knots = append(axis.knots, m.Position.Time)
		}
	}
	axis.knots = slices.Compact(append(axis.knots, end))
	at := axis.column
	a.fill(ruled, "─")
	a.columns(0, at(v.now)).fill(style{fg: blue}, "━")
	for _, kind := range []scenario.MarkKind{scenario.ActionMark, scenario.CaptionMark, scenario.BranchMark, scenario.FindingMark} {
		for _, m := range marks {
			if m.Kind == kind {
				look := markLook(kind, m.Position.Time <= v.now)
				a.put(at(m.Position.Time), 0, look.style, look.text)
			}
		}
	}
	if parted, ok := v.run.Parting(); ok {
		a.put(at(parted), 0, differs.style, differs.text)
	}
	a.put(at(v.now), 0, strong, "●")
	a.onClickAt(func(x, _ int) Hit { return Hit{Kind: HitTimeline, Time: axis.time(x)} })
}

// timeAxis gives the same width to the time between any two knots. In a talk the captions are
// knots, so that one long wait does not crowd them together.
type timeAxis struct {
	knots []time.Duration // rising, and at least two
	last  int             // column
}

func (x timeAxis) column(t time.Duration) int {
	i, _ := slices.BinarySearch(x.knots, t)
	i = clamp(i-1, 0, len(x.knots)-2)
	part := float64(t-x.knots[i]) / float64(x.knots[i+1]-x.knots[i])
	return int((float64(i) + part) / float64(len(x.knots)-1) * float64(x.last))
}

func (x timeAxis) time(column int) time.Duration {
	along := float64(column) / float64(x.last) * float64(len(x.knots)-1)
	i := min(int(along), len(x.knots)-2)
	return (x.knots[i] + time.Duration((along-float64(i))*float64(x.knots[i+1]-x.knots[i]))).Round(time.Millisecond)
}

func wholeSeconds(t time.Duration) string {
	whole, _, _ := strings.Cut(clock(t), ".")
	return whole
}

func markLook(kind scenario.MarkKind, passed bool) piece {
	switch {
	case kind == scenario.FindingMark:
		return piece{bad, "!"}
	case kind == scenario.BranchMark:
		return piece{warn, "┬"}
	case kind == scenario.ActionMark:
		return piece{faint, "┊"}
	case passed:
		return piece{accent, "◆"}
	}
	return piece{faint, "◇"}
}
