package hunt

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/scenario"
)

const fewCommands = 15

func parseScript(t testing.TB, text string) *scenario.Script {
	t.Helper()
	script, err := scenario.Loader{}.Parse(t.Context(), "test", []byte(text))
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return script
}

func presetText(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", "presets", name+".scenario"))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// linesStarting keeps the lines of a text that start with one of the verbs.
func linesStarting(text string, verbs ...string) (kept string) {
	for line := range strings.Lines(text) {
		if slices.ContainsFunc(verbs, func(verb string) bool { return strings.HasPrefix(line, verb+" ") }) {
			kept += line
		}
	}
	return kept
}

// findingsOf plays a text as a user would, and then lets it linger.
func findingsOf(t testing.TB, text string, fixes ...string) []diagnose.Finding {
	t.Helper()
	script, err := scenario.Loader{Fixes: fixes}.Parse(t.Context(), "found", []byte(text+"wait 5m\n"))
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	run, err := scenario.Play(t.Context(), script, scenario.Options{})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return run.Findings()
}

func hasKind(findings []diagnose.Finding, kind diagnose.Kind) bool {
	return slices.ContainsFunc(findings, func(f diagnose.Finding) bool { return f.Kind == kind })
}

// checkOpensAtFinding loads the scenario as the screen does.
func checkOpensAtFinding(t *testing.T, found Found) {
	t.Helper()
	run := scenario.New(parseScript(t, found.Text()), scenario.Options{})
	run.Aim(scenario.ToOpening(), 0)
	for run.Advance(10_000) == scenario.Busy {
	}
	shown := slices.ContainsFunc(run.Findings(), func(f diagnose.Finding) bool { return f.Text == found.Finding.Text })
	if !shown || run.Now() != found.Finding.Time || !strings.Contains(run.Caption(), "has fired") {
		t.Errorf("opens at %v with the caption %q, want %v and the finding\n%s", run.Now(), run.Caption(), found.Finding.Time, found.Text())
	}
}

func TestFindsTheFoundingBugsFromTheirSettingsAlone(t *testing.T) {
	for preset, want := range map[string]symptom{
		"yarn-10352": {kind: diagnose.LivePlacement, rule: diagnose.NodeSilent},
		"yarn-4344":  {kind: diagnose.Conservation, rule: diagnose.ClusterTotal},
		"yarn-9449":  {kind: diagnose.Churn},
		"yarn-7494":  {kind: diagnose.Proposal, rule: diagnose.RefusedWrongNode},
		"yarn-1662":  {kind: diagnose.WaitCycle, rule: diagnose.ReducesHoldRoom},
	} {
		t.Run(preset, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			result, err := Search(ctx, Options{
				Script: parseScript(t, linesStarting(presetText(t, preset), "set", "label", "fix")),
				Seed:   1, Runs: 3000, Kind: want.kind, Rule: want.rule, Found: func(Found) { cancel() },
			})
			if err != nil || len(result.Found) != 1 {
				t.Fatalf("%d findings in %d runs, %v", len(result.Found), result.Runs, err)
			}
			found, kind := result.Found[0], want.kind
			if len(found.Commands) > fewCommands {
				t.Errorf("%d commands:\n%s", len(found.Commands), found.Text())
			}
			if !hasKind(findingsOf(t, found.Text()), kind) || hasKind(findingsOf(t, found.Text(), "merged"), kind) {
				t.Errorf("the finding does not come and go with the fix:\n%s", found.Text())
			}
			checkOpensAtFinding(t, found)
		})
	}
}

func TestResultDoesNotDependOnTheCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	script := parseScript(t, "set account-from-scheduler-node=off")
	on := func(cores int) (told string) {
		runtime.GOMAXPROCS(cores)
		result, err := Search(t.Context(), Options{Script: script, Seed: 7, Runs: 60, Kind: diagnose.Conservation, Found: func(f Found) { told += f.Text() }})
		if err != nil || result.Runs != 60 || len(result.Found) == 0 {
			t.Fatalf("%d runs, %d findings, %v", result.Runs, len(result.Found), err)
		}
		return told
	}
	if one, many := on(1), on(8); one != many {
		t.Errorf("one core:\n%s\neight:\n%s", one, many)
	}
}

func TestCancellingKeepsWhatWasFound(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	delivered := 0
	result, err := Search(ctx, Options{
		Script: parseScript(t, "set account-from-scheduler-node=off cs.maximum-am-resource-percent=0.5"),
		Found:  func(Found) { delivered++ },
		Progress: func(p Progress) {
			if p.Findings > 0 {
				cancel()
			}
		},
	})
	if err != nil || delivered == 0 || delivered != len(result.Found) {
		t.Fatalf("%d delivered, %d in the result, %v", delivered, len(result.Found), err)
	}
	checkOpensAtFinding(t, result.Found[0])
}

func TestATimeLimitEndsASearch(t *testing.T) {
	if _, err := Search(t.Context(), Options{Time: time.Millisecond}); err != nil {
		t.Fatal(err)
	}
}

func TestRunsStayOnTheGivenCluster(t *testing.T) {
	g, err := survey(t.Context(), parseScript(t, presetText(t, "busy")), 1)
	if err != nil {
		t.Fatal(err)
	}
	for i := range 50 {
		text := command.FormatAll(g.draw(i).commands())
		if !strings.Contains(text, "node add nm ") || !strings.Contains(text, "root.prod.capacity=50") || strings.Contains(text, "etl") {
			t.Fatalf("run %d:\n%s", i, text)
		}
	}
}

func TestALargeClusterIsSampled(t *testing.T) {
	text := "label add gpu\nnode add plain count=2000\nnode add rare count=3 label=gpu\n"
	for i := range 500 {
		text += fmt.Sprintf("node add big%d mem=64G\n", i)
	}
	g, err := survey(t.Context(), parseScript(t, text), 1)
	if err != nil {
		t.Fatal(err)
	}
	kinds := map[string]int{}
	for _, h := range g.brief.Hosts {
		stem, _ := numbered(h.Name)
		kinds[stem]++
	}
	if want := map[string]int{"plain": 25, "rare": 2, "big": 8}; !maps.Equal(kinds, want) {
		t.Errorf("got %v, want %v", kinds, want)
	}
}

func TestSettingsThatHadoopRefusesAreAnError(t *testing.T) {
	script := scenario.NewScript([]command.Command{command.Set{Settings: []command.Setting{{Key: rootKey + "default.capacity", Value: "40"}}}})
	if _, err := Search(t.Context(), Options{Script: script, Runs: 1}); err == nil {
		t.Error("the search ran")
	}
}

func TestWriteLeavesOtherFilesAlone(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	found := Found{Finding: diagnose.Finding{Kind: diagnose.Churn, Rule: "r"}, Commands: []command.Command{command.Title{Text: "first"}}}
	other := found
	other.Commands = []command.Command{command.Title{Text: "other"}}
	for _, c := range []struct {
		found Found
		want  string
	}{{found, "churn-r"}, {other, "churn-r-2"}, {found, "churn-r"}, {other, "churn-r-2"}} {
		path, err := c.found.Write(folder)
		if text, _ := os.ReadFile(path); err != nil || filepath.Base(path) != c.want+".scenario" || string(text) != c.found.Text() {
			t.Errorf("wrote %q to %s, %v; want %s", text, path, err, c.want)
		}
	}
}

func BenchmarkRandomRun(b *testing.B) {
	g, err := survey(b.Context(), nil, 1)
	if err != nil {
		b.Fatal(err)
	}
	for i := 0; b.Loop(); i++ {
		playTrial(b.Context(), g.draw(i).commands())
	}
}
