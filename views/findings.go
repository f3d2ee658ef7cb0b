package views

import (
	"fmt"
	"slices"
	"strings"

	"yarnbox/sched"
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

func findingLines(f diagnose.Finding, room int) []line {
	tag := " ! " + strings.ToUpper(string(f.Kind)) + " "
	if f.Ended != 0 {
		return flow(nil, badge(grey).of(tag).and(faint, fmt.Sprintf(" from %s to %s. %s", clock(f.Time), clock(f.Ended), f.Text)), room)
	}
	return flow(nil, badge(red).of(tag).and(style{fg: red}, " "+f.Text).and(faint, " ("+clock(f.Time)+")"), room)
}

// banner is the finding on show, in at most so many lines. One that has ended gets a single line.
func (v *view) banner(room, most int) []line {
	if v.finding == nil {
		return nil
	}
	if v.finding.Ended != 0 {
		most = 1
	}
	return shortened(findingLines(*v.finding, room), most)
}
