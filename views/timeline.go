package views

import (
	"fmt"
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
	at := func(t time.Duration) int { return int(float64(t) / float64(end) * float64(a.w-1)) }
	a.fill(ruled, "─")
	a.columns(0, at(v.now)).fill(style{fg: blue}, "━")
	marks := v.run.Marks()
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
	a.onClickAt(func(x, _ int) Hit {
		return Hit{Kind: HitTimeline, Time: time.Duration(float64(end) * float64(x) / float64(a.w-1)).Round(time.Millisecond)}
	})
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
