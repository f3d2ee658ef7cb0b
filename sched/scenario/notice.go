package scenario

import (
	"fmt"
	"slices"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
)

// A Notice tells of a line that did not go as written.
type Notice struct {
	Kind  NoticeKind
	Time  time.Duration
	Place command.Place
	Text  string

	line int
	err  error // of a refusal
}

// NoticeKind says what a Notice is about.
type NoticeKind uint8

// The kinds of Notice.
const (
	Refused       NoticeKind = iota
	Skipped                  // a try line, or any on the other side of a comparison, did not apply
	FailedExpect             // an expect line was false
	GaveUp                   // an until line ran out
	LoggedDiffers            // a real ResourceManager printed another total
	Halted                   // a real ResourceManager would have crashed or hung
	Unmodelled               // a key is set that has no effect, in Hadoop or only here
)

// Notices lists those up to here, oldest first.
func (r *Run) Notices() []Notice {
	if r.started {
		return r.notices
	}
	return append(slices.Clip(r.notices), r.unmodelled(nil)...)
}

// Failed reports whether an expect line has failed.
func (r *Run) Failed() bool {
	return slices.ContainsFunc(r.notices, func(n Notice) bool { return n.Kind == FailedExpect })
}

func (r *Run) notify(kind NoticeKind, format string, args ...any) {
	n := Notice{Kind: kind, Time: r.Now(), Text: command.Printable(fmt.Sprintf(format, args...)), line: r.line}
	if r.line < len(r.lines) {
		n.Place = r.lines[r.line].Place
	}
	r.notices = append(r.notices, n)
}

func (r *Run) noteUnmodelled(keys []string) { r.notices = append(r.notices, r.unmodelled(keys)...) }

// unmodelled looks at the given keys, or with nil at all.
func (r *Run) unmodelled(keys []string) (notices []Notice) {
	notes := slices.DeleteFunc(slices.Clone(r.world.RM().Config().Notes()), func(n conf.Note) bool {
		return keys != nil && !slices.Contains(keys, n.Key)
	})
	for _, text := range append(conf.Summarise(notes, conf.Useless), conf.Summarise(notes, conf.Unmodelled)...) {
		notices = append(notices, Notice{Kind: Unmodelled, Time: r.Now(), Text: command.Printable(text)})
	}
	return notices
}
