package views

import (
	"regexp"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/command"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/rm"
	"yarnbox/sched/scenario"
	"yarnbox/sched/sim"
)

// view is one run as one frame sees it.
type view struct {
	scene  Scene
	ui     *UI
	memory *memory

	other   *view // the other side of a comparison
	follows bool  // this is the side that the keys do not act on

	run      *scenario.Run
	show     command.Show
	world    *sim.World
	rm       *rm.ResourceManager
	sched    *sched.Scheduler
	now      time.Duration
	findings []diagnose.Finding
	finding  *diagnose.Finding // the one on show

	lists   [PaneCount]*listing
	log     scenario.Log
	events  []pendingEvent
	pattern *regexp.Regexp // of the search in the log
}

func newView(scene Scene, ui *UI, m *memory) *view {
	run, world := scene.Run, scene.Run.World()
	if m.run != run {
		*m = memory{run: run}
	}
	return &view{
		scene: scene, ui: ui, memory: m, run: run, show: run.Show(),
		world: world, rm: world.RM(), sched: world.RM().Scheduler(), now: run.Now(),
		findings: run.Findings(), finding: shownFinding(run.Findings()),
	}
}

// paneCode is how a pane lists, names, draws and details its rows. A new pane needs a constant and a
// name, an entry in codeOf and a place in plan.go.
type paneCode struct {
	list    func(*view, filter) listing
	name    func(v *view, key int) Row // nil if commands cannot name its rows
	draw    func(*window)
	details func(v *view, key int, s *sheet)
}

func codeOf(p Pane) paneCode {
	return [PaneCount]paneCode{
		Nodes:        {(*view).listNodes, (*view).nameNode, (*window).drawNodes, (*view).nodeDetails},
		Queues:       {(*view).listQueues, (*view).nameQueue, (*window).drawQueues, (*view).queueDetails},
		Jobs:         {(*view).listJobs, (*view).nameJob, (*window).drawJobs, (*view).jobDetails},
		Reservations: {(*view).listReservations, (*view).nameReservation, (*window).drawReservations, (*view).reservationDetails},
		Why:          {(*view).listWhy, nil, (*window).drawWhy, (*view).whyDetails},
		Events:       {(*view).listEvents, nil, (*window).drawEvents, (*view).eventDetails},
		Log:          {(*view).listLog, nil, (*window).drawLog, (*view).logDetails},
		Switches:     {(*view).listSwitches, (*view).nameSwitch, (*window).drawSwitches, (*view).switchDetails},
		Chart:        {(*view).listChart, nil, (*window).drawChart, (*view).chartDetails},
		Containers:   {(*view).listContainers, (*view).nameContainer, (*window).drawContainers, (*view).containerDetails},
	}[p]
}

func (v *view) list(p Pane) listing {
	if v.lists[p] == nil {
		list := codeOf(p).list(v, newFilter(v.ui.Filter[p]))
		v.lists[p] = &list
	}
	return *v.lists[p]
}

func (v *view) row(p Pane, key int) (row Row) {
	if name := codeOf(p).name; name != nil {
		row = name(v, key)
	}
	row.Pane, row.id = p, key+1
	return row
}

// selected is the key of the row under a pane's cursor.
func (v *view) selected(p Pane) (key int, ok bool) {
	list := v.list(p)
	if list.count == 0 {
		return 0, false
	}
	return list.key(v.cursor(p)), true
}

// cursor is the index of the selected row.
func (v *view) cursor(p Pane) int {
	if v.follows && p == Jobs {
		return v.list(p).index(v.counterpart())
	}
	return v.list(p).index(v.ui.Selected[p])
}

func (v *view) title(p Pane) string {
	switch job := v.selectedJob(); {
	case p == Why:
		return v.whyTitle()
	case p == Chart:
		return v.chartTitle()
	case p == Containers && job != nil:
		return "Containers of " + job.Spec.Name
	}
	return p.String()
}

// details is everything known about a row.
func (v *view) details(row Row, room int) []line {
	s, list := &sheet{room: room}, v.list(row.Pane)
	if list.count == 0 || row.id != 0 && list.key(list.index(row)) != row.id-1 {
		s.gone()
	} else {
		codeOf(row.Pane).details(v, list.key(list.index(row)), s)
	}
	return s.lines
}
