//go:build unix

package scenario

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// A limit on the size of files makes a write fail halfway, as a full disk does. It binds a
// whole process, so the write is done in another.
func TestSaveToAFullDiskKeepsTheOldFile(t *testing.T) {
	const variable = "SAVE_TO"
	if path := os.Getenv(variable); path != "" {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: 1 << 20}); err != nil {
			t.Fatal(err)
		}
		if err := Save(path, strings.Repeat("wait 1s\n", 1<<18), true); !errors.Is(err, syscall.EFBIG) {
			t.Fatalf("got %v, want EFBIG", err)
		}
		return
	}
	path := savedFile(t, 0o644)
	t.Setenv(variable, path)
	if out, err := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	wantFile(t, path, "old")
	wantEntries(t, filepath.Dir(path), 1)
}

func TestSaveToAReadOnlyFolderKeepsTheOldFile(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("permissions do not bind root")
	}
	path := savedFile(t, 0o644)
	if err := os.Chmod(filepath.Dir(path), 0o555); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.Chmod(filepath.Dir(path), 0o755) })
	if err := Save(path, "new", true); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("got %v, want ErrPermission", err)
	}
	wantFile(t, path, "old")
}

func TestSaveKeepsALinkAndThePermissions(t *testing.T) {
	path, link := savedFile(t, 0o600), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.Symlink(path, link), Save(link, "new", true)); err != nil {
		t.Fatal(err)
	}
	wantFile(t, path, "new")
	if info, _ := os.Stat(path); info.Mode() != 0o600 {
		t.Errorf("the mode is %v, want 0600", info.Mode())
	}
}

func TestSaveWritesIntoAPipe(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	saved := make(chan error)
	go func() { saved <- Save(path, "new", false) }()
	wantFile(t, path, "new")
	if err := <-saved; err != nil {
		t.Error(err)
	}
}
