package views

import "slices"

const (
	wideScreen = 110 // from here on, panes go side by side
	tallBody   = 40
	fewNodes   = 4 // so many are drawn one below another, and grow a row each
)

// needs follows things that change seldom, so that the layout holds still while the cluster runs.
func (v *view) needs(p Pane, body area) (n needs) {
	count := max(v.list(p).total, 1)
	if v.other != nil {
		count = max(count, v.other.list(p).total)
	}
	switch {
	case p == Nodes && v.mapped():
		n = needs{4, 6, body.h * 2 / 5}
	case p == Nodes && v.ui.Present:
		n = needs{min(count, 2), min(2*count, 8), count * tallestCard}
	case p == Nodes:
		most := body.h * 2 / 5
		if card := min(most/count, clamp(body.h/8, 3, tallestCard)); card > 1 {
			most = card * count
		}
		n = needs{min(count, 2), min(2*count, 6), most}
	case p == Queues:
		n = needs{min(count, 2), min(count, 4), min(2*count, body.h/3)}
	case p == Jobs || p == Reservations:
		n = needs{min(count, 2), min(count, 4), min(count+1, body.h/5)}
	case p == Why && v.ui.Present:
		n = needs{2, 6, 6}
	case p == Log && v.ui.Present:
		n = needs{2, 7, 7}
	case p == Why:
		n = needs{2, 4, clamp(body.h/6, 4, 9)}
	case p == Chart || p == Switches:
		n = needs{3, 5, 5}
	default:
		n = needs{2, 2, 2}
	}
	if p == Why && len(v.scene.Walk)+len(v.scene.Remedies) > 0 {
		n = needs{clamp(2*len(v.scene.Remedies), n.least, body.h/3), n.fair + 2, n.want + body.h/5}
	}
	if p >= Why && p == v.ui.Focus && !v.ui.Present {
		n.want += body.h / 3
	}
	return n
}

// band puts panes side by side, as tall as the neediest.
func (v *view) band(body area, rank int, slots ...slot) band {
	b := band{slots: slots, rank: rank, borders: 2, step: 1}
	if v.ui.Present {
		b.borders = 1
	}
	for _, s := range slots {
		n := v.needs(s.pane, body)
		b.needs = needs{max(b.least, b.borders+n.least), max(b.fair, b.borders+n.fair), max(b.want, b.borders+n.want)}
	}
	if len(slots) == 1 && b.has(Nodes) && v.list(Nodes).total <= fewNodes {
		b.step = max(v.list(Nodes).total, 1)
	}
	b.stretch = slots[0].pane > Why
	b.spare = b.stretch && !v.ui.Present
	return b
}

// either picks one of the panes that share a place: the focused one, or one that the scenario
// names, or else the first.
func (v *view) either(panes ...Pane) Pane {
	for _, p := range append([]Pane{v.ui.Focus}, v.named()...) {
		if slices.Contains(panes, p) {
			return p
		}
	}
	return panes[0]
}

// sandbox lays out one run: the picture of the cluster on top, the reasons in the middle, and
// history below.
func (v *view) sandbox(body area) []band {
	if body.w < wideScreen {
		return []band{
			v.band(body, 0, slot{Nodes, 1}),
			v.narrowMiddle(body),
			v.band(body, 2, slot{Why, 1}),
			v.band(body, 4, slot{v.either(Log, Events, Switches, Chart, Containers), 1}),
		}
	}
	bands := []band{
		v.band(body, 0, slot{Nodes, 3}, slot{Queues, 2}),
		v.band(body, 1, slot{Jobs, 3}, slot{Reservations, 2}),
	}
	if body.h >= tallBody {
		return append(bands,
			v.band(body, 2, slot{Why, 3}, slot{Containers, 2}),
			v.band(body, 4, slot{v.either(Chart, Switches), 3}, slot{Events, 2}),
			v.band(body, 3, slot{Log, 1}))
	}
	last := v.band(body, 3, slot{v.either(Log, Chart), 3}, slot{Events, 2})
	if focus := v.ui.Focus; focus == Log || focus == Switches || focus == Containers {
		last = v.band(body, 3, slot{focus, 1})
	}
	return append(bands, v.band(body, 2, slot{Why, 1}), last)
}

// narrowMiddle is the jobs beside the queues. Whichever has the focus gets the wider part.
func (v *view) narrowMiddle(body area) band {
	const leastForTwo = 72
	other := v.either(Queues, Reservations)
	switch {
	case body.w < leastForTwo:
		return v.band(body, 1, slot{v.either(Jobs, other), 1})
	case other == v.ui.Focus:
		return v.band(body, 1, slot{other, 3}, slot{Jobs, 2})
	}
	return v.band(body, 1, slot{other, 2}, slot{Jobs, 3})
}

// stacked puts panes one below another, most needed first, and the focused one among them.
func (v *view) stacked(body area, panes []Pane) (bands []band) {
	if !v.ui.Present && !slices.Contains(panes, v.ui.Focus) {
		panes = append(slices.Clip(panes), v.ui.Focus)
	}
	for rank, p := range panes {
		b := v.band(body, rank, slot{p, 1})
		b.stretch = b.stretch || p == Why
		bands = append(bands, b)
	}
	return bands
}
