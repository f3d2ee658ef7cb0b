package views

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/phrase"
	"yarnbox/sched/scenario"
)

// A summary lists at most this many of anything, and the JSON has the rest.
const summaryRows = 30

// WriteSummary prints how a run stands, wrapped to a width unless that is 0.
func WriteSummary(out io.Writer, run *scenario.Run, width int) {
	p := &paper{out: out, width: width}
	p.say("", run.Title())
	if run.Other() != nil {
		p.comparison(run)
	} else {
		report := run.Report()
		p.cluster(run, report)
		p.nodes(report.Nodes)
		p.queues(report.Queues)
		p.jobs(report.Apps)
		p.reasons("Why jobs wait", report.Apps, waiting)
		p.reasons("Why jobs failed", report.Apps, failed)
		p.roundings(run)
		p.findings("Findings", run.Findings())
		p.tasks(run.Lesson())
	}
	p.notices(run)
}

// WriteNotices prints only what was assumed, or did not go as written.
func WriteNotices(out io.Writer, run *scenario.Run, width int) {
	(&paper{out: out, width: width}).notices(run)
}

func (p *paper) cluster(run *scenario.Run, r scenario.Report) {
	if applied := run.Applied(); len(applied) > 0 {
		p.say("", "Fixes on: "+strings.Join(applied, ", ")+".")
	}
	if name := run.Settings()[conf.ReleaseKey]; name != "" {
		p.say("", "The switches are as in Hadoop "+name+". No other difference from 3.4 is modelled.")
	}
	if len(r.Nodes) == 0 {
		p.say("", "At "+clock(run.Now())+" the cluster has no nodes.")
		return
	}
	root := r.Queues[0]
	p.say("", fmt.Sprintf("At %s the scheduler counts %d MB and %s: %s used, %s reserved, %s pending.", clock(run.Now()),
		r.Cluster.MemoryMB, phrase.Count(r.Cluster.VCores, "vcore"), size(root.UsedMB-root.ReservedMB), size(root.ReservedMB), size(root.PendingMB)))
}

func (p *paper) nodes(nodes []scenario.NodeReport) {
	headings := []string{"NODE", "STATE", "LABEL", "MEMORY", "VCORES", "USED", "RESERVED", "LAST HEARTBEAT"}
	notable := func(n scenario.NodeReport) bool {
		const silentMS = 5000
		return n.State != "RUNNING" || n.ReservedMB > 0 || n.HeartbeatAgeMS > silentMS
	}
	printRows(p, headings, nodes, notable, func(n scenario.NodeReport) []string {
		return []string{
			n.Name, n.State, n.Label, size(n.MemoryMB), fmt.Sprint(n.VCores), size(n.UsedMB), sizeIfAny(n.ReservedMB),
			span(time.Duration(n.HeartbeatAgeMS)*time.Millisecond) + " ago",
		}
	})
	p.tally("nodes", len(nodes), func(i int) string { return nodes[i].State })
}

func (p *paper) queues(queues []scenario.QueueReport) {
	headings := []string{"QUEUE", "CAPACITY", "USED", "RESERVED", "PENDING", "AM LIMIT"}
	busy := func(q scenario.QueueReport) bool { return q.Usage != scenario.Usage{} }
	printRows(p, headings, queues, busy, func(q scenario.QueueReport) []string {
		return []string{q.Path, percent(q.AbsoluteCapacity), size(q.UsedMB), sizeIfAny(q.ReservedMB), sizeIfAny(q.PendingMB), sizeIfAny(q.AMLimitMB)}
	})
	p.more(len(queues), "queue")
}

func (p *paper) jobs(apps []scenario.AppReport) {
	headings := []string{"JOB", "STATE", "QUEUE", "USER", "CONTAINERS", "USED", "RESERVED", "PENDING"}
	unfinished := func(a scenario.AppReport) bool { return a.State != "FINISHED" }
	printRows(p, headings, apps, unfinished, func(a scenario.AppReport) []string {
		state := a.State
		if state == "FINISHED" && a.FinalStatus != "SUCCEEDED" {
			state += " (" + a.FinalStatus + ")"
		}
		return []string{a.Name, state, a.Queue, a.User, fmt.Sprint(a.RunningContainers), size(a.UsedMB), sizeIfAny(a.ReservedMB), sizeIfAny(a.PendingMB)}
	})
	p.tally("jobs", len(apps), func(i int) string { return apps[i].State })
}

func sizeIfAny(mb int64) string {
	if mb == 0 {
		return ""
	}
	return size(mb)
}

// printRows prints a table of the items. If they are too many, the notable ones get the room first.
func printRows[T any](p *paper, headings []string, items []T, notable func(T) bool, cells func(T) []string) {
	if len(items) == 0 {
		return
	}
	var first, rest []int
	for i, item := range items {
		if notable(item) {
			first = append(first, i)
		} else {
			rest = append(rest, i)
		}
	}
	var rows [][]string
	for _, i := range slices.Sorted(slices.Values(firstFew(append(first, rest...)))) {
		rows = append(rows, cells(items[i]))
	}
	p.section("")
	p.table(headings, rows)
}

func firstFew[T any](items []T) []T { return items[:min(len(items), summaryRows)] }

// more follows a list that may have been cut short.
func (p *paper) more(total int, noun string) {
	if total > summaryRows {
		p.say("", "... and "+phrase.Count(total-summaryRows, "more "+noun)+", which --json lists.")
	}
}

// tally counts by state the items of a table that was cut short.
func (p *paper) tally(nouns string, total int, state func(int) string) {
	if total <= summaryRows {
		return
	}
	var states []string
	counts := map[string]int{}
	for i := range total {
		if counts[state(i)]++; counts[state(i)] == 1 {
			states = append(states, state(i))
		}
	}
	for i, name := range states {
		states[i] = fmt.Sprint(counts[name], " ", name)
	}
	p.say("", fmt.Sprintf("... of %d %s, which --json lists: %s.", total, nouns, strings.Join(states, ", ")))
}

func (p *paper) findings(heading string, findings []diagnose.Finding) {
	if len(findings) == 0 {
		p.section(heading + ": none.")
		return
	}
	p.section(heading)
	for _, f := range firstFew(findings) {
		text := string(f.Kind) + ": " + f.Text
		if f.Ended > 0 {
			text += " It ended at " + clock(f.Ended) + "."
		}
		p.say("  "+clock(f.Time)+"  ", text)
	}
	p.more(len(findings), "finding")
}

func (p *paper) tasks(lesson scenario.Lesson) {
	if len(lesson.Tasks) > 0 {
		p.section(fmt.Sprintf("Tasks: %d of %d done.", lesson.Done, len(lesson.Tasks)))
	}
	for i, task := range lesson.Tasks {
		box := "  [ ] "
		if i < lesson.Done {
			box = "  [x] "
		}
		p.say(box, task.Text)
	}
}

// notices ends with the failed expect lines, since they decide the exit status.
func (p *paper) notices(run *scenario.Run) {
	var notices, failures []string
	for _, side := range sidesOf(run) {
		for _, n := range side.Notices() {
			text := n.Text
			if n.Place != (command.Place{}) {
				text = fmt.Sprintf("%v: at %s, %s", n.Place, clock(n.Time), text)
			}
			switch {
			case side != run && n.Kind == scenario.Unmodelled:
			case side != run:
				notices = append(notices, "["+side.Side()+"] "+text)
			case n.Kind == scenario.FailedExpect:
				failures = append(failures, text)
			default:
				notices = append(notices, text)
			}
		}
	}
	p.list("Assumed or left out", run.Script().Notes)
	p.list("Notices", notices)
	p.list("Failed", failures)
}

func (p *paper) list(heading string, texts []string) {
	if len(texts) > 0 {
		p.section(heading)
	}
	for _, text := range texts {
		p.say("  - ", text)
	}
}
