package views

import (
	"slices"
	"strings"
)

// keyColumns lays groups of keys out in as many columns as fit.
func keyColumns(groups []KeyGroup, room int) rows {
	const gap, narrowest = 3, 36
	count := max((room+gap)/(narrowest+gap), 1)
	var lines []line
	var starts []int
	widest := 1
	for _, group := range groups {
		starts = append(starts, len(lines))
		lines = append(lines, group.lines((room+gap)/count-gap)...)
	}
	for _, l := range lines {
		widest = max(widest, l.width())
	}
	columns := balance(lines, append(starts, len(lines)), count)
	laid := rows{cursor: -1, width: len(columns)*(widest+gap) - gap}
	for y := range len(slices.MaxFunc(columns, func(a, b []line) int { return len(a) - len(b) })) - 1 {
		laid.draw = append(laid.draw, func(a area) {
			for i, column := range columns {
				if y < len(column) {
					a.write(i*(widest+gap), 0, column[y])
				}
			}
		})
	}
	return laid
}

// balance splits lines at the given breaks into at most count columns, as short as can be.
func balance(lines []line, breaks []int, count int) [][]line {
	for height := len(lines) / count; ; height++ {
		var columns [][]line
		from := 0
		for i, at := range breaks[1:] {
			if at-from > height && breaks[i] > from {
				columns, from = append(columns, lines[from:breaks[i]]), breaks[i]
			}
		}
		if len(columns) < count {
			return append(columns, lines[from:])
		}
	}
}

// lines is the group's title, its keys and a blank line.
func (g KeyGroup) lines(room int) []line {
	widest := 0
	for _, hint := range g.Keys {
		widest = max(widest, width(hint.Key))
	}
	lines := []line{strong.of(g.Title)}
	for _, hint := range g.Keys {
		lines = append(lines, flow(accent.of(padRight(hint.Key, widest+2)), normal.of(hint.Does), room)...)
	}
	return append(lines, nil)
}

func padRight(text string, cells int) string {
	return text + strings.Repeat(" ", max(cells-width(text), 0))
}
