package views

import (
	"fmt"
	"strings"

	"yarnbox/sched/diagnose"
	"yarnbox/sched/scenario"
)

// This file is what a summary says about jobs in words.

func waiting(app scenario.AppReport) bool { return len(app.Why) > 0 && !failed(app) }

func failed(app scenario.AppReport) bool {
	return len(app.Why) > 0 && (app.Why[0].Rule == diagnose.Rejected || app.Why[0].Rule == diagnose.Failed)
}

func (p *paper) reasons(heading string, apps []scenario.AppReport, wanted func(scenario.AppReport) bool) {
	var notes jobNotes
	for _, app := range apps {
		if wanted(app) {
			var points []point
			for _, reason := range app.Why {
				points = append(points, point{reason.Text, reason.Keys})
			}
			notes.add(app.Name, points)
		}
	}
	p.jobNotes(heading, "reason", notes)
}

// roundings tells of the unfinished jobs whose containers are not of the size asked for.
func (p *paper) roundings(run *scenario.Run) {
	var notes jobNotes
	for _, job := range run.World().Jobs() {
		if run.World().RM().App(job.App).Reported().Final() {
			continue
		}
		var points []point
		for _, f := range diagnose.JobFigures(run.World(), job.App) {
			if len(f.Keys) > 0 {
				points = append(points, point{fmt.Sprintf("%s gets %s: %s.", f.Name, f.Value, f.Text), f.Keys})
			}
		}
		notes.add(job.Spec.Name, points)
	}
	p.jobNotes("Asked against granted", "size", notes)
}

// A point is a sentence about a job, with the keys behind it.
type point struct {
	text string
	keys []string
}

// jobNotes tells once what several jobs have in common.
type jobNotes struct {
	groups []jobGroup
	index  map[string]int
}

type jobGroup struct {
	names  []string
	points []point
}

func (n *jobNotes) add(name string, points []point) {
	if len(points) == 0 {
		return
	}
	if n.index == nil {
		n.index = map[string]int{}
	}
	key := fmt.Sprint(points)
	if _, ok := n.index[key]; !ok {
		n.index[key], n.groups = len(n.groups), append(n.groups, jobGroup{points: points})
	}
	group := &n.groups[n.index[key]]
	group.names = append(group.names, name)
}

func (p *paper) jobNotes(heading, noun string, notes jobNotes) {
	if len(notes.groups) > 0 {
		p.section(heading)
	}
	for _, group := range firstFew(notes.groups) {
		p.say("  ", jobNames(group.names))
		for _, point := range group.points {
			p.say("    - ", point.text)
			for _, key := range point.keys {
				p.say("      key ", key)
			}
		}
	}
	p.more(len(notes.groups), noun)
}

func jobNames(names []string) string {
	const named = 8
	if len(names) > named {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:named], ", "), len(names)-named)
	}
	return strings.Join(names, ", ")
}
