package model

import (
	"yarnbox/sched/command"
	"yarnbox/views"
)

// followed is what the screen last saw of its run, so that it can tell what has changed.
type followed struct {
	line      int
	tasksDone int
	pointedAt string // by a show line
	submitted string // a job to select once it exists
}

// catchUp brings the screen's own state into line with a run that may have moved.
func (s *sandbox) catchUp() {
	if s.insight.version != s.run.Version() {
		s.dismiss()
	}
	if s.seeking() {
		return
	}
	s.ui.NoticesRead = min(s.ui.NoticesRead, len(s.run.Notices()))
	f := &s.followed
	if done := s.run.Lesson().Done; done != f.tasksDone {
		f.tasksDone, s.ui.Hinted, s.ui.Revealed = done, 0, false
	}
	if name := s.run.Show().Select; name != f.pointedAt && s.dialog == nil {
		f.pointedAt = name
		s.pointAt(name)
	}
	if f.submitted != "" {
		s.selectNamed(views.Jobs, f.submitted)
		f.submitted = ""
	}
	if line := s.run.Position().Line; line != f.line {
		if f.line = line; s.playing && s.paced() && !s.ui.Present {
			s.ui.Echo = lastAction(s.run)
		}
	}
}

// pointAt selects what a script names, and gives its pane the keys.
func (s *sandbox) pointAt(name string) {
	for _, p := range []views.Pane{views.Jobs, views.Nodes, views.Queues} {
		if s.selectNamed(p, name) {
			if !s.ui.Present && !s.awaitingHand() {
				s.focus(p)
			}
			return
		}
	}
}

func jobSubmittedBy(c command.Command) string {
	if submission, ok := c.(command.Submission); ok {
		return submission.Common().Name
	}
	return ""
}
