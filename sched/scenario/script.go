// Package scenario plays commands: it loads them, runs them in slices, rewinds, branches, compares and saves.
//
// A run is a pure function of its lines. All else here is a way to get to some point of them quickly.
package scenario

import (
	"errors"
	"fmt"
	"slices"

	"yarnbox/sched/command"
)

// A Script is what some sources amount to.
type Script struct {
	// Lines are those of the main line, with no layout commands.
	Lines []command.Line
	// Notes tell what the readers of Hadoop's files had to assume or leave out.
	Notes []string
	// Origins tells where each key, by its full name, got its start-up value.
	Origins map[string]command.Place
	// Assumed says that the sources brought no nodes, so that some were added.
	Assumed bool

	name      string // of the first source
	open, end int    // indexes in Lines, or unmarked
	playing   bool
	branches  []branch // the others
}

const unmarked = -1

// NewScript returns the script of commands that come from no file. It heeds open and end, and no other layout.
func NewScript(commands []command.Command) *Script {
	lines := make([]command.Line, len(commands))
	for i, c := range commands {
		lines[i] = command.Line{Command: c, Place: command.Place{File: "scenario", Line: i + 1}}
	}
	s := &Script{}
	s.takeMainLine(lines)
	return s
}

// takeMainLine returns where each branch forks.
func (s *Script) takeMainLine(lines []command.Line) (forks map[string]int) {
	s.open, s.end, forks = unmarked, unmarked, map[string]int{}
	for _, line := range lines {
		switch c := line.Command.(type) {
		case command.Open:
			s.open, s.playing = len(s.Lines), c.Playback == command.Playing
		case command.End:
			s.end = len(s.Lines)
		case command.Fork:
			forks[c.Name] = len(s.Lines)
		default:
			if c.Role() != command.Layout {
				s.Lines = append(s.Lines, line)
			}
		}
	}
	return forks
}

// arrange sorts lines into the main line and the branches.
func (s *Script) arrange(lines []command.Line) error {
	main, rest := untilBranch(lines)
	forks := s.takeMainLine(main)
	for len(rest) > 0 {
		head := rest[0]
		name := head.Command.(command.Branch).Name
		at, ok := forks[name]
		if !ok {
			return head.Place.Wrap(fmt.Errorf("no line of the main line says %q", command.Format(command.Fork{Name: name})))
		}
		var own []command.Line
		own, rest = untilBranch(rest[1:])
		if i := slices.IndexFunc(own, is[command.Fork]); i >= 0 {
			return own[i].Place.Wrap(errors.New("a fork belongs on the main line, before the first branch"))
		}
		b := Script{Lines: slices.Clone(s.Lines[:at])}
		b.takeMainLine(own)
		if b.open == unmarked {
			b.open = len(b.Lines)
		}
		s.branches = append(s.branches, branch{name: name, lines: b.Lines, at: Position{Line: b.open}})
	}
	return nil
}

func untilBranch(lines []command.Line) (before, rest []command.Line) {
	if i := slices.IndexFunc(lines, is[command.Branch]); i >= 0 {
		return lines[:i], lines[i:]
	}
	return lines, nil
}

// insert adds lines after the start-up settings.
func (s *Script) insert(lines []command.Line) {
	shift := func(index *int, at int) {
		if *index >= at {
			*index += len(lines)
		}
	}
	at := afterStartup(s.Lines)
	s.Lines = slices.Concat(s.Lines[:at], lines, s.Lines[at:])
	shift(&s.open, at)
	shift(&s.end, at)
	for i := range s.branches {
		b := &s.branches[i]
		at := afterStartup(b.lines)
		b.lines = slices.Concat(b.lines[:at], lines, b.lines[at:])
		shift(&b.at.Line, at)
	}
}

func is[C command.Command](line command.Line) bool {
	_, ok := line.Command.(C)
	return ok
}

func passesTime(line command.Line) bool { return line.Command.Role() == command.Time }

// byHand reports whether a line was made on the screen, and not read from a source.
func byHand(line command.Line) bool { return line.Place.File == "" }

// opening is the number of lines that are played before the screen opens.
func (s *Script) opening() int {
	if s.open != unmarked {
		return s.open
	}
	from := max(slices.IndexFunc(s.Lines, is[command.Task]), 0)
	if i := slices.IndexFunc(s.Lines[from:], func(l command.Line) bool { return passesTime(l) || is[command.Hand](l) }); i >= 0 {
		return from + i
	}
	return len(s.Lines)
}

func (s *Script) opensPlaying() bool {
	if s.open != unmarked {
		return s.playing
	}
	return !slices.ContainsFunc(s.Lines, is[command.Task]) &&
		slices.ContainsFunc(s.Lines, func(l command.Line) bool { return !is[command.Try](l) && command.Starts(l.Command) })
}
