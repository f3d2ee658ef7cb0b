package views

import (
	"fmt"
	"strings"
	"time"
)

// drawTimeline draws the run from its start to the furthest that is known of it, with its marks.
func (v *view) drawTimeline(a area) {
	s := v.story()
	end := max(s.end, v.now, v.ui.Playback.Horizon, time.Second)
	var branch, captions line
	if s.branches > 1 {
		branch = warn.of(fmt.Sprintf("branch %d/%d", s.branch+1, s.branches))
	}
	if s.captions > 0 {
		captions = faint.of(fmt.Sprintf("◆ %d/%d", s.captionsSeen, s.captions))
	}
	a = a.columns(0, a.writeRight(0, joined("  ", faint.of(wholeSeconds(end)), captions, branch))-1)
	if a.w < 2 {
		return
	}
	at := func(t time.Duration) int { return int(float64(t) / float64(end) * float64(a.w-1)) }
	a.fill(ruled, "─")
	a.columns(0, at(v.now)).fill(style{fg: blue}, "━")
	for _, kind := range []markKind{actionMark, captionMark, branchMark, findingMark} {
		for _, m := range s.marks {
			if m.kind == kind {
				look := kind.look(m.at <= v.now)
				a.put(at(m.at), 0, look.style, look.text)
			}
		}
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

type markKind uint8

const (
	actionMark markKind = iota
	captionMark
	branchMark
	findingMark
)

type mark struct {
	at   time.Duration
	kind markKind
}

func (k markKind) look(passed bool) piece {
	switch {
	case k == findingMark:
		return piece{bad, "!"}
	case k == branchMark:
		return piece{warn, "┬"}
	case k == actionMark:
		return piece{faint, "┊"}
	case passed:
		return piece{accent, "◆"}
	}
	return piece{faint, "◇"}
}
