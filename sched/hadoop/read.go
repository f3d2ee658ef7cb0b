// Package hadoop turns the files that a Hadoop operator has into commands, and
// writes settings back as capacity-scheduler.xml. It reads local files only.
package hadoop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/phrase"
)

// Options say into what kind of run the files are loaded.
type Options struct {
	// Settings are those made so far; nil stands for the stock ones.
	Settings conf.Settings
	// Started says that the run has a node or a job, so that settings make a refresh.
	Started bool
	// Strict refuses XML that Hadoop could not read, even where its meaning is plain.
	Strict bool
	// Progress, if set, is told now and then how many bytes have been read.
	Progress func(done, total int64)
}

// Import is what some files amount to.
type Import struct {
	Lines []command.Line
	// Notes tell what had to be assumed or left out.
	Notes []string
	// Origins tells where each key, by its full name, got its value.
	Origins map[string]command.Place
	// Cluster holds nodes of the total size that the files imply without listing any.
	Cluster []command.Command
}

// Read reads files and folders as one whole: a later one wins, and each may use what another defines.
func Read(ctx context.Context, paths []string, options Options) (*Import, error) {
	r := newReader(ctx, options)
	var files []string
	for _, path := range paths {
		found, err := r.list(path, paths)
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	for _, file := range files {
		if err := r.readFile(file); err != nil {
			return nil, err
		}
	}
	return r.finish()
}

// reader gathers what the files hold, since commands can be made only once all are read.
type reader struct {
	ctx context.Context
	Options
	Import
	done, total int64 // bytes
	includes    int

	site     site
	nodes    []node
	trace    trace
	logs     []logFile
	log      nodeLog
	timeline []event
}

// event is a command and its time from the start.
type event struct {
	at   time.Duration
	line command.Line
}

func newReader(ctx context.Context, options Options) *reader {
	if options.Settings == nil {
		options.Settings = conf.Stock()
	}
	return &reader{ctx: ctx, Options: options, site: newSite(), log: newNodeLog()}
}

// maxNotes keeps a broken file from burying the screen.
const maxNotes = 100

func (r *reader) note(at command.Place, format string, args ...any) {
	if len(r.Notes) > maxNotes {
		return
	}
	at.File = filepath.Base(at.File) // a path would take much of the screen
	text := fmt.Sprintf("%v: %s", at, command.Printable(fmt.Sprintf(format, args...)))
	if len(r.Notes) == maxNotes {
		text = "further notes are left out"
	}
	if !slices.Contains(r.Notes, text) {
		r.Notes = append(r.Notes, text)
	}
}

func fail(at command.Place, format string, args ...any) error {
	return at.Wrap(errors.New(command.Printable(fmt.Sprintf(format, args...))))
}

// emit adds a command. Passing it through its text applies the language's own
// limits and escaping, and makes sure that a saved run replays it unchanged.
func (r *reader) emit(at command.Place, c command.Command) error {
	c, err := command.Parse(command.Format(c))
	if err != nil {
		return at.Wrap(err)
	}
	r.Lines = append(r.Lines, command.Line{Command: c, Place: at})
	return r.ctx.Err()
}

func (r *reader) finish() (*Import, error) {
	for _, step := range []func() error{r.readLogs, r.finishTrace, r.finishLog, r.emitSettings, r.emitNodes, r.emitTimeline} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return &r.Import, nil
}

func (r *reader) emitTimeline() error {
	slices.SortStableFunc(r.timeline, func(a, b event) int { return cmp.Compare(a.at, b.at) })
	var now time.Duration
	for _, e := range r.timeline {
		if e.at > command.MaxTime {
			return fail(e.line.Place, "this comes %v after the start, and the limit is %s", e.at, phrase.Duration(command.MaxTime))
		}
		if e.at > now {
			r.Lines = append(r.Lines, command.Line{Command: command.Wait{Time: e.at - now}, Place: e.line.Place})
			now = e.at
		}
		if err := r.emit(e.line.Place, e.line.Command); err != nil {
			return err
		}
	}
	return nil
}
