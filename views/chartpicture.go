package views

// reading is memory at one moment. Used includes reserved.
type reading struct{ usedMB, reservedMB, pendingMB, limitMB int64 }

// plot draws one reading to a column: running memory, reserved on top of it, and pending above
// both, under a dashed line at the limit.
func (a area) plot(readings []reading, topMB int64) {
	const eighths = 8
	s := scale{topMB, a.h * eighths}
	for x, r := range readings {
		running, used, wanted := s.of(r.usedMB-r.reservedMB), s.of(r.usedMB), s.of(r.usedMB+r.pendingMB)
		for level := range a.h {
			y, floor := a.h-1-level, level*eighths
			switch {
			case running >= floor+eighths:
				a.put(x, y, style{fg: blue}, "█")
			case used > running && used > floor+eighths/2-1 && running < floor+eighths/2:
				a.put(x, y, warn, "▓")
			case running > floor:
				a.put(x, y, style{fg: blue}, []string{"▁", "▂", "▃", "▄", "▅", "▆", "▇"}[running-floor-1])
			case wanted > used && wanted > floor+1:
				a.put(x, y, faint, "░")
			}
			if limit := s.of(r.limitMB); limit > floor && limit <= floor+eighths && used <= floor {
				a.put(x, y, faint, "╌")
			}
		}
	}
}

// plotTop is the top of the scale. A long backlog is cut off, so that it does not flatten the rest.
func plotTop(readings []reading) (mb int64) {
	for _, r := range readings {
		mb = max(mb, r.limitMB, r.usedMB, min(r.usedMB+r.pendingMB, r.limitMB*3/2))
	}
	return mb
}
