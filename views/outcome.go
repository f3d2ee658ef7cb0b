package views

import (
	"fmt"
	"slices"
	"time"

	"yarnbox/sched/phrase"
	"yarnbox/sched/scenario"
)

func (v *view) outcome() scenario.Outcome { return v.memory.outcome.get(v, question{}, v.run.Outcome) }

// drawOutcomeLines gives both sides the same wording, so that no figure stands without its counterpart.
func (v *view) drawOutcomeLines(a area) {
	sides, both := halves(a), [2][]line{v.outcomeLine(), v.other.outcomeLine()}
	n := 0
	for n < len(both[0])-1 && (both[0][n].width() > sides[0].w-2 || both[1][n].width() > sides[1].w-2) {
		n++
	}
	for i, half := range sides {
		half.tint(panel)
		half.write(1, 0, fitting(half.w-2, both[i][n]))
	}
}

// outcomeLine sums one side up, from long to short.
func (v *view) outcomeLine() []line {
	o := v.outcome()
	findings := good.of("no findings")
	if f := v.finding; f != nil {
		findings = findingTag(*f)[:1].and(bad, when(len(o.Findings) > 1, fmt.Sprintf(" +%d", len(o.Findings)-1)))
	}
	var done, mean, idle line
	var took time.Duration
	finished := 0
	for _, job := range o.Jobs {
		if succeeded(job) {
			finished, took = finished+1, took+job.Took
		}
	}
	if len(o.Jobs) > 0 {
		done = normal.of(fmt.Sprintf("%d of %s done", finished, phrase.Count(len(o.Jobs), "job")))
		idle = faint.of(fmt.Sprintf("%.0f%% idle while jobs waited", o.Idle*100))
	}
	if finished > 0 {
		mean = normal.of("in " + span(took/time.Duration(finished)) + when(finished > 1, " on average"))
	}
	return []line{
		joined(" · ", findings, joined(" ", done, mean), idle),
		joined(" · ", findings, joined(" ", done, mean)),
		joined(" · ", findings, done),
		findings,
	}
}

func succeeded(job scenario.JobOutcome) bool { return job.Done && job.State == "FINISHED" }

// outcomes sets the two sides against each other, job by job.
func (v *view) outcomes(room int) []line {
	ours, theirs := v.outcome(), v.other.outcome()
	each := min(room/3, 28)
	lines := []line{v.parting(), nil}
	row := func(name string, left, right line) {
		mark := piece{normal, " "}
		if name != "" && !slices.Equal(left, right) {
			mark = differs
		}
		lines = append(lines, slices.Concat(line{mark}, normal.of(" "+name).fitted(each), left.fitted(each), right))
	}
	row("", v.sideTag(), v.other.sideTag())
	row("findings", normal.of(fmt.Sprint(len(ours.Findings))), normal.of(fmt.Sprint(len(theirs.Findings))))
	row("idle while jobs waited", normal.of(percent(ours.Idle)), normal.of(percent(theirs.Idle)))
	var names []string
	fates := map[string][2]line{}
	for side, o := range []scenario.Outcome{ours, theirs} {
		for _, job := range o.Jobs {
			both, seen := fates[job.Name]
			if !seen {
				names = append(names, job.Name)
			}
			both[side] = jobFate(job)
			fates[job.Name] = both
		}
	}
	for _, name := range names {
		row(name, fates[name][0], fates[name][1])
	}
	for _, side := range []*view{v, v.other} {
		if f := side.finding; f != nil {
			lines = slices.Concat(lines, []line{nil}, findingLines(side.sideTag(), *f, room))
		}
		for _, n := range side.run.Notices() {
			lines = append(lines, flow(nil, append(side.sideTag(), noticeLine(n, "")...), room)...)
		}
	}
	return lines
}

func jobFate(job scenario.JobOutcome) line {
	switch {
	case succeeded(job):
		return good.of(job.State + " in " + span(job.Took))
	case job.Done:
		return bad.of(job.State + " after " + span(job.Took))
	}
	return warn.of(job.State + " after " + span(job.Took))
}
