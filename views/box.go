package views

// border is the symbols of a frame.
type border struct{ across, down, topLeft, topRight, bottomLeft, bottomRight string }

var (
	thinBorder   = border{"─", "│", "┌", "┐", "└", "┘"}
	heavyBorder  = border{"━", "┃", "┏", "┓", "┗", "┛"}
	doubleBorder = border{"═", "║", "╔", "╗", "╚", "╝"}
)

// box draws a border with a title, and returns what it encloses.
func (a area) box(b border, st style, title line) area {
	a.rows(0, 1).fill(st, b.across)
	a.rows(a.h-1, 1).fill(st, b.across)
	a.columns(0, 1).fill(st, b.down)
	a.columns(a.w-1, 1).fill(st, b.down)
	a.put(0, 0, st, b.topLeft)
	a.put(a.w-1, 0, st, b.topRight)
	a.put(0, a.h-1, st, b.bottomLeft)
	a.put(a.w-1, a.h-1, st, b.bottomRight)
	a.inset(1, 0).write(0, 0, padded(title))
	return a.inset(1, 1)
}

// heading draws a rule with a title, and returns what lies below.
func (a area) heading(title line) area {
	top := a.cutTop(1)
	top.fill(ruled, "─")
	top.write(1, 0, padded(title))
	return a
}

// remark writes into the right end of a box's border, if it fits beside taken cells of title.
func (a area) remark(y, taken int, wordings ...line) {
	room := a.w - taken - 8
	if l := fitting(room, wordings...); l.width() <= room {
		a.inset(2, 0).writeRight(y, padded(l))
	}
}

func padded(l line) line {
	if len(l) == 0 {
		return nil
	}
	return append(normal.of(" "), l...).and(normal, " ")
}

// scrollbar draws a thumb on the right border of a box that shows rows first to first+shown of total.
func (a area) scrollbar(first, shown, total int) {
	if shown >= total {
		return
	}
	track := a.part(a.w-1, 1, 1, a.h-2)
	length := max(track.h*shown/total, 1)
	track.rows((track.h-length)*first/(total-shown), length).fill(faint, "▐")
}

// scrolled is the first of the rows to show: as near to first as keeps the cursor in view.
func scrolled(first, cursor, shown, total int) int {
	return clamp(clamp(first, cursor-shown+1, cursor), 0, total-shown)
}
