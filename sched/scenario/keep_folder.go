package scenario

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"yarnbox/sched/command"
)

// The oldest runs go once a Keeper's folder holds more than this.
const (
	maxKeptRuns  = 200
	maxKeptBytes = 256 << 20
)

const lockSuffix = ".lock"

// Kept is a run in a Keeper's folder. It is an ordinary scenario file.
type Kept struct {
	Path string
	Time time.Time
	Size int64
}

// Title is that of the run, if it has one and can be read.
func (k Kept) Title() string {
	text, _ := os.ReadFile(k.Path)
	lines, _ := command.ParseFile(k.Path, text)
	return titleOf(lines)
}

// List returns the runs in the folder, newest first.
func (k *Keeper) List() []Kept {
	return k.files(func(name string) bool { return strings.HasSuffix(name, extension) })
}

// Resume returns the file of the newest run that no other sandbox has open. The next run
// that the Keeper sees carries on in that file.
func (k *Keeper) Resume() (path string, err error) {
	runs := k.List()
	for _, kept := range runs {
		lock, err := take(kept.Path)
		if !errors.Is(err, errOpen) {
			// A folder that cannot be locked can still be read.
			k.path, k.lock = kept.Path, lock
			k.touched, k.due = true, time.Now().Add(positionEvery)
			return kept.Path, nil
		}
	}
	if len(runs) > 0 {
		return "", errors.New("there is nothing to resume: every kept run is open in another sandbox")
	}
	return "", errors.New("there is nothing to resume: a run is kept once you act in it")
}

func keptName(now time.Time) string {
	return now.Format("2006-01-02-150405-") + strings.ToLower(rand.Text()[:6]) + extension
}

var errOpen = errors.New("another sandbox has this run open")

// take locks a run. The system drops the lock when the process ends, however it ends.
func take(path string) (*flock.Flock, error) {
	lock := flock.New(path + lockSuffix)
	switch locked, err := lock.TryLock(); {
	case err != nil:
		return nil, err
	case !locked:
		return nil, errOpen
	}
	return lock, nil
}

func release(lock *flock.Flock) {
	if lock != nil {
		lock.Close()
		os.Remove(lock.Path())
	}
}

// prune removes the oldest runs that are past the limits, though never the newest or an open
// one, and what a sandbox that was killed while writing has left.
func (k *Keeper) prune() {
	var total int64
	for i, kept := range k.List() {
		if total += kept.Size; i == 0 || i+1 < maxKeptRuns && total <= maxKeptBytes {
			continue
		}
		if lock, err := take(kept.Path); err == nil {
			os.Remove(kept.Path)
			release(lock)
		}
	}
	for _, partial := range k.files(func(name string) bool { return strings.HasPrefix(name, partialPrefix) }) {
		if time.Since(partial.Time) > time.Hour {
			os.Remove(partial.Path)
		}
	}
}

func (k *Keeper) files(wanted func(name string) bool) (files []Kept) {
	entries, _ := os.ReadDir(k.dir) // there is no folder until something is kept
	for _, entry := range slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !wanted(e.Name()) }) {
		if info, err := entry.Info(); err == nil {
			files = append(files, Kept{filepath.Join(k.dir, entry.Name()), info.ModTime(), info.Size()})
		}
	}
	slices.SortStableFunc(files, func(a, b Kept) int { return b.Time.Compare(a.Time) })
	return files
}
