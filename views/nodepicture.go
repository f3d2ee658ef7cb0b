package views

import "slices"

// nodePicture is one node, ready to be drawn at any size.
type nodePicture struct {
	name     line
	pulse    line // the heartbeat
	label    line
	memoryMB int64
	blocks   []block
	reserved *block
	gone     bool   // the scheduler does not have it, so it has no room to show
	silent   bool   // the host does not answer, so its room is of no use
	empty    string // its size, if nothing is on it
	// Each of these comes in wordings from long to short.
	trouble []line
	room    []line
}

// block is a container on a node.
type block struct {
	memoryMB int64
	colour   colour
	owner    string // with a space after it; empty if there is only one job
	size     string
	names    []string // from long to short
	notes    []string // likewise
	urgent   bool     // its note matters more than its name
}

// drawBar draws the containers to a scale that the nodes on screen share. It returns the free part.
func (n nodePicture) drawBar(a area, largestMB int64) area {
	s := scale{largestMB, a.w}
	a = a.columns(0, s.of(n.memoryMB))
	if n.gone {
		a.rows(a.h/2, 1).fill(ruled, "╌")
		return a
	}
	switch {
	case a.colourless() || a.canvas.styler.theme.fewColours():
		a.track()
	case n.silent:
		a.fill(style{bg: alarm}, " ")
	default:
		a.fill(style{bg: panel}, " ")
	}
	var usedMB int64
	next := func(b block) area {
		from := s.of(usedMB)
		usedMB += b.memoryMB
		return a.columns(from, s.of(usedMB)-from)
	}
	for _, b := range n.blocks {
		next(b).block(b.colour, b.lines(a.h)...)
	}
	if b := n.reserved; b != nil {
		hatch := next(*b)
		hatch.fill(style{fg: b.colour}, "░")
		hatch.label(style{fg: b.colour, bold: true}, b.names)
	}
	return a.columns(s.of(usedMB), a.w)
}

// lines is the block's text for a bar of this height, each line from long to short.
func (b block) lines(height int) [][]string {
	name, sized := b.names[0], b.names[0]+" · "+b.size
	owned := append([]string{" " + b.owner + name + " "}, b.names...)
	noted := func(text string) (wordings []string) {
		for _, note := range b.notes {
			wordings = append(wordings, text+note)
		}
		return wordings
	}
	switch {
	case height > 2 && b.notes != nil:
		return [][]string{owned, {b.size}, b.notes}
	case height > 1 && b.urgent:
		return [][]string{owned, b.notes}
	case height > 1:
		return [][]string{owned, slices.Concat(noted(b.size+" · "), b.notes, []string{b.size})}
	case b.urgent:
		return [][]string{slices.Concat(noted(name + " ")[:1], b.notes, b.names)}
	case b.notes != nil:
		short := b.names[max(len(b.names)-2, 0)]
		return [][]string{slices.Concat(noted(sized + " · ")[:1], noted(name+" "), noted(short+" "), b.names)}
	}
	return [][]string{append([]string{" " + b.owner + sized + " ", sized + " "}, b.names...)}
}

// nodeColumns are the widths that line up the nodes on screen.
type nodeColumns struct {
	name, label int
	largestMB   int64
}

const pulseWidth = len("o 9m00s")

func measure(nodes []nodePicture) nodeColumns {
	const longestName = 24
	var c nodeColumns
	for _, n := range nodes {
		c.name = min(max(c.name, n.name.width()), longestName)
		c.label = min(max(c.label, n.label.width()), longestName/2)
		c.largestMB = max(c.largestMB, n.memoryMB)
	}
	return c
}

// drawHead draws the name, heartbeat and label, and returns the rest of the row.
func (n nodePicture) drawHead(a area, c nodeColumns) area {
	a.column(min(c.name, a.w/3), n.name)
	a.column(max(pulseWidth, n.pulse.width()+1), n.pulse)
	if c.label > 0 {
		a.column(c.label, n.label)
	}
	return a
}

// drawCard draws a line of words over a bar.
func (n nodePicture) drawCard(a area, c nodeColumns) {
	rest := n.drawHead(a.cutTop(1), c)
	free := n.drawBar(a, c.largestMB)
	var trouble line
	switch {
	case n.trouble != nil && free.w-2 > rest.w && n.trouble[0].width() > rest.w:
		free.writeCentre((free.h-1)/2, padded(fitting(free.w-2, n.trouble...)))
	case n.trouble != nil:
		trouble = fitting(rest.w, n.trouble...)
	case n.empty != "" && free.h > 1:
		free.label(faint, []string{" " + n.empty + " "})
	}
	rest.write(0, 0, trouble)
	left := rest.w - trouble.width() - min(trouble.width(), 2)
	if room := fitting(left, n.room...); room.width() <= left {
		rest.writeRight(0, room)
	}
}

// drawRow draws it all on one line.
func (n nodePicture) drawRow(a area, c nodeColumns) {
	a = n.drawHead(a, c)
	words := min(a.w/3, 28)
	n.drawBar(a.cutLeft(a.w-words), c.largestMB)
	if n.trouble != nil {
		a.write(1, 0, fitting(words-1, n.trouble...))
	} else {
		a.write(1, 0, fitting(words-1, n.room...))
	}
}
