package rm

import (
	"fmt"
	"log/slog"
	"strings"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/resource"
)

// A LogLine is one line of the ResourceManager's log, in Hadoop's words. It
// becomes text only when it is shown.
type LogLine struct {
	Time  time.Duration
	Level slog.Level
	subject
	format string
	args   []any
}

// subject lets a reader pick the lines about one app or node.
type subject struct {
	App  sched.AppID  // 0 if the line concerns none
	Node sched.NodeID // or sched.NoNode
}

var noSubject = subject{Node: sched.NoNode}

func onNode(id sched.NodeID) subject { return subject{Node: id} }

func onApp(id sched.AppID) subject { return subject{App: id, Node: sched.NoNode} }

func onContainer(id sched.ContainerID, node sched.NodeID) subject {
	return subject{App: id.App, Node: node}
}

// String gives the message, without time or level.
func (l LogLine) String() string { return fmt.Sprintf(l.format, l.args...) }

// SetLog sends every later line of at least that level to sink, which may be nil.
func (r *ResourceManager) SetLog(sink func(LogLine), least slog.Level) {
	r.sink, r.logLevel = sink, least
}

// logs guards the frequent lines, whose arguments cost an allocation each.
func (r *ResourceManager) logs(level slog.Level) bool { return r.sink != nil && level >= r.logLevel }

func (r *ResourceManager) logf(level slog.Level, about subject, format string, args ...any) {
	if r.logs(level) {
		r.sink(LogLine{Time: r.now, Level: level, subject: about, format: format, args: args})
	}
}

func (r *ResourceManager) info(about subject, format string, args ...any) {
	r.logf(slog.LevelInfo, about, format, args...)
}

func (r *ResourceManager) warn(about subject, format string, args ...any) {
	r.logf(slog.LevelWarn, about, format, args...)
}

// amount is a vector that can name its custom resources.
func (r *ResourceManager) amount(v resource.Vector) fmt.Stringer {
	if v.Custom1 == 0 && v.Custom2 == 0 {
		return v
	}
	return namedVector{v, r.config.CustomResources}
}

type namedVector struct {
	vector resource.Vector
	custom []string
}

func (v namedVector) String() string {
	text := strings.TrimSuffix(v.vector.String(), ">")
	for i, name := range v.custom {
		if n := v.vector.Get(resource.Custom1 + resource.Type(i)); n != 0 {
			text += fmt.Sprintf(", %s: %d", name, n)
		}
	}
	return text + ">"
}
