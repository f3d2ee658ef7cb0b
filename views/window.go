package views

import "fmt"

// window is a pane being drawn: its box, its rows and its cursor.
type window struct {
	*view
	pane        Pane
	box, inside area
	list        listing
	cursor      int
	titleWidth  int
}

// open draws a pane's border.
func (v *view) open(p Pane, box area) *window {
	w := &window{view: v, pane: p, box: box, list: v.list(p)}
	w.cursor = v.cursor(p)
	edge, st, name := thinBorder, ruled, strong
	if w.focused() {
		edge, st, name = heavyBorder, style{fg: blue}, accent
	}
	title := name.of(v.title(p))
	if !v.ui.Present {
		title = append(faint.of(p.Digit()+" "), title...)
	}
	if typed := v.ui.Filter[p]; typed != "" {
		title = title.and(warn, " /"+typed)
	}
	if w.titleWidth = title.width(); v.ui.Present {
		w.inside = box.heading(title)
	} else {
		w.inside = box.box(edge, st, title)
	}
	box.onClick(Hit{Kind: HitPane, Row: Row{Pane: p}})
	return w
}

func (w *window) focused() bool { return w.ui.Focus == w.pane && !w.ui.Present }

// status writes into the top border.
func (w *window) status(wordings ...line) { w.box.remark(0, w.titleWidth, wordings...) }

// legend writes into the bottom border. A talk has none, so there it takes the place of the status.
func (w *window) legend(wordings ...line) {
	if w.ui.Present {
		w.box.heading(strong.of(w.title(w.pane)))
		w.status(wordings...)
	} else {
		w.box.remark(w.box.h-1, 0, wordings...)
	}
}

func (w *window) scrollbar(first, shown, total int) {
	if !w.ui.Present {
		w.box.scrollbar(first, shown, total)
	}
}

// empty says why there are no rows, if there are none. A talk leaves the advice out.
func (w *window) empty(why, advice string) bool {
	if w.list.count > 0 {
		return false
	}
	if w.list.total > 0 {
		why = fmt.Sprintf("The filter hides all %d.", w.list.total)
	} else if !w.ui.Present && len(wrap(faint, why+" "+advice, w.inside.w-2)) <= w.inside.h {
		why += " " + advice
	}
	w.inside.inset(1, 0).writeLines(wrap(faint, why, w.inside.w-2))
	return true
}

// scroll keeps the cursor among the rows shown, moving by whole lines of perLine rows, and
// returns the range of indexes to draw.
func (w *window) scroll(lines, perLine int) (from, to int) {
	page := &w.memory.pages[w.pane]
	total := (w.list.count + perLine - 1) / perLine
	page.first = scrolled(page.first, w.cursor/perLine, lines, total)
	page.size = lines * perLine
	w.scrollbar(page.first, lines, total)
	return page.first * perLine, min((page.first+lines)*perLine, w.list.count)
}

const gutter = 2

// enter readies an area for one row: it takes clicks, and its gutter shows the cursor and whether
// a traced step, a finding or a difference concerns the row. It returns the rest.
func (w *window) enter(a area, index int) area {
	key := w.list.key(index)
	a.onClick(Hit{Kind: HitRow, Row: w.row(w.pane, key)})
	lit := w.lit(w.pane, key)
	if lit {
		a.rows(0, 1).tint(glow)
	}
	x := 0
	if index == w.cursor && w.focused() {
		a.highlight()
		x++
	} else if index == w.cursor && w.pane == Jobs && w.list.count > 1 && !w.ui.Present {
		a.put(0, 0, faint, "▸")
		x++
	}
	switch {
	case lit:
		a.put(x, 0, style{fg: amber, bold: true}, "→")
	case w.flagged(w.pane, key):
		a.put(x, 0, badge(red), "!")
	case w.unlike(w.pane, key):
		a.put(x, 0, differs.style, differs.text)
	}
	return a.columns(gutter, a.w-gutter-1)
}

// table draws the rows in view under their columns' titles, where there is room for those.
func (w *window) table(columns []column, entries func(key int) []entry) {
	const roomForTitles = 5
	a := w.inside
	var titles area
	if a.h > w.list.count || a.h >= roomForTitles {
		titles = a.cutTop(1).columns(gutter, a.w)
	}
	from, to := w.scroll(a.h, 1)
	rows := make([][]entry, to-from)
	for i := range rows {
		rows[i] = entries(w.list.key(from + i))
	}
	t := newTable(a.w-gutter-1, columns, rows)
	t.drawTitles(titles)
	for i, row := range rows {
		t.drawRow(w.enter(a.rows(i, 1), from+i), row)
	}
}

// scrollText draws lines that the cursor keys scroll.
func (w *window) scrollText(lines []line) {
	a := w.inside.inset(1, 0)
	first := clamp(w.cursor, 0, len(lines)-a.h)
	w.memory.pages[w.pane] = page{first: first, size: a.h, lines: len(lines)}
	w.scrollbar(first, a.h, len(lines))
	a.writeLines(lines[first:])
}
