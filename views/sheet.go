package views

import "fmt"

// sheet collects the details of a row.
type sheet struct {
	room  int
	lines []line
}

const sheetLabelWidth = 16

func (s *sheet) heading(text string) {
	if len(s.lines) > 0 {
		s.lines = append(s.lines, nil)
	}
	s.lines = append(s.lines, wrap(accent, text, s.room)...)
}

// fact adds a labelled value, unless that is empty.
func (s *sheet) fact(label, format string, args ...any) {
	if value := fmt.Sprintf(format, args...); value != "" {
		s.labelled(label, normal.of(value))
	}
}

func (s *sheet) labelled(label string, value line) {
	s.lines = append(s.lines, flow(faint.of(padRight(label+" ", sheetLabelWidth)), value, s.room)...)
}

func (s *sheet) paragraph(st style, text string) {
	s.lines = append(s.lines, wrap(st, text, s.room)...)
}

func (s *sheet) gone() { s.paragraph(faint, "It is no longer there.") }
