package views

import (
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strings"

	"yarnbox/sched"
	"yarnbox/sched/rm"
)

// A line's key is its number in the whole log, of which only the newest part is kept.
func (v *view) logLine(key int) rm.LogLine { return v.log.Lines[key-v.log.First] }

// listLog is never filtered: a search marks its matches, and the lines around them stay.
func (v *view) listLog(filter) listing {
	v.log = v.run.Log()
	list := sequence(len(v.log.Lines))
	list.first = v.log.First
	list.natural = max(list.count-1, 0)
	return list
}

func (w *window) drawLog() {
	if w.empty("Nothing has been logged.", "") {
		return
	}
	if w.ui.Selected[Log].id != 0 {
		w.status(faint.of(fmt.Sprintf("line %d of %d", w.list.key(w.cursor)+1, w.list.key(w.list.count))))
	}
	if w.ui.Present || w.ui.Zoom {
		w.drawWholeLines()
		return
	}
	from, to := w.scroll(w.inside.h, 1)
	for i := from; i < to; i++ {
		entry := w.log.Lines[i]
		w.enter(w.inside.rows(i-from, 1), i).write(0, 0, append(stamp(entry), w.message(entry, true)...))
	}
}

// drawWholeLines wraps the lines, and ends with the one under the cursor.
func (w *window) drawWholeLines() {
	const furthestBack = 1000
	a, mentions := w.inside, w.logWord()
	var indexes []int
	var paragraphs [][]line
	for i, left := w.cursor, a.h; i >= max(w.cursor-furthestBack, 0) && left > 0; i-- {
		entry := w.log.Lines[i]
		if !strings.Contains(entry.String(), mentions) {
			continue
		}
		lines := flow(nil, append(stamp(entry), w.message(entry, w.ui.Present)...), a.w-gutter-1)
		if w.ui.Present {
			lines = shortened(lines, max(a.h/2, 2))
		}
		if left -= len(lines); left >= 0 || paragraphs == nil {
			indexes, paragraphs = append(indexes, i), append(paragraphs, lines)
		}
	}
	for n, lines := range slices.Backward(paragraphs) {
		w.enter(a.cutTop(len(lines)), indexes[n]).writeLines(lines)
	}
	w.memory.pages[Log].size = len(paragraphs)
}

// logWord is what every line must hold in a talk: the scenario's selection, unless that names a row.
func (v *view) logWord() string {
	word := v.show.Select
	queue, _ := v.sched.FindQueue(word)
	return when(v.ui.Present && v.world.Host(word) == nil && v.world.Job(word) == nil && queue == nil, word)
}

func stamp(entry rm.LogLine) line {
	if entry.Level >= slog.LevelWarn {
		return style{fg: blue}.of(clock(entry.Time)+" ").and(warn, entry.Level.String()+" ")
	}
	return style{fg: blue}.of(clock(entry.Time) + " ")
}

// shortIDs drops the time stamp from Hadoop's ids. It never differs within a run, and would push
// the rest of a line out of sight.
var shortIDs = strings.NewReplacer(fmt.Sprintf("_%d_", sched.ClusterTimestamp), "…").Replace

// message is a line's text with the search marked in it.
func (v *view) message(entry rm.LogLine, brief bool) (l line) {
	text, st := entry.String(), normal
	if brief && !strings.Contains(v.ui.Filter[Log], "_") {
		text = shortIDs(text)
	}
	if entry.Level < slog.LevelInfo {
		st = faint
	}
	from := 0
	if search := v.search(); search != nil {
		for _, match := range search.FindAllStringIndex(text, -1) {
			l, from = l.and(st, text[from:match[0]]).and(badge(amber), text[match[0]:match[1]]), match[1]
		}
	}
	return l.and(st, text[from:])
}

// search matches the log's filter in any case, or is nil.
func (v *view) search() *regexp.Regexp {
	if typed := v.ui.Filter[Log]; typed != "" && v.pattern == nil {
		v.pattern, _ = regexp.Compile("(?i)" + regexp.QuoteMeta(typed))
	}
	return v.pattern
}

// Match is the nearest line of the log, after the cursor or before it, that holds the log's filter.
func (s *Screen) Match(scene Scene, ui UI, forward bool) (Row, bool) {
	v, step := s.view(scene, ui), -1
	from, wanted := v.cursor(Log), strings.ToLower(ui.Filter[Log])
	if forward {
		step = 1
	} else if ui.Selected[Log].id == 0 {
		from++ // the last line has not been looked at yet
	}
	for i := from + step; i >= 0 && i < len(v.log.Lines); i += step {
		if strings.Contains(strings.ToLower(v.log.Lines[i].String()), wanted) {
			return v.row(Log, v.log.First+i), true
		}
	}
	return Row{}, false
}

func (v *view) logDetails(key int, s *sheet) {
	entry := v.logLine(key)
	s.heading(clock(entry.Time) + " " + entry.Level.String())
	s.lines = append(s.lines, flow(nil, v.message(entry, false), s.room)...)
	if entry.App != 0 {
		s.fact("Job", "%s", v.jobName(entry.App))
	}
	if entry.Node >= 0 {
		s.fact("Node", "%s", v.hostName(entry.Node))
	}
}
