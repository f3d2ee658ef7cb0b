package model

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"yarnbox/views"
)

func (s *sandbox) toggleMouse() {
	if s.options.Mouse = !s.options.Mouse; s.options.Mouse {
		s.reportMouse()
		s.note("The mouse is on. To select text, hold Shift or press M again.")
	} else {
		s.send(tea.DisableMouse)
		s.note("The mouse is off.")
	}
}

// reportMouse asks the terminal for clicks, if they are wanted.
func (s *sandbox) reportMouse() {
	if s.options.Mouse {
		s.send(tea.EnableMouseCellMotion)
	}
}

// clickable is a dialog whose fields or choices answer the mouse.
type clickable interface{ click(s *sandbox, index int) }

func (s *sandbox) point(m tea.MouseMsg) {
	hit := s.screen.At(m.X, m.Y)
	switch {
	case m.Button == tea.MouseButtonWheelUp:
		s.wheel(hit, tea.KeyUp, -1)
	case m.Button == tea.MouseButtonWheelDown:
		s.wheel(hit, tea.KeyDown, 1)
	case m.Button != tea.MouseButtonLeft || m.Action == tea.MouseActionRelease:
	case hit.Kind == views.HitTimeline && s.dialog == nil: // dragging scrubs
		s.goToTime(hit.Time.Round(10 * time.Millisecond))
	case m.Action == tea.MouseActionPress:
		s.click(hit)
	}
}

func (s *sandbox) wheel(hit views.Hit, arrow tea.KeyType, delta int) {
	switch {
	case s.dialog != nil:
		s.press(tea.KeyMsg{Type: arrow})
	case hit.Kind == views.HitPane || hit.Kind == views.HitRow:
		s.move(hit.Row.Pane, delta)
	}
}

func (s *sandbox) click(hit views.Hit) {
	d, inDialog := s.dialog.(clickable)
	switch {
	case hit.Kind == views.HitHint:
		if k, ok := keyNamed(hit.Key); ok {
			s.press(k)
		}
	case hit.Kind == views.HitChoice && inDialog:
		d.click(s, hit.Index)
	case s.dialog != nil:
	case hit.Kind == views.HitPane:
		s.focus(hit.Row.Pane)
	case hit.Kind == views.HitRow && s.ui.Focus == hit.Row.Pane && s.ui.Selected[s.ui.Focus] == hit.Row:
		s.showDetails()
	case hit.Kind == views.HitRow:
		s.focus(hit.Row.Pane)
		s.ui.Selected[hit.Row.Pane] = hit.Row
	}
}

// keyNamed is the key that a hint shows by this name.
func keyNamed(name string) (tea.KeyMsg, bool) {
	for t := tea.KeyF20; t <= tea.KeyBackspace; t++ {
		if k := (tea.KeyMsg{Type: t}); t != tea.KeyRunes && keyNames.Replace(k.String()) == name {
			return k, name != ""
		}
	}
	runes := []rune(name)
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: runes}, len(runes) == 1
}
