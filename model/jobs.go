package model

import (
	"fmt"
	"strconv"
	"strings"

	"yarnbox/sched/command"
	"yarnbox/sched/sim"
	"yarnbox/views"
)

// onJob makes an action of something to do to the selected job.
func onJob(act func(*sandbox, *sim.Job)) func(*sandbox) {
	return func(s *sandbox) {
		if job := s.selectedJob(); job != nil {
			act(s, job)
		} else {
			s.note("No job is selected. Press s to submit one.")
		}
	}
}

func (s *sandbox) selectedJob() *sim.Job {
	row, _ := s.selected(views.Jobs)
	return s.world().Job(row.Name)
}

func killJob(s *sandbox, job *sim.Job) { s.perform("app kill", values{"app": job.Spec.Name}) }

func moveJob(s *sandbox, job *sim.Job) {
	f := s.openForm("app move", values{"app": job.Spec.Name}, "queue")
	f.title += " " + job.Spec.Name
	f.fields[0].choices = s.leaves()
	f.fields[0].choose(1)
	if app := s.scheduler().App(job.App); app != nil && f.fields[0].text() == s.queueName(app.Queue) {
		f.fields[0].choose(1)
	}
}

func prioritize(s *sandbox, job *sim.Job) {
	given := values{"app": job.Spec.Name}
	if app := s.scheduler().App(job.App); app != nil {
		given["priority"] = strconv.Itoa(int(app.Priority) + 1)
	}
	s.openForm("app priority", given, "priority").title += " " + job.Spec.Name
}

// submit asks for the kind of job, and then for the fields that matter to that kind.
func (s *sandbox) submit() {
	kinds := []struct {
		name   string
		given  values
		fields []string
	}{
		{"mapreduce", values{"maps": "8", "reduces": "2", "map-time": "30s"},
			s.withResources("map-", "maps", "map-mem", "map-time", "reduces", "reduce-mem", "slowstart", "splits")},
		{"sleep", values{}, []string{"maps", "map-mem", "map-time"}},
		{"spark", values{"executors": "3", "mem": "2G"}, s.withResources("", "executors", "mem", "vcores", "time")},
		{"manual", values{}, nil},
	}
	var options []option
	for _, kind := range kinds {
		verb := "submit " + kind.name
		options = append(options, option{views.Choice{Name: kind.name, About: command.Lookup(verb).Help}, func() {
			s.openSubmission(verb, kind.given, kind.fields)
		}})
	}
	s.pick("Submit a job", options)
}

func (s *sandbox) openSubmission(verb string, given values, own []string) {
	given["name"] = freshName("job", len(s.world().Jobs()), func(name string) bool { return s.world().Job(name) != nil })
	given["queue"] = s.likelyLeaf()
	names := append(append([]string{"name", "queue"}, own...), "am-mem", "user")
	f := s.openForm(verb, given, s.withLabel(names...)...)
	f.fields[f.index("queue")].choices = s.leaves()
	f.nameBatches("job", len(s.world().Jobs()) == 0)
}

func (s *sandbox) askForContainers() {
	job := s.selectedJob()
	if !isManual(job) {
		s.note("Only a manual job asks on command. Select one, or press s to submit one.")
		return
	}
	given := values{"app": job.Spec.Name, "count": "1", "mem": "1G"}
	s.openForm("ask", given, s.withLabel(s.withResources("", "mem", "count", "priority", "host", "time")...)...).title += " " + job.Spec.Name
}

func (s *sandbox) askHint() string { return when(isManual(s.selectedJob()), "ask") }

func isManual(job *sim.Job) bool {
	if job == nil {
		return false
	}
	_, manual := job.Spec.Work.(sim.Manual)
	return manual
}

func (s *sandbox) endContainer() {
	if row, ok := s.selected(views.Containers); ok {
		s.finish(row.Name, row.Container)
	} else {
		s.note("The selected job has no containers.")
	}
}

func (s *sandbox) finish(job string, container int) {
	s.perform("finish", values{"app": job, "n": strconv.Itoa(container)})
}

// pickContainer lists a job's containers with the AM last, as ending it ends the job.
func pickContainer(s *sandbox, job *sim.Job) {
	var tasks, masters []option
	if app := s.scheduler().App(job.App); app != nil {
		for c := range s.scheduler().AppContainers(app) {
			name, seq, kind := job.Spec.Name, int(c.ID.Seq), job.KindAt(c.Key.Priority)
			if c.AM {
				kind = sim.AM
			}
			about := fmt.Sprintf("%v of %s on %s, %s", kind, command.FormatSize(c.Size.MemoryMB),
				s.world().HostOf(c.Node).Name, strings.ToLower(c.State.String()))
			o := option{views.Choice{Name: "c" + strconv.Itoa(seq), About: about}, func() { s.finish(name, seq) }}
			if c.AM {
				masters = append(masters, o)
			} else {
				tasks = append(tasks, o)
			}
		}
	}
	if len(tasks)+len(masters) == 0 {
		s.note("%s has no containers.", job.Spec.Name)
		return
	}
	s.pick("End a container of "+job.Spec.Name, append(tasks, masters...))
}
