package scenario

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"yarnbox/sched/command"
)

var loader = Loader{Presets: os.DirFS("../../presets")}

// openText returns a run with history, at its opening.
func openText(t testing.TB, text string) *Run {
	t.Helper()
	script, err := loader.Parse(t.Context(), "test.scenario", []byte(text))
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	r := New(script, Options{History: true})
	r.goTo(ToOpening())
	return r
}

func (r *Run) goTo(g Goal) {
	r.Aim(g, 0)
	r.complete()
}

func (r *Run) complete() {
	for {
		if stop := r.Advance(1000); stop == Arrived || stop == RanOut {
			return
		}
	}
}

func (r *Run) must(t testing.TB, lines ...string) {
	t.Helper()
	for _, line := range lines {
		if err := r.try(line); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
}

func (r *Run) try(line string) error {
	c, err := command.Parse(line)
	if err == nil {
		err = r.Do(c)
	}
	r.complete()
	return err
}

// picture is all that a viewer could tell two states apart by.
func (r *Run) picture() string {
	report, _ := json.Marshal(r.Report())
	var text strings.Builder
	fmt.Fprintln(&text, r.steps, r.Caption(), r.world.Settled(), r.logged, string(report))
	lines := r.Log().Lines
	for _, line := range lines[max(len(lines)-3, 0):] {
		fmt.Fprintln(&text, line)
	}
	return text.String()
}
