package scenario

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"yarnbox/sched/command"
)

func playFiles(t *testing.T, l Loader, files map[string]string) (*Run, error) {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	script, err := l.Load(t.Context(), filepath.Join(folder, "a.scenario"))
	if err != nil {
		return nil, err
	}
	return Play(t.Context(), script, Options{})
}

func TestFaultsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"load a.scenario":                                   "a.scenario:1: the limit is",
		"wait 1s\nhint early":                               "a.scenario:2: this line belongs after a task",
		"wait 1h\nexpect node nm state == LSOT":             `a.scenario:2: unknown state "LSOT"; did you mean "LOST"`,
		"wait 1s\nbranch b\nwait 1s":                        `a.scenario:2: no line of the main line says "fork b"`,
		"node add a count=100000\nnode add b":               "a.scenario:2: a run may have at most",
		"wait 9000h\nwait 9000h":                            "a.scenario:2: a run may last at most",
		"set root.default.capacity=90\nseed 2\nnode add nm": "a.scenario:1: ",
		"node add nm\nset root.default.capacity=90":         "a.scenario:2: ",
		"# nothing": "holds no commands",
	} {
		if _, err := playFiles(t, loader, map[string]string{"a.scenario": text}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", text, err, want)
		}
	}
}

func TestAKeyOfHadoopsFilesSurvivesSavingEvenIfUnknown(t *testing.T) {
	const key = "yarn.scheduler.capacity.root.default.vendor-extra"
	r, err := playFiles(t, loader, map[string]string{"a.scenario": "load keys.properties\nnode add nm", "keys.properties": key + "=a b\n"})
	if err != nil {
		t.Fatal(err)
	}
	if got := openText(t, r.Text()).Settings()[key]; got != "a b" {
		t.Errorf("got %q from\n%s", got, r.Text())
	}
}

func TestAnExpectAfterTheEndIsReported(t *testing.T) {
	r, err := playFiles(t, loader, map[string]string{"a.scenario": "node add nm\nend\nexpect cluster vcores == 1"})
	if err != nil || len(r.Notices()) != 1 || r.Notices()[0].Place.Line != 3 {
		t.Errorf("got %v, %+v", err, r.Notices())
	}
}

func TestAStartupKeyIsRefusedLaterAndReplayedOnRequest(t *testing.T) {
	r := openText(t, "node add nm mem=8G\nsubmit manual a am-mem=1G")
	r.must(t, "wait 5s")
	set, _ := command.Parse("set yarn.scheduler.minimum-allocation-mb=2048")
	if err := r.Do(set); !errors.As(err, new(*StartupError)) {
		t.Fatalf("got %v", err)
	}
	if err := r.DoAtStartup(set); err != nil {
		t.Fatal(err)
	}
	r.complete()
	r.must(t, "expect app a used_mb == 2G and time_ms == 5s")
}

func TestBranchesKeepTheirNamesWhenSaved(t *testing.T) {
	r := openText(t, "node add nm count=3")
	for _, node := range []string{"nm1", "nm2", "nm3"} {
		r.goTo(ToTime(0))
		r.must(t, "node stop "+node, "wait 1s")
	}
	r.SwitchBranch(1)
	r.complete()
	saved := openText(t, r.Text())
	for i, b := range saved.Branches() {
		if want := r.Branches()[i]; b != want || saved.Branch() != 1 {
			t.Errorf("on %d, branch %d is %+v, want %+v", saved.Branch(), i, b, want)
		}
	}
}
