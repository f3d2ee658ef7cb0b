package model

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"yarnbox/sched/hunt"
	"yarnbox/sched/scenario"
	"yarnbox/views"
)

// leftRun is a run with work in it that another has replaced on the screen.
type leftRun struct{ title, text string }

// open puts a run on the screen, at the place where its script opens.
func (s *sandbox) open(run *scenario.Run) {
	s.cancelWork()
	s.sitting = sitting{run: run, edits: run.Edits()}
	s.resetView()
	s.seek("opening", scenario.ToOpening(), scenario.OnRefusal, s.opened)
	s.takeNotes(run.Script().Notes)
}

func (s *sandbox) opened() {
	seen, total := s.run.Captions()
	switch {
	case s.ui.Present && seen == 0 && total > 0:
		s.toFirstCaption()
	case s.ui.Present && seen > 1 && !s.adopted: // a talk starts at its start, wherever it was saved
		s.seek("opening", scenario.ToPosition(scenario.Position{}), 0, s.toFirstCaption)
	case s.ui.Present || s.options.Paused || !s.run.OpensPlaying():
	case seen > 0 && s.paced():
		s.play()
		s.reading = captionTime(s.run)
	default:
		s.play()
	}
}

func (s *sandbox) toFirstCaption() { s.seek("opening", scenario.ToCaption(1), s.handBreak(), nil) }

// resetView forgets the user's choices of what to look at.
func (s *sandbox) resetView() {
	s.ui = views.UI{Width: s.ui.Width, Height: s.ui.Height, Present: s.ui.Present}
}

func (s *sandbox) holdsWork() bool { return s.run.Edits() != s.edits || s.adopted }

// replace opens a script in place of the run, whose work stays within reach.
func (s *sandbox) replace(script *scenario.Script) {
	s.pause()
	worked := s.holdsWork()
	if worked {
		s.earlier = append(s.earlier, leftRun{s.run.Title(), s.run.Text()})
	}
	s.screen = views.NewScreen(s.options.Theme)
	s.open(scenario.New(script, scenario.Options{History: true}))
	if worked && s.ui.Echo.Text == "" {
		s.note("The run that you left is kept: o lists it.")
	}
}

// adopt is replace for a script that is the user's work from its first moment.
func (s *sandbox) adopt(script *scenario.Script) {
	s.replace(script)
	s.adopted = true
	s.reportKeeping(s.options.Keeper.Adopt(s.run))
}

func (s *sandbox) restart() {
	variant, comparing, adopted := s.run.Variant(), s.comparing(), s.adopted
	s.replace(s.run.Script())
	s.adopted = adopted
	if comparing {
		s.report(s.run.Compare(variant))
	}
}

// plainLoader reads a source as it is: --fix and --set were for the one on the command line.
func (s *sandbox) plainLoader() scenario.Loader {
	loader := s.options.Loader
	loader.Fixes, loader.Settings = nil, nil
	return loader
}

func (s *sandbox) openSource(source string) {
	loader := s.plainLoader()
	inBackground(s, "loading "+source, func(ctx context.Context, w *work) (*scenario.Script, error) {
		loader.Progress = w.progress
		return loader.Load(ctx, expandHome(source))
	}, s.replace)
}

// openText replays the text of a scenario, and then tells its fault, if it has one.
func (s *sandbox) openText(name string, text []byte, then func(error)) {
	loader := s.plainLoader()
	inBackground(s, "reading "+name, func(ctx context.Context, _ *work) (func(), error) {
		script, err := loader.Parse(ctx, name, text)
		return func() {
			if err == nil {
				s.adopt(script)
			}
			then(err)
		}, nil
	}, func(next func()) { next() })
}

func (s *sandbox) pickSource() {
	var options []option
	add := func(heading, name, about string, pick func()) {
		options = append(options, option{views.Choice{Heading: heading, Name: name, About: about}, pick})
	}
	for i, left := range slices.Backward(s.earlier) {
		add("Your earlier runs", "run "+strconv.Itoa(i+1), left.title, func() { s.openText(left.title, []byte(left.text), s.report) })
	}
	presets := s.options.Loader.List()
	for _, heading := range []string{"Clusters", "Lessons", "Bugs"} {
		for _, p := range presets {
			if presetHeading(p.Name) == heading {
				add(heading, p.Name, p.Title, func() { s.openSource(p.Name) })
			}
		}
	}
	files, _ := filepath.Glob("*.scenario") // fails only for a bad pattern
	for _, file := range files {
		add("In this folder", file, "", func() { s.openSource(file) })
	}
	p := s.pick("Open", options)
	p.text = "Pick one, or type the path of a scenario, a Hadoop file or a folder of them."
	p.typed = func(path string) (option, bool) {
		_, err := os.Stat(expandHome(path))
		return option{views.Choice{Name: path, About: "from the disk"}, func() { s.openSource(path) }}, err == nil
	}
}

var bugName = regexp.MustCompile(`^hang-|^[a-z]+-\d{4}`)

func presetHeading(name string) string {
	switch {
	case strings.HasPrefix(name, "lesson-"):
		return "Lessons"
	case bugName.MatchString(name):
		return "Bugs"
	}
	return "Clusters"
}

// shrink looks for a much smaller run with the same finding, and opens it.
func (s *sandbox) shrink() {
	if len(s.run.Findings()) == 0 {
		s.note("There is no finding yet to shrink the run to.")
		return
	}
	commands := s.run.Commands()
	inBackground(s, "shrinking", func(ctx context.Context, _ *work) (hunt.Found, error) {
		return hunt.Shrink(ctx, commands, hunt.ShrinkOptions{})
	}, func(found hunt.Found) {
		s.adopted = true // so that the long run is listed, even if it came from a file
		s.adopt(scenario.NewScript(found.Commands))
		s.note("Shrunk from %d commands to %d. E shows them, and o lists the long run.", found.Before, found.After)
	})
}
