package model

import (
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/viewport"
	tea "github.com/charmbracelet/bubbletea"

	"yarnbox/views"
)

// A dialog has the keyboard until it closes. Esc always closes it.
type dialog interface {
	press(s *sandbox, k tea.KeyMsg)
	show(s *sandbox, ui *views.UI)
}

// The keys that mean the same in every dialog.
var (
	confirmKey  = bind("confirm", "enter")
	cancelKey   = bind("cancel", "esc")
	nextKey     = bind("next", "down", "tab", "ctrl+n")
	previousKey = bind("previous", "up", "shift+tab", "ctrl+p")
	closeKey    = bind("close", "esc", "enter", "q", "?")
	yesKey      = bind("yes", "y", "Y")
	noKey       = bind("no", "n", "N")
)

func (s *sandbox) closeDialog() {
	if _, ok := s.dialog.(*filter); ok {
		s.ui.Filter[s.ui.Focus] = ""
	}
	s.dialog = nil
}

// question asks yes or no.
type question struct {
	title, text string
	yes, no     func()
}

func (s *sandbox) ask(title, text string, yes func()) *question {
	q := &question{title, text, yes, func() {}}
	s.dialog = q
	return q
}

func (q *question) press(s *sandbox, k tea.KeyMsg) {
	switch {
	case key.Matches(k, yesKey):
		s.dialog = nil
		q.yes()
	case key.Matches(k, noKey):
		s.dialog = nil
		q.no()
	}
}

func (q *question) show(_ *sandbox, ui *views.UI) {
	ui.Dialog = &views.Dialog{Title: q.title, Text: q.text, Hints: hintsOf(yesKey, noKey)}
}

// page is a dialog to read and scroll: the help, a row's details, a report.
type page struct{ views.Dialog }

func (p *page) press(s *sandbox, k tea.KeyMsg) {
	last, screenful := s.screen.MaxScroll(), max(1, s.ui.Height-8)
	switch pager := viewport.DefaultKeyMap(); {
	case key.Matches(k, pager.Down):
		p.Scroll++
	case key.Matches(k, pager.Up):
		p.Scroll--
	case key.Matches(k, pager.PageDown):
		p.Scroll += screenful
	case k.Type == tea.KeyPgUp && s.ui.Present && p.Scroll == 0: // a clicker has no Esc
		s.dialog = nil
	case key.Matches(k, pager.PageUp):
		p.Scroll -= screenful
	case k.Type == tea.KeyHome:
		p.Scroll = 0
	case k.Type == tea.KeyEnd:
		p.Scroll = last
	case key.Matches(k, closeKey):
		s.dialog = nil
	}
	p.Scroll = max(0, min(p.Scroll, last))
}

func (p *page) show(_ *sandbox, ui *views.UI) {
	p.Hints = append([]views.Hint{{Key: "↑↓", Does: "scroll"}}, hintsOf(closeKey)...)
	ui.Dialog = &p.Dialog
}
