package rm

import (
	"path/filepath"
	"strings"
	"testing"

	"yarnbox/sched/golden"
)

// A transcript has comments, commands that begin with "> ", and after each
// command its reply and the log lines that the last show command selects.
func eachTranscript(t *testing.T, test func(t *testing.T, path, text string)) {
	paths, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatal("no transcripts", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			test(t, path, golden.Read(t, path))
		})
	}
}

// play runs a transcript's commands, with a call before each, and returns the new transcript.
func play(t *testing.T, text string, before func(*rig)) string {
	r := &rig{t: t}
	for line := range strings.Lines(text) {
		command, isCommand := strings.CutPrefix(line, "> ")
		if isCommand || line == "\n" || line[0] == '#' {
			r.out.WriteString(line)
		}
		if isCommand {
			before(r)
			r.do(strings.Fields(command))
		}
	}
	return r.out.String()
}

func sameText(t *testing.T, got, want string) {
	t.Helper()
	gotLines, wantLines := strings.Split(got+"(end)", "\n"), strings.Split(want+"(end)", "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Fatalf("line %d:\n got %s\nwant %s", i+1, gotLines[i], wantLines[i])
		}
	}
}

func TestTranscripts(t *testing.T) {
	eachTranscript(t, func(t *testing.T, path, text string) {
		golden.File(t, path, play(t, text, func(*rig) {}))
	})
}

// Before each command the state is replaced by a copy, and the original is run into the ground.
func TestACopySharesNothingThatChanges(t *testing.T) {
	eachTranscript(t, func(t *testing.T, _, text string) {
		sameText(t, play(t, text, func(r *rig) {
			if r.ResourceManager == nil {
				return
			}
			original := &rig{ResourceManager: r.ResourceManager, t: t, hosts: r.hosts}
			r.adopt(original.Clone())
			original.SetLog(nil, 0)
			original.HoldEvents(HoldEvents{})
			for _, h := range r.hosts {
				original.Heartbeat(&Heartbeat{Node: h.id, Healthy: true}, &HeartbeatReply{})
			}
			original.wait(original.now + 2*original.config.RM.AMExpiry)
		}), text)
	})
}

// mirror plays every input on a second ResourceManager, whose timers never fire.
type mirror struct {
	*rig
	original *rig
	settled  int
}

func (m *mirror) Exchanged(x Exchange) {
	m.SetNow(x.Time)
	if _, err := m.Apply(x.Input); (err == nil) != (x.Err == nil) {
		m.t.Fatalf("%#v: got %v, want %v", x.Input, err, x.Err)
	}
}

func (m *mirror) Settled() {
	m.drain()
	m.settled++
	if got, want := m.state(), m.original.state(); got != want {
		m.t.Fatalf("at %v:\n got %s\nwant %s", m.now, got, want)
	}
}

func TestTheTapShowsEnoughToPlayARunAgain(t *testing.T) {
	eachTranscript(t, func(t *testing.T, _, text string) {
		var m *mirror
		play(t, text, func(r *rig) {
			if r.ResourceManager != nil && r.tap == nil {
				m = &mirror{rig: &rig{ResourceManager: r.Clone(), t: t}, original: r}
				r.SetTap(m)
			}
		})
		if m == nil || m.settled == 0 {
			t.Error("the tap saw nothing")
		}
	})
}
