package hadoop

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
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

// record is a line that starts with a time, joined to the lines that continue it.
type record struct {
	text []byte
	at   command.Place
}

func (r *reader) readLog(path string, text *bufio.Reader) error {
	current := record{at: command.Place{File: path}}
	seen := r.log.records
	for number, startsLine := 0, true; ; {
		line, err := text.ReadSlice('\n')
		if startsLine {
			number++
			if line = unquote(line); startsWithTime(line) {
				if err := r.readRecord(current); err != nil {
					return err
				}
				current.text, current.at.Line = current.text[:0], number
			}
			if room := maxRecord - len(current.text); room > 0 && current.at.Line > 0 {
				current.text = append(append(current.text, line[:min(room, len(line))]...), ' ')
			}
		}
		if err == io.EOF {
			break
		}
		if startsLine = err == nil; err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return current.at.Wrap(withoutPath(err))
		}
	}
	err := r.readRecord(current)
	if err == nil && r.log.records == seen {
		return fail(command.Place{File: path}, "this log has no line about a node joining or leaving; load the ResourceManager's log, at level INFO, from its start")
	}
	return err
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

// startsWithTime looks only at the separators, because it sees every line.
func startsWithTime(line []byte) bool {
	line = bytes.TrimPrefix(line, []byte("["))
	return len(line) > 16 && line[0] >= '0' && line[0] <= '9' &&
		(line[13] == ':' && line[16] == ':' && line[4] == line[7] || line[11] == ':' && line[14] == ':' && line[2] == '/')
}

var timeStamp = regexp.MustCompile(`^\[?([\d/-]+[ T][\d:]{8}(?:[.,]\d+)?)`)

func timeOf(text string) (time.Time, bool) {
	if m := timeStamp.FindStringSubmatch(text); m != nil {
		for _, layout := range timeLayouts {
			if t, err := time.Parse(layout, m[1]); err == nil {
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
