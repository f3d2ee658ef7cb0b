package views

import (
	"encoding/json"
	"fmt"
	"io"

	"yarnbox/sched/command"
	"yarnbox/sched/rm"
	"yarnbox/sched/scenario"
)

// sideJSON is a run's report, with what only a lesson or a comparison has.
type sideJSON struct {
	Side string `json:"side,omitempty"`
	scenario.Report
	Tasks     []taskJSON `json:"tasks,omitempty"`
	PartingMS *int64     `json:"parting_ms,omitempty"`
	Other     *sideJSON  `json:"other,omitempty"`
}

type taskJSON struct {
	Text string `json:"text"`
	Done bool   `json:"done"`
}

// WriteJSON prints the state of a run for programs.
func WriteJSON(out io.Writer, run *scenario.Run) error {
	state := sideJSON{Report: run.Report()}
	for i, task := range run.Lesson().Tasks {
		state.Tasks = append(state.Tasks, taskJSON{task.Text, i < run.Lesson().Done})
	}
	if other := run.Other(); other != nil {
		state.Side, state.Other = run.Side(), &sideJSON{Side: other.Side(), Report: other.Report()}
	}
	if at, parted := run.Parting(); parted {
		state.PartingMS = new(at.Milliseconds())
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(state)
}

// LogTo returns a function that prints each line of the ResourceManager's log.
func LogTo(out io.Writer) func(rm.LogLine) {
	return func(l rm.LogLine) {
		fmt.Fprintln(out, clock(l.Time), l.Level, command.Printable(l.String()))
	}
}
