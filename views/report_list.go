package views

import (
	"fmt"
	"io"
	"time"

	"yarnbox/sched/scenario"
)

// WritePresets lists the presets, one a line with its name first.
func WritePresets(out io.Writer, presets []scenario.Preset) {
	var rows [][]string
	for _, preset := range presets {
		rows = append(rows, []string{preset.Name, preset.Title})
	}
	(&paper{out: out}).table(nil, rows)
}

// WriteKeptRuns lists the runs that a Keeper holds, one a line.
func WriteKeptRuns(out io.Writer, runs []scenario.Kept) {
	p := paper{out: out}
	for _, kept := range runs {
		p.say("", fmt.Sprintf("%s  %s  %s", kept.Time.Format(time.DateTime), kept.Path, kept.Title()))
	}
}
