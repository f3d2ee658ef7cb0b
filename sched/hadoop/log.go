package hadoop

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"time"

	"yarnbox/sched/command"
)

// This file splits a ResourceManager's log into records.

const (
	// maxRecord is how much of a record is kept. The lines that matter are far shorter.
	maxRecord    = 2048
	maxLogEvents = 2_000_000
)

// record is a line with a time near its start, joined to the lines that continue it.
type record struct {
	text []byte
	at   command.Place
}

// logFile is a log that waits its turn.
type logFile struct {
	path  string
	start time.Time
}

func (r *reader) putOffLog(path string, text *text) {
	head, _ := text.Peek(headSize)
	start, _ := timeOf(string(head))
	r.logs = append(r.logs, logFile{path, start})
}

// readLogs reads the oldest first, since rm.log* lists the newest first. Some may be silent about nodes.
func (r *reader) readLogs() error {
	slices.SortStableFunc(r.logs, func(a, b logFile) int { return a.start.Compare(b.start) })
	for _, file := range r.logs {
		if err := r.open(file.path, func(_ *format, text *text) error { return r.readLog(file.path, text) }); err != nil {
			return err
		}
	}
	if len(r.logs) > 0 && len(r.log.nodes) == 0 {
		return fail(command.Place{File: r.logs[0].path}, "no node registers in this log; load the ResourceManager's log, at level INFO, "+
			"with its times, and from its start")
	}
	return nil
}

func (r *reader) readLog(path string, text *text) error {
	current := record{at: command.Place{File: path}}
	for number, startsLine := 0, true; ; {
		line, err := text.ReadSlice('\n')
		if startsLine {
			number++
			if line = unquote(line); hasTime(line) {
				if err := r.readRecord(current); err != nil {
					return err
				}
				current.text, current.at.Line = current.text[:0], number
			}
			if room := maxRecord - len(current.text); room > 0 && current.at.Line > 0 {
				current.text = append(append(current.text, line[:min(room, len(line))]...), ' ')
			}
		}
		if errors.Is(err, io.EOF) {
			break
		}
		if startsLine = err == nil; err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return current.at.Wrap(withoutPath(err))
		}
	}
	return r.readRecord(current)
}

// unquote drops what mail and editors put around a line.
func unquote(line []byte) []byte {
	line = bytes.TrimSpace(line)
	for len(line) > 0 && (line[0] == '>' || line[0] == ' ') {
		line = line[1:]
	}
	return line
}

// timeLayouts are those of Hadoop's log4j patterns. Go reads the milliseconds that may follow.
var timeLayouts = []string{"2006-01-02 15:04:05", "2006-01-02T15:04:05", "2006/01/02 15:04:05", "06/01/02 15:04:05"}

// maxPrefix is how much may stand before a line's time, such as what grep, syslog or Docker puts there.
const maxPrefix = 160

// hasTime looks only at the separators, because it sees every line.
func hasTime(line []byte) bool {
	for i := len("06/01/02 15"); i < min(len(line)-3, maxPrefix); i++ {
		if line[i] == ':' && line[i+3] == ':' && line[i-6] == line[i-9] && (line[i-6] == '-' || line[i-6] == '/') {
			return true
		}
	}
	return false
}

const timePattern = `\d\d(?:\d\d)?[-/]\d\d[-/]\d\d[ T]\d\d:\d\d:\d\d(?:[.,]\d+)?`

var timeStamp = regexp.MustCompile(timePattern)

func timeOf(text string) (time.Time, bool) {
	if stamp := timeStamp.FindString(text); stamp != "" {
		for _, layout := range timeLayouts {
			if t, err := time.Parse(layout, stamp); err == nil {
				return t, true
			}
		}
	}
	return time.Time{}, false
}
