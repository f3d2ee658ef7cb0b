package views

import (
	"fmt"

	"yarnbox/sched/phrase"
	"yarnbox/sched/scenario"
)

// sidesOf is the run and, in a comparison, its other side.
func sidesOf(run *scenario.Run) []*scenario.Run {
	if other := run.Other(); other != nil {
		return []*scenario.Run{run, other}
	}
	return []*scenario.Run{run}
}

// sideBySide is a row of the comparison's table: what is measured, and its value on each side.
type sideBySide [3]string

func (row sideBySide) differs() bool { return row[1] != row[2] }

func (p *paper) comparison(run *scenario.Run) {
	verdict := "The sides have decided alike"
	if at, parted := run.Parting(); parted {
		verdict = "The sides first decide differently at " + clock(at) + ", and stand as follows"
	}
	p.say("", verdict+" at "+clock(run.Now())+".")

	rows := []sideBySide{{"findings"}, {"cluster"}, {"memory idle while jobs waited"}}
	jobs := map[string]int{}
	var reports []scenario.Report
	for i, side := range sidesOf(run) {
		outcome, report := side.Outcome(), side.Report()
		reports = append(reports, report)
		rows[0][i+1] = fmt.Sprint(len(outcome.Findings))
		rows[1][i+1] = fmt.Sprintf("%d MB, %s", report.Cluster.MemoryMB, phrase.Count(report.Cluster.VCores, "vcore"))
		rows[2][i+1] = percent(outcome.Idle)
		for j, job := range outcome.Jobs {
			if _, ok := jobs[job.Name]; !ok {
				jobs[job.Name], rows = len(rows), append(rows, sideBySide{"job " + job.Name, "not submitted", "not submitted"})
			}
			rows[jobs[job.Name]][i+1] = fateOf(job, report.Apps[j])
		}
	}
	printRows(p, []string{"", run.Side(), run.Other().Side(), ""}, rows, sideBySide.differs, func(row sideBySide) []string {
		if row.differs() {
			return append(row[:], "differs")
		}
		return append(row[:], "")
	})
	p.more(len(rows), "row")

	for i, side := range sidesOf(run) {
		p.findings("Findings ["+side.Side()+"]", side.Findings())
		p.reasons("Why jobs wait ["+side.Side()+"]", reports[i].Apps, waiting)
		p.reasons("Why jobs failed ["+side.Side()+"]", reports[i].Apps, failed)
	}
}

func fateOf(job scenario.JobOutcome, app scenario.AppReport) string {
	switch {
	case job.Done:
		return job.State + " after " + span(job.Took)
	case app.PendingMB > 0:
		return fmt.Sprintf("%s, %s used, %s pending", job.State, size(app.UsedMB), size(app.PendingMB))
	}
	return job.State + ", " + size(app.UsedMB) + " used"
}
