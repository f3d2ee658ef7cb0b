package model

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"yarnbox/sched/command"
	"yarnbox/views"
)

// values is the text of a command's fields, by name.
type values = map[string]string

var moreKey = bind("all options", "ctrl+o")

// commandForm is a form made from a row of the command table. It starts with the few fields that
// most people want.
type commandForm struct {
	form
	spec  *command.Spec
	given values // also holds what has no field on show
}

// openForm shows the named fields of a command, filled in with the given values.
func (s *sandbox) openForm(verb string, given values, names ...string) *commandForm {
	f := &commandForm{spec: command.Lookup(verb), given: given}
	f.title, f.text = verb, f.spec.Help
	f.command = f.build
	for _, name := range names {
		f.add(s, f.spec.Fields[slices.IndexFunc(f.spec.Fields, func(f command.Field) bool { return f.Name == name })])
	}
	s.dialog = f
	return f
}

func (f *commandForm) add(s *sandbox, from command.Field) {
	added := newField(from.Name, f.given[from.Name], from.Help)
	added.fallback, added.choices = from.Default, from.Words(s.run.Vocabulary())
	f.fields = append(f.fields, added)
}

func (f *commandForm) index(name string) int {
	return slices.IndexFunc(f.fields, func(f *field) bool { return f.label == name })
}

// nameBatches makes the name that the form offered into a stem while there is a count, or else nm1
// would give nm11 and nm12. Only the first batch can have the bare stem.
func (f *commandForm) nameBatches(stem string, first bool) {
	name, single := f.fields[f.index("name")], f.given["name"]
	if !first {
		stem = single + "-"
	}
	f.edited = func() {
		switch count := f.index("count"); {
		case name.changed || name.editing || count < 0:
		case f.fields[count].text() == "":
			name.set(single)
		default:
			name.set(stem)
		}
	}
}

func (f *commandForm) build() (command.Command, error) {
	all := values{}
	maps.Copy(all, f.given)
	for _, field := range f.fields {
		all[field.label] = field.text()
	}
	return f.spec.Build(all)
}

func (f *commandForm) press(s *sandbox, k tea.KeyMsg) {
	if key.Matches(k, moreKey) {
		for _, hidden := range f.hidden() {
			f.add(s, hidden)
		}
		return
	}
	f.form.press(s, k)
	if key.Matches(k, confirmKey) {
		f.pointAtFault()
	}
}

func (f *commandForm) hidden() []command.Field {
	return slices.DeleteFunc(slices.Clone(f.spec.Fields), func(field command.Field) bool {
		return field.Positional || f.index(field.Name) >= 0
	})
}

func (f *commandForm) pointAtFault() {
	_, err := f.build()
	if fault, ok := errors.AsType[*command.FieldError](err); ok && f.index(fault.Field) >= 0 {
		f.focus(f.index(fault.Field))
	}
}

func (f *commandForm) show(s *sandbox, ui *views.UI) {
	f.form.show(s, ui)
	if hints := ui.Dialog.Hints; len(f.hidden()) > 0 {
		ui.Dialog.Hints = slices.Insert(hints, len(hints)-1, hintsOf(moreKey)...)
	}
}

// openFormOf shows a whole command, with a field for each value that it has.
func (s *sandbox) openFormOf(c command.Command) {
	spec, given := command.SpecOf(c), command.Values(c)
	var names []string
	for _, f := range spec.Fields {
		if strings.TrimSpace(given[f.Name]) != "" {
			names = append(names, f.Name)
		}
	}
	if len(names) == 0 {
		s.promptWith(command.Format(c))
		return
	}
	s.openForm(spec.Verb, given, names...)
}

// fillIn is the action that opens an empty form.
func fillIn(verb string, names ...string) func(*sandbox) {
	return func(s *sandbox) { s.openForm(verb, nil, names...) }
}
