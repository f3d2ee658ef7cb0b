package views

import (
	"cmp"
	"fmt"

	"yarnbox/sched"
	"yarnbox/sched/rm"
)

// dot is a cell of the map. Where nodes must share one, it shows the most urgent.
type dot struct {
	urgency int
	style   style
	symbol  string
}

var (
	staleDot    = dot{4, badge(red), "○"}
	goneDot     = dot{3, bad, "✕"}
	ailingDot   = dot{2, style{fg: amber, bold: true}, "◐"}
	reservedDot = dot{1, warn, "░"}
)

// drawMap draws a dot for each node, or for each few of them, over the selected one in full.
func (w *window) drawMap() {
	a := w.inside
	var key area
	if w.ui.Present { // which has no bottom border
		key = a.cutBottom(1)
	}
	selected := w.picture(w.node(w.list.key(w.cursor)))
	selected.drawRow(w.enter(a.cutBottom(1), w.cursor), measure([]nodePicture{selected}))
	a = a.inset(1, 0)
	if a.w*a.h == 0 {
		return
	}
	pitch := 1
	if w.list.count <= a.w/2*a.h {
		pitch = 2
	}
	across := a.w / pitch
	each := (w.list.count + across*a.h - 1) / (across * a.h)
	w.memory.pages[Nodes].size = across * each

	survey := w.survey(each)
	faces := survey.faces
	w.status(w.nodeCounts(joined(" · ",
		bad.of(when(survey.stale > 0, fmt.Sprint(survey.stale, " stale"))),
		faint.of(when(each > 1, fmt.Sprint(each, " to a dot")))))...)
	for i, f := range faces {
		if i == w.cursor/each && w.focused() && f.urgency < staleDot.urgency {
			f.style, f.symbol = strong, "◆"
		}
		a.put(i%across*pitch, i/across, f.style, f.symbol)
	}
	a.onClickAt(func(x, y int) Hit {
		if i := y*across + x/pitch; i < len(faces) && x/pitch < across {
			return Hit{Kind: HitRow, Row: w.row(Nodes, faces[i].key)}
		}
		return Hit{Kind: HitPane}
	})
	if w.ui.Present {
		key.writeCentre(0, fitting(key.w, w.mapLegend()...))
	} else {
		w.legend(w.mapLegend()...)
	}
}

// face is a dot and the node that it shows.
type face struct {
	dot
	key int
}

// survey is what the map shows: the most urgent of each few nodes, and how many are stale.
type survey struct {
	faces []face
	stale int
}

func (w *window) survey(each int) survey {
	asked := question{each, w.list.count, w.ui.Nodes.String() + w.ui.Sort.String() + w.ui.Filter[Nodes]}
	return w.memory.dots.get(w.view, asked, func() (s survey) {
		s.faces = make([]face, (w.list.count+each-1)/each)
		for i := range w.list.count {
			key := w.list.key(i)
			d := w.dot(w.node(key))
			if i%each == 0 || d.urgency > s.faces[i/each].urgency {
				s.faces[i/each] = face{d, key}
			}
			if d.urgency == staleDot.urgency {
				s.stale++
			}
		}
		return s
	})
}

func (w *window) dot(n node) dot {
	beat := w.sched.Config.RM.HeartbeatInterval
	switch {
	case !n.listened():
		return goneDot
	case w.stale(n):
		return staleDot
	case n.age > beat || n.entry == nil || n.record.State != rm.NodeRunning:
		return ailingDot
	case w.ui.Nodes == MapOfAge:
		return w.heat(1 - float64(n.age)/float64(beat))
	case w.ui.Nodes == MapOfLabel:
		return w.labelDot(n.entry.Partition)
	case n.entry.IsReserved():
		return reservedDot
	}
	return w.heat(n.load())
}

// heat is the dot for a share from 0 to 1.
func (w *window) heat(share float64) dot {
	if share <= 0 {
		return dot{0, ruled, "·"}
	}
	level := min(int(share*(heatCount-1)), heatCount-1)
	if w.box.colourless() {
		return dot{0, normal, [heatCount]string{"▁", "▃", "▅", "▇", "█"}[level]}
	}
	return dot{0, style{fg: firstHeat + colour(level)}, "■"}
}

func (w *window) labelDot(p sched.Partition) dot {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	switch {
	case p == sched.DefaultPartition:
		return dot{0, ruled, "■"}
	case w.box.colourless():
		return dot{0, normal, letters[int(p-1)%len(letters):][:1]}
	}
	return dot{0, style{fg: labelHue(p)}, "■"}
}

func (d dot) means(what string) line { return d.style.of(d.symbol).and(faint, " "+what) }

func (w *window) mapLegend() []line {
	ramp := func(low, high string) line {
		l := faint.of(low + " ")
		for level := range heatCount {
			d := w.heat((float64(level) + 0.5) / (heatCount - 1))
			l = l.and(d.style, d.symbol)
		}
		return l.and(faint, " "+high)
	}
	var colours line
	switch w.ui.Nodes {
	case MapOfAge:
		colours = ramp("due", "just heard")
	case MapOfLabel:
		for p, info := range w.sched.Partitions {
			colours = joined("  ", colours, w.labelDot(sched.Partition(p)).means(cmp.Or(info.Label, "no label")))
		}
	default:
		colours = joined("  ", ramp("idle", "full"), reservedDot.means("reserved"))
	}
	faults := joined("  ", ailingDot.means("ailing"), staleDot.means("stale"), goneDot.means("gone"))
	return []line{joined("  ", colours, faults), colours}
}
