package hunt

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"yarnbox/sched/command"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/scenario"
)

func commandsOf(t testing.TB, text string) []command.Command {
	t.Helper()
	run, err := scenario.Play(t.Context(), parseScript(t, text), scenario.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return run.Commands()
}

func mustShrink(t testing.TB, text string, o ShrinkOptions) Found {
	t.Helper()
	found, err := Shrink(t.Context(), commandsOf(t, text), o)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// harmless is so many lines of a day's work on the nodes w1 to w4, which leaves nothing behind.
func harmless(d dice, prefix string, lines int) string {
	var text strings.Builder
	for i := 0; i < lines; i += 5 {
		job, node := fmt.Sprint(prefix, i), fmt.Sprint("w", d.between(1, 4))
		fmt.Fprintf(&text, "submit mapreduce %s maps=%d map-time=%dms label=work\n", job, d.between(1, 5), d.between(500, 4000))
		fmt.Fprintf(&text, "wait %dms\n", d.between(1, 3)*1000)
		fmt.Fprintln(&text, pick(d, "node beat "+node, "node resize "+node+" mem=16G", "say Nothing to see.", "step 0"))
		fmt.Fprintf(&text, "try app kill %s\nwait 1s\n", job)
	}
	return text.String()
}

// buried is a run of over 500 lines with the bug of a preset in its middle.
func buried(t testing.TB, preset string) string {
	d, text := dice{rand.New(rand.NewPCG(1, 2))}, presetText(t, preset)
	return linesStarting(text, "set", "label", "fix") + `label add work
set root.accessible-node-labels.work.capacity=100 root.default.accessible-node-labels.work.capacity=100
node add w count=4 mem=16G label=work
` + harmless(d, "early", 250) + linesStarting(text, "node", "submit", "ask", "finish", "wait") + harmless(d, "late", 250)
}

func TestShrinksABuriedBug(t *testing.T) {
	for preset, kind := range map[string]diagnose.Kind{
		"yarn-10352": diagnose.LivePlacement,
		"yarn-4344":  diagnose.Conservation,
		"yarn-7494":  diagnose.Proposal,
		"yarn-1662":  diagnose.WaitCycle,
	} {
		t.Run(preset, func(t *testing.T) {
			text := buried(t, preset)
			found := mustShrink(t, text, ShrinkOptions{})
			if lines := strings.Count(text, "\n"); lines < 500 || found.Finding.Kind != kind || len(found.Commands) > fewCommands {
				t.Fatalf("%d lines became\n%s", lines, found.Text())
			}
			if !hasKind(findingsOf(t, found.Text()), kind) || hasKind(findingsOf(t, found.Text(), "merged"), kind) {
				t.Errorf("the finding does not come and go with the fix:\n%s", found.Text())
			}
			checkOpensAtFinding(t, found)
		})
	}
}

const wrongTotal = `set release=2.6.2 root.queues=a,b root.a.capacity=33.5 root.b.capacity=66.5
node add host count=300 mem=23456 vcores=13 racks=7 rack=r
submit spark etl executors=170 mem=3333 queue=b
until app etl running_containers > 100
step 17
node add spare mem=5555
node reconnect spare mem=7777 vcores=3
wait 1234ms
`

func TestShrinksNodesNumbersAndSettings(t *testing.T) {
	found := mustShrink(t, wrongTotal, ShrinkOptions{})
	const want = `set release=2.6.2
fix upgrade "As Hadoop 3.4 does it" account-from-scheduler-node=on
node add spare mem=8G
node reconnect spare mem=4G
`
	if got := linesStarting(found.Text(), "set", "fix", "node", "submit", "wait"); got != want || found.Cure != "upgrade" || found.After != 3 {
		t.Errorf("%d commands, cured by %q:\n%s", found.After, found.Cure, found.Text())
	}
}

func TestShrinksAGroupWhoseLastNodeMatters(t *testing.T) {
	found := mustShrink(t, "set release=2.6.2\nnode add host count=300\nnode reconnect host217 mem=7777", ShrinkOptions{})
	if want := "node add host count=1\nnode reconnect host1 mem=4G\n"; linesStarting(found.Text(), "node") != want {
		t.Errorf("got\n%s", found.Text())
	}
}

func TestShrinkKeepsTheChosenFinding(t *testing.T) {
	text := presetText(t, "yarn-9449")
	if found := mustShrink(t, text, ShrinkOptions{Kind: diagnose.Progress}); found.Finding.Kind != diagnose.Progress {
		t.Errorf("got\n%s", found.Text())
	}
	for _, text := range []string{text, "node add a\nwait 5s"} {
		if _, err := Shrink(t.Context(), commandsOf(t, text), ShrinkOptions{Kind: diagnose.OverLimit}); !errors.Is(err, ErrNoFinding) {
			t.Errorf("got %v", err)
		}
	}
}

func TestACancelledShrinkReturnsTheBestSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	found, err := Shrink(ctx, commandsOf(t, buried(t, "yarn-7494")), ShrinkOptions{Progress: func(commands int) {
		if commands < 200 {
			cancel()
		}
	}})
	if err != nil || found.After <= fewCommands || found.After >= 200 {
		t.Fatalf("%d commands of %d, %v", found.After, found.Before, err)
	}
	checkOpensAtFinding(t, found)
}

func TestAPanicIsShrunkAndReported(t *testing.T) {
	// The parser would refuse this count, so nothing expects it.
	lines := slices.Concat(commandsOf(t, "node add a\nnode add b\nwait 3s"), []command.Command{
		command.SubmitMapReduce{Job: command.Job{Name: "j"}, Maps: command.Tasks{Count: command.Some(-1)}},
	})
	found, err := Shrink(t.Context(), lines, ShrinkOptions{})
	if err != nil || found.Name() != "panic" || !strings.Contains(found.Text(), "# panic: ") || found.After > 3 {
		t.Errorf("%v\n%s", err, found.Text())
	}
}

func BenchmarkShrink500Lines(b *testing.B) {
	commands := commandsOf(b, buried(b, "yarn-1662"))
	for b.Loop() {
		if _, err := Shrink(b.Context(), commands, ShrinkOptions{}); err != nil {
			b.Fatal(err)
		}
	}
}

func TestALargeTreeIsThinnedInFewSteps(t *testing.T) {
	const width = 20
	var text strings.Builder
	for p := -1; p < width; p++ {
		parent, names := "root", []string{}
		if p >= 0 {
			parent = fmt.Sprint("root.q", p)
		}
		for q := range width {
			names = append(names, fmt.Sprint("q", q))
			fmt.Fprintf(&text, "set %s.q%d.capacity=5 %[1]s.q%[2]d.user-limit-factor=50\n", parent, q)
		}
		fmt.Fprintf(&text, "set %s.queues=%s\n", parent, strings.Join(names, ","))
	}
	// It takes two queues for both AMs to start and fill the node.
	text.WriteString("node add n mem=4G\nsubmit mapreduce a queue=root.q3.q7\nsubmit mapreduce b queue=root.q15.q2\nwait 1m\n")
	steps := 0
	found := mustShrink(t, text.String(), ShrinkOptions{Kind: diagnose.WaitCycle, Progress: func(int) { steps++ }})
	if found.After > 6 || steps > 3*width {
		t.Errorf("%d steps left:\n%s", steps, found.Text())
	}
}
