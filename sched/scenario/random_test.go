package scenario_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/hunt"
	"yarnbox/sched/rm"
	"yarnbox/sched/scenario"
)

var randomRuns = flag.Uint64("seeds", 60, "how many seeds each test of random commands plays")

// forRandomRuns gives a test the generator's runs. Every other one also has wild lines.
func forRandomRuns(t *testing.T, test func(*testing.T, []command.Command, *rand.Rand)) {
	for seed := range *randomRuns {
		random := rand.New(rand.NewPCG(seed, 1))
		commands := hunt.Generate(seed, hunt.Brief{Features: hunt.AllFeatures})
		if seed%2 == 1 {
			commands = withWildLines(commands, random)
		}
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			played := false
			defer func() {
				if !played || t.Failed() {
					t.Log("\n" + command.FormatAll(commands))
				}
			}()
			test(t, commands, random)
			played = true
		})
	}
}

// wildWords are values that parse, whether or not they make sense.
var wildWords = map[command.Kind][]string{
	command.KindName:     {"n1", "n7", "j1", "j2", "x", "ann", "two words"},
	command.KindNumber:   {"0", "1", "1", "2", "3", "17"},
	command.KindSize:     {"1", "1G", "2G", "1025", "8G", "2000G"},
	command.KindDuration: {"0s", "1ms", "750ms", "3s", "1h"},
	command.KindNode:     {"n1", "n2", "n3", "nobody"},
	command.KindRack:     {"/r1", "/default-rack", "nowhere"},
	command.KindApp:      {"j1", "j2", "j3", "nothing"},
	command.KindQueue:    {"default", "a", "root", "root.a", "root.a.auto1", "root.b.p"},
	command.KindLabel:    {"x", "y", "-", "z"},
}

// wildLine fills in any action of the language at random, so that a new one is tested from its first day.
func wildLine(random *rand.Rand) command.Command {
	for sections := command.Sections(); ; {
		specs := sections[random.IntN(len(sections))].Specs
		spec, values := specs[random.IntN(len(specs))], map[string]string{}
		for _, f := range spec.Fields {
			if words := slices.Concat(f.Choices, wildWords[f.Kind]); len(words) > 0 && (f.Required || random.IntN(4) == 0) {
				values[f.Name] = words[random.IntN(len(words))]
			}
		}
		if c, err := spec.Build(values); err == nil && c.Role() == command.Action {
			return command.Try{Command: c}
		}
	}
}

// withWildLines puts wild lines and single steps before the waits.
func withWildLines(commands []command.Command, random *rand.Rand) (mixed []command.Command) {
	for _, c := range commands {
		for c.Role() == command.Time && random.IntN(3) > 0 {
			if mixed = append(mixed, wildLine(random)); random.IntN(4) == 0 {
				mixed = append(mixed, command.Step{Count: command.Some(random.IntN(4))})
			}
		}
		mixed = append(mixed, c)
	}
	return mixed
}

func playLogged(t *testing.T, script *scenario.Script) (*scenario.Run, string) {
	t.Helper()
	var log strings.Builder
	run, err := scenario.Play(t.Context(), script, scenario.Options{Log: func(line rm.LogLine) { fmt.Fprintln(&log, line.Time, line) }})
	if err != nil {
		t.Fatal(err)
	}
	return run, log.String()
}

func arrive(t *testing.T, run *scenario.Run, goal scenario.Goal) {
	t.Helper()
	run.Aim(goal, 0)
	if err := run.Arrive(t.Context()); err != nil {
		t.Fatal(err)
	}
}

// stateOf is the report, and the events to come.
func stateOf(t *testing.T, run *scenario.Run) string {
	t.Helper()
	report, err := json.Marshal(run.Report())
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintln(string(report), run.World().Upcoming(20))
}

// withinHadoopsBooks takes out what makes Hadoop 3.4.0 itself lose count, as docs/hunt.md lists it:
// moves, relabelling, jobs held by max-parallel-apps, and asks that change their size.
func withinHadoopsBooks(commands []command.Command) (kept []command.Command) {
	for _, c := range commands {
		try, _ := c.(command.Try)
		switch action := try.Command.(type) {
		case command.AppMove, command.NodeLabel:
			continue
		case command.Ask:
			action.Priority = command.Some(len(kept))
			c = command.Try{Command: action}
		}
		if !strings.Contains(command.Format(c), "max-parallel-apps") {
			kept = append(kept, c)
		}
	}
	return kept
}

func TestRandomRunsKeepEveryTotal(t *testing.T) {
	forRandomRuns(t, func(t *testing.T, commands []command.Command, random *rand.Rand) {
		run := scenario.New(scenario.NewScript(withinHadoopsBooks(commands)), scenario.Options{})
		run.Aim(scenario.ToEnd(), 0)
		for busy := true; busy; {
			busy = run.Advance(1+random.IntN(10)) == scenario.Busy
			if faults := diagnose.Audit(run.World()); len(faults) > 0 {
				t.Fatalf("at %v: %s", run.Now(), faults[0].Text)
			}
		}
		for _, f := range run.Findings() {
			if f.Kind == diagnose.Conservation {
				t.Fatalf("at %v: %s", f.Time, f.Text)
			}
		}
	})
}

func TestRandomRunsRepeatByteForByte(t *testing.T) {
	forRandomRuns(t, func(t *testing.T, commands []command.Command, _ *rand.Rand) {
		first, log := playLogged(t, scenario.NewScript(commands))
		again, logAgain := playLogged(t, scenario.NewScript(commands))
		if log == "" || log != logAgain || stateOf(t, first) != stateOf(t, again) {
			t.Error("two plays differ")
		}
	})
}

// stopAnywhere plays some of the lines, and may end between two events of one instant.
func stopAnywhere(t *testing.T, commands []command.Command, random *rand.Rand) *scenario.Run {
	run := scenario.New(scenario.NewScript(commands), scenario.Options{})
	arrive(t, run, scenario.ToTime(time.Duration(random.IntN(30_000))*time.Millisecond))
	arrive(t, run, scenario.BySteps(random.IntN(20)))
	return run
}

func TestACopyOfARandomRunContinuesAsTheOriginal(t *testing.T) {
	forRandomRuns(t, func(t *testing.T, commands []command.Command, random *rand.Rand) {
		original, _ := playLogged(t, scenario.NewScript(stopAnywhere(t, commands, random).Commands()))
		copied := original.Copy()
		future := make([]command.Command, 8)
		for i := range future {
			future[i] = wildLine(random)
		}
		// One after the other, so that whatever the first does to shared memory hurts the second.
		continued := func(run *scenario.Run) (states string) {
			for _, c := range future {
				states += fmt.Sprintln(run.Do(c))
				arrive(t, run, scenario.ToTime(run.Now()+7*time.Second))
				states += stateOf(t, run)
			}
			return states
		}
		if got, want := continued(copied), continued(original); got != want {
			t.Errorf("after\n%s\nthe copy:\n%s\nthe original:\n%s", command.FormatAll(future), got, want)
		}
	})
}

func TestTheTextOfARandomRunReplaysToTheSameState(t *testing.T) {
	forRandomRuns(t, func(t *testing.T, commands []command.Command, random *rand.Rand) {
		run := stopAnywhere(t, commands, random)
		script, err := scenario.Loader{}.Parse(t.Context(), "saved", []byte(run.Text()))
		if err != nil {
			t.Fatal(err)
		}
		if replayed, _ := playLogged(t, script); stateOf(t, replayed) != stateOf(t, run) {
			t.Errorf("replayed:\n%s\nsaved:\n%s\n%s", stateOf(t, replayed), stateOf(t, run), run.Text())
		}
	})
}
