package model

import (
	"io"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/muesli/termenv"

	"yarnbox/sched/scenario"
	"yarnbox/views"
)

// probe is a key that carries the time at which it was pressed.
type probe struct {
	key     tea.KeyMsg
	pressed time.Time
}

// timed is the sandbox under a real Bubble Tea program. It keeps the sandbox busy, and reports how
// long each probe took to become a frame.
type timed struct {
	*sandbox
	begin   func(*sandbox)
	pressed time.Time
	took    chan time.Duration
}

func (m *timed) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if p, ok := msg.(probe); ok {
		msg, m.pressed = p.key, p.pressed
	}
	if !m.moving() && m.work == nil {
		m.begin(m.sandbox)
	}
	_, cmd := m.sandbox.Update(msg)
	return m, cmd
}

func (m *timed) View() string {
	frame := m.sandbox.View()
	if !m.pressed.IsZero() {
		m.took <- time.Since(m.pressed)
		m.pressed = time.Time{}
	}
	return frame
}

// BenchmarkKeyToFrame presses keys at 10,000 nodes and 200x60 while the sandbox works. Starting the
// work counts too. Use -benchtime 1000x or more for a sound 99th percentile.
func BenchmarkKeyToFrame(b *testing.B) {
	defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	for _, c := range []struct {
		name  string
		begin func(*sandbox)
	}{
		{"flat-out", func(s *sandbox) { s.chosen = flatOut; s.play() }},
		{"long-wait", func(s *sandbox) { s.perform("wait", values{"time": "1h"}) }},
		{"rewind", func(s *sandbox) { s.goToTime((s.run.Now() + 77*time.Second) % (2 * time.Minute)) }},
		{"remedies", func(s *sandbox) { findRemedies(s, s.world().Job("stuck")) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			u := sit(b, "large", Options{Paused: true})
			u.pastes("submit spark stuck queue=root.ads.adhoc executors=30000 mem=8G\rwait 2m")
			u.keys("down enter")
			u.seek("settling", scenario.BySteps(1), 0, nil)
			u.settle()
			u.now, u.ticking, u.screen = time.Now, false, views.NewScreen(views.Theme{Profile: termenv.TrueColor})
			u.ui.Width, u.ui.Height = 200, 60
			m := &timed{sandbox: u.sandbox, begin: c.begin, took: make(chan time.Duration, 1)}
			program := tea.NewProgram(m, tea.WithInput(nil), tea.WithOutput(io.Discard), tea.WithoutSignalHandler())
			go program.Run() //nolint:errcheck // it ends by Quit
			var took []time.Duration
			for b.Loop() {
				time.Sleep(7 * time.Millisecond)
				program.Send(probe{u.keyOf([]string{"down", "up"}[len(took)%2]), time.Now()})
				took = append(took, <-m.took)
			}
			program.Quit()
			program.Wait()
			m.cancelWork()
			slices.Sort(took)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(took[len(took)/2].Seconds()*1000, "p50-ms")
			b.ReportMetric(took[len(took)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}
