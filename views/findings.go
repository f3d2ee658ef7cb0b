package views

import (
	"slices"
	"strings"

	"yarnbox/sched"
	"yarnbox/sched/command"
	"yarnbox/sched/diagnose"
)

// shownFinding is the latest finding that still holds, or else the latest, or nil.
func shownFinding(findings []diagnose.Finding) *diagnose.Finding {
	for i, f := range slices.Backward(findings) {
		if f.Ended == 0 {
			return &findings[i]
		}
	}
	if len(findings) == 0 {
		return nil
	}
	return &findings[len(findings)-1]
}

// flagged reports whether the finding on show still holds, and involves a row.
func (v *view) flagged(p Pane, key int) bool {
	f := v.finding
	if f == nil || f.Ended != 0 {
		return false
	}
	switch p {
	case Nodes:
		return slices.Contains(f.Nodes, v.node(key).host.Node)
	case Queues:
		return slices.Contains(f.Queues, sched.QueueID(key>>partitionBits))
	case Jobs:
		return slices.Contains(f.Apps, sched.AppID(key))
	}
	return false
}

// findingTag names the detector, in red while the finding holds.
func findingTag(f diagnose.Finding) line {
	if f.Ended != 0 {
		return tag(grey, strings.ToUpper(string(f.Kind))+", ended")
	}
	return tag(red, "! "+strings.ToUpper(string(f.Kind)))
}

func findingLines(side line, f diagnose.Finding, room int) []line {
	st := style{fg: red}
	if f.Ended != 0 {
		st = faint
	}
	return flow(nil, slices.Concat(side, findingTag(f), st.of(f.Text)), room)
}

// finding adds a finding with its times.
func (s *sheet) finding(f diagnose.Finding) {
	s.paragraph(faint, "At "+clock(f.Time)+when(f.Ended != 0, ", until "+clock(f.Ended)))
	s.lines = append(s.lines, findingLines(nil, f, s.room)...)
}

// banner is the finding on show, in at most so many lines. One that has ended gets a single line.
// A talk that shows the findings gets the others that still hold too.
func (v *view) banner(room, most int) []line {
	if v.finding == nil {
		return nil
	}
	if v.finding.Ended != 0 {
		most = min(most, 1)
	}
	lines := shortened(findingLines(v.sideTag(), *v.finding, room), most)
	if !v.ui.Present || !slices.Contains(v.show.Panes, command.PaneFindings) {
		return lines
	}
	for i, f := range slices.Backward(v.run.Findings()) {
		if left := most - len(lines); left > 0 && f.Ended == 0 && &v.run.Findings()[i] != v.finding {
			lines = append(lines, shortened(findingLines(nil, f, room), left)...)
		}
	}
	return lines
}
