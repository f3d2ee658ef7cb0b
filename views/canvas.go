package views

import (
	"slices"
	"strings"
)

// canvas is the grid of cells that a frame is drawn on. Nothing can be drawn outside it, and a
// cell holds only printable text, which is why no frame overflows or leaks an escape sequence.
type canvas struct {
	width, height int
	cells         []cell
	spots         []spot
	styler        *styler
	lastSize      int // of the last frame in bytes
}

// cell is one grapheme. The right half of a wide one has no text.
type cell struct {
	text  string
	style style
}

// spot is a part of the frame that answers to the mouse, in its own coordinates.
type spot struct {
	area area
	hit  func(x, y int) Hit
}

// reset blanks the canvas at a new size and returns all of it.
func (c *canvas) reset(width, height int) area {
	c.width, c.height = max(width, 0), max(height, 0)
	c.cells = slices.Grow(c.cells[:0], c.width*c.height)[:c.width*c.height]
	for i := range c.cells {
		c.cells[i] = cell{text: " "}
	}
	c.spots = c.spots[:0]
	return area{c, 0, 0, c.width, c.height}
}

func (c *canvas) row(y int) []cell { return c.cells[y*c.width : (y+1)*c.width] }

// set replaces a cell, and blanks the other half of a wide grapheme that it cuts.
func (c *canvas) set(x, y int, to cell) {
	row := c.row(y)
	if row[x].text == "" && to.text != "" {
		row[x-1].text = " "
	}
	if x+1 < len(row) && row[x+1].text == "" {
		row[x+1].text = " "
	}
	row[x] = to
}

// at is the hit of the last spot drawn over a cell.
func (c *canvas) at(x, y int) Hit {
	for _, s := range slices.Backward(c.spots) {
		if x, y := x-s.area.x, y-s.area.y; s.area.holds(x, y) {
			return s.hit(x, y)
		}
	}
	return Hit{}
}

func (c *canvas) String() string {
	var out strings.Builder
	out.Grow(c.lastSize + c.lastSize/8)
	for y := range c.height {
		if y > 0 {
			out.WriteByte('\n')
		}
		for row := c.row(y); len(row) > 0; {
			row = c.writeRun(&out, row)
		}
	}
	c.lastSize = out.Len()
	return out.String()
}

// writeRun writes the leading cells that share a style, and returns the rest.
func (c *canvas) writeRun(out *strings.Builder, row []cell) []cell {
	style := row[0].style
	brackets := c.styler.brackets(style)
	out.WriteString(brackets.open)
	for ; len(row) > 0 && row[0].style == style; row = row[1:] {
		text := row[0].text
		if c.styler.theme.Plain && plainSymbols[text] != "" {
			text = plainSymbols[text]
		}
		out.WriteString(text)
	}
	out.WriteString(brackets.close)
	return row
}

// area is a rectangle of the canvas. Its methods take its own coordinates and clip to it.
type area struct {
	canvas     *canvas
	x, y, w, h int
}

func (a area) holds(x, y int) bool { return x >= 0 && y >= 0 && x < a.w && y < a.h }

func (a area) colourless() bool { return a.canvas.styler.theme.colourless() }

// part is the rectangle at x, y, cut down to fit.
func (a area) part(x, y, w, h int) area {
	x, y = clamp(x, 0, a.w), clamp(y, 0, a.h)
	return area{a.canvas, a.x + x, a.y + y, clamp(w, 0, a.w-x), clamp(h, 0, a.h-y)}
}

func (a area) rows(y, h int) area    { return a.part(0, y, a.w, h) }
func (a area) columns(x, w int) area { return a.part(x, 0, w, a.h) }
func (a area) inset(x, y int) area   { return a.part(x, y, a.w-2*x, a.h-2*y) }

// cutTop takes h rows off the top of a, and returns them.
func (a *area) cutTop(h int) area {
	top := a.rows(0, h)
	*a = a.rows(top.h, a.h)
	return top
}

// cutBottom takes h rows off the bottom of a, and returns them.
func (a *area) cutBottom(h int) area {
	bottom := a.rows(a.h-h, h)
	*a = a.rows(0, a.h-bottom.h)
	return bottom
}

// cutLeft takes w columns off the left of a, and returns them.
func (a *area) cutLeft(w int) area {
	left := a.columns(0, w)
	*a = a.columns(left.w, a.w)
	return left
}

// put draws one of the screen's own symbols, which are one cell wide.
// A style with no background takes the one that is there.
func (a area) put(x, y int, st style, symbol string) {
	if !a.holds(x, y) {
		return
	}
	if st.bg == terminal {
		st.bg = a.cells(y)[x].style.bg
	}
	a.canvas.set(a.x+x, a.y+y, cell{symbol, st})
}

// erase blanks the area but keeps its background.
func (a area) erase() { a.fill(normal, " ") }

// clear blanks the area and its background.
func (a area) clear() {
	a.restyle(func(style) style { return normal })
	a.erase()
}

func (a area) fill(st style, symbol string) {
	for y := range a.h {
		for x := range a.w {
			a.put(x, y, st, symbol)
		}
	}
}

// cells is one row of the area.
func (a area) cells(y int) []cell { return a.canvas.row(a.y + y)[a.x : a.x+a.w] }

// restyle changes the look of what has been drawn.
func (a area) restyle(change func(style) style) {
	for y := range a.h {
		row := a.cells(y)
		for x := range row {
			row[x].style = change(row[x].style)
		}
	}
}

// tint puts a colour behind the cells that have none.
func (a area) tint(c colour) {
	a.restyle(func(st style) style {
		if st.bg == terminal {
			st.bg = c
		}
		return st
	})
}

// onClick makes the whole area answer the mouse with one hit.
func (a area) onClick(hit Hit) { a.onClickAt(func(int, int) Hit { return hit }) }

func (a area) onClickAt(hit func(x, y int) Hit) {
	a.canvas.spots = append(a.canvas.spots, spot{a, hit})
}

func clamp(v, low, high int) int { return max(low, min(v, high)) }
