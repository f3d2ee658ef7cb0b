package command

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/google/shlex"
)

// Parse reads one line. A blank line or a comment gives a nil Command.
func Parse(line string) (Command, error) {
	words, err := split(line)
	if err != nil || len(words) == 0 {
		return nil, err
	}
	spec, rest, err := findVerb(words)
	if err != nil {
		return nil, err
	}
	c, err := spec.parse(rest)
	if err != nil && strings.ContainsAny(line, "“”„") {
		err = fmt.Errorf(`%w (curly quotes do not quote: use ")`, err)
	}
	return c, err
}

func split(line string) ([]string, error) {
	words, err := shlex.Split(Printable(line))
	if err != nil {
		return nil, errors.New(`a quote is not closed, or a \ ends the line; put text that holds an apostrophe in "double quotes"`)
	}
	return words, nil
}

func findVerb(words []string) (spec *Spec, rest []string, err error) {
	first := strings.ToLower(words[0])
	if spec := Lookup(first); spec != nil {
		return spec, words[1:], nil
	}
	seconds := verbsAfter(first)
	switch {
	case len(seconds) == 0:
		return nil, nil, unknownVerb(words)
	case len(words) == 1:
		return nil, nil, fmt.Errorf("%s needs one of: %s", first, strings.Join(seconds, ", "))
	}
	if spec := Lookup(first + " " + strings.ToLower(words[1])); spec != nil {
		return spec, words[2:], nil
	}
	return nil, nil, Unknown(first+" command", words[1], seconds)
}

// unknownVerb knows a verb that lacks its first word, as in "kill nm1", or has it second, as in "add node".
func unknownVerb(words []string) error {
	var meant []string
	for _, spec := range table().specs {
		head, second, _ := strings.Cut(spec.Verb, " ")
		if second == "" || !strings.EqualFold(second, words[0]) {
			continue
		}
		if len(words) > 1 && strings.EqualFold(head, words[1]) {
			meant = []string{strconv.Quote(spec.Verb)}
			break
		}
		meant = append(meant, strconv.Quote(spec.Verb))
	}
	if len(meant) == 0 {
		return Unknown("command", words[0], firstWords())
	}
	return fmt.Errorf("unknown command %q; did you mean %s?", words[0], strings.Join(meant, " or "))
}

func firstWords() []string {
	var words []string
	for _, spec := range table().specs {
		if first, _, _ := strings.Cut(spec.Verb, " "); !slices.Contains(words, first) {
			words = append(words, first)
		}
	}
	return words
}

func verbsAfter(first string) []string {
	var words []string
	for _, spec := range table().specs {
		if head, second, ok := strings.Cut(spec.Verb, " "); ok && head == first {
			words = append(words, second)
		}
	}
	return words
}

func (s *Spec) parse(words []string) (Command, error) {
	given, err := s.assign(words)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.Verb, err)
	}
	c, err := s.build(given)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.Verb, err)
	}
	return c, nil
}

// assign deals words out to the fields, in the order of s.Fields.
func (s *Spec) assign(words []string) ([][]string, error) {
	given := make([][]string, len(s.Fields))
	next := 0 // the positional field that takes the next bare word
	for _, word := range words {
		key, value, isPair := strings.Cut(word, "=")
		option := s.option(key)
		open := next < len(s.Fields) && s.Fields[next].Positional
		// A caption may well start with what looks like an option.
		startsText := open && s.Fields[next].Kind == KindText && given[next] == nil
		switch {
		case isPair && option >= 0 && !startsText:
			if given[option] != nil {
				return nil, fmt.Errorf("%s is given twice", key)
			}
			given[option] = []string{value}
		// A misspelt option is not taken for the name that is still missing.
		case open && (!isPair || s.Fields[next].takesPairs()):
			given[next] = append(given[next], word)
			if !s.Fields[next].Many {
				next++
			}
		default:
			return nil, s.stray(word)
		}
	}
	return given, nil
}

func (f Field) takesPairs() bool { return f.Many || f.Kind == KindText || f.Kind == KindPath }

func (s *Spec) option(name string) int {
	return slices.IndexFunc(s.Fields, func(f Field) bool { return !f.Positional && strings.EqualFold(f.Name, name) })
}

func (s *Spec) stray(word string) error {
	key, _, isPair := strings.Cut(word, "=")
	switch {
	case isPair && key != "" && len(s.Options()) > 0:
		return Unknown("option", key, s.Options())
	case s.option(word) >= 0:
		return fmt.Errorf("write %s=VALUE, with no space around the = sign", word)
	}
	return fmt.Errorf("unexpected %q after %s", word, s.Usage())
}

// FieldError is a fault in the value of one field.
type FieldError struct {
	Field string
	Err   error
}

func (e *FieldError) Error() string { return e.Field + ": " + e.Err.Error() }
func (e *FieldError) Unwrap() error { return e.Err }

func (s *Spec) build(given [][]string) (Command, error) {
	b := s.bind(nil)
	defer s.bindings.Put(b)
	for i, slot := range b.slots {
		var err error
		switch {
		case len(given[i]) > 0:
			err = slot.read(given[i])
		case slot.Required:
			err = fmt.Errorf("missing; write %s", s.Usage())
		}
		if err != nil {
			return nil, &FieldError{Field: slot.Name, Err: err}
		}
	}
	return b.get(), nil
}
