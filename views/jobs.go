package views

import (
	"fmt"
	"slices"
	"strings"

	"yarnbox/sched"
	"yarnbox/sched/phrase"
	"yarnbox/sched/rm"
	"yarnbox/sched/sim"
)

// listJobs puts live jobs first, oldest first, and then ended ones, newest first. A job's key is its app id.
func (v *view) listJobs(f filter) listing {
	live, ended := []int{}, []int{}
	for _, job := range v.world.Jobs() {
		if v.rm.App(job.App).State.Final() {
			ended = append(ended, int(job.App))
		} else {
			live = append(live, int(job.App))
		}
	}
	slices.Reverse(ended)
	list := keyed(append(live, ended...)).filtered(f, func(key int) []string {
		app := v.rm.App(sched.AppID(key))
		return []string{v.jobName(app.ID), app.User, v.queueOf(app), app.Reported().String()}
	})
	most := 0
	for i, key := range list.keys {
		if interest := v.interest(sched.AppID(key)); interest > most {
			list.natural, most = i, interest
		}
	}
	return list
}

// interest ranks a job by how much it needs explaining.
func (v *view) interest(id sched.AppID) int {
	switch app := v.sched.App(id); {
	case v.jobName(id) == v.show.Select:
		return 4
	case app == nil:
		return 0
	case v.flagged(Jobs, int(id)):
		return 3
	case !app.HasAM:
		return 2
	case !app.TotalUsage().Pending.IsZero():
		return 1
	}
	return 0
}

func (v *view) nameJob(key int) Row { return Row{Name: v.jobName(sched.AppID(key))} }

// selectedJob is the one that Why and Containers are about, or nil.
func (v *view) selectedJob() *sim.Job {
	if key, ok := v.selected(Jobs); ok {
		return v.world.JobOf(sched.AppID(key))
	}
	return nil
}

// briefQueue is the last part of a path, unless another queue has that name too.
func (v *view) briefQueue(path string) string {
	name := path[strings.LastIndex(path, ".")+1:]
	if _, ambiguous := v.sched.FindQueue(name); ambiguous {
		return strings.TrimPrefix(path, "root.")
	}
	return name
}

func (v *view) queueOf(app *rm.App) string {
	if live := v.sched.App(app.ID); live != nil {
		return live.Queue.Path()
	}
	return app.Queue
}

var jobColumns = []column{
	{title: "job", most: 20},
	{title: "state", least: len("ACCEPTED")},
	{title: "queue", most: 14, rank: 4},
	{title: "user", most: 10, rank: 7},
	{title: "done", least: 8, most: 24, fills: true, rank: 2},
	{title: "holds", least: 5, right: true, rank: 5},
	{title: "wants", right: true, rank: 3},
	{title: "time", least: 5, right: true, rank: 6},
	{title: "tasks", least: 14, most: 38, fills: true, rank: 1},
}

func (w *window) drawJobs() {
	if w.empty("No jobs yet.", "Press s to submit one.") {
		return
	}
	w.status(faint.of(phrase.Count(w.list.count, "job")))
	w.table(jobColumns, func(key int) []entry {
		job, app := w.world.JobOf(sched.AppID(key)), w.rm.App(sched.AppID(key))
		own, end := style{fg: hue(key)}, w.now
		gauge := own
		if app.State.Final() {
			gauge, end = ruled, app.FinishedAt
		}
		var usage sched.AppUsage
		if live := w.sched.App(app.ID); live != nil {
			usage = live.TotalUsage()
		}
		return []entry{
			text(own.of("■ ").and(style{fg: own.fg, bold: !app.State.Final()}, job.Spec.Name)),
			text(jobState(app)),
			text(faint.of(w.briefQueue(w.queueOf(app)))),
			text(faint.of(when(!w.ui.Present, app.User))),
			{picture: func(a area) { a.gauge(w.world.Progress(job), gauge) }},
			text(normal.of(size(usage.Used.MemoryMB))),
			text(wanted(usage.Pending.MemoryMB)),
			text(faint.of(span(end - app.SubmittedAt))),
			{picture: func(a area) { a.write(0, 0, fitting(a.w, tasks(job, app)...)) }},
		}
	})
}

func jobState(app *rm.App) line {
	switch state := app.Reported(); {
	case app.FinalStatus == rm.StatusFailed && state.Final():
		return bad.of(app.FinalStatus.String())
	case state == rm.AppStateFailed || state == rm.AppStateKilled:
		return bad.of(state.String())
	case state == rm.AppStateFinished:
		return faint.of(state.String())
	case state == rm.AppStateRunning:
		return good.of(state.String())
	default:
		return warn.of(state.String())
	}
}

// tasks counts a job's tasks, from long to short: done ones for those that end by themselves, and
// otherwise running ones.
func tasks(job *sim.Job, app *rm.App) []line {
	var attempt, all, current, local line
	if n := len(app.Attempts); n > 1 {
		attempt = warn.of(fmt.Sprint("attempt ", n))
	}
	unfinished := false
	for _, t := range job.Tallies() {
		count := t.In[sim.Succeeded]
		if t.Kind == sim.Executor || t.Kind == sim.Worker {
			count += t.Active()
		}
		if placed := t.Placed[sim.NodeLocal] + t.Placed[sim.RackLocal] + t.Placed[sim.OffSwitch]; placed > 0 {
			local = faint.of(fmt.Sprintf("%d%% local", 100*t.Placed[sim.NodeLocal]/placed))
		}
		if t.Total > 0 && t.Kind != sim.AM {
			counts := normal.of(fmt.Sprintf("%d/%d", count, t.Total)).and(faint, " "+t.Kind.String()+"s")
			if all = joined("  ", all, counts); current == nil || !unfinished && count < t.Total {
				current, unfinished = counts, count < t.Total
			}
		}
	}
	wordings := []line{joined("  ", attempt, all, local), joined("  ", attempt, all), joined("  ", attempt, current)}
	if attempt != nil {
		return append(wordings, attempt)
	}
	return wordings
}

func (v *view) jobDetails(key int, s *sheet) {
	job, app := v.world.JobOf(sched.AppID(key)), v.rm.App(sched.AppID(key))
	s.heading(fmt.Sprintf("Job %s, %s", job.Spec.Name, app.ID))
	s.fact("State", "%s, in attempt %d", app.Reported(), max(len(app.Attempts), 1))
	s.fact("Submitted", "at %s by %s to %s, a %s job", clock(app.SubmittedAt), app.User, v.queueOf(app), job.Spec.Work.Kind())
	if app.State.Final() {
		s.fact("Ended", "at %s, %s", clock(app.FinishedAt), app.FinalStatus)
	}
	s.fact("Diagnostics", "%s", app.Diagnostics)
	if live := v.sched.App(app.ID); live != nil {
		usage := live.TotalUsage()
		s.fact("Priority", "%d", live.Priority)
		s.fact("Holds", "%s%s", v.amount(usage.Used), when(live.Containers > 0, " in "+phrase.Count(live.Containers, "container")))
		s.fact("Has reserved", "%s", when(!usage.Reserved.IsZero(), v.amount(usage.Reserved)))
		s.fact("Wants", "%s", v.amount(usage.Pending))
		s.fact("Headroom", "%s", v.amount(v.sched.Headroom(live)))
	}
	for _, t := range job.Tallies() {
		if t.Total > 0 {
			s.fact(phrase.Count(t.Total, t.Kind.String()), "%s", tally(t))
		}
	}
	v.explainJob(job, s)
}

func tally(t sim.Tally) string {
	var parts []string
	add := func(n int, what string) {
		if n > 0 && what != "" {
			parts = append(parts, fmt.Sprint(n, " ", what))
		}
	}
	for state, n := range t.In {
		add(n, sim.TaskState(state).String())
	}
	add(t.Killed, "killed on the way")
	add(t.Failed, "failed on the way")
	for locality, n := range t.Placed {
		add(n, sim.Locality(locality).String())
	}
	return strings.Join(parts, ", ")
}
