package scenario_test

import (
	"cmp"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/rm"
	"yarnbox/sched/scenario"
)

// presetRun is a run with helpers that fail the test.
type presetRun struct {
	*scenario.Run
	t   *testing.T
	log []rm.LogLine
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func loadPreset(t *testing.T, name string, fixes, edits []string) *scenario.Script {
	text := string(must(fs.ReadFile(presetFiles, name+".scenario")))
	for _, edit := range edits {
		before, after, _ := strings.Cut(edit, " =>")
		if !strings.Contains(text, before) {
			t.Fatalf("%s has no %q to edit", name, before)
		}
		text = strings.ReplaceAll(text, before, strings.ReplaceAll(strings.TrimSpace(after), ";", "\n"))
	}
	script, err := scenario.Loader{Fixes: fixes}.Parse(t.Context(), name, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return script
}

func startPreset(t *testing.T, script *scenario.Script, keepLog bool) *presetRun {
	r := &presetRun{t: t}
	var options scenario.Options
	if keepLog {
		options.Log = func(l rm.LogLine) { r.log = append(r.log, l) }
	}
	r.Run = scenario.New(script, options)
	return r
}

func (r *presetRun) reach(goal scenario.Goal) {
	r.Aim(goal, 0)
	r.settle()
}

func (r *presetRun) settle() {
	if err := r.Arrive(r.t.Context()); err != nil {
		r.t.Fatal(err)
	}
}

// finish plays what is left of the preset, none of which may be refused, skipped or unmodelled.
func (r *presetRun) finish() {
	if err := r.Finish(r.t.Context()); err != nil {
		r.t.Fatal(err)
	}
	for _, notice := range r.Notices() {
		r.t.Error(notice.Text)
	}
}

// perform checks an expect, or does any other command by hand.
func (r *presetRun) perform(line string) {
	c := must(command.Parse(line))
	if expect, ok := c.(command.Expect); ok {
		if !must(r.Holds(expect.Condition)) {
			r.t.Errorf("at %v, this does not hold: %s", r.Now(), expect.Condition)
		}
		return
	}
	if err := r.Do(c); err != nil {
		r.t.Fatalf("%s: %v", line, err)
	}
	r.settle()
}

// historyForms shortens the log's lines. A container is written attempt.number.
var historyForms = []struct {
	logged *regexp.Regexp
	short  string
}{
	{regexp.MustCompile(`^container_\d+_\d+_0*(\d+)_0*(\d+) Container Transitioned from \w+ to (\w+)`), "APP_ $1.$2 $3 NODE_"},
	{regexp.MustCompile(`^Application \S+ unreserved`), "APP_ unreserved NODE_"},
	{regexp.MustCompile(`^Failed to accept allocation proposal`), "APP_ refused NODE_"},
	{regexp.MustCompile(`^application_\S+ State change from \w+ to (ACCEPTED|RUNNING|FINISHED|FAILED|KILLED)\b`), "APP_ $1"},
	{regexp.MustCompile(`Node Transitioned from \w+ to (\w+)`), "NODE_ $1"},
	{regexp.MustCompile(`^(Added|Removed) node \S+ clusterResource: <memory:(\S+), vCores:(\S+)>`), "$1 NODE_ $2/$3"},
}

// history tells what became of containers, jobs and nodes, and what was found, each line after its time in seconds.
func (r *presetRun) history() []string {
	type event struct {
		at   time.Duration
		text string
	}
	var events []event
	for _, l := range r.log {
		if text := r.shorten(l); text != "" {
			events = append(events, event{l.Time, text})
		}
	}
	for _, f := range r.Findings() {
		events = append(events, event{f.Time, fmt.Sprintf("finding %s %s", f.Kind, f.Text)})
	}
	slices.SortStableFunc(events, func(a, b event) int { return cmp.Compare(a.at, b.at) })
	lines := make([]string, len(events))
	for i, e := range events {
		lines[i] = fmt.Sprint(float64(e.at.Milliseconds())/1000, " ", e.text)
	}
	return lines
}

func (r *presetRun) shorten(l rm.LogLine) string {
	text := l.String()
	for _, form := range historyForms {
		match := form.logged.FindStringSubmatchIndex(text)
		if match == nil {
			continue
		}
		text = string(form.logged.ExpandString(nil, form.short, text, match))
		if rest, ok := strings.CutPrefix(text, "APP_"); ok {
			text = r.World().JobOf(l.App).Spec.Name + rest
		}
		if before, after, ok := strings.Cut(text, "NODE_"); ok {
			text = before + r.World().HostOf(l.Node).Name + after
		}
		return text
	}
	return ""
}
