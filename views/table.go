package views

// column describes one column of a table. It is as wide as its widest entry, within its bounds.
type column struct {
	title       string
	least, most int  // a most of 0 is no bound
	right       bool // aligned to the right
	rank        int  // when not all columns fit, the highest rank goes first; 0 stays
	fills       bool // starts at least, and shares the room that is left
}

// entry is what a table holds at one row and column: text, or a picture.
type entry struct {
	text    line
	picture func(area)
}

func text(l line) entry { return entry{text: l} }

// table lays out the rows that are on screen. A column with nothing in it takes no room.
type table struct {
	columns []column
	widths  []int
}

func newTable(room int, columns []column, rows [][]entry) table {
	t := table{columns, make([]int, len(columns))}
	for i, c := range columns {
		t.widths[i] = c.natural(rows, i)
	}
	for t.width() > room && t.dropColumn() {
	}
	for grown := true; grown; {
		grown = false
		for i, c := range columns {
			if c.fills && t.widths[i] > 0 && t.width() < room && (c.most == 0 || t.widths[i] < c.most) {
				t.widths[i]++
				grown = true
			}
		}
	}
	return t
}

func (c column) natural(rows [][]entry, i int) int {
	w, empty := max(c.least, width(c.title)), true
	for _, row := range rows {
		empty = empty && row[i].text.width() == 0 && row[i].picture == nil
		if !c.fills {
			w = max(w, row[i].text.width())
		}
	}
	switch {
	case empty:
		return 0
	case c.most > 0:
		return min(w, c.most)
	}
	return w
}

const columnGap = 2

func (t table) width() int {
	total := -columnGap
	for _, w := range t.widths {
		if w > 0 {
			total += w + columnGap
		}
	}
	return total
}

// dropColumn hides the column that can best be spared, if any can.
func (t table) dropColumn() bool {
	found := -1
	for i, c := range t.columns {
		if t.widths[i] > 0 && c.rank > 0 && (found < 0 || c.rank >= t.columns[found].rank) {
			found = i
		}
	}
	if found >= 0 {
		t.widths[found] = 0
	}
	return found >= 0
}

func (t table) drawTitles(a area) {
	titles := make([]entry, len(t.columns))
	for i, c := range t.columns {
		titles[i] = text(faint.of(c.title))
	}
	t.drawRow(a, titles)
}

func (t table) drawRow(a area, row []entry) {
	for i, e := range row {
		if t.widths[i] == 0 {
			continue
		}
		switch cell := a.cutLeft(t.widths[i]+columnGap).columns(0, t.widths[i]); {
		case e.picture != nil:
			e.picture(cell)
		case t.columns[i].right:
			cell.writeRight(0, e.text)
		default:
			cell.write(0, 0, e.text)
		}
	}
}
