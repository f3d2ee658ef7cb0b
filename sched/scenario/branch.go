package scenario

import (
	"slices"
	"strconv"
	"time"

	"yarnbox/sched/command"
)

// branch is a future that is not being played. The current one's entry holds only its name.
type branch struct {
	name  string
	lines []command.Line
	at    Position // where it opens; its Line is all that playing needs
}

// A Branch is one of a run's futures.
type Branch struct {
	Name string
	// Text is the first action in which it differs from the current one, if it has any.
	Text string
	// Fork is about when it leaves the current one, and At where it was left.
	Fork, At time.Duration
}

func unusedName(others []branch) string {
	for n := 1; ; n++ {
		if name := "b" + strconv.Itoa(n); !slices.ContainsFunc(others, func(b branch) bool { return b.name == name }) {
			return name
		}
	}
}

// Branches lists all, the current one included.
func (r *Run) Branches() (list []Branch) {
	for i, b := range r.branches {
		if i == r.branch {
			list = append(list, Branch{Name: b.name, Fork: r.Now(), At: r.Now()})
			continue
		}
		common := commonLines(r.lines, b.lines)
		entry := Branch{Name: b.name, Fork: waitedIn(b.lines[:common]), At: max(b.at.Time, waitedIn(b.lines[:b.at.Line]))}
		entry.Fork += min(leadingWaits(r.lines[common:]), leadingWaits(b.lines[common:]), entry.At)
		if i := slices.IndexFunc(b.lines[common:], func(l command.Line) bool { return !passesTime(l) }); i >= 0 {
			entry.Text = command.Format(b.lines[common+i].Command)
		}
		list = append(list, entry)
	}
	return list
}

func waitedIn(lines []command.Line) (total time.Duration) {
	for _, line := range lines {
		if wait, ok := line.Command.(command.Wait); ok {
			total += wait.Time
		}
	}
	return total
}

func leadingWaits(lines []command.Line) time.Duration {
	if i := slices.IndexFunc(lines, func(l command.Line) bool { return !passesTime(l) }); i >= 0 {
		return waitedIn(lines[:i])
	}
	return command.MaxTime
}

// Branch is the index of the current one.
func (r *Run) Branch() int { return r.branch }

// SwitchBranch aims at the point where another branch was left.
func (r *Run) SwitchBranch(i int) {
	if i == r.branch {
		return
	}
	to := r.branches[i]
	r.branches[r.branch], r.branch = r.leaveHere(), i
	r.setLines(to.lines)
	r.Aim(toLine(to.at.Line, true), 0)
}

// Fork starts a branch that is the same as the current one so far, so that this can be returned to as it is now.
func (r *Run) Fork() { r.startBranch(r.leaveHere()) }

func (r *Run) startBranch(left branch) {
	r.branches[r.branch] = left
	r.branch, r.branches = len(r.branches), append(r.branches, branch{name: unusedName(r.branches)})
}

// leaveHere is the current branch, to be opened at the present.
func (r *Run) leaveHere() branch {
	played, rest := r.cut()
	at := Position{Line: r.line + len(played), Time: r.Now()}
	return branch{name: r.branches[r.branch].name, lines: slices.Concat(r.lines[:r.line], played, rest), at: at}
}

// leave is the current branch, to be opened at the furthest that it has been.
func (r *Run) leave() branch {
	far := r.furthest()
	if far.cursor == r.cursor {
		return r.leaveHere()
	}
	b := branch{name: r.branches[r.branch].name, lines: r.lines, at: Position{Line: far.line, Time: far.time}}
	if elapsed := far.time - far.lineTime; far.line == len(r.lines) && elapsed > 0 {
		b.lines = append(slices.Clip(b.lines), command.Line{Command: command.Wait{Time: elapsed}})
		b.at.Line++
	}
	return b
}
