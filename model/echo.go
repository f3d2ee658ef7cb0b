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

// when is the text if the condition holds, and nothing otherwise.
func when(holds bool, text string) string {
	if holds {
		return text
	}
	return ""
}
