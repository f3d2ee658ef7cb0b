package views

// scale turns amounts into cells, so that whole takes up cells.
type scale struct {
	whole int64
	cells int
}

// of rounds to the nearest cell, but never rounds something down to nothing.
func (s scale) of(amount int64) int {
	if amount <= 0 || s.whole <= 0 {
		return 0
	}
	return clamp(int(float64(amount)/float64(s.whole)*float64(s.cells)+0.5), 1, s.cells)
}

// stretch is one part of a stacked bar.
type stretch struct {
	amount int64
	style  style
	symbol string
}

// bar stacks stretches from the left, on a track that stands for whole.
func (a area) bar(whole int64, stretches ...stretch) {
	a.track()
	s := scale{whole, a.w}
	var sum int64
	for _, part := range stretches {
		from := s.of(sum)
		sum += part.amount
		a.columns(from, s.of(sum)-from).fill(part.style, part.symbol)
	}
}

func (s stretch) means(what string) line { return s.style.of(s.symbol).and(faint, " "+what) }

// gauge is a bar that shows a share from 0 to 1.
func (a area) gauge(share float64, st style) {
	const steps = 1000
	a.bar(steps, stretch{int64(share * steps), st, "▆"})
}

// track draws unused room.
func (a area) track() { a.fill(ruled, "·") }

// block draws a solid box of colour that holds as many of the lines as fit. Each line is given
// in wordings from long to short. Without colour, brackets show where the box ends.
func (a area) block(c colour, lines ...[]string) {
	st := badge(c)
	a.fill(st, " ")
	var inside area
	switch {
	case a.colourless() && a.w == 1:
		a.fill(st, "█")
		return
	case a.colourless():
		a.fill(st, "=")
		a.columns(0, 1).fill(st, "[")
		a.columns(a.w-1, 1).fill(st, "]")
		inside = a.inset(1, 0)
	default:
		a.columns(0, 1).fill(st, "▎")
		inside = a.columns(1, a.w)
	}
	inside.label(st, lines...)
}

// label centres lines in an area, each in the longest of its wordings that fits.
func (a area) label(st style, lines ...[]string) {
	lines = lines[:min(len(lines), a.h)]
	for i, wordings := range lines {
		for _, text := range wordings {
			if width(text) <= a.w {
				a.writeCentre((a.h-len(lines))/2+i, st.of(text))
				break
			}
		}
	}
}
