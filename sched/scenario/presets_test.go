package scenario_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"yarnbox/sched/command"
	"yarnbox/sched/rm"
	"yarnbox/sched/scenario"
)

var presetFiles = os.DirFS("../../presets")

// TestPresetCases plays testdata/presets/NAME.txtar, whose files are variations on the preset NAME.
// They are written from the tickets and Hadoop's source, never from a run. With -v, each prints its history.
//
//	fix NAME             turns a fix on
//	edit OLD => NEW      replaces text in the preset; ";" in NEW starts a new line
//	at SECONDS COMMAND   plays up to then, and does an action or checks an expect
//	expect CONDITION     holds at the end
//	SECONDS WORDS        begins a line of the history, where * is any time
//	count N PATTERN      matches that many lines of the history
//	never PATTERN        matches none
//	log TEXT             is in the ResourceManager's log
//	findings KIND...     are all the kinds found, or "none"
func TestPresetCases(t *testing.T) {
	for _, preset := range (scenario.Loader{Presets: presetFiles}).List() {
		t.Run(preset.Name, func(t *testing.T) {
			archive, err := txtar.ParseFile("testdata/presets/" + preset.Name + ".txtar")
			if err != nil {
				t.Fatal(err)
			}
			for _, file := range archive.Files {
				t.Run(file.Name, func(t *testing.T) { playCase(t, preset.Name, string(file.Data)) })
			}
			for _, fix := range startPreset(t, loadPreset(t, preset.Name, nil, nil), false).Fixes() {
				if !strings.Contains(string(txtar.Format(archive)), "\nfix "+fix.Name+"\n") {
					t.Errorf("no case turns on the fix %s", fix.Name)
				}
			}
		})
	}
}

func playCase(t *testing.T, preset, text string) {
	var fixes, edits, actions, checks []string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		switch verb, rest, _ := strings.Cut(line, " "); verb {
		case "", "#":
		case "fix":
			fixes = append(fixes, rest)
		case "edit":
			edits = append(edits, rest)
		case "at":
			actions = append(actions, rest)
		default:
			checks = append(checks, line)
		}
	}
	r := startPreset(t, loadPreset(t, preset, fixes, edits), len(checks) > 0)
	for _, action := range actions {
		seconds, line, _ := strings.Cut(action, " ")
		r.reach(scenario.ToTime(must(command.ParseDuration(seconds + "s"))))
		r.perform(line)
	}
	r.finish()
	history := r.history()
	t.Log("\n" + strings.Join(history, "\n"))
	for _, check := range checks {
		r.check(check, history)
	}
}

func (r *presetRun) check(line string, history []string) {
	matches := func(pattern string) []string {
		wanted := regexp.MustCompile(pattern)
		return slices.DeleteFunc(slices.Clone(history), func(event string) bool { return !wanted.MatchString(event) })
	}
	switch verb, rest, _ := strings.Cut(line, " "); verb {
	case "expect":
		r.perform(line)
	case "never":
		if got := matches(rest); len(got) > 0 {
			r.t.Errorf("%s: got %s", line, got[0])
		}
	case "count":
		want, pattern, _ := strings.Cut(rest, " ")
		if got := len(matches(pattern)); fmt.Sprint(got) != want {
			r.t.Errorf("%s: got %d", line, got)
		}
	case "log":
		if !slices.ContainsFunc(r.log, func(l rm.LogLine) bool { return strings.Contains(l.String(), rest) }) {
			r.t.Errorf("%s: not logged", line)
		}
	case "findings":
		if got := r.findingKinds(); got != rest {
			r.t.Errorf("%s: got %s", line, got)
		}
	default:
		event := " " + regexp.QuoteMeta(rest) + "( |$)"
		if len(matches("^"+strings.ReplaceAll(regexp.QuoteMeta(verb), `\*`, `\S+`)+event)) == 0 {
			r.t.Errorf("%s: not in the history, which has %q", line, matches(event))
		}
	}
}

func (r *presetRun) findingKinds() string {
	var kinds []string
	for _, f := range r.Findings() {
		kinds = append(kinds, string(f.Kind))
	}
	if len(kinds) == 0 {
		return "none"
	}
	slices.Sort(kinds)
	return strings.Join(slices.Compact(kinds), " ")
}
