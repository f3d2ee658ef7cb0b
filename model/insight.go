package model

import (
	"context"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"yarnbox/sched/diagnose"
	"yarnbox/sched/hunt"
	"yarnbox/sched/sim"
)

// insight is what was worked out about one state of the run: remedies, or a walk through a
// heartbeat. It goes when the run moves.
type insight struct {
	version  uint64
	remedies []hunt.Remedy
	host     string
	walk     []diagnose.Decision
	at       int
}

func (s *sandbox) offering() bool { return len(s.insight.remedies) > 0 }
func (s *sandbox) walking() bool  { return len(s.insight.walk) > 0 }
func (s *sandbox) dismiss()       { s.insight = insight{} }

func findRemedies(s *sandbox, job *sim.Job) {
	name, app := job.Spec.Name, job.App
	if len(diagnose.Why(s.world(), app)) == 0 {
		s.note("%s is not waiting for anything.", name)
		return
	}
	s.pause()
	trial, version := s.run.Copy(), s.run.Version()
	inBackground(s, "trying what would help "+name, func(ctx context.Context, w *work) ([]hunt.Remedy, error) {
		return hunt.Remedies(ctx, trial, app, w.progress), nil
	}, func(found []hunt.Remedy) {
		switch {
		case version != s.run.Version():
			s.note("The run has moved on since the search began. Press f again.")
		case len(found) == 0:
			s.note("None of the small changes that were tried gets %s going any sooner.", name)
		default:
			s.insight, s.ui.Revealed = insight{version: version, remedies: found}, true
			s.showWhy()
		}
	})
}

func (s *sandbox) applyRemedy(k tea.KeyMsg) {
	if n, _ := strconv.Atoi(k.String()); n <= len(s.insight.remedies) {
		s.report(s.execute(s.insight.remedies[n-1].Commands...))
	} else {
		s.note("There is no remedy %d. Esc dismisses the list.", n)
	}
}

func walkHeartbeat(s *sandbox, host *sim.Host) {
	name := host.Name
	s.pause()
	walk, err := diagnose.Walk(s.world(), name)
	if s.report(err); err != nil {
		return
	}
	s.insight = insight{version: s.run.Version(), host: name, walk: walk}
	s.showWhy()
	s.note("What the scheduler would decide if %s sent a heartbeat now.", name)
}

func walkBy(delta int) func(*sandbox) {
	return func(s *sandbox) {
		last := len(s.insight.walk) - 1
		if s.insight.at = max(0, min(s.insight.at+delta, last)); s.insight.at == last {
			s.note("That ends the pass. Enter makes this heartbeat happen.")
		}
	}
}

func (s *sandbox) beatWalked() { s.perform("node beat", values{"name": s.insight.host}) }
