package views

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// piece is a stretch of text in one style.
type piece struct {
	style style
	text  string
}

// line is styled text with no line breaks.
type line []piece

// of starts a line in this style.
func (st style) of(text string) line { return line{{st, text}} }

func (l line) and(st style, text string) line { return append(l, piece{st, text}) }

func (l line) width() int {
	total := 0
	for _, p := range l {
		total += width(p.text)
	}
	return total
}

// width is how many cells a text takes on screen.
func width(text string) int { return ansi.StringWidth(printable(text)) }

// joined puts a separator between the lines that are not empty.
func joined(separator string, parts ...line) line {
	var all line
	for _, part := range parts {
		if len(all) > 0 && len(part) > 0 {
			all = all.and(ruled, separator)
		}
		all = append(all, part...)
	}
	return all
}

// fitting is the first of several wordings that fits, or else the last.
func fitting(room int, wordings ...line) line {
	for _, l := range wordings {
		if l.width() <= room {
			return l
		}
	}
	return wordings[len(wordings)-1]
}

// wrap breaks a text into lines of at most room cells.
func wrap(st style, text string, room int) []line {
	var lines []line
	for paragraph := range strings.SplitSeq(text, "\n") {
		for l := range strings.SplitSeq(ansi.Wrap(printable(paragraph), max(room, 1), ""), "\n") {
			lines = append(lines, st.of(l))
		}
	}
	return lines
}

// hanging wraps a text to the right of a lead, such as a bullet.
func hanging(lead line, st style, text string, room int) []line {
	indent := lead.width()
	lines := wrap(st, text, room-indent)
	for i, l := range lines {
		lines[i] = append(lead[:len(lead):len(lead)], l...)
		lead = normal.of(strings.Repeat(" ", indent))
	}
	return lines
}

// write draws a line from x, y and returns the column after it. What does not fit ends in "…".
// A piece with no background takes the one that is there.
func (a area) write(x, y int, l line) int {
	if !a.holds(x, y) {
		return x
	}
	row := a.cells(y)
	for _, p := range l {
		for rest := printable(p.text); rest != ""; {
			grapheme, w := ansi.FirstGraphemeCluster(rest, ansi.GraphemeWidth)
			rest = rest[len(grapheme):]
			if x+w > a.w {
				a.put(a.w-1, y, row[a.w-1].style, "…")
				return a.w
			}
			for range w {
				st := p.style
				if st.bg == terminal {
					st.bg = row[x].style.bg
				}
				a.put(x, y, st, grapheme)
				x, grapheme = x+1, ""
			}
		}
	}
	return x
}

// writeRight draws a line against the right edge and returns the column where it starts.
func (a area) writeRight(y int, l line) int {
	x := max(a.w-l.width(), 0)
	a.write(x, y, l)
	return x
}

func (a area) writeCentre(y int, l line) { a.write(max(a.w-l.width(), 0)/2, y, l) }

// writeEnds draws one line at each edge. The left one gives way.
func (a area) writeEnds(y int, left, right line) {
	if len(right) > 0 {
		a = a.columns(0, a.writeRight(y, right)-1)
	}
	a.write(0, y, left)
}

// writeLines draws lines from the top, and marks the last one shown if more follow.
func (a area) writeLines(lines []line) {
	for y, l := range lines[:min(len(lines), a.h)] {
		end := a.write(0, y, l)
		if y == a.h-1 && len(lines) > a.h {
			a.put(min(end+1, a.w-1), y, accent, "…")
		}
	}
}

// column takes w columns and a gap off the left of a row, and writes a line in them.
func (a *area) column(w int, l line) { a.cutLeft(w+1).columns(0, w).write(0, 0, l) }
