package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"yarnbox/sched/command"
	"yarnbox/views"
)

// field is one line of a form.
type field struct {
	input
	label, about string
	fallback     string   // what applies when the field is left empty
	choices      []string // values to complete to and cycle through
	editing      bool     // until then, typing replaces the value that the form filled in
	appends      bool     // typing never replaces the value
	changed      bool
}

func newField(label, value, about string) *field {
	return &field{input: newInput(value), label: label, about: about}
}

// text includes the completion on show, which a space at the end turns down.
func (f *field) text() string { return strings.TrimSpace(f.Value() + f.completion()) }

func (f *field) press(k tea.KeyMsg) {
	before := f.Value()
	switch {
	case k.Type == tea.KeyRight && f.completion() != "":
		f.complete()
	case k.Type == tea.KeyRight && f.cycles():
		f.choose(1)
	case k.Type == tea.KeyLeft && f.cycles():
		f.choose(-1)
	default:
		if !f.editing && !f.appends && typed(k) {
			f.set("")
		}
		f.editing = true
		f.edit(k)
	}
	f.changed = f.changed || f.Value() != before
}

func (f *field) cycles() bool { return len(f.choices) > 0 && (!f.editing || f.Value() == "") }

func (f *field) choose(delta int) {
	at := slices.Index(f.choices, cmp.Or(f.Value(), f.fallback))
	if at < 0 && delta < 0 {
		at = 0
	}
	f.set(f.choices[cycle(at, delta, len(f.choices))])
	f.editing = false
}

func (f *field) completion() string {
	if !f.editing || f.Value() == "" {
		return ""
	}
	return remainder(f.Value(), f.choices)
}

func (f *field) complete() { f.set(f.Value() + f.completion()) }

func (f *field) view() views.Field {
	ghost := f.completion()
	if f.Value() == "" {
		ghost = f.fallback
	}
	return views.Field{Label: f.label, Input: f.input.view(ghost), About: f.about}
}

// form collects values. It stays open, with the reason, while they are refused.
type form struct {
	title, text string
	fields      []*field
	cursor      int
	problem     string

	command func() (command.Command, error) // what the values make; confirming runs it
	confirm func() error                    // replaces running the command; may be nil
	then    []command.Command               // run after it
	edited  func()                          // lets other fields follow the one that changed; may be nil
}

func (f *form) press(s *sandbox, k tea.KeyMsg) {
	switch {
	case key.Matches(k, confirmKey):
		f.submit(s)
	case key.Matches(k, nextKey):
		f.focus(cycle(f.cursor, 1, len(f.fields)))
	case key.Matches(k, previousKey):
		f.focus(cycle(f.cursor, -1, len(f.fields)))
	default:
		f.problem = ""
		f.fields[f.cursor].press(k)
		if f.edited != nil {
			f.edited()
		}
	}
}

func (f *form) click(_ *sandbox, i int) { f.focus(i) }

func (f *form) focus(i int) {
	f.fields[f.cursor].complete()
	f.fields[f.cursor].editing = false
	f.cursor = min(i, len(f.fields)-1)
}

func (f *form) submit(s *sandbox) {
	opened := s.dialog
	s.dialog = nil
	if err := f.apply(s); err != nil {
		s.dialog, f.problem = opened, err.Error()
	}
}

func (f *form) apply(s *sandbox) error {
	if f.confirm != nil {
		return f.confirm()
	}
	c, err := f.command()
	if err != nil {
		return err
	}
	return s.execute(append([]command.Command{c}, f.then...)...)
}

func (f *form) show(_ *sandbox, ui *views.UI) {
	d := &views.Dialog{Title: f.title, Text: f.text, Cursor: f.cursor, Problem: f.problem}
	for _, field := range f.fields {
		d.Fields = append(d.Fields, field.view())
	}
	if f.command != nil {
		if c, err := f.command(); err == nil {
			d.Command = command.Format(c)
		}
	}
	if len(f.fields) > 1 {
		d.Hints = append(d.Hints, views.Hint{Key: "tab", Does: "next field"})
	}
	if f.fields[f.cursor].cycles() {
		d.Hints = append(d.Hints, views.Hint{Key: "←→", Does: "choose"})
	}
	d.Hints = append(d.Hints, hintsOf(confirmKey, cancelKey)...)
	ui.Dialog = d
}
