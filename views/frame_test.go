package views

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"yarnbox/sched/command"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/hunt"
	"yarnbox/sched/scenario"
	"yarnbox/sched/sim"
)

// shuffle gives the stage a random size and state of the interface.
func (s *stage) shuffle(r *rand.Rand) {
	const words = "words that go on for a good while, 日本語 too, and then some more of them to fill a line"
	s.UI = UI{
		Width: r.IntN(150), Height: r.IntN(52), Focus: Pane(r.IntN(int(PaneCount))), Zoom: r.IntN(6) == 0, Present: r.IntN(4) == 0,
		Sort: NodeSort(r.IntN(int(nodeSortCount))), Nodes: NodeStyle(r.IntN(int(nodeStyleCount))), Selected: s.Selected,
		Revealed: r.IntN(2) == 0, Hinted: r.IntN(4), Turn: "Press Enter.", Hints: []Hint{{"space", "play"}, {"?", "help"}},
		Playback: Playback{Playing: r.IntN(2) == 0, Busy: when(r.IntN(8) == 0, "rewinding")},
		Echo:     Echo{EchoKind(r.IntN(3)), words[:r.IntN(2)*len(words)]},
	}
	s.Filter[s.Focus] = []string{"", "", "1", "no such thing"}[r.IntN(4)]
	s.Selected[s.Focus] = s.screen.Move(s.Scene, s.UI, s.Focus, r.IntN(9)-3)
	choices := []Choice{{"Heading", "one", words}, {"", words, "about"}}
	switch r.IntN(8) {
	case 0, 1, 2:
		s.Dialog = &Dialog{Details: &s.Selected[s.Focus], Outcome: true, Scroll: r.IntN(30)}
	case 3:
		s.Dialog = &Dialog{
			Title: words, Text: words, Search: &Input{Value: words}, Fields: []Field{{words, Input{Value: words, Cursor: 70}, words}},
			Choices: choices, Keys: []KeyGroup{{"Keys", s.Hints}, {words, s.Hints}}, Command: words, Problem: words, Hints: s.Hints,
		}
	case 4:
		s.Prompt = &Prompt{Sign: ":", Input: Input{Value: words, Cursor: r.IntN(80)}, Choices: choices, Usage: words}
	}
	s.Walk, s.Remedies = nil, nil
	if hosts := s.Run.World().Hosts(); r.IntN(6) == 0 && len(hosts) > 0 {
		s.Walk, _ = diagnose.Walk(s.Run.World(), hosts[r.IntN(len(hosts))].Name)
		s.WalkAt, s.Remedies = r.IntN(9), []hunt.Remedy{{Text: words}}
	}
}

// tour draws a run in random ways at random times, back and forth, and ends at its end.
func (s *stage) tour(seed uint64, look func(frame string)) {
	r := rand.New(rand.NewPCG(seed, 1))
	for range 6 {
		for range 12 {
			s.shuffle(r)
			look(s.frame())
			s.screen.At(r.IntN(s.Width+1), r.IntN(s.Height+1))
		}
		s.to(scenario.ToTime(time.Duration(r.Int64N(int64(min(s.Run.Horizon(), 2*time.Minute)) + 1))))
	}
	s.toEnd()
}

func (s *stage) fits(frame string) {
	s.t.Helper()
	rows := strings.Split(frame, "\n")
	if len(rows) != max(s.Height, 1) {
		s.t.Fatalf("%d rows at %dx%d", len(rows), s.Width, s.Height)
	}
	for _, row := range rows[:s.Height] {
		if ansi.StringWidth(row) != s.Width {
			s.t.Fatalf("a row of %d cells at %dx%d: %q", ansi.StringWidth(row), s.Width, s.Height, row)
		}
	}
}

func TestEveryFrameFitsAndChangesNothing(t *testing.T) {
	stages := map[string]func() *stage{
		"yarn-7494 compared":  func() *stage { return preset(t, "yarn-7494").against("merged") },
		"yarn-10352 compared": func() *stage { return preset(t, "yarn-10352").against("unregister") },
	}
	for _, name := range []string{"empty", "busy", "gpus", "preemption", "auto-queues", "yarn-4344", "yarn-9449", "lesson-09-labels"} {
		stages[name] = func() *stage { return preset(t, name) }
	}
	for seed := range uint64(12) {
		stages[fmt.Sprint("random ", seed)] = func() *stage { return staged(t, scenario.NewScript(hunt.Generate(seed, hunt.Brief{})), nil) }
	}
	for name, open := range stages {
		t.Run(name, func(t *testing.T) {
			drawn, unseen := open(), open().toEnd()
			drawn.t = t
			drawn.tour(uint64(len(name))+uint64(name[len(name)-1]), drawn.fits)
			state := func(r *scenario.Run) string { return fmt.Sprint(r.Report(), r.Log()) }
			if state(drawn.Run) != state(unseen.Run) {
				t.Error("the run that was drawn differs from one that was not")
			}
		})
	}
}

var colourCodes = regexp.MustCompile("\x1b\\[[0-9;]*m")

func TestEscapeSequencesShowAsText(t *testing.T) {
	const evil = "\x1b]0;x\a\u009b2J\u202e"
	s := staged(t, scenario.NewScript([]command.Command{
		command.Title{Text: "title" + evil}, command.Say{Text: "caption" + evil},
	}), nil).toEnd()
	s.Echo, s.Filter[Nodes] = Echo{EchoError, "echo" + evil}, "filter"+evil
	s.shows("title␛]0;x␇", "caption␛]0;x␇", "echo␛]0;x␇", "filter␛]0;x␇")

	// The language refuses such names, so they go straight to the cluster.
	world := s.Run.World()
	if err := world.AddNode(sim.NodeSpec{Name: "n" + evil, Rack: "/r" + evil}); err != nil {
		t.Fatal(err)
	}
	if _, err := world.Submit(sim.JobSpec{Name: "j" + evil, User: "u" + evil, Work: sim.Spark{Executors: 9}}); err != nil {
		t.Fatal(err)
	}
	for world.Step(5 * time.Second) {
	}
	s.UI = UI{Width: 200, Height: 60}
	s.shows("n␛]0;x␇", "Why is j␛]0;x␇")
	s.screen = NewScreen(Theme{Profile: termenv.TrueColor})
	r := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		s.shuffle(r)
		text := strings.ReplaceAll(colourCodes.ReplaceAllString(s.frame(), ""), "\n", "")
		if strings.ContainsFunc(text, unicode.IsControl) || strings.Contains(text, "\u202e") {
			t.Fatalf("a control character reaches the terminal in %q", text)
		}
	}
}

func TestThePlainThemeIsASCII(t *testing.T) {
	for _, s := range []*stage{preset(t, "yarn-1662").against("merged"), preset(t, "preemption"), preset(t, "lesson-04-am-limit")} {
		s.screen = NewScreen(Theme{Profile: termenv.ANSI, Plain: true})
		s.tour(3, func(frame string) {
			for _, r := range frame {
				if r > unicode.MaxASCII && !unicode.Is(unicode.Han, r) {
					t.Fatalf("%c has no stand-in", r)
				}
			}
		})
	}
}
