package scenario

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"yarnbox/sched/command"
)

// draft stands in for a run.
type draft struct {
	text           string
	edits, version uint64
}

func (d *draft) Saved() []command.Command { return []command.Command{command.Title{Text: d.text}} }
func (d *draft) Edits() uint64            { return d.edits }
func (d *draft) Version() uint64          { return d.version }

func wantKept(t *testing.T, path, title string) {
	t.Helper()
	if got := (Kept{Path: path}).Title(); got != title {
		t.Errorf("%q is kept, want %q", got, title)
	}
}

func keep(t *testing.T, k *Keeper, d *draft) {
	t.Helper()
	if err := k.Keep(d); err != nil {
		t.Fatal(err)
	}
}

// workOn opens a run in a sandbox and acts in it once. It returns the run and its file.
func workOn(t *testing.T, k *Keeper, text string) (*draft, string) {
	t.Helper()
	d := &draft{}
	keep(t, k, d)
	d.text, d.edits = text, 1
	keep(t, k, d)
	return d, k.path
}

func closeKeeper(t *testing.T, k *Keeper) string {
	t.Helper()
	path, err := k.Close()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func age(t *testing.T, path string, by time.Duration) {
	t.Helper()
	if err := os.Chtimes(path, time.Time{}, time.Now().Add(-by)); err != nil {
		t.Fatal(err)
	}
}

func TestARunThatIsOnlyWatchedIsNotKept(t *testing.T) {
	dir := t.TempDir()
	k, d := NewKeeper(dir), &draft{}
	for d.version = range uint64(3) {
		keep(t, k, d)
	}
	if path := closeKeeper(t, k); path != "" {
		t.Errorf("it was kept in %s", path)
	}
	wantEntries(t, dir, 0)
	if _, err := k.Resume(); err == nil {
		t.Error("there is something to resume")
	}
}

func TestAnEditIsKeptAtOnceAndAPositionSoon(t *testing.T) {
	k := NewKeeper(filepath.Join(t.TempDir(), "not yet made"))
	d, path := workOn(t, k, "edited")
	wantKept(t, path, "edited")

	d.text, d.version, k.due = "moved", 1, time.Now().Add(time.Hour)
	keep(t, k, d)
	k.Wait()
	wantKept(t, path, "edited")
	k.due = time.Time{}
	keep(t, k, d)
	k.Wait()
	wantKept(t, path, "moved")

	d.text, d.version = "left here", 2
	wantKept(t, closeKeeper(t, k), "left here")
	wantEntries(t, k.dir, 1)
}

// longDraft is written in the background.
type longDraft struct{ draft }

func (d *longDraft) Saved() []command.Command { return slices.Repeat(d.draft.Saved(), shortRun+1) }

func TestTheLastOfQuickEditsToALongRunIsKept(t *testing.T) {
	k, d := NewKeeper(t.TempDir()), &longDraft{}
	for d.edits = range uint64(20) {
		d.text = fmt.Sprint(d.edits)
		if err := k.Keep(d); err != nil {
			t.Fatal(err)
		}
	}
	k.Wait()
	wantKept(t, k.path, "19")
	closeKeeper(t, k)
}

func TestAnotherRunDoesNotReplaceTheFirst(t *testing.T) {
	k := NewKeeper(t.TempDir())
	_, first := workOn(t, k, "first")
	if err := k.Adopt(&draft{text: "from the editor"}); err != nil {
		t.Fatal(err)
	}
	keep(t, k, &draft{text: "a preset"})
	wantKept(t, first, "first")
	wantKept(t, closeKeeper(t, k), "from the editor")
}

func TestTwoSandboxesKeepAndResumeTheirOwn(t *testing.T) {
	dir := t.TempDir()
	one, two := NewKeeper(dir), NewKeeper(dir)
	_, older := workOn(t, one, "one")
	_, newer := workOn(t, two, "two")
	if _, err := NewKeeper(dir).Resume(); err == nil || !strings.Contains(err.Error(), "open in another sandbox") {
		t.Errorf("got %v, want a refusal of the open runs", err)
	}
	wantKept(t, closeKeeper(t, one), "one")
	wantKept(t, closeKeeper(t, two), "two")
	age(t, older, time.Minute)

	for _, want := range []string{newer, older} {
		k := NewKeeper(dir)
		if path, err := k.Resume(); path != want {
			t.Fatalf("resumed %s (%v), want %s", path, err, want)
		}
		workOn(t, k, "carried on")
		wantKept(t, want, "carried on")
		defer closeKeeper(t, k)
	}
}

func TestTheOldestRunsGoButNotAnOpenOne(t *testing.T) {
	dir := t.TempDir()
	other := NewKeeper(dir)
	_, open := workOn(t, other, "open")
	defer closeKeeper(t, other)
	age(t, open, 1000*time.Hour)
	var paths []string
	for i := range maxKeptRuns + 5 {
		path := filepath.Join(dir, keptName(time.Now()))
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		age(t, path, time.Duration(i+1)*time.Hour)
		paths = append(paths, path)
	}
	k := NewKeeper(dir)
	workOn(t, k, "new")
	age(t, closeKeeper(t, k), 0)
	if runs := k.List(); len(runs) != maxKeptRuns+1 || runs[1].Path != paths[0] || runs[maxKeptRuns].Path != open {
		t.Errorf("%d runs are left, want the newest %d and the open one", len(runs), maxKeptRuns)
	}

	if err := os.Truncate(paths[1], maxKeptBytes); err != nil {
		t.Fatal(err)
	}
	age(t, paths[1], 2*time.Hour)
	k.prune()
	if runs := k.List(); len(runs) != 3 {
		t.Errorf("%d runs are left, want the two above the large one and the open one", len(runs))
	}
}

func TestAFolderThatCannotBeWrittenIsReported(t *testing.T) {
	k, d := NewKeeper(savedFile(t, 0o644)), &draft{}
	keep(t, k, d)
	d.edits++
	if err := k.Keep(d); err == nil || !strings.Contains(err.Error(), "not being kept") {
		t.Errorf("got %v", err)
	}
	wantFile(t, k.dir, "old")
}

func TestAKeptRunComesBackWithItsBranches(t *testing.T) {
	open := func(script *Script, err error) *Run {
		if err != nil {
			t.Fatal(err)
		}
		run := New(script, Options{History: true})
		if err := run.Finish(t.Context()); err != nil {
			t.Fatal(err)
		}
		return run
	}
	k, run := NewKeeper(t.TempDir()), open(Loader{}.Parse(t.Context(), "a", []byte("node add nm count=2\nwait 1m")))
	err := k.Keep(run)
	for i, node := range []string{"nm1", "nm2"} {
		run.Aim(ToTime(time.Minute/time.Duration(i+1)), 0)
		err = errors.Join(err, run.Arrive(t.Context()), run.Do(command.NodeStop{Name: node}), run.Arrive(t.Context()), k.Keep(run))
	}
	// All that a killed sandbox does is drop its lock.
	if err = errors.Join(err, k.lock.Close()); err != nil {
		t.Fatal(err)
	}

	next := NewKeeper(k.dir)
	path, _ := next.Resume()
	defer release(next.lock)
	again := open(Loader{}.Load(t.Context(), path))
	if len(again.Branches()) != 2 || !reflect.DeepEqual(again.Report(), run.Report()) {
		t.Errorf("got\n%s\nwant\n%s", again.Text(), run.Text())
	}
}
