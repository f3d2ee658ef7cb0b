package model

import (
	"strings"

	"yarnbox/sched/command"
	"yarnbox/sched/scenario"
	"yarnbox/views"
)

func (s *sandbox) handBreak() scenario.Breaks {
	if s.options.ByHand {
		return scenario.OnHand
	}
	return 0
}

// awaitingHand reports whether the script has stopped for the viewer to do its next action.
func (s *sandbox) awaitingHand() bool {
	_, due := s.run.Hand()
	return due && s.options.ByHand && !s.moving()
}

func (s *sandbox) isScripted(c command.Command) bool {
	hand, due := s.run.Hand()
	return due && s.options.ByHand && command.SpecOf(c) == command.SpecOf(hand.Command)
}

// keyFor finds the key that does a command, and the pane that it needs.
func (s *sandbox) keyFor(c command.Command) (string, *views.Pane) {
	for _, g := range s.keys {
		for _, a := range g.actions {
			if a.verb != "" && strings.HasPrefix(command.SpecOf(c).Verb, a.verb) {
				return shortName(a.Binding), g.pane
			}
		}
	}
	return ":", nil
}

func (s *sandbox) turnText() string {
	hand, _ := s.run.Hand()
	key, _ := s.keyFor(hand.Command)
	return "Press " + key + ", or Enter to have it filled in."
}

// selectScripted puts the cursor where the key for the scripted action works.
func (s *sandbox) selectScripted() {
	hand, _ := s.run.Hand()
	given := command.Values(hand.Command)
	s.selectNamed(views.Nodes, given["name"])
	s.selectNamed(views.Jobs, given["app"])
	if _, pane := s.keyFor(hand.Command); pane != nil {
		s.focus(*pane)
	}
}

func (s *sandbox) offerScripted() {
	hand, _ := s.run.Hand()
	s.openFormOf(hand.Command)
}
