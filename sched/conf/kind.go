package conf

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// kind is a type of value.
type kind[T any] struct {
	name    string
	parse   func(string) (T, error)
	choices []string
}

// key makes a row of the table that stores its value in field.
func (k kind[T]) key(field *T, name, fallback, help string) Key {
	return Key{
		Name: name, Default: fallback, Help: help, Type: k.name, Choices: k.choices, Modelled: true,
		check: func(text string) error {
			_, err := k.parse(text)
			return err
		},
		store: func(text string) error {
			value, err := k.parse(text)
			if err == nil {
				*field = value
			}
			return err
		},
	}
}

var (
	boolean  = kind[bool]{"boolean", parseBool, []string{"true", "false"}}
	integer  = whole[int](32)
	priority = whole[int32](32)
	amount   = whole[int64](32)
	long     = whole[int64](64)
	float    = kind[float32]{name: "number", parse: parseFloat32}
	double   = kind[float64]{name: "number", parse: func(s string) (float64, error) { return parseFloat(s, 64) }}
	millis   = timeIn("milliseconds", time.Millisecond)
	seconds  = timeIn("seconds", time.Second)
	span     = kind[time.Duration]{name: "time", parse: parseTimeSpan}
	verbatim = kind[string]{name: "text", parse: func(s string) (string, error) { return s, nil }}
	word     = kind[string]{name: "text", parse: func(s string) (string, error) { return Trim(s), nil }}
	list     = kind[[]string]{name: "list", parse: func(s string) ([]string, error) { return split(s, ","), nil }}
)

// bareInteger is for the few keys that Hadoop neither trims nor reads as hexadecimal.
var bareInteger = kind[int]{name: "integer", parse: func(s string) (int, error) {
	n, err := strconv.ParseInt(s, 10, 32)
	if err != nil {
		err = fmt.Errorf("%q is not a whole number with nothing around it", s)
	}
	return int(n), err
}}

func whole[T int | int32 | int64](bits int) kind[T] {
	return kind[T]{name: "integer", parse: func(s string) (T, error) {
		n, err := parseInt(s, bits)
		return T(n), err
	}}
}

func timeIn(name string, unit time.Duration) kind[time.Duration] {
	return kind[time.Duration]{name: name, parse: func(s string) (time.Duration, error) {
		n, err := parseInt(s, 64)
		return times(n, unit), err
	}}
}

// positive narrows a kind to values above zero.
func positive[T ~int | ~int64](k kind[T]) kind[T] {
	return kind[T]{name: k.name, parse: func(s string) (T, error) {
		n, err := k.parse(s)
		if err == nil && n <= 0 {
			err = fmt.Errorf("%q must be above 0", s)
		}
		return n, err
	}}
}

// oneOf makes a kind whose values are named: values[i] by names[i].
func oneOf[T any](names []string, values ...T) kind[T] {
	return kind[T]{name: "choice", choices: names, parse: func(s string) (value T, err error) {
		i := slices.Index(names, Trim(s))
		if i < 0 {
			return value, fmt.Errorf("%q is not one of %s", s, strings.Join(names, ", "))
		}
		return values[i], nil
	}}
}

// after returns a kind that passes the text through f before it reads it.
func (k kind[T]) after(f func(string) string) kind[T] {
	parse := k.parse
	k.parse = func(s string) (T, error) { return parse(f(s)) }
	return k
}

// because returns a kind whose errors also say why it applies.
func (k kind[T]) because(why string) kind[T] {
	parse := k.parse
	k.parse = func(s string) (T, error) {
		value, err := parse(s)
		if err != nil {
			err = fmt.Errorf("%w; %s", err, why)
		}
		return value, err
	}
	return k
}
