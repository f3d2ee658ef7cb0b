package command

import (
	"errors"
	"strings"
)

// Values returns the text of each field of c that was given, by field name.
func Values(c Command) map[string]string {
	values := map[string]string{}
	spec := SpecOf(c)
	b := spec.bind(c)
	defer spec.bindings.Put(b)
	for _, slot := range b.slots {
		switch words := slot.write(); {
		case len(words) == 0:
		case slot.holdsWords():
			values[slot.Name] = joinQuoted(words)
		default:
			values[slot.Name] = words[0]
		}
	}
	return values
}

// Build is the inverse of Values: it makes a command from a filled-in form.
// A blank value is one not given. Any error is a *FieldError.
func (s *Spec) Build(values map[string]string) (Command, error) {
	given := make([][]string, len(s.Fields))
	for i, f := range s.Fields {
		switch text := strings.TrimSpace(Printable(values[f.Name])); {
		case text == "":
		case f.holdsWords():
			var err error
			if given[i], err = split(text); err != nil {
				return nil, &FieldError{Field: f.Name, Err: err}
			}
		case f.Positional && !f.takesPairs() && strings.Contains(text, "="):
			return nil, &FieldError{Field: f.Name, Err: errors.New("it cannot hold an = sign")}
		default:
			given[i] = []string{text}
		}
	}
	return s.build(given)
}

func (f Field) holdsWords() bool { return f.Many && f.Kind != KindText }
