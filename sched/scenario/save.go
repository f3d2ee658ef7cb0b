package scenario

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"yarnbox/sched/command"
)

// Save writes text to path, whole or not at all. If a file is there and overwrite is not set,
// the error is fs.ErrExist, so that the caller can ask.
func Save(path, text string, overwrite bool) error {
	err := save(path, text, overwrite)
	if err == nil {
		return nil
	}
	// The system's error may name the temporary file, which the user has never heard of.
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", command.Printable(path), err)
}

func save(path, text string, overwrite bool) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return replace(path, text, nil)
	case err != nil:
		return err
	case old.IsDir():
		return errors.New("it is a folder")
	case !old.Mode().IsRegular():
		// A device or a pipe holds nothing to lose, and must stay what it is.
		return os.WriteFile(path, []byte(text), 0)
	case !overwrite:
		return fs.ErrExist
	case old.Mode()&0o200 == 0:
		return errors.New("it is read-only")
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return replace(target, text, old)
}

// partialPrefix starts the name of a file that is still being written.
const partialPrefix = ".yarnbox-"

// replace writes beside path and then renames, keeping the permissions of any old file.
func replace(path, text string, old fs.FileInfo) error {
	partial := filepath.Join(filepath.Dir(path), partialPrefix+rand.Text())
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		_ = file.Chmod(old.Mode()) // some file systems have no permissions
	}
	_, err = file.WriteString(text)
	if err = cmp.Or(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		os.Remove(partial)
	}
	return err
}
