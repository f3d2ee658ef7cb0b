package views

import (
	"fmt"

	"yarnbox/sched/rm"
)

// pendingEvent is one row of the events pane.
type pendingEvent struct {
	when line
	what func() string
}

// pendingEvents lists what the ResourceManager has queued, and then what the clock holds.
func (v *view) pendingEvents() []pendingEvent {
	const mostQueued, mostUpcoming = 500, 60
	var events []pendingEvent
	queue := func(name line, queued []rm.Event) {
		for _, e := range queued[:min(len(queued), mostQueued)] {
			events = append(events, pendingEvent{name, func() string { return v.rm.Describe(e) }})
		}
	}
	if v.rm.Held() {
		queue(bad.of("held"), v.rm.SchedulerEvents())
	} else {
		queue(warn.of("scheduler"), v.rm.SchedulerEvents())
	}
	queue(warn.of("central"), v.rm.CentralEvents())
	for _, e := range v.world.Upcoming(mostUpcoming) {
		events = append(events, pendingEvent{faint.of("in " + span(e.At-v.now)), func() string { return v.world.Describe(e) }})
	}
	return events
}

func (v *view) listEvents(f filter) listing {
	v.events = v.pendingEvents()
	return sequence(len(v.events)).filtered(f, func(key int) []string { return []string{v.events[key].what()} })
}

func (w *window) drawEvents() {
	if w.rm.Held() {
		w.status(bad.of(fmt.Sprintf("scheduler queue held: %d", len(w.rm.SchedulerEvents()))), bad.of("held"))
	}
	if !w.ui.Playback.Playing && w.inside.h > 2 && w.list.total > 0 {
		last := w.inside.cutTop(1).columns(gutter, w.inside.w-gutter-1)
		last.column(whenWidth, good.of("just now"))
		last.write(0, 0, good.of(shortIDs(w.world.Describe(w.world.Last()))))
	}
	if w.empty("Nothing is due.", "") {
		return
	}
	from, to := w.scroll(w.inside.h, 1)
	for i := from; i < to; i++ {
		e, a := w.events[w.list.key(i)], w.enter(w.inside.rows(i-from, 1), i)
		a.column(whenWidth, e.when)
		a.write(0, 0, normal.of(shortIDs(e.what())))
	}
}

const whenWidth = len("scheduler")

func (v *view) eventDetails(key int, s *sheet) {
	s.heading(v.events[key].what())
	s.paragraph(normal, "The ResourceManager passes every event through its central queue, and the scheduler's "+
		"through a second one. Both drain before the clock moves on to the next heartbeat or timer.")
}
