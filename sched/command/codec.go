package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A codec turns words into a value and back. It gets one word unless many is set.
type codec[T any] struct {
	kind    Kind
	choices []string
	many    bool
	parse   func(words []string) (T, error)
	format  func(T) []string
}

func single[T any](kind Kind, parse func(string) (T, error), format func(T) string) codec[T] {
	return codec[T]{
		kind:   kind,
		parse:  func(words []string) (T, error) { return parse(words[0]) },
		format: func(value T) []string { return []string{format(value)} },
	}
}

// several reads each remaining word as one item.
func several[T any](item codec[T]) codec[[]T] {
	return codec[[]T]{
		kind: item.kind, choices: item.choices, many: true,
		parse: func(words []string) ([]T, error) {
			items := make([]T, len(words))
			for i := range words {
				var err error
				if items[i], err = item.parse(words[i : i+1]); err != nil {
					return nil, err
				}
			}
			return items, nil
		},
		format: func(items []T) []string {
			words := make([]string, len(items))
			for i, value := range items {
				words[i] = item.format(value)[0]
			}
			return words
		},
	}
}

// list reads one word as items with a separator between them.
func list[T any](separator string, item codec[T]) codec[[]T] {
	items := several(item)
	return single(item.kind,
		func(text string) ([]T, error) { return items.parse(strings.Split(text, separator)) },
		func(values []T) string { return strings.Join(items.format(values), separator) })
}

func optional[T any](c codec[T]) codec[Optional[T]] {
	return codec[Optional[T]]{
		kind: c.kind, choices: c.choices,
		parse: func(words []string) (Optional[T], error) {
			value, err := c.parse(words)
			return Some(value), err
		},
		format: func(o Optional[T]) []string { return c.format(o.Value) },
	}
}

func oneOf[T ~string](values ...T) codec[T] {
	choices := make([]string, len(values))
	for i, value := range values {
		choices[i] = string(value)
	}
	c := single(KindChoice, func(text string) (T, error) {
		if lower := strings.ToLower(text); slices.Contains(choices, lower) {
			return T(lower), nil
		}
		return "", Unknown("value", text, choices)
	}, func(value T) string { return string(value) })
	c.choices = choices
	return c
}

var boolean = func() codec[bool] {
	truth := oneOf("true", "false")
	return codec[bool]{
		kind: KindChoice, choices: truth.choices,
		parse: func(words []string) (bool, error) {
			value, err := truth.parse(words)
			return value == "true", err
		},
		format: func(value bool) []string { return []string{fmt.Sprint(value)} },
	}
}()

func itself(text string) string { return text }

// word takes any one word.
func word(kind Kind) codec[string] {
	return single(kind, func(text string) (string, error) { return text, nil }, itself)
}

// sentence takes all remaining words, so that plain text needs no quotes.
var sentence = codec[string]{
	kind: KindText, many: true,
	parse:  func(words []string) (string, error) { return strings.Join(words, " "), nil },
	format: func(text string) []string { return []string{text} },
}

func name(kind Kind) codec[string] { return single(kind, parseName, itself) }

func parseName(text string) (string, error) {
	switch {
	case strings.TrimSpace(text) == "":
		return "", errors.New("a name cannot be empty")
	case len(text) > maxNameBytes:
		return "", fmt.Errorf("a name can have at most %d bytes", maxNameBytes)
	}
	return text, nil
}

// noLabel is how the unlabelled partition is written.
const noLabel = "-"

var label = single(KindLabel, func(text string) (string, error) {
	if text == noLabel || text == "" {
		return "", nil
	}
	return parseName(text)
}, func(label string) string {
	if label == "" {
		return noLabel
	}
	return label
})

// nested reads a command of one of the roles from the remaining words.
func nested(roles ...Role) codec[Command] {
	return codec[Command]{
		kind: KindCommand, many: true,
		parse: func(words []string) (Command, error) {
			spec, rest, err := findVerb(words)
			if err != nil {
				return nil, err
			}
			if spec == SpecOf(Try{}) || !slices.Contains(roles, spec.role) {
				return nil, fmt.Errorf("%q cannot stand here", spec.Verb)
			}
			return spec.parse(rest)
		},
		format: func(c Command) []string { return wordsOf(c, itself) },
	}
}
