package scenario_test

import (
	"strings"
	"testing"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/scenario"
)

// Before each task the learner idles, which must not do the task, nor spoil its solution.
func TestLessonsNeedTheirSolutions(t *testing.T) {
	for _, preset := range (scenario.Loader{Presets: presetFiles}).List() {
		if !strings.HasPrefix(preset.Name, "lesson-") {
			continue
		}
		for _, idle := range []time.Duration{0, 20 * time.Minute} {
			t.Run(preset.Name+"/"+idle.String(), func(t *testing.T) {
				r := startPreset(t, loadPreset(t, preset.Name, nil, nil), false)
				r.finish()
				solveTasks(r, idle)
			})
		}
	}
}

func solveTasks(r *presetRun, idle time.Duration) {
	tasks := r.Lesson().Tasks
	if len(tasks) == 0 {
		r.t.Fatal("it sets no task")
	}
	for i, task := range tasks {
		if len(task.Hints) == 0 || task.Reveal == "" {
			r.t.Errorf("task %d lacks a hint or an explanation", i+1)
		}
		r.reach(scenario.ToTime(r.Now() + idle))
		if r.Lesson().Done != i {
			r.t.Fatalf("task %d is done by doing nothing", i+1)
		}
		for _, line := range task.Solution {
			r.perform(command.Format(line.Command))
		}
		if r.Lesson().Done != i+1 {
			r.t.Fatalf("task %d is not done by its solution", i+1)
		}
	}
	if kinds := r.findingKinds(); kinds != "none" {
		r.t.Errorf("a healthy scheduler has findings: %s", kinds)
	}
}
