package model

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"yarnbox/views"
)

// maxInput bounds a line in runes, so that a stray paste cannot slow every later frame.
const maxInput = 16384

// input is a line being edited. Bubbles does the editing and views the drawing.
type input struct{ textinput.Model }

func newInput(value string) input {
	in := input{textinput.New()}
	in.CharLimit = maxInput
	in.Cursor.SetMode(cursor.CursorStatic) // a blink would tick while paused
	in.KeyMap.Paste.SetEnabled(false)      // the terminal pastes; this would start a clipboard program
	in.Focus()
	in.set(value)
	return in
}

func (in *input) set(value string) {
	in.SetValue(value)
	in.CursorEnd()
}

// edit applies a key and reports whether the text changed.
func (in *input) edit(k tea.KeyMsg) bool {
	before := in.Value()
	in.Model, _ = in.Update(k)
	return in.Value() != before
}

func (in *input) view(ghost string) views.Input {
	return views.Input{Value: in.Value(), Cursor: in.Position(), Ghost: ghost}
}

// typed reports whether a key inserts text.
func typed(k tea.KeyMsg) bool {
	return !k.Alt && (k.Type == tea.KeyRunes || k.Type == tea.KeySpace)
}

// remainder is what must follow prefix to make the first word that starts with it.
func remainder(prefix string, words []string) string {
	if slices.Contains(words, prefix) {
		return ""
	}
	for _, word := range words {
		if rest, ok := strings.CutPrefix(word, prefix); ok {
			return rest
		}
	}
	return ""
}

// cycle moves an index by delta in a ring of n.
func cycle(i, delta, n int) int { return ((i+delta)%n + n) % n }
