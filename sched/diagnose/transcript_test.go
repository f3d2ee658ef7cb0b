package diagnose_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"yarnbox/sched"
	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/golden"
	"yarnbox/sched/hunt"
	"yarnbox/sched/scenario"
)

// A transcript is a list of cases, each a title after "==" and then the lines of a scenario.
// A line that begins with "?" is a question about the run so far, and the lines after it that
// begin with ">" are the answer. UPDATE=1 rewrites the answers, but a question also names the
// rules or kinds that it expects, and nothing rewrites those.
func TestTranscripts(t *testing.T) {
	for _, path := range transcripts(t) {
		cases := titleMark.Split(golden.Read(t, path), -1)
		for i := 1; i < len(cases); i++ {
			title, _, _ := strings.Cut(cases[i], "\n")
			t.Run(filepath.Base(path)+"/"+title, func(t *testing.T) { cases[i] = answerAll(t, cases[i]) })
		}
		golden.File(t, path, strings.Join(cases, "== "))
	}
}

var titleMark = regexp.MustCompile(`(?m)^== `)

func transcripts(t *testing.T) []string {
	paths, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatal("no transcripts", err)
	}
	return paths
}

func answerAll(t *testing.T, text string) string {
	title, body, _ := strings.Cut(text, "\n")
	answered, script := title+"\n", ""
	for line := range strings.Lines(body) {
		switch line[0] {
		case '>':
		case '?':
			answered += line
			for _, said := range answer(t, script, strings.Fields(line[1:])) {
				answered += "> " + said + "\n"
			}
		default:
			answered, script = answered+line, script+line
		}
	}
	return answered
}

func play(text string) (*scenario.Run, error) {
	script, err := scenario.Loader{Presets: os.DirFS("../../presets")}.Parse(context.Background(), "case", []byte(text))
	if err != nil {
		return nil, err
	}
	return scenario.Play(context.Background(), script, scenario.Options{})
}

func answer(t *testing.T, script string, question []string) []string {
	run, err := play(script)
	switch {
	case question[0] == "refusal" && err != nil:
		return []string{err.Error()}
	case err != nil:
		t.Fatal(err)
	case run.Failed():
		t.Errorf("an expect line fails: %v", run.Notices())
	}
	w := run.World()
	switch question[0] {
	case "findings":
		return findings(t, run, question[1:])
	case "why":
		return why(t, run, w.Job(question[1]).App, question[2:])
	case "remedies":
		return remedies(t, run, w.Job(question[1]).App, slices.Contains(question, "none"))
	case "walk":
		return walk(run, question[1])
	case "job":
		return figures(diagnose.JobFigures(w, w.Job(question[1]).App))
	case "queue":
		q, _ := w.RM().Scheduler().FindQueue(question[1])
		p, _ := w.RM().Scheduler().FindPartition(strings.Join(question[2:], ""))
		return figures(diagnose.QueueFigures(w, q, p))
	}
	t.Fatalf("no answer to %q", question)
	return nil
}

func findings(t *testing.T, run *scenario.Run, want []string) (lines []string) {
	var got []string
	for _, f := range run.Findings() {
		line := fmt.Sprintf("%v %s: %s", f.Time, f.Kind, f.Text)
		if f.Ended != 0 {
			line += fmt.Sprintf(" (ended at %v)", f.Ended)
		}
		lines, got = append(lines, line), append(got, fmt.Sprint(f.Kind, "/", f.Rule))
	}
	if !slices.Equal(slices.Compact(got), want) {
		t.Errorf("findings are %v, want %v\n%s", got, want, strings.Join(lines, "\n"))
	}
	return lines
}

func why(t *testing.T, run *scenario.Run, app sched.AppID, want []string) (lines []string) {
	var got []string
	for _, r := range diagnose.Why(run.World(), app) {
		lines, got = append(lines, r.String()), append(got, string(r.Rule))
		if len(r.Nodes) > 0 {
			lines = append(lines, "  nodes: "+r.NodeSummary())
		}
		if len(r.Keys) > 0 {
			lines = append(lines, "  keys: "+shortKeys(t, r.Keys))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("rules are %v, want %v\n%s", got, want, strings.Join(lines, "\n"))
	}
	return lines
}

func shortKeys(t *testing.T, keys []string) string {
	var short []string
	for _, key := range keys {
		if _, known := conf.Lookup(key); !known && !strings.Contains(key, "disk-health-checker") {
			t.Errorf("%s is not in the table of keys", key)
		}
		short = append(short, conf.ShortKey(key))
	}
	return strings.Join(short, " ")
}

func remedies(t *testing.T, run *scenario.Run, app sched.AppID, wantNone bool) (lines []string) {
	for _, r := range hunt.Remedies(t.Context(), run.Copy(), app, nil) {
		lines = append(lines, fmt.Sprintf("%s (%v)", r.Text, r.After))
		for _, c := range r.Commands {
			lines = append(lines, "  "+command.Format(c))
		}
	}
	if wantNone != (len(lines) == 0) {
		t.Errorf("remedies are %q", lines)
	}
	return lines
}

func walk(run *scenario.Run, host string) (lines []string) {
	decisions, err := diagnose.Walk(run.World(), host)
	if err != nil {
		return []string{"error: " + err.Error()}
	}
	for _, d := range decisions {
		lines = append(lines, fmt.Sprintf("%s%s: %s", strings.Repeat("  ", d.Depth), d.Topic, d.Text))
	}
	return lines
}

func figures(all []diagnose.Figure) (lines []string) {
	for _, f := range all {
		lines = append(lines, fmt.Sprintf("%s %s: %s", f.Name, f.Value, f.Text))
	}
	return lines
}
