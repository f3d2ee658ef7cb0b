package model

import (
	"math"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"yarnbox/views"
)

func (s *sandbox) selected(p views.Pane) (views.Row, bool) {
	return s.screen.Selected(s.scene(), s.ui, p)
}

func focusBy(delta int) func(*sandbox) {
	return func(s *sandbox) { s.focus(views.Pane(cycle(int(s.ui.Focus), delta, int(views.PaneCount)))) }
}

func (s *sandbox) focusDigit(k tea.KeyMsg) {
	for p := range views.PaneCount {
		if p.Digit() == k.String() {
			s.focus(p)
		}
	}
}

func (s *sandbox) focus(p views.Pane) { s.ui.Focus = p }

func (s *sandbox) moveCursor(k tea.KeyMsg) {
	const toTheEnd = math.MaxInt32
	page := s.screen.PageSize(s.ui.Focus)
	s.move(s.ui.Focus, map[string]int{
		"up": -1, "k": -1, "down": 1, "j": 1, "pgup": -page, "pgdown": page, "home": -toTheEnd, "end": toTheEnd,
	}[k.String()])
}

func (s *sandbox) move(p views.Pane, delta int) {
	s.ui.Selected[p] = s.screen.Move(s.scene(), s.ui, p, delta)
}

func (s *sandbox) showDetails() {
	row, ok := s.selected(s.ui.Focus)
	if !ok {
		s.note("The %v pane has no row to show.", s.ui.Focus)
		return
	}
	s.dialog = &page{views.Dialog{Title: "Details", Details: &row}}
}

// selectNamed selects the row that a command would call by this name, if there is one.
func (s *sandbox) selectNamed(p views.Pane, name string) bool {
	row, ok := s.screen.Find(s.scene(), s.ui, p, name)
	if ok = ok && name != ""; ok {
		s.ui.Selected[p] = row
	}
	return ok
}

// showWhy makes sure that the Why pane is on screen.
func (s *sandbox) showWhy() {
	if s.ui.Zoom || s.ui.Present || s.comparing() {
		s.focus(views.Why)
	}
}

func (s *sandbox) toggleZoom() { s.ui.Zoom = !s.ui.Zoom }

func amongManyNodes(word string) func(*sandbox) string {
	const many = 100
	return func(s *sandbox) string { return when(len(s.world().Hosts()) > many, word) }
}

func (s *sandbox) filterHint() string { return when(s.ui.Focus == views.Log, "search") }

func (s *sandbox) cycleNodeStyle() {
	s.focus(views.Nodes)
	s.ui.Nodes = s.ui.Nodes.Next()
	s.note("Nodes: %v.", s.ui.Nodes)
}

// cycleNodeSort also selects the node that now comes first, which is the one being looked for.
func (s *sandbox) cycleNodeSort() {
	s.focus(views.Nodes)
	s.ui.Sort, s.ui.Selected[views.Nodes] = s.ui.Sort.Next(), views.Row{}
	s.note("Nodes: %v.", s.ui.Sort)
}

// escape backs out of one thing at a time.
func (s *sandbox) escape() {
	switch {
	case s.work != nil:
		s.cancelWork()
		s.note("Cancelled.")
	case s.seeking() || s.playing && s.speed() == flatOut:
		s.interrupt()
		s.note("Stopped.")
	case s.ui.Filter[s.ui.Focus] != "":
		s.ui.Filter[s.ui.Focus] = ""
	case s.ui.Zoom:
		s.ui.Zoom = false
	default:
		s.ui.Selected[s.ui.Focus] = views.Row{} // the log follows its end again
	}
}

// filter narrows the focused pane, or searches the log, as it is typed.
type filter struct{ input }

func (s *sandbox) openFilter() { s.dialog = &filter{newInput(s.ui.Filter[s.ui.Focus])} }

func (f *filter) press(s *sandbox, k tea.KeyMsg) {
	switch {
	case key.Matches(k, confirmKey):
		s.dialog = nil
		if s.searchingLog() {
			matchInLog(false)(s)
		}
	case k.Type == tea.KeyUp || k.Type == tea.KeyDown:
		s.moveCursor(k)
	case f.edit(k):
		s.ui.Filter[s.ui.Focus] = f.Value()
	}
}

func (f *filter) show(s *sandbox, ui *views.UI) {
	usage := "Filter " + s.ui.Focus.String() + ": enter keeps the filter, esc clears it"
	if s.ui.Focus == views.Log {
		usage = "Search the log: enter finds the latest match, then N the one before and n the next"
	}
	ui.Prompt = &views.Prompt{Sign: "/", Input: f.view(""), Chosen: -1, Usage: usage}
}

func (s *sandbox) searchingLog() bool { return s.ui.Focus == views.Log && s.ui.Filter[views.Log] != "" }

func matchInLog(forward bool) func(*sandbox) {
	return func(s *sandbox) {
		row, found := s.screen.Match(s.scene(), s.ui, forward)
		switch {
		case found:
			s.ui.Selected[views.Log] = row
		case forward:
			s.note("No later line holds %q.", s.ui.Filter[views.Log])
		default:
			s.note("No earlier line holds %q.", s.ui.Filter[views.Log])
		}
	}
}
