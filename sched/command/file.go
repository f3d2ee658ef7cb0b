package command

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Place is where a command was read. Line is 0 if it has no line of its own.
type Place struct {
	File string
	Line int
}

func (p Place) String() string {
	if p.Line == 0 {
		return Printable(p.File)
	}
	return fmt.Sprintf("%s:%d", Printable(p.File), p.Line)
}

// Wrap returns err as an *Error at p, or unchanged if p is nowhere.
func (p Place) Wrap(err error) error {
	if err == nil || p.File == "" {
		return err
	}
	return &Error{Place: p, Err: err}
}

// Line is a command and where it came from.
type Line struct {
	Command Command
	Place   Place
}

// Error is a fault in a file.
type Error struct {
	Place Place
	Err   error
}

func (e *Error) Error() string { return fmt.Sprintf("%v: %v", e.Place, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// ParseFile reads a scenario in UTF-8, or in UTF-16 with a byte order mark.
func ParseFile(file string, data []byte) ([]Line, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, Place{File: file}.Wrap(err)
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return nil, Place{File: file}.Wrap(errors.New("this is not text in UTF-8, nor in UTF-16 with a byte order mark"))
	}
	var lines []Line
	place := Place{File: file}
	for text := range strings.Lines(lineEnds.Replace(string(data))) {
		place.Line++
		c, err := Parse(strings.TrimSpace(text))
		if c != nil && !utf8.ValidString(text) {
			err = errors.New("this line is not in UTF-8; save the file as UTF-8")
		}
		if err != nil {
			return nil, place.Wrap(err)
		}
		if c != nil {
			lines = append(lines, Line{Command: c, Place: place})
		}
	}
	return lines, nil
}

// FormatAll returns the text of a scenario that holds these commands.
func FormatAll(commands []Command) string {
	var text strings.Builder
	for _, c := range commands {
		text.WriteString(Format(c))
		text.WriteByte('\n')
	}
	return text.String()
}
