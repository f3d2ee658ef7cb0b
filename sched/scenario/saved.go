package scenario

import (
	"slices"
	"strings"

	"yarnbox/sched/command"
)

// Commands returns what has been played up to here. Playing them gives the present state.
func (r *Run) Commands() []command.Command {
	played, _ := r.cut()
	return r.commandsOf(slices.Concat(r.lines[:r.line], played))
}

// commandsOf writes the lines that were refused as try lines, so that they replay the same.
func (r *Run) commandsOf(lines []command.Line) []command.Command {
	commands := make([]command.Command, len(lines))
	for i, line := range lines {
		commands[i] = line.Command
	}
	for _, n := range r.notices {
		if n.Kind == Refused && n.line < len(commands) {
			if role := commands[n.line].Role(); role == command.Action || role == command.Config {
				commands[n.line] = command.Try{Command: commands[n.line]}
			}
		}
	}
	return commands
}

// Text is Saved as a file.
func (r *Run) Text() string {
	end := "\n" + command.Format(command.End{})
	return strings.Replace(command.FormatAll(r.Saved()), end+"\n", end+"  # yarnbox run stops here; the lines below had not been played yet\n", 1)
}

// Saved is the run as a scenario that opens and ends at the present, with the lines to come and the other branches.
func (r *Run) Saved() []command.Command {
	here := r.leaveHere()
	main := r.commandsOf(here.lines)
	marks := map[int][]command.Command{here.at.Line: {command.Open{}}}
	if here.at.Line < len(main) {
		marks[here.at.Line] = append(marks[here.at.Line], command.End{})
	}
	var others []command.Command
	for i, b := range r.branches {
		if i == r.branch {
			continue
		}
		fork := min(commonLines(here.lines, b.lines), b.at.Line)
		marks[fork] = append(marks[fork], command.Fork{Name: b.name})
		others = append(others, command.Branch{Name: b.name})
		for j, line := range b.lines[fork:] {
			if fork+j == b.at.Line {
				others = append(others, command.Open{})
			}
			others = append(others, line.Command)
		}
	}
	all := []command.Command{command.Version{Number: command.FormatVersion}}
	for i, c := range main {
		all = appendMerged(append(all, marks[i]...), c)
	}
	return slices.Concat(all, marks[len(main)], others)
}

// appendMerged makes one wait of two in a row.
func appendMerged(commands []command.Command, c command.Command) []command.Command {
	last := &commands[len(commands)-1]
	before, waited := (*last).(command.Wait)
	if wait, waits := c.(command.Wait); waited && waits {
		*last = command.Wait{Time: before.Time + wait.Time}
		return commands
	}
	return append(commands, c)
}
