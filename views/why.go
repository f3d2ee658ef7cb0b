package views

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"yarnbox/sched"
	"yarnbox/sched/conf"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/phrase"
	"yarnbox/sched/sim"
)

// reasons is why the selected job waits.
func (v *view) reasons() []diagnose.Reason {
	job := v.selectedJob()
	if job == nil {
		return nil
	}
	return v.memory.reasons.get(v, question{number: int(job.App)}, func() []diagnose.Reason { return diagnose.Why(v.world, job.App) })
}

func (v *view) whyTitle() string {
	job := v.selectedJob()
	switch {
	case len(v.scene.Walk) > 0:
		return "Inside a heartbeat"
	case job == nil:
		return "Why"
	case v.rm.App(job.App).State.Final() && len(v.reasons()) == 0:
		return job.Spec.Name + " has ended"
	case v.rm.App(job.App).State.Final():
		return "Why did " + job.Spec.Name + " end?"
	case len(v.reasons()) == 0:
		return job.Spec.Name + " is not waiting"
	}
	return "Why is " + job.Spec.Name + " waiting?"
}

// listWhy has a row for each line that the last frame could scroll by.
func (v *view) listWhy(filter) listing {
	page := v.memory.pages[Why]
	return sequence(max(page.lines-page.size, 0) + 1)
}

func (w *window) drawWhy() {
	if len(w.scene.Walk) > 0 {
		w.drawWalk()
		return
	}
	if len(w.reasons()) > 0 && !w.hidden() && !w.ui.Present && !w.follows && len(w.scene.Remedies) == 0 && !w.rm.App(w.selectedJob().App).State.Final() {
		w.legend(Hint{"f", "what would help?"}.line())
	}
	if len(w.scene.Remedies) > 0 {
		w.status(good.of("each remedy was tried on a copy"), good.of("tried"))
	}
	w.scrollText(w.whyLines(w.inside.w-2, w.inside.h))
}

func (v *view) whyLines(room, most int) []line {
	s, job := &sheet{room: room}, v.selectedJob()
	switch {
	case job == nil:
		s.paragraph(faint, "When a job waits, the rule that holds it back shows here, with its arithmetic.")
	case v.hidden() && len(v.reasons()) > 0:
		s.paragraph(warn, "What do you think the reason is? Press R to reveal it.")
	default:
		v.remedies(s)
		v.giveReasons(v.reasons(), s, most)
		if len(v.reasons()) == 0 {
			v.standing(job, s)
		}
	}
	return s.lines
}

// standing says how a job that waits for nothing is doing.
func (v *view) standing(job *sim.Job, s *sheet) {
	app := v.rm.App(job.App)
	if live := v.sched.App(job.App); live != nil && live.Containers > 0 {
		s.paragraph(good, fmt.Sprintf("It has all that it asked for: %s in %s.",
			size(live.TotalUsage().Used.MemoryMB), phrase.Count(live.Containers, "container")))
	} else if app.State.Final() {
		s.paragraph(faint, fmt.Sprintf("It ended as %s after %s.", app.FinalStatus, span(app.FinishedAt-app.SubmittedAt)))
	}
}

// giveReasons adds the reasons with their nodes and keys. A talk cannot scroll, so it has the bare
// sentences, and after the first only those that end within most lines.
func (v *view) giveReasons(reasons []diagnose.Reason, s *sheet, most int) {
	for i, r := range reasons {
		if i > 0 && r.Subject == reasons[i-1].Subject {
			r.Subject = ""
		}
		lines := flow(warn.of("● "), joined(" ", subject(r), normal.of(shortIDs(r.Text))), s.room)
		if v.ui.Present && i > 0 && len(s.lines)+len(lines) > most {
			return
		}
		if s.lines = append(s.lines, lines...); v.ui.Present {
			continue
		}
		var nodes line
		if summary := r.NodeSummary(); summary != "" {
			nodes = faint.of("Nodes: " + summary)
		}
		s.lines = append(s.lines, flow(normal.of("  "), joined("  ", nodes, keyNames(r.Keys)), s.room)...)
	}
}

func subject(r diagnose.Reason) line {
	if r.Subject == "" {
		return nil
	}
	return style{fg: amber, bold: true}.of(r.Subject + ":")
}

// keyNames gives Hadoop's keys as they are typed at the prompt.
func keyNames(keys []string) (l line) {
	for _, key := range keys {
		l = joined(", ", l, style{fg: blue}.of(conf.ShortKey(key)))
	}
	return l
}

func (v *view) remedies(s *sheet) {
	for i, r := range v.scene.Remedies {
		text := good.of(r.Text).and(faint, " (goes on after "+span(r.After)+")")
		s.lines = append(s.lines, flow(badge(green).of(fmt.Sprintf(" %d ", i+1)).and(normal, " "), text, s.room)...)
	}
}

// explainJob adds to a job's details why it waits, and what it was granted for what it asked.
func (v *view) explainJob(job *sim.Job, s *sheet) {
	if reasons := diagnose.Why(v.world, job.App); len(reasons) > 0 && !v.hidden() {
		s.heading("Why")
		v.giveReasons(reasons, s, math.MaxInt)
	}
	s.figures("Asked against granted", diagnose.JobFigures(v.world, job.App))
}

func (v *view) queueLimits(q *sched.Queue, p sched.Partition, s *sheet) {
	s.figures("Limits", diagnose.QueueFigures(v.world, q, p))
}

func (s *sheet) figures(heading string, figures []diagnose.Figure) {
	if len(figures) > 0 {
		s.heading(heading)
	}
	for _, f := range figures {
		s.labelled(f.Name, joined("  ", strong.of(f.Value), normal.of(f.Text), keyNames(f.Keys)))
	}
}

// whyDetails is the pane's whole text, and every finding and notice so far.
func (v *view) whyDetails(_ int, s *sheet) {
	s.heading(v.whyTitle())
	s.lines = append(s.lines, v.whyLines(s.room, math.MaxInt)...)
	if len(v.findings) > 0 {
		s.heading("Findings")
	}
	for _, f := range slices.Backward(v.findings) {
		s.finding(f)
	}
	if len(v.run.Notices()) > 0 {
		s.heading("Notices")
	}
	for _, n := range slices.Backward(v.run.Notices()) {
		s.lines = append(s.lines, flow(nil, noticeLine(n, ""), s.room)...)
	}
}

// drawWalk shows the decisions of one heartbeat up to the current one.
func (w *window) drawWalk() {
	at := w.walkAt()
	w.status(faint.of(fmt.Sprintf("decision %d of %d", at+1, len(w.scene.Walk))))
	a := w.inside.inset(1, 0)
	var lines []line
	current := 0
	for i := max(at-a.h, 0); i <= at; i++ {
		current = len(lines)
		lines = append(lines, decisionLines(w.scene.Walk[i], i == at, a.w)...)
	}
	first := clamp(len(lines)-a.h, 0, current)
	a.rows(current-first, len(lines)-current).tint(glow)
	a.writeLines(lines[first:])
}

func (v *view) walkAt() int { return clamp(v.scene.WalkAt, 0, len(v.scene.Walk)-1) }

func decisionLines(d diagnose.Decision, current bool, room int) []line {
	const deepest = 3
	verdict := good.of("✓ ")
	if d.Rule.Refuses() {
		verdict = bad.of("✕ ")
	}
	lead := faint.of(padRight(strings.Repeat(" ", min(d.Depth, deepest))+d.Topic, deepest+len("locality ")))
	text := faint.of(d.Text)
	if current {
		text = joined("  ", strong.of(d.Text), keyNames(d.Keys))
	}
	return flow(append(lead, verdict...), text, room)
}

// lit reports whether the current decision of a walk concerns a row.
func (v *view) lit(p Pane, key int) bool {
	if len(v.scene.Walk) == 0 {
		return false
	}
	switch d := &v.scene.Walk[v.walkAt()]; p {
	case Nodes:
		return d.Node != sched.NoNode && v.node(key).host.Node == d.Node
	case Queues:
		return queueKey(d.Queue, d.Partition) == key
	case Jobs:
		return int(d.App) == key
	}
	return false
}
