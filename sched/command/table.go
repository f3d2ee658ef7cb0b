package command

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// Spec is one row of the language's table.
type Spec struct {
	// Verb is the one or two words that start the line.
	Verb   string
	Help   string
	Fields []Field

	goType reflect.Type
	role   Role
	// bindings are used again, as making one takes far longer than reading or printing a line.
	bindings sync.Pool
}

// A binding is a command of its own, with a slot for each of its fields.
type binding struct {
	slots []slot
	set   func(Command)
	get   func() Command
}

// bind returns a binding that holds a copy of c, or with nil a blank. It goes back to s.bindings.
func (s *Spec) bind(c Command) *binding {
	b := s.bindings.Get().(*binding)
	b.set(c)
	return b
}

// Field describes an argument or an option of a command.
type Field struct {
	Name string
	Kind Kind
	Help string
	// Default says in words what applies when the field is left out.
	Default string
	// Choices lists the valid words of a KindChoice.
	Choices []string
	// Positional fields are bare words, and the others are written NAME=VALUE.
	Positional, Required bool
	// Many is set on a last positional field that takes all remaining words.
	Many bool
}

// Kind says what a field holds, and so what completes it.
type Kind uint8

// The kinds of field, and of the words inside a condition.
const (
	KindText Kind = iota
	KindName      // a new name
	KindNumber
	KindSize
	KindDuration
	KindChoice
	KindPath
	KindNode
	KindRack
	KindApp
	KindQueue
	KindLabel
	KindFix
	KindSide
	KindKeys
	KindSettings
	KindCommand
	KindCondition
	KindFinding
	KindClusterField
	KindNodeField
	KindQueueField
	KindAppField
)

// configured is the Default of a field that falls back on a Hadoop key.
const configured = "as configured"

// Section is a group of commands under one heading.
type Section struct {
	Title string
	Specs []*Spec
}

type index struct {
	sections []Section
	specs    []*Spec
	byVerb   map[string]*Spec
	byType   map[reflect.Type]*Spec
}

// table is assigned in init, because commands that hold commands refer back to it.
var table func() *index

func init() { table = sync.OnceValue(newIndex) }

func newIndex() *index {
	t := &index{byVerb: map[string]*Spec{}, byType: map[reflect.Type]*Spec{}, sections: []Section{
		{"Nodes", nodeSpecs()},
		{"Jobs", slices.Concat(submitSpecs(), appSpecs())},
		{"Settings", configSpecs()},
		{"Queues and events", adminSpecs()},
		{"Time and checks", timeSpecs()},
		{"Captions and lessons", storySpecs()},
		{"Files", layoutSpecs()},
	}}
	for _, section := range t.sections {
		for _, spec := range section.Specs {
			t.specs = append(t.specs, spec)
			t.byVerb[spec.Verb], t.byType[spec.goType] = spec, spec
		}
	}
	return t
}

// Sections returns the whole table, in the order of the help.
func Sections() []Section { return table().sections }

// Lookup returns the row for a verb such as "node add", or nil.
func Lookup(verb string) *Spec { return table().byVerb[verb] }

// SpecOf returns the row that describes c.
func SpecOf(c Command) *Spec { return table().byType[reflect.TypeOf(c)] }

// define makes the row for commands of type C, whose fields slots lists.
func define[C Command](verb, help string, slots func(*C) []slot) *Spec {
	var blank C
	spec := &Spec{Verb: verb, Help: help, goType: reflect.TypeFor[C](), role: blank.Role()}
	spec.bindings.New = func() any {
		var c C
		return &binding{slots(&c), func(from Command) { c, _ = from.(C) }, func() Command { return c }}
	}
	for _, s := range slots(&blank) {
		spec.Fields = append(spec.Fields, s.Field)
	}
	return spec
}

// Usage returns the verb and its arguments, such as "node label NAME LABEL".
func (s *Spec) Usage() string {
	words := []string{s.Verb}
	for _, f := range s.Fields {
		if f.Positional {
			words = append(words, f.placeholder())
		}
	}
	return strings.Join(words, " ")
}

// Options returns the names of the fields that are written NAME=VALUE.
func (s *Spec) Options() []string {
	var names []string
	for _, f := range s.Fields {
		if !f.Positional {
			names = append(names, f.Name)
		}
	}
	return names
}

func (f Field) placeholder() string {
	text := strings.ToUpper(f.Name)
	if f.Many && (f.Kind == KindChoice || f.Kind == KindKeys || f.Kind == KindSettings) {
		text += "..."
	}
	if !f.Required {
		return "[" + text + "]"
	}
	return text
}

// A slot is a Field tied to its place in one command.
type slot struct {
	Field
	read func(words []string) error
	// write returns no words for a field that was not given.
	write func() []string
}

func arg[T any](name string, at *T, c codec[T], help string) slot {
	return tie(Field{Name: name, Help: help, Positional: true, Required: true}, at, c)
}

func optionalArg[T any](name string, at *T, c codec[T], fallback, help string) slot {
	return tie(Field{Name: name, Help: help, Default: fallback, Positional: true}, at, c)
}

func opt[T any](name string, at *T, c codec[T], fallback, help string) slot {
	return tie(Field{Name: name, Help: help, Default: fallback}, at, c)
}

func tie[T any](f Field, at *T, c codec[T]) slot {
	f.Kind, f.Choices, f.Many = c.kind, c.choices, c.many
	return slot{
		Field: f,
		read: func(words []string) (err error) {
			*at, err = c.parse(words)
			return err
		},
		write: func() []string {
			if !f.Required && reflect.ValueOf(at).Elem().IsZero() {
				return nil
			}
			return c.format(*at)
		},
	}
}
