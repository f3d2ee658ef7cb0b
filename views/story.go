package views

import (
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/rm"
	"yarnbox/sched/sim"
)

type Remedy struct {
	Text  string
	After time.Duration
}
type Scene struct {
	World    *sim.World
	Log      []rm.LogLine
	Findings []diagnose.Finding
	Caption  string
	Remedies []Remedy
	Walk     []diagnose.Decision
	WalkAt   int
}
type version struct{ t time.Duration }
type story struct {
	title, caption                           string
	panes                                    []command.Pane
	end                                      time.Duration
	marks                                    []mark
	branch, branches, captions, captionsSeen int
}

func (s *Screen) views(scene *Scene, ui *UI) []*view {
	w := scene.World
	v := &view{scene: scene, ui: ui, memory: &s.sides[0], world: w, rm: w.RM(), sched: w.RM().Scheduler(), now: w.Now(), findings: scene.Findings}
	v.finding = v.shownFinding()
	return []*view{v}
}
func (v *view) story() story {
	return story{title: "A small busy cluster", caption: v.scene.Caption, end: 2 * v.now}
}
func (v *view) version() version         { return version{v.now} }
func (v *view) logLength() int           { return len(v.scene.Log) }
func (v *view) logLine(i int) rm.LogLine { return v.scene.Log[i] }
func (v *view) hidden() bool             { return false }
func (v *view) lesson(int) []line        { return nil }
func drawComparison(a area, l, r *view)  {}
func (v *view) listChart(filter) listing { return sequence(1) }
func (w *window) drawChart()             {}
func (v *view) chartDetails(int, *sheet) {}
func (v *view) chartTitle() string       { return "Chart" }
