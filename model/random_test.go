package model

import (
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"yarnbox/sched/scenario"
)

var seeds = flag.Int("seeds", 6, "how many seeds TestRandomInput tries")

var randomTexts = []string{
	"1", "0", "-1", "4G", "100", "1e99", "NaN", "30s", "nm1", "a,b", "root.a", "x y", `"`, `\`, "#", "日本語", "e\u0301", "\x1b[2J", "\x00",
	"wait 20s", "step 50", "until finding within=10s", "node add n count=30 mem=2G", "submit sleep s", "load nowhere", "events hold",
	"set yarn.scheduler.minimum-allocation-mb=512", "set release=2.2.0", "unset root.queues", "expect finding", "open", "branch b",
	"node add p mem=4G\rwait 2s\rsay pasted\r", "one\rtwo", strings.Repeat("long ", 400),
}

// randomInput is a key, a click, a paste or a resize. Keys that leave the sandbox's own folder or
// process are left out, and so are the largest presets.
func randomInput(r *rand.Rand, u *user, keys []string) tea.Msg {
	text := []rune(randomTexts[r.IntN(len(randomTexts))])
	switch n := r.IntN(100); {
	case n < 3:
		return tea.WindowSizeMsg{Width: r.IntN(140), Height: r.IntN(45)}
	case n < 13:
		buttons := []tea.MouseButton{tea.MouseButtonLeft, tea.MouseButtonLeft, tea.MouseButtonWheelUp, tea.MouseButtonWheelDown}
		return tea.MouseMsg{X: r.IntN(u.ui.Width + 2), Y: r.IntN(u.ui.Height + 2), Button: buttons[r.IntN(len(buttons))], Action: tea.MouseAction(r.IntN(5) % 3)}
	case n < 18:
		return tea.KeyMsg{Type: tea.KeyRunes, Runes: text, Paste: true}
	case u.dialog != nil && n < 90:
		return u.keyOf([]string{"enter", "enter", "enter", "esc", "tab", "down", "→", "y", "backspace"}[r.IntN(9)])
	}
	return u.keyOf(keys[r.IntN(len(keys))])
}

// localKeys is every key of the table but those that start an editor or could spell another folder.
func localKeys() (names []string) {
	for _, g := range keyTable() {
		for _, a := range g.actions {
			for _, k := range a.Keys() {
				if k != "E" && k != "." {
					names = append(names, keyNames.Replace(k))
				}
			}
		}
	}
	return names
}

func TestRandomInput(t *testing.T) {
	t.Chdir(t.TempDir())
	sources := []string{twoQueues, "yarn-4344", "empty", "lesson-01-heartbeat", "yarn-9449"}
	keys := localKeys()
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(uint64(seed), 0))
			u := sit(t, sources[seed%len(sources)], Options{Present: seed%3 == 1, ByHand: seed%4 == 0})
			u.options.Loader.Presets = smallPresets(t)
			for range 800 {
				msg := randomInput(r, u, keys)
				if k, ok := msg.(tea.KeyMsg); ok && k.String() == "/" && u.dialog != nil {
					continue
				}
				u.deliver(msg)
				if r.IntN(3) == 0 {
					u.nextFrame()
				}
				if r.IntN(3) == 0 {
					u.runCommands()
				}
				u.fitsTheTerminal()
			}
			u.replaysToTheSameState()
		})
	}
}

func smallPresets(t *testing.T) fs.FS {
	presets := fstest.MapFS{}
	for _, name := range []string{"empty.scenario", "yarn-7494.scenario", "lesson-02-guarantees.scenario"} {
		presets[name] = &fstest.MapFile{Data: []byte(contents(t, filepath.Join(presetFolder, name)))}
	}
	return presets
}

func (u *user) fitsTheTerminal() {
	u.t.Helper()
	frame := u.View()
	lines := strings.Split(frame, "\n")
	if len(lines) > max(u.ui.Height, 1) || strings.Contains(frame, "\x1b[2J") {
		u.t.Fatalf("the frame is too tall for %d lines, or holds a pasted escape:\n%q", u.ui.Height, frame)
	}
	for _, line := range lines {
		if len(line) > u.ui.Width && ansi.StringWidth(line) > u.ui.Width {
			u.t.Fatalf("a line is wider than %d:\n%s", u.ui.Width, frame)
		}
	}
}

func (u *user) replaysToTheSameState() {
	u.t.Helper()
	u.pause()
	u.seek("settling", scenario.ToTime(u.run.Now()+1), 0, nil)
	u.finishMotion()
	text := u.run.Text()
	again := sit(u.t, text, Options{Paused: true})
	if got, want := again.run.Report(), u.run.Report(); !reflect.DeepEqual(got, want) {
		u.t.Errorf("the saved run opens as\n%+v\nand not as\n%+v\n%s", got, want, text)
	}
}
