package scenario

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", filepath.Base(path), got, err, want)
	}
}

func wantEntries(t *testing.T, dir string, want int) {
	t.Helper()
	if entries, _ := os.ReadDir(dir); len(entries) != want {
		t.Errorf("the folder holds %v, want %d entries", entries, want)
	}
}

// savedFile returns the path of a file that holds "old", alone in its folder.
func savedFile(t *testing.T, mode fs.FileMode) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "run.scenario")
	if err := errors.Join(Save(path, "old", false), os.Chmod(path, mode)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestSaveOverwritesOnlyWhenTold(t *testing.T) {
	path := savedFile(t, 0o644)
	if err := Save(path, "new", false); !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v, want ErrExist", err)
	}
	wantFile(t, path, "old")
	if err := Save(path, "new", true); err != nil {
		t.Fatal(err)
	}
	wantFile(t, path, "new")
	wantEntries(t, filepath.Dir(path), 1)
}

func TestSaveNamesThePlaceAndTheCause(t *testing.T) {
	readOnly := savedFile(t, 0o444)
	dir := filepath.Dir(readOnly)
	for path, cause := range map[string]string{
		readOnly:                           "it is read-only",
		dir:                                "it is a folder",
		filepath.Join(dir, "none", "file"): "",
		filepath.Join(readOnly, "file"):    "",
	} {
		err := Save(path, "new", true)
		if err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path+": "+cause) || strings.Contains(err.Error(), partialPrefix) {
			t.Errorf("%s: got %v", path, err)
		}
	}
	wantFile(t, readOnly, "old")
	wantEntries(t, dir, 1)
}
