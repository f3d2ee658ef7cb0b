package scenario

import (
	"slices"

	"yarnbox/sched/rm"
)

// logLines is how many of the newest lines are kept at least. Rewinding brings older ones back.
const logLines = 50_000

// Log is a stretch of the ResourceManager's log.
type Log struct {
	First int // the number of Lines[0], counted from 0
	Lines []rm.LogLine
}

// Log returns the newest lines up to here. They are valid until the run moves.
func (r *Run) Log() Log {
	l := r.history.log
	if r.logged < l.First || r.logged > l.First+len(l.Lines) {
		return Log{First: r.logged}
	}
	return Log{l.First, l.Lines[:r.logged-l.First]}
}

type logWindow Log

// put stores line n, which a replay may bring again.
func (l *logWindow) put(n int, line rm.LogLine) {
	switch i := n - l.First; {
	case i < 0 || i > len(l.Lines):
		l.First, l.Lines = n, append(l.Lines[:0], line)
	case i < len(l.Lines):
		l.Lines[i] = line
	case i == 2*logLines:
		l.First, l.Lines = l.First+logLines, append(slices.Delete(l.Lines, 0, logLines), line)
	default:
		l.Lines = append(l.Lines, line)
	}
}

func (l *logWindow) truncate(n int) { l.Lines = l.Lines[:min(max(n-l.First, 0), len(l.Lines))] }
