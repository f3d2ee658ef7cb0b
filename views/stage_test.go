package views

import (
	"os"
	"strings"
	"testing"

	"github.com/muesli/termenv"

	"yarnbox/sched/command"
	"yarnbox/sched/scenario"
)

var presets = scenario.Loader{Presets: os.DirFS("../presets")}

// stage is a run on a screen with no colour.
type stage struct {
	t      testing.TB
	screen *Screen
	Scene
	UI
}

func staged(t testing.TB, script *scenario.Script, err error) *stage {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	return &stage{
		t: t, screen: NewScreen(Theme{Profile: termenv.Ascii}), UI: UI{Width: 120, Height: 36},
		Scene: Scene{Run: scenario.New(script, scenario.Options{History: true})},
	}
}

// preset stages a preset at time zero.
func preset(t testing.TB, name string) *stage {
	t.Helper()
	script, err := presets.Load(t.Context(), name)
	return staged(t, script, err)
}

// written stages some lines at time zero.
func written(t testing.TB, text string) *stage {
	t.Helper()
	script, err := presets.Parse(t.Context(), "test.scenario", []byte(text))
	return staged(t, script, err)
}

func (s *stage) to(goal scenario.Goal) *stage { return s.until(goal, 0) }

func (s *stage) until(goal scenario.Goal, breaks scenario.Breaks) *stage {
	s.Run.Aim(goal, breaks)
	return s.settle()
}

func (s *stage) settle() *stage {
	for s.Run.Advance(1<<20) == scenario.Busy {
	}
	return s
}

func (s *stage) toEnd() *stage { return s.to(scenario.ToEnd()) }

func (s *stage) do(commands ...command.Command) *stage {
	s.t.Helper()
	for _, c := range commands {
		if err := s.Run.Do(c); err != nil {
			s.t.Fatal(err)
		}
		s.settle()
	}
	return s
}

func (s *stage) against(fix string) *stage {
	s.t.Helper()
	if err := s.Run.Compare(scenario.Variant{Fix: fix}); err != nil {
		s.t.Fatal(err)
	}
	return s.settle()
}

func (s *stage) frame() string { return s.screen.Frame(s.Scene, s.UI) }

// shows fails unless, for each wanted row, one row of the frame holds its parts in order. Parts are split at "*".
func (s *stage) shows(rows ...string) {
	s.t.Helper()
	frame := s.frame()
	for _, row := range rows {
		if !holdsRow(frame, row) {
			s.t.Errorf("no row has %q in\n%s", row, frame)
		}
	}
}

func (s *stage) lacks(row string) {
	s.t.Helper()
	if frame := s.frame(); holdsRow(frame, row) {
		s.t.Errorf("a row has %q in\n%s", row, frame)
	}
}

func holdsRow(frame, wanted string) bool {
	for row := range strings.Lines(frame) {
		found := true
		for part := range strings.SplitSeq(wanted, "*") {
			if _, row, found = strings.Cut(row, part); !found {
				break
			}
		}
		if found {
			return true
		}
	}
	return false
}

func parsed(t testing.TB, text string) command.Command {
	t.Helper()
	return written(t, text).Run.Script().Lines[0].Command
}
