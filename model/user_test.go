package model

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/muesli/termenv"

	"yarnbox/sched/command"
	"yarnbox/sched/scenario"
	"yarnbox/views"
)

// presetFolder is absolute, as tests that save files change the working folder.
var presetFolder, _ = filepath.Abs("../presets")

// user sits at a sandbox with no terminal, and a wall clock that only the test moves.
type user struct {
	*sandbox
	t       testing.TB
	wall    time.Time
	waiting []tea.Cmd // background work that has not been run yet
	hasQuit bool
}

// sit opens a preset, or the text of a scenario.
func sit(t testing.TB, source string, o Options) *user {
	t.Helper()
	o.Loader.Presets, o.Theme = os.DirFS(presetFolder), views.Theme{Profile: termenv.Ascii}
	script, err := o.Loader.Parse(t.Context(), "test", []byte(source))
	if !strings.Contains(source, " ") {
		script, err = o.Loader.Load(t.Context(), source)
	}
	if err != nil {
		t.Fatal(err)
	}
	u := &user{sandbox: newSandbox(scenario.New(script, scenario.Options{History: true}), o), t: t, wall: time.Unix(1, 0)}
	u.now = func() time.Time { // each look takes a while, so that slices end at the same events every time
		u.wall = u.wall.Add(sliceTime / 8)
		return u.wall
	}
	u.ticking = true
	if cmd := u.Init(); cmd != nil {
		u.waiting = append(u.waiting, cmd)
	}
	u.deliver(tea.WindowSizeMsg{Width: 140, Height: 44})
	u.settle()
	return u
}

func (u *user) deliver(msg tea.Msg) {
	u.ticking = true // the test brings the ticks
	if _, cmd := u.Update(msg); cmd != nil {
		u.waiting = append(u.waiting, cmd)
	}
}

// runCommands does what Bubble Tea would with the commands that the sandbox has returned.
func (u *user) runCommands() {
	for len(u.waiting) > 0 {
		cmd := u.waiting[0]
		u.waiting = u.waiting[1:]
		switch msg := cmd().(type) {
		case tea.BatchMsg:
			u.waiting = append(u.waiting, msg...)
		case tea.QuitMsg:
			u.hasQuit = true
		case result:
			u.deliver(msg)
		}
	}
}

func (u *user) settle() {
	for len(u.waiting) > 0 || u.motion != nil {
		u.finishMotion()
		u.deliver(nil)
		u.runCommands()
	}
}

func (u *user) nextFrame() {
	u.wall = u.wall.Add(frameTime)
	u.tick(u.wall)
	u.deliver(nil)
}

// watch lets the run play until it pauses by itself, and returns how long that took.
func (u *user) watch() time.Duration {
	u.t.Helper()
	start := u.wall
	for u.moving() {
		if u.nextFrame(); u.wall.Sub(start) > 5*time.Minute {
			u.t.Fatalf("the run never paused:\n%s", u.View())
		}
	}
	return u.wall.Sub(start)
}

func (u *user) keyOf(name string) tea.KeyMsg {
	u.t.Helper()
	k, ok := keyNamed(name)
	if !ok {
		u.t.Fatalf("no key is called %q", name)
	}
	if k.Type == tea.KeySpace {
		k.Runes = []rune{' '}
	}
	return k
}

// keys presses keys by the names that the help gives them, and lets each take its course.
func (u *user) keys(names string) {
	u.t.Helper()
	for name := range strings.FieldsSeq(names) {
		u.deliver(u.keyOf(name))
		u.settle()
	}
}

func (u *user) types(text string) { u.deliver(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text)}) }

func (u *user) enters(text string) {
	u.types(text)
	u.keys("enter")
}

func (u *user) pastes(text string) {
	u.deliver(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true})
}

func (u *user) sees(pattern string) {
	u.t.Helper()
	if !regexp.MustCompile(pattern).MatchString(u.View()) {
		u.t.Fatalf("the screen does not show %q:\n%s", pattern, u.View())
	}
}

func (u *user) echoed(line string) {
	u.t.Helper()
	if got, _, _ := strings.Cut(u.ui.Echo.Text, "  # "); u.ui.Echo.Kind != views.EchoCommand || got != line {
		u.t.Fatalf("the echo is %q, want the command %q:\n%s", u.ui.Echo.Text, line, u.View())
	}
}

func (u *user) holds(condition string) {
	u.t.Helper()
	c, err := command.Parse("expect " + condition)
	if err != nil {
		u.t.Fatal(err)
	}
	if ok, err := u.run.Holds(c.(command.Expect).Condition); !ok {
		u.t.Fatalf("%s does not hold (%v):\n%s", condition, err, u.View())
	}
}

func (u *user) isAt(t time.Duration) {
	u.t.Helper()
	if u.run.Now() != t {
		u.t.Fatalf("the time is %v, want %v:\n%s", u.run.Now(), t, u.View())
	}
}

// twoQueues is a cluster with one job of each kind, paused five seconds in.
const twoQueues = `title "Two queues"
set root.queues=a,b root.a.capacity=60 root.b.capacity=40 cs.maximum-am-resource-percent=0.5
label add red
node add nm count=3 mem=8G vcores=8
submit manual hand queue=a
submit spark etl queue=b executors=2 mem=1G
wait 5s
open paused
`

// finishMotion is slice with no limit, for when nobody is at the keys.
func (s *sandbox) finishMotion() {
	for s.motion != nil {
		s.advance()
	}
	s.catchUp()
}
