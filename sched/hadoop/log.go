package hadoop

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"yarnbox/sched/command"
)

// This file splits a ResourceManager's log into records, and picks out those about nodes.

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

// total is an amount as the log prints it.
type total struct{ memoryMB, vcores int64 }

const resourcePattern = `<memory:(-?\d{1,15}), vCores:(-?\d{1,15})`

func totalOf(fields []string) total {
	memory, _ := strconv.ParseInt(fields[0], 10, 64)
	vcores, _ := strconv.ParseInt(fields[1], 10, 64)
	return total{memory, vcores}
}

// message is a kind of record. The pattern is tried only where the clue is found.
type message struct {
	clue    []byte
	pattern *regexp.Regexp
	handle  func(l *nodeLog, fields []string)
}

func messageOf(clue, pattern string, handle func(*nodeLog, []string)) message {
	return message{[]byte(clue), regexp.MustCompile(pattern), handle}
}

var messages = []message{
	messageOf("cmPort:", `httpPort: (\d+)\) registered with capability: `+resourcePattern+`.*?assigned nodeId ([^\s,]+)`,
		func(l *nodeLog, f []string) { l.register(f[3], f[0], totalOf(f[1:])) }),
	messageOf("Added", `Added node (\S+) cluster(?:Resource| capacity): `+resourcePattern,
		func(l *nodeLog, f []string) { l.added(f[0], totalOf(f[1:])) }),
	messageOf("Removed", `Removed node (\S+) cluster(?:Resource| capacity): `+resourcePattern,
		func(l *nodeLog, f []string) { l.removed(f[0], totalOf(f[1:])) }),
	messageOf("Deactivating", `Deactivating Node (\S+) as it is now (\w+)`,
		func(l *nodeLog, f []string) { l.change(f[0], f[1]) }),
	messageOf("Node Transitioned", `(\S+) Node Transitioned from \w+ to (\w+)`,
		func(l *nodeLog, f []string) { l.change(f[0], f[1]) }),
	messageOf("Update resource", `Update resource on node: (\S+) from: .*? to: `+resourcePattern,
		func(l *nodeLog, f []string) { l.resize(f[0], totalOf(f[1:])) }),
	messageOf("Resolved", `Resolved (\S+) to (/\S+)`,
		func(l *nodeLog, f []string) { l.resolve(f[0], f[1]) }),
	messageOf("STARTUP_MSG", `Starting ResourceManager`, func(l *nodeLog, _ []string) { l.restart() }),
	messageOf("active state", `Transitioning to active state`, func(l *nodeLog, _ []string) { l.restart() }),
}

func (r *reader) readRecord(rec record) error {
	for _, m := range messages {
		if !bytes.Contains(rec.text, m.clue) {
			continue
		}
		text := strings.Join(strings.Fields(string(rec.text)), " ")
		fields := m.pattern.FindStringSubmatch(text)
		if when, ok := timeOf(text); ok && fields != nil {
			r.log.advance(when, rec.at)
			m.handle(&r.log, fields[1:])
			break
		}
	}
	switch {
	case len(r.log.events) > maxLogEvents:
		return fail(rec.at, "the log has more than %d events of nodes", maxLogEvents)
	case len(r.log.nodes) > command.MaxNodes:
		return fail(rec.at, "the log has more than %d nodes", command.MaxNodes)
	}
	return nil
}
