package scenario

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/hadoop"
	"yarnbox/sched/phrase"
)

// Limits on what scenario files may bring.
const (
	maxFileSize  = 256 << 20
	maxLoadDepth = 16
	maxLoads     = 1000
)

// A Loader turns sources into a script: presets, scenario files, and Hadoop's files or folders.
type Loader struct {
	// Presets holds NAME.scenario files.
	Presets fs.FS
	// Fixes and Settings win over the sources' start-up settings.
	Fixes    []string
	Settings []command.Setting
	// AssumeNodes adds a small cluster where Hadoop's files bring none.
	AssumeNodes bool
	// Strict refuses the files that Hadoop could not read, even where their meaning is plain.
	Strict bool
	// Progress, if set, is told now and then how many bytes of Hadoop's files have been read.
	Progress func(done, total int64)
}

// Load reads the sources in order.
func (l Loader) Load(ctx context.Context, sources ...string) (*Script, error) {
	g := l.gather(ctx, conf.Stock(), false)
	if len(sources) > 0 {
		g.script.name = filepath.Base(sources[0])
	}
	if err := g.sources(sources, command.Place{}); err != nil {
		return nil, err
	}
	return g.finish()
}

// Parse reads the text of a scenario. Its load lines are relative to file.
func (l Loader) Parse(ctx context.Context, file string, text []byte) (*Script, error) {
	g := l.gather(ctx, conf.Stock(), false)
	g.script.name = filepath.Base(file)
	if err := g.scenario(file, text, true); err != nil {
		return nil, err
	}
	return g.finish()
}

// LoadInto reads a source for Run.DoAll, given the run's settings and whether it has started.
func (l Loader) LoadInto(ctx context.Context, settings conf.Settings, started bool, source string) (*Script, error) {
	l.Fixes, l.Settings, l.AssumeNodes = nil, nil, false
	g := l.gather(ctx, settings.Clone(), started)
	g.depth = 1
	if err := g.sources([]string{source}, command.Place{}); err != nil {
		return nil, err
	}
	return g.finish()
}

// gathering follows the settings as lines come in, since Hadoop's files are read against them.
type gathering struct {
	Loader
	ctx          context.Context
	script       Script
	lines        []command.Line
	settings     conf.Settings
	started      bool
	imported     bool
	cluster      []command.Command // that Hadoop's files imply
	depth, loads int
}

func (l Loader) gather(ctx context.Context, settings conf.Settings, started bool) *gathering {
	return &gathering{Loader: l, ctx: ctx, settings: settings, started: started, script: Script{Origins: map[string]command.Place{}}}
}

// sources reads neighbouring Hadoop files together, as each may use what another defines.
func (g *gathering) sources(names []string, from command.Place) error {
	for len(names) > 0 {
		n := 0
		for n < len(names) && hadoop.Recognise(names[n]) && !g.isPreset(names[n]) {
			n++
		}
		if n > 0 {
			if err := g.hadoopFiles(names[:n]); err != nil {
				return err
			}
			names = names[n:]
			continue
		}
		text, err := g.read(names[0])
		if err != nil {
			return from.Wrap(err)
		}
		if err := g.scenario(names[0], text, g.depth == 0 && len(names) == 1); err != nil {
			return err
		}
		names = names[1:]
	}
	return nil
}

// isPreset lets a name mean the same in every folder; ./NAME is the file.
func (g *gathering) isPreset(name string) bool {
	_, err := g.preset(name)
	return err == nil
}

func (g *gathering) read(name string) ([]byte, error) {
	if text, err := g.preset(name); err == nil {
		return text, nil
	}
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, g.missing(name)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	tooLarge := fmt.Errorf("%s is larger than the limit of %d MB for a scenario", command.Printable(name), maxFileSize>>20)
	if info, err := file.Stat(); err == nil && info.Size() > maxFileSize {
		return nil, tooLarge
	}
	text, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if len(text) > maxFileSize {
		return nil, tooLarge
	}
	if bytes.IndexAny(bytes.TrimSpace(text), "<{[") == 0 { // as an ordinary file, it would have been recognised
		return nil, fmt.Errorf("%s is not a scenario, and Hadoop's files cannot be read from a pipe; save it to a file first", command.Printable(name))
	}
	return text, err
}

func (g *gathering) missing(name string) error {
	near := name + ".scenario"
	if _, err := os.Stat(near); err != nil {
		near = phrase.Nearest(name, g.presetNames())
	}
	if near != "" {
		return fmt.Errorf("there is no file or preset %q; did you mean %q?", name, near)
	}
	return fmt.Errorf("there is no file or preset %q; yarnbox list names the presets", name)
}

// scenario takes a file's layout only if nothing follows it. Otherwise it takes what a run without a screen would play.
func (g *gathering) scenario(file string, text []byte, last bool) error {
	lines, err := command.ParseFile(file, text)
	if err != nil {
		return err
	}
	if len(lines) == 0 {
		return command.Place{File: file}.Wrap(errors.New("this file holds no commands; the preset empty is a cluster with nothing in it"))
	}
	for _, line := range lines {
		load, loads := line.Command.(command.Load)
		switch {
		case loads:
			if err := g.load(load.Path, line.Place); err != nil {
				return err
			}
		case last || line.Command.Role() != command.Layout:
			g.add(line)
		case is[command.End](line) || is[command.Branch](line):
			return nil
		}
	}
	return g.ctx.Err()
}

func (g *gathering) load(path string, from command.Place) error {
	if g.loads++; g.depth >= maxLoadDepth || g.loads > maxLoads {
		return from.Wrap(fmt.Errorf("the limit is %d load lines, nested %d deep; does a file load itself?", maxLoads, maxLoadDepth))
	}
	if !filepath.IsAbs(path) && !g.isPreset(path) {
		path = filepath.Join(filepath.Dir(from.File), path)
	}
	g.depth++
	defer func() { g.depth-- }()
	return g.sources([]string{path}, from)
}

func (g *gathering) hadoopFiles(paths []string) error {
	files, err := hadoop.Read(g.ctx, paths, hadoop.Options{Settings: g.settings.Clone(), Started: g.started, Strict: g.Strict, Progress: g.Progress})
	if err != nil {
		return err
	}
	for _, line := range files.Lines {
		if set, ok := line.Command.(command.Set); ok && checkSettings(set.Settings) != nil {
			line.Command = command.Keep(set)
		}
		line.Place.File = cmp.Or(line.Place.File, paths[0])
		g.add(line)
	}
	maps.Copy(g.script.Origins, files.Origins)
	g.script.Notes, g.imported = append(g.script.Notes, files.Notes...), true
	if len(files.Cluster) > 0 {
		g.cluster = files.Cluster
	}
	return nil
}

func (g *gathering) add(line command.Line) {
	g.lines = append(g.lines, line)
	g.started = g.started || command.Starts(line.Command)
	change(g.settings, line.Command)
	if !g.started {
		g.noteOrigins(line)
	}
}

func (g *gathering) noteOrigins(line command.Line) {
	set, _ := command.AsSet(line.Command)
	for _, s := range set.Settings {
		g.script.Origins[conf.FullKey(s.Key)] = line.Place
	}
}

func (g *gathering) finish() (*Script, error) {
	s := &g.script
	if err := s.arrange(g.lines); err != nil {
		return nil, err
	}
	if g.AssumeNodes && g.imported && !slices.ContainsFunc(s.Lines, is[command.NodeAdd]) {
		s.Assumed = true
		s.insert(g.assumedCluster())
	}
	var overrides []command.Line
	for _, fix := range g.Fixes {
		overrides = append(overrides, command.Line{Command: command.Apply{Fix: fix}, Place: command.Place{File: "--fix"}})
	}
	if len(g.Settings) > 0 {
		overrides = append(overrides, command.Line{Command: command.Set{Settings: g.Settings}, Place: command.Place{File: "--set"}})
		g.noteOrigins(overrides[len(overrides)-1])
	}
	s.insert(overrides)
	return s, s.check()
}
