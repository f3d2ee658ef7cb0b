package scenario

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"yarnbox/sched/command"
)

// Work is what a Keeper needs of a Run.
type Work interface {
	Saved() []command.Command
	Edits() uint64
	Version() uint64
}

// A Keeper saves a sandbox's work as it is done, so that no way of ending loses it. Each run
// gets a scenario file of its own, which is locked for as long as the run is open.
// A nil Keeper keeps nothing.
type Keeper struct {
	dir    string
	scribe scribe
	run    Work
	// The run's counters when it was first seen or last written.
	edits, version uint64
	// touched says that the run holds work by hand.
	touched bool
	// due is when a change of position alone is worth writing.
	due time.Time

	path   string // of the current run, once it has a file
	lock   *flock.Flock
	newest string // the last file written
}

// NewKeeper returns a Keeper that writes into dir, and makes it when first needed.
func NewKeeper(dir string) *Keeper { return &Keeper{dir: dir} }

const (
	// A run of up to shortRun lines is on the disk before the screen shows an edit. A longer one
	// would hold the keys up, and follows within a moment.
	shortRun = 2000
	// positionEvery is how often a short run that only moves in time is written again.
	positionEvery = 2 * time.Second
)

// Keep writes the run if it has changed since the last call. A run that nobody has edited
// is never written, since its source still has it.
func (k *Keeper) Keep(run Work) (err error) {
	switch {
	case k == nil:
		return nil
	case run != k.run:
		err = k.follow(run)
	case run.Edits() != k.edits:
		err = k.write(true)
	case k.touched && run.Version() != k.version && time.Now().After(k.due):
		err = k.write(false)
	}
	if err = cmp.Or(err, k.scribe.failure()); err != nil {
		return fmt.Errorf("this run is not being kept: %w", err)
	}
	return nil
}

// Adopt keeps a run that is work from its first moment, such as one that comes from the editor.
func (k *Keeper) Adopt(run Work) error {
	if k == nil {
		return nil
	}
	return cmp.Or(k.Keep(run), k.write(true), k.Keep(run))
}

// HoldsWork reports whether there is work by hand to resume, of this run or of one before it.
func (k *Keeper) HoldsWork() bool { return k.touched || k.newest != "" }

// Wait returns once all that Keep has seen is on the disk.
func (k *Keeper) Wait() { k.scribe.working.Wait() }

// Close writes the run's last position, and returns the newest file written, if any. It is for
// an orderly end only: after a panic the run cannot be trusted, and the file is better as it is.
func (k *Keeper) Close() (path string, err error) {
	err = k.Keep(nil)
	return k.newest, err
}

// follow finishes with the current run, and turns to another.
func (k *Keeper) follow(run Work) (err error) {
	if k.run != nil {
		if k.touched || k.run.Edits() != k.edits {
			err = k.write(false)
		}
		k.Wait()
		release(k.lock)
		k.path, k.lock, k.touched = "", nil, false
	}
	if k.run = run; run != nil {
		k.edits, k.version = run.Edits(), run.Version()
	}
	return err
}

func (k *Keeper) write(edited bool) error {
	commands := k.run.Saved()
	k.touched, k.edits, k.version = true, k.run.Edits(), k.run.Version()
	k.due = time.Now().Add(positionEvery * time.Duration(1+len(commands)/(5*shortRun)))
	if err := k.claim(); err != nil {
		return err
	}
	k.newest = k.path
	if k.scribe.save(k.path, commands); edited && len(commands) <= shortRun {
		k.Wait()
	}
	return nil
}

// claim gives the run a file that no other has, and makes room for it.
func (k *Keeper) claim() error {
	if k.lock != nil {
		return nil
	}
	if err := os.MkdirAll(k.dir, 0o700); err != nil {
		return err
	}
	k.prune()
	path := filepath.Join(k.dir, keptName(time.Now()))
	lock, err := take(path)
	k.path, k.lock = path, lock
	return err
}
