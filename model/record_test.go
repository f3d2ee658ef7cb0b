package model

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	"yarnbox/sched/scenario"
)

const filmedTalk = `title "A \"talk\""
set account-from-scheduler-node=off
fix merged "Subtract the right size" account-from-scheduler-node=on
node add nm mem=4G
say First.
wait 1h
node reconnect nm mem=8G
until time_ms >= 3602s
say Wrong. side=bug
say Right. side=fixed
`

func filmed(t *testing.T, text, fix string, o Recording) (string, error) {
	t.Helper()
	script, err := scenario.Loader{}.Parse(t.Context(), "talk", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	run := scenario.New(script, scenario.Options{History: true})
	if fix != "" {
		if err := run.Compare(scenario.Variant{Fix: fix}); err != nil {
			t.Fatal(err)
		}
	}
	var cast strings.Builder
	err = Record(t.Context(), &cast, run, o)
	return cast.String(), err
}

// playCast feeds a cast to a terminal, and returns its length and how long a text was on screen.
func playCast(t *testing.T, cast string) (seconds float64, shownFor func(string) float64) {
	t.Helper()
	head, events, _ := strings.Cut(cast, "\n")
	var header struct{ Version, Width, Height int }
	if err := json.Unmarshal([]byte(head), &header); err != nil || header.Version != 2 {
		t.Fatalf("the header is %s (%v)", head, err)
	}
	terminal, screens := vt.NewEmulator(header.Width, header.Height), map[string]float64{}
	for line := range strings.Lines(events) {
		var at float64
		var code, text string
		if err := json.Unmarshal([]byte(line), &[]any{&at, &code, &text}); err != nil || at < seconds {
			t.Fatalf("after %vs comes %s (%v)", seconds, line, err)
		}
		if code != "o" {
			continue
		}
		screens[ansi.Strip(terminal.Render())] += at - seconds
		seconds = at
		if _, err := terminal.WriteString(text); err != nil {
			t.Fatal(err)
		}
	}
	return seconds, func(text string) (total float64) {
		for screen, shown := range screens {
			if strings.Contains(screen, text) {
				total += shown
			}
		}
		return total
	}
}

func TestARecordingTellsBothSidesAtATalksPace(t *testing.T) {
	cast, err := filmed(t, filmedTalk, "merged", Recording{Width: 80, Height: 24})
	if again, _ := filmed(t, filmedTalk, "merged", Recording{Width: 80, Height: 24}); err != nil || again != cast {
		t.Fatalf("two recordings differ (%v)", err)
	}
	seconds, shownFor := playCast(t, cast)
	if seconds > 20 {
		t.Errorf("an hour takes %vs", seconds)
	}
	for _, text := range []string{"First.", "Wrong.", "Right.", "node reconnect nm mem=8G", "Outcome"} {
		if shownFor(text) < 1 {
			t.Errorf("%q is shown for %vs", text, shownFor(text))
		}
	}
	if shownFor("Wrong.") == seconds {
		t.Error("the last caption is shown from the start")
	}
}

func TestARecordingIsStretchedToItsLength(t *testing.T) {
	cast, err := filmed(t, filmedTalk, "", Recording{Width: 80, Height: 24, Length: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	if seconds, shownFor := playCast(t, cast); seconds < 59 || seconds > 61 || shownFor("First.") < 10 {
		t.Errorf("it takes %vs, and its first caption %vs", seconds, shownFor("First."))
	}
}

func TestARecordingWithNoCaptions(t *testing.T) {
	for speed, want := range map[float64]float64{0: 34, 100: 10} {
		cast, err := filmed(t, "node add nm\nwait 10m\nopen\n", "", Recording{Width: 40, Height: 12, Speed: speed})
		if err != nil {
			t.Fatal(err)
		}
		if seconds, _ := playCast(t, cast); seconds != want {
			t.Errorf("at speed %v it takes %vs, want %v", speed, seconds, want)
		}
	}
}

func TestARecordingIsRefusedWhole(t *testing.T) {
	for text, want := range map[string]string{
		"node add nm\nwait 1s\nnode kill nn": "talk:3: ",
		"set root.default.capacity=5":        "talk:1: ",
		"wait 2h":                            "at most 1h",
	} {
		cast, err := filmed(t, text, "", Recording{Width: 80, Height: 24, Speed: 1})
		if cast != "" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %d bytes and %v, want %q", text, len(cast), err, want)
		}
	}
}

func TestARecordingHasEveryCaptionWhereverTheRunWasSaved(t *testing.T) {
	const saved = "fix f F skip-stale-nodes=off\nnode add nm\nsay one\nopen\nend\nwait 1s\nsay two\napply f\nwait 1s\nsay cured side=f\n"
	cast, err := filmed(t, saved, "", Recording{Width: 80, Height: 24})
	if err != nil {
		t.Fatal(err)
	}
	_, shownFor := playCast(t, cast)
	for _, caption := range []string{"one", "two", "cured"} {
		if shownFor("▌ "+caption) < 1 || strings.Count(cast, `"m","`+caption+`"`) != 1 {
			t.Errorf("%q is not shown, with one marker, in\n%s", caption, cast)
		}
	}
}
