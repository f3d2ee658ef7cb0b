package model

import (
	"os"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"yarnbox/sched/scenario"
	"yarnbox/views"
)

func contents(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestSavingAsksBeforeItOverwrites(t *testing.T) {
	t.Chdir(t.TempDir())
	u := sit(t, twoQueues, Options{})
	u.keys("W enter x W enter")
	u.sees("two-queues.scenario exists")
	if u.keys("n"); strings.Contains(contents(t, "two-queues.scenario"), "node kill") {
		t.Error("the file was replaced after a no")
	}
	if u.keys("enter y"); contents(t, "two-queues.scenario") != u.run.Text() {
		t.Error("the file was not replaced after a yes")
	}

	u.keys("W")
	u.enters("two-queues.scenario/inside")
	if u.sees("✕"); u.dialog == nil {
		t.Error("a failed save closed its form")
	}
}

func TestExport(t *testing.T) {
	t.Chdir(t.TempDir())
	u := sit(t, twoQueues, Options{})
	u.keys("=")
	u.enters("root.a.maximum-capacity=77")
	u.keys("ctrl+e enter o")
	u.enters("capacity-scheduler.xml")
	if got := u.run.Settings()["yarn.scheduler.capacity.root.a.maximum-capacity"]; got != "77" || u.run.Title() == "Two queues" {
		t.Errorf("the exported file did not open with the change:\n%s", u.View())
	}
}

func TestLoadingIntoARun(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"more.scenario": "node add more mem=1G", "other.scenario": "set yarn.scheduler.minimum-allocation-mb=512\nnode add own mem=2G"} {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	u := sit(t, twoQueues, Options{})
	u.enters(":load more.scenario")
	u.holds("cluster memory_mb == 25G")
	u.enters(":load other.scenario")
	u.sees("Open it instead")
	u.keys("y")
	u.holds("cluster memory_mb == 2G")
}

func TestReadingNoticesPutsThemAway(t *testing.T) {
	u := sit(t, "node add nm\ntry node kill one\ntry node kill two\nopen paused", Options{})
	u.sees("SKIPPED")
	u.keys("!")
	u.sees("(?s)- skipped node kill one.*- skipped node kill two")
	if u.keys("esc"); strings.Contains(u.View(), "SKIPPED") {
		t.Errorf("the notice is still up:\n%s", u.View())
	}
}

func TestWorkOutlastsAnotherPreset(t *testing.T) {
	kept := t.TempDir()
	keeper := scenario.NewKeeper(kept)
	defer keeper.Close()
	u := sit(t, twoQueues, Options{Keeper: keeper})
	u.keys("t o")
	u.enters("empty")
	u.holds("cluster memory_mb == 0")
	if path, err := scenario.NewKeeper(kept).Resume(); err != nil || !strings.Contains(contents(t, path), "node stop nm1") {
		t.Errorf("--resume would not bring the work back (%v)", err)
	}
	u.keys("o enter")
	u.holds("node nm1 state == SHUTDOWN")
}

func TestShrinkingKeepsTheFinding(t *testing.T) {
	u := sit(t, "yarn-4344", Options{Paused: true})
	u.keys("g")
	u.enters("1m")
	u.keys("K")
	u.sees(`Shrunk from \d+ commands to \d\.`)
	u.holds("finding conservation")
}

// clickOn clicks the first place where the screen shows a text.
func (u *user) clickOn(text string) {
	u.t.Helper()
	u.sees(text)
	for y, line := range strings.Split(u.View(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			u.deliver(tea.MouseMsg{X: len([]rune(before)), Y: y, Button: tea.MouseButtonLeft})
			u.settle()
			return
		}
	}
}

func TestTheMouse(t *testing.T) {
	u := sit(t, twoQueues, Options{Mouse: true})
	u.clickOn("nm2")
	u.clickOn("x kill")
	u.echoed("node kill nm2")
	u.clickOn("s submit")
	u.clickOn("spark  ")
	u.clickOn("enter confirm")
	u.echoed("submit spark job3 executors=3 mem=2G queue=a")
	u.clickOn("Queues")
	if u.ui.Focus != views.Queues {
		t.Errorf("the focus is on %v", u.ui.Focus)
	}
}

func TestABareNameGetsItsEnding(t *testing.T) {
	t.Chdir(t.TempDir())
	u := sit(t, twoQueues, Options{})
	u.keys("W")
	if u.enters("yarn-9449"); contents(t, "yarn-9449.scenario") != u.run.Text() {
		t.Error("the file is not the run")
	}
}

func TestWorkSurvivesAPanic(t *testing.T) {
	dir := t.TempDir()
	u := sit(t, twoQueues, Options{Keeper: scenario.NewKeeper(dir)})
	u.enters(":node add mine")
	u.send(func() tea.Msg { return result(func(*sandbox) { panic("on purpose") }) })
	var terminal strings.Builder
	err := u.runProgram(t.Context(), tea.WithInput(nil), tea.WithOutput(&terminal), tea.WithAltScreen(), tea.WithoutSignals())
	if err == nil || !strings.Contains(err.Error(), "--resume") {
		t.Errorf("got %v, want a pointer to the kept work", err)
	}
	if !strings.Contains(terminal.String(), ansi.ResetModeAltScreenSaveCursor) {
		t.Error("the terminal was left on the other screen")
	}
	if kept := scenario.NewKeeper(dir).List(); len(kept) != 1 || !strings.Contains(contents(t, kept[0].Path), "node add mine") {
		t.Errorf("the work is not among %v", kept)
	}
}
