package views

import (
	"fmt"
	"time"

	"yarnbox/sched/diagnose"
	"yarnbox/sched/hunt"
	"yarnbox/sched/scenario"
)

// Scene is what a frame shows.
type Scene struct {
	Run      *scenario.Run
	Remedies []hunt.Remedy       // for the selected job
	Walk     []diagnose.Decision // a heartbeat that is being walked through
	WalkAt   int                 // the current decision of Walk
}

// Screen draws frames. It remembers where the last frame put things, for scrolling and the mouse.
type Screen struct {
	canvas    canvas
	sides     [2]memory
	maxScroll int
}

// NewScreen returns a screen that draws in the given theme.
func NewScreen(theme Theme) *Screen { return &Screen{canvas: canvas{styler: newStyler(theme)}} }

// The smallest terminal that the screen is drawn in.
const leastWidth, leastHeight = 40, 12

// Frame draws the scene in exactly ui.Height lines of ui.Width cells.
func (s *Screen) Frame(scene Scene, ui UI) string {
	a := s.canvas.reset(ui.Width, ui.Height)
	if a.w < leastWidth || a.h < leastHeight {
		a.writeLines(wrap(warn, fmt.Sprintf("yarnbox needs %dx%d, and this terminal is %dx%d.", leastWidth, leastHeight, a.w, a.h), a.w))
		return s.canvas.String()
	}
	v := s.view(scene, ui)
	v.drawHeader(a.cutTop(1))
	foot := v.drawFooter(&a)
	over := a
	if v.other != nil {
		v.drawComparison(a)
	} else {
		v.drawRun(a)
	}
	if ui.Prompt != nil {
		ui.Prompt.draw(foot, over)
	}
	if d := ui.Dialog; d != nil {
		s.maxScroll = d.draw(over, v)
	}
	return s.canvas.String()
}

// view is the side that the cursor keys act on.
func (s *Screen) view(scene Scene, ui UI) *view {
	v := newView(scene, &ui, &s.sides[0])
	if other := scene.Run.Other(); other != nil {
		v.other = newView(Scene{Run: other}, &ui, &s.sides[1])
		v.other.other, v.other.follows = v, true
	}
	return v
}

// Selected is the row under a pane's cursor, or false if the pane has no rows.
func (s *Screen) Selected(scene Scene, ui UI, p Pane) (Row, bool) {
	row := s.Move(scene, ui, p, 0)
	return row, row.id != 0
}

// Move is the row that lies delta rows below the pane's cursor, stopping at either end. Store it
// in UI.Selected.
func (s *Screen) Move(scene Scene, ui UI, p Pane, delta int) Row {
	v := s.view(scene, ui)
	list := v.list(p)
	if list.count == 0 {
		return Row{}
	}
	index := clamp(v.cursor(p)+clamp(delta, -list.count, list.count), 0, list.count-1)
	if p == Log && delta > 0 && index == list.count-1 {
		return Row{} // follow the end again
	}
	return v.row(p, list.key(index))
}

// Find is the row of a pane that commands call by a name, unless the filter hides it.
func (s *Screen) Find(scene Scene, ui UI, p Pane, name string) (Row, bool) {
	v := s.view(scene, ui)
	list := v.list(p)
	for i := range list.count {
		if row := v.row(p, list.key(i)); row.Name == name {
			return row, true
		}
	}
	return Row{}, false
}

// PageSize is how many rows of the pane the last frame showed.
func (s *Screen) PageSize(p Pane) int { return max(s.sides[0].pages[p].size, 1) }

// MaxScroll is the greatest useful Dialog.Scroll for the dialog of the last frame.
func (s *Screen) MaxScroll() int { return s.maxScroll }

// At tells what the last frame drew at a cell.
func (s *Screen) At(x, y int) Hit { return s.canvas.at(x, y) }

// Hit is what lies under the mouse.
type Hit struct {
	Kind  HitKind
	Row   Row           // of HitRow; HitPane sets only Row.Pane
	Time  time.Duration // of HitTimeline
	Index int           // of HitChoice, the field or choice of a dialog
	Key   string        // of HitHint
}

// HitKind says which fields of a Hit are set.
type HitKind uint8

// The kinds of Hit.
const (
	HitNothing HitKind = iota
	HitPane
	HitRow
	HitTimeline
	HitChoice
	HitHint
)
