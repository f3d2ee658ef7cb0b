package model

import (
	"fmt"

	"yarnbox/views"
)

func (s *sandbox) note(format string, args ...any) {
	s.ui.Echo = views.Echo{Text: fmt.Sprintf(format, args...)}
}

// report shows an error, if there is one.
func (s *sandbox) report(err error) {
	if err != nil {
		s.ui.Echo = views.Echo{Kind: views.EchoError, Text: err.Error()}
	}
}

// catchUp brings the screen's own state into line with a run that may have moved.
func (s *sandbox) catchUp() {
	if s.insight.version != s.run.Version() {
		s.insight = insight{}
	}
	if s.seeking() {
		return
	}
	if done := s.run.Lesson().Done; done != s.tasksDone {
		s.tasksDone, s.ui.Hinted, s.ui.Revealed = done, 0, false
	}
}

// when is the text if the condition holds, and nothing otherwise.
func when(holds bool, text string) string {
	if holds {
		return text
	}
	return ""
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
