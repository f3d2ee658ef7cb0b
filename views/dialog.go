package views

import "strings"

// rows is content that may need to scroll, one function to a row.
type rows struct {
	draw   []func(area)
	cursor int // the row to keep in view, or -1
	width  int // that the content would like
}

func textRows(lines []line) rows {
	r := rows{cursor: -1}
	for _, l := range lines {
		r.width = max(r.width, l.width())
		r.draw = append(r.draw, func(a area) { a.write(0, 0, l) })
	}
	return r
}

// then puts more rows below, after a blank one.
func (r rows) then(more rows) rows {
	if len(r.draw) > 0 && len(more.draw) > 0 {
		r.draw = append(r.draw, func(area) {})
	}
	if more.cursor >= 0 {
		r.cursor = len(r.draw) + more.cursor
	}
	return rows{append(r.draw, more.draw...), r.cursor, max(r.width, more.width)}
}

// show draws the rows from first, or those around the cursor, inside a box.
func (r rows) show(box, inside area, first int) {
	if r.cursor >= 0 {
		first = r.cursor - inside.h/2
	}
	first = clamp(first, 0, len(r.draw)-inside.h)
	for y := range min(inside.h, len(r.draw)) {
		r.draw[first+y](inside.rows(y, 1))
	}
	box.scrollbar(first, inside.h, len(r.draw))
}

func choiceRows(choices []Choice, chosen int) rows {
	r := rows{cursor: -1}
	names, abouts := 0, 0
	for _, c := range choices {
		names, abouts = max(names, width(c.Name)), max(abouts, width(c.About))
	}
	r.width = names + abouts + 4
	for i, c := range choices {
		if c.Heading != "" {
			r = r.then(textRows([]line{accent.of(c.Heading)}))
		}
		if i == chosen {
			r.cursor = len(r.draw)
		}
		r.draw = append(r.draw, func(a area) {
			a.onClick(Hit{Kind: HitChoice, Index: i})
			if i == chosen {
				a.highlight()
			}
			a.write(2, 0, strong.of(padRight(c.Name, names+2)).and(faint, c.About))
		})
	}
	return r
}

// highlight marks a row as the selected one, by shape as well as by colour.
func (a area) highlight() {
	a.rows(0, 1).tint(panel)
	a.write(0, 0, accent.of("▸"))
}

func fieldRows(fields []Field, focused int) rows {
	r := rows{cursor: -1}
	labels := 0
	for _, f := range fields {
		labels = max(labels, width(f.Label))
	}
	for i, f := range fields {
		r.width = max(r.width, labels+width(f.Value)+6)
		if i == focused {
			r.cursor = i
		}
		r.draw = append(r.draw, func(a area) {
			a.onClick(Hit{Kind: HitChoice, Index: i})
			if i == focused {
				a.highlight()
			}
			a.cutLeft(2)
			a.column(min(labels+1, a.w*2/3), faint.of(f.Label))
			a.input(f.Input, i == focused)
		})
	}
	return r
}

const (
	narrowestDialog = 60
	widestText      = 100
)

// draw puts the dialog in the middle of an area, and returns how far it can scroll.
func (d *Dialog) draw(over area, v *view) int {
	room := min(over.w-4, widestText)
	content := rows{cursor: -1}
	if d.Text != "" {
		content = textRows(paragraphs(d.Text, room))
	}
	if d.Details != nil {
		content = content.then(textRows(v.details(*d.Details, room)))
	}
	if d.Outcome && v.other != nil {
		content = content.then(textRows(v.outcomes(room)))
	}
	content = content.then(fieldRows(d.Fields, d.Cursor)).then(choiceRows(d.Choices, d.Cursor))
	if len(d.Keys) > 0 {
		content = content.then(keyColumns(d.Keys, over.w-4))
	}
	room = min(max(content.width, narrowestDialog, hintsWidth(d.Hints)), over.w-4)
	foot := d.foot(room)
	head := 0
	if d.Search != nil {
		head = 2
	}

	h := min(head+len(content.draw)+len(foot)+2, over.h)
	box := over.part((over.w-room-4)/2, (over.h-h)/3, room+4, h)
	over.restyle(func(style) style { return ruled })
	over.onClick(Hit{})
	box.clear()
	inside := box.box(doubleBorder, accent, strong.of(d.Title)).inset(1, 0)
	d.drawHints(box.rows(box.h-1, 1).inset(2, 0))
	if search := inside.cutTop(head); d.Search != nil {
		search.column(1, accent.of("/"))
		search.input(*d.Search, true)
	}
	inside.cutBottom(min(len(foot), inside.h-1)).writeLines(foot)
	content.show(box, inside, d.Scroll)
	return max(len(content.draw)-inside.h, 0)
}

// foot is what stays in view below the content.
func (d *Dialog) foot(room int) []line {
	lines := []line{nil}
	if d.Cursor >= 0 && d.Cursor < len(d.Fields) {
		lines = append(lines, wrap(faint, d.Fields[d.Cursor].About, room)...)
	}
	lines = append(lines, Echo{EchoCommand, d.Command}.lines(room)...)
	lines = append(lines, Echo{EchoError, d.Problem}.lines(room)...)
	if len(lines) == 1 {
		return nil
	}
	return lines
}

func (d *Dialog) drawHints(edge area) {
	if len(d.Hints) > 0 {
		gap := edge.columns(0, hintsWidth(d.Hints))
		gap.erase()
		gap.inset(1, 0).hintLine(d.Hints)
	}
}

func hintsWidth(hints []Hint) int {
	total := 0
	for _, hint := range hints {
		total += hint.line().width() + 2
	}
	return total
}

// paragraphs wraps a text, and indents the items of a list.
func paragraphs(text string, room int) (lines []line) {
	for paragraph := range strings.SplitSeq(text, "\n") {
		item, listed := strings.CutPrefix(paragraph, "- ")
		lines = append(lines, hanging(normal.of(when(listed, "- ")), normal, item, room)...)
	}
	return lines
}
