package views

import (
	"slices"

	"yarnbox/sched/command"
)

// drawFooter takes the timeline, the echo and the hints off the bottom of a. It returns the two
// rows that a prompt draws in.
func (v *view) drawFooter(a *area) area {
	const mostEcho = 4
	ui, room := v.ui, a.w-2
	echo := shortened(ui.Echo.lines(room), mostEcho)
	rows := max(len(echo), 1) + 1
	switch {
	case ui.Prompt != nil:
		rows = 2
	case ui.Present && echo == nil && ui.Playback.Busy == "":
		rows = 0
	}
	foot := a.cutBottom(rows).inset(1, 0)
	line := a.cutBottom(1).inset(1, 0)
	if rows == 0 {
		const leastTimeline = 30
		hints := min(hintsWidth(ui.Hints), line.w-leastTimeline)
		v.drawTimeline(line.cutLeft(line.w - hints))
		line.columns(2, hints).hintLine(ui.Hints)
		return foot
	}
	v.drawTimeline(line)
	if ui.Prompt != nil {
		return foot
	}
	foot.cutBottom(1).hintLine(ui.Hints)
	if ui.Playback.Busy != "" {
		foot.busyLine(ui.Playback)
	} else {
		foot.writeLines(echo)
	}
	return foot
}

// drawRun draws one run: its caption, its finding and its panes.
func (v *view) drawRun(a area) {
	a.strip(v.narration(a.w-2, a.h/2))
	a.strip(v.alerts(a))
	v.drawPanes(arrange(a, v.bands(a), v.ui.Focus))
}

// strip takes rows off the top of a for some lines.
func (a *area) strip(lines []line) { a.cutTop(len(lines)).inset(1, 0).writeLines(lines) }

// alerts is the finding and the notice on show.
func (v *view) alerts(body area) []line {
	return append(v.banner(body.w-2, v.bannerHeight(body)), v.notice(body.w-2)...)
}

func (v *view) bannerHeight(body area) int {
	switch {
	case !v.ui.Present:
		return clamp(body.h/6, 1, 5)
	case slices.Contains(v.show.Panes, command.PaneFindings):
		return body.h / 2
	case v.other != nil || v.finding != nil && v.finding.Ended != 0:
		return 0 // a side's last line names its finding
	}
	return 3
}

func (v *view) bands(body area) []band {
	switch {
	case v.ui.Zoom:
		return []band{v.band(body, 0, slot{v.ui.Focus, 1})}
	case v.other != nil || v.ui.Present:
		return v.stacked(body, v.presented(body))
	}
	return v.sandbox(body)
}

var paneNames = map[command.Pane]Pane{
	command.PaneNodes: Nodes, command.PaneMap: Nodes, command.PaneQueues: Queues, command.PaneJobs: Jobs,
	command.PaneReservations: Reservations, command.PaneWhy: Why, command.PaneEvents: Events,
	command.PaneLog: Log, command.PaneSwitches: Switches, command.PaneChart: Chart,
}

// named is the panes that the scenario names for this moment.
func (v *view) named() (panes []Pane) {
	for _, name := range v.show.Panes {
		if p, ok := paneNames[name]; ok && !slices.Contains(panes, p) {
			panes = append(panes, p)
		}
	}
	return panes
}

// presented is the panes of a talk or of one side of a comparison, the most needed first.
func (v *view) presented(body area) []Pane {
	panes, more := v.named(), []Pane{Nodes, Jobs, Why}
	switch {
	case v.ui.Present && panes != nil:
		more = nil
	case !v.ui.Present && body.h >= tallBody:
		more = append(more, Queues, Reservations, Chart, Log)
	case !v.ui.Present:
		more = append(more, Log)
	}
	if len(v.scene.Walk) > 0 || len(v.scene.Remedies) > 0 {
		more = append(more, Why)
	}
	for _, p := range more {
		if !slices.Contains(panes, p) {
			panes = append(panes, p)
		}
	}
	return panes
}

func (v *view) drawPanes(panes []placed) {
	for _, p := range panes {
		codeOf(p.pane).draw(v.open(p.pane, p.area))
	}
}
