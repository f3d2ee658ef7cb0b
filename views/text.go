package views

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"yarnbox/sched/command"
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

// fitted pads a line to so many cells, and always by one.
func (l line) fitted(cells int) line {
	return slices.Clip(l).and(normal, strings.Repeat(" ", max(cells-l.width(), 1)))
}

// width is how many cells a text takes on screen.
func width(text string) int { return ansi.StringWidth(command.Printable(text)) }

// joined puts a separator between the lines that are not empty.
func joined(separator string, parts ...line) line {
	var all line
	for _, part := range parts {
		if !slices.ContainsFunc(part, func(p piece) bool { return p.text != "" }) {
			continue
		}
		if len(all) > 0 {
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
func wrap(st style, text string, room int) []line { return hanging(nil, st, text, room) }

// hanging wraps a text to the right of a lead, such as a bullet.
func hanging(lead line, st style, text string, room int) (lines []line) {
	for paragraph := range strings.SplitSeq(text, "\n") {
		if paragraph == "" {
			lines = append(lines, nil)
		}
		lines = append(lines, flow(lead, st.of(paragraph), room)...)
		lead = lead.blank()
	}
	return lines
}

func (l line) blank() line { return normal.of(strings.Repeat(" ", l.width())) }

// flow wraps styled text to the right of a lead.
func flow(lead, text line, room int) (lines []line) {
	var whole strings.Builder
	styles := []style{} // of each byte
	for _, p := range text {
		n, _ := whole.WriteString(command.Printable(p.text))
		styles = append(styles, slices.Repeat([]style{p.style}, n)...)
	}
	// Keys and names hold hyphens, after which Wrap would break.
	original := whole.String()
	rest := strings.ReplaceAll(original, "-", "_")
	for part := range strings.Lines(ansi.Wrap(rest, max(room-lead.width(), 1), "")) {
		part = strings.TrimSuffix(part, "\n")
		skipped := max(strings.Index(rest, part), 0) // the spaces at the break
		end := min(skipped+len(part), len(rest))
		lines = append(lines, append(slices.Clip(lead), restyled(original[skipped:end], styles[skipped:])...))
		original, rest, styles, lead = original[end:], rest[end:], styles[end:], lead.blank()
	}
	return lines
}

// restyled cuts a text into pieces wherever the style of its bytes changes.
func restyled(text string, styles []style) (l line) {
	from := 0
	for i := range len(text) {
		if i+1 == len(text) || styles[i+1] != styles[i] {
			l, from = l.and(styles[i], text[from:i+1]), i+1
		}
	}
	return l
}

// shortened keeps the first lines, and marks the last one kept if more follow.
func shortened(lines []line, most int) []line {
	if len(lines) <= most || most <= 0 {
		return lines[:clamp(most, 0, len(lines))]
	}
	return append(slices.Clone(lines[:most-1]), slices.Clip(lines[most-1]).and(accent, " …"))
}

// write draws a line from x, y and returns the column after it. What does not fit ends in "…".
func (a area) write(x, y int, l line) int {
	if !a.holds(x, y) {
		return x
	}
	for _, p := range l {
		for rest := command.Printable(p.text); rest != ""; {
			grapheme, w := ansi.FirstGraphemeCluster(rest, ansi.GraphemeWidth)
			rest = rest[len(grapheme):]
			if x+w > a.w {
				a.put(a.w-1, y, p.style, "…")
				return a.w
			}
			for range w {
				a.put(x, y, p.style, grapheme)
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

// writeLines draws as many lines as fit, from the top.
func (a area) writeLines(lines []line) {
	for y, l := range shortened(lines, a.h) {
		a.write(0, y, l)
	}
}

// column takes w columns and a gap off the left of a row, and writes a line in them.
func (a *area) column(w int, l line) { a.cutLeft(w+1).columns(0, w).write(0, 0, l) }
