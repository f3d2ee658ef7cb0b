package views

import "slices"

// slot is a pane's place in a band. Its weight is its share of the band's width.
type slot struct {
	pane   Pane
	weight int
}

// band is a row of panes, side by side.
type band struct {
	slots []slot
	needs
	borders int  // the rows that its frame takes
	step    int  // rows are of use to it only so many at a time
	rank    int  // when not all bands fit, the highest rank goes first
	stretch bool // takes the rows that nobody wants
	spare   bool // is left out unless the others can have a fair height
}

// needs are heights: below least a pane is of no use, at fair it is not cramped,
// and beyond want it gains nothing.
type needs struct{ least, fair, want int }

func (b band) has(p Pane) bool {
	for _, s := range b.slots {
		if s.pane == p {
			return true
		}
	}
	return false
}

// placed is a pane and where it goes.
type placed struct {
	pane Pane
	area area
}

// arrange stacks bands in an area. The band with the focus is never left out.
func arrange(a area, bands []band, focus Pane) []placed {
	var panes []placed
	for i, height := range heights(bands, a.h, focus) {
		if height == 0 {
			continue
		}
		row := a.cutTop(height)
		weight := 0
		for _, s := range bands[i].slots {
			weight += s.weight
		}
		for _, s := range bands[i].slots {
			panes = append(panes, placed{s.pane, row.cutLeft(row.w * s.weight / weight)})
			weight -= s.weight
		}
	}
	return panes
}

// heights shares out rows: first the least that each band needs, then in turns up to what
// is fair and what it wants, then the rest to those that stretch, or else to the last.
func heights(bands []band, room int, focus Pane) []int {
	given, cramped := make([]int, len(bands)), 0
	for i, b := range bands {
		given[i] = b.least
		room, cramped = room-b.least, cramped+b.fair-b.least
	}
	for {
		i := lastNeeded(bands, given, focus)
		if i < 0 || room >= 0 && (room >= cramped || !bands[i].spare) {
			break
		}
		room, cramped, given[i] = room+given[i], cramped-bands[i].fair+given[i], 0
	}
	for _, takes := range []func(i int) bool{
		func(i int) bool { return given[i] < bands[i].fair },
		func(i int) bool { return given[i] < bands[i].want },
		func(i int) bool { return bands[i].stretch },
	} {
		for before := -1; room != before; {
			before = room
			for i, b := range bands {
				step := b.step - (given[i]-b.borders)%b.step
				if room >= step && given[i] > 0 && takes(i) {
					given[i], room = given[i]+step, room-step
				}
			}
		}
	}
	for i := range slices.Backward(bands) {
		if given[i] > 0 && room > 0 {
			given[i], room = given[i]+room, 0
		}
	}
	return given
}

// lastNeeded is the shown band that can best be spared, or -1.
func lastNeeded(bands []band, given []int, focus Pane) int {
	found := -1
	for i, b := range bands {
		if given[i] > 0 && !b.has(focus) && (found < 0 || b.rank >= bands[found].rank) {
			found = i
		}
	}
	return found
}
