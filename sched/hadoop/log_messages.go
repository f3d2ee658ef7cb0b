package hadoop

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"

	"yarnbox/sched/command"
)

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
