package views

import (
	"sort"
	"time"

	"yarnbox/sched/scenario"
)

// charted is the path of the selected queue, which is the root until another is chosen.
func (v *view) charted() string {
	if key, ok := v.selected(Queues); ok {
		return v.nameQueue(key).Name
	}
	return "root"
}

func (v *view) chartTitle() string {
	if path := v.charted(); path != "root" {
		return "Memory of " + path
	}
	return "Memory of the cluster"
}

func (v *view) listChart(filter) listing { return sequence(1) }

var (
	runningPlot  = stretch{style: style{fg: blue}, symbol: "█"}
	reservedPlot = stretch{style: warn, symbol: "▓"}
	pendingPlot  = stretch{style: faint, symbol: "░"}
	totalPlot    = stretch{style: faint, symbol: "╌"}
)

func (w *window) drawChart() {
	const axis, shortest = len("1000.5G"), 10 * time.Second
	key := joined("  ", runningPlot.means("used"), reservedPlot.means("reserved"), pendingPlot.means("pending"))
	length := max(w.now, shortest)
	w.legend(joined("  ", key, totalPlot.means("total")), key)
	w.status(faint.of("00:00 to " + wholeSeconds(length)))
	a := w.inside
	labels := a.cutLeft(axis+1).columns(0, axis)
	columns := resample(w.run.Chart(w.charted()), length, w.now, a.w-1)
	top := plotTop(columns)
	labels.writeRight(labels.h-1, faint.of("0"))
	labels.writeRight(0, faint.of(size(top)))
	a.plot(columns, top)
}

// resample gives each of count columns that span length the sample in force at its end, up to now.
func resample(samples []scenario.Sample, length, now time.Duration, count int) (columns []scenario.Sample) {
	for x := 1; x <= count; x++ {
		t := time.Duration(float64(length) * float64(x) / float64(count))
		if t > now {
			break
		}
		var s scenario.Sample
		if i := sort.Search(len(samples), func(i int) bool { return samples[i].Time > t }); i > 0 {
			s = samples[i-1]
		}
		columns = append(columns, s)
	}
	return columns
}

func (v *view) chartDetails(_ int, s *sheet) {
	var peak scenario.Sample
	for _, r := range v.run.Chart(v.charted()) {
		peak.UsedMB, peak.ReservedMB, peak.PendingMB = max(peak.UsedMB, r.UsedMB), max(peak.ReservedMB, r.ReservedMB), max(peak.PendingMB, r.PendingMB)
	}
	s.heading(v.chartTitle())
	s.fact("Most used", "%s, reservations included", size(peak.UsedMB))
	s.fact("Most reserved", "%s", size(peak.ReservedMB))
	s.fact("Most pending", "%s", size(peak.PendingMB))
	s.paragraph(faint, "The chart follows the selection in Queues.")
}

// plot draws one sample to a column: running memory, reserved on top of it, and pending above
// both, under a dashed line at the limit.
func (a area) plot(samples []scenario.Sample, topMB int64) {
	const eighths = 8
	s, solid := scale{topMB, a.h * eighths}, runningPlot.style
	if !a.canvas.styler.theme.Plain {
		solid.bg = solid.fg // some fonts leave a gap between rows
	}
	for x, r := range samples {
		running, used, wanted := s.of(r.UsedMB-r.ReservedMB), s.of(r.UsedMB), s.of(r.UsedMB+r.PendingMB)
		for level := range a.h {
			y, floor := a.h-1-level, level*eighths
			switch {
			case running >= floor+eighths:
				a.put(x, y, solid, runningPlot.symbol)
			case used > running && used > floor+eighths/2-1 && running < floor+eighths/2:
				a.put(x, y, reservedPlot.style, reservedPlot.symbol)
			case running > floor:
				a.put(x, y, runningPlot.style, []string{"▁", "▂", "▃", "▄", "▅", "▆", "▇"}[running-floor-1])
			case wanted > used && wanted > floor+1:
				a.put(x, y, pendingPlot.style, pendingPlot.symbol)
			}
			if limit := s.of(r.TotalMB); limit > floor && limit <= floor+eighths && used <= floor {
				a.put(x, y, totalPlot.style, totalPlot.symbol)
			}
		}
	}
}

// plotTop is the top of the scale. A long backlog is cut off, so that it does not flatten the rest.
func plotTop(samples []scenario.Sample) (mb int64) {
	for _, r := range samples {
		mb = max(mb, r.TotalMB, r.UsedMB, min(r.UsedMB+r.PendingMB, r.TotalMB*3/2))
	}
	return mb
}
