package model

import (
	"slices"

	"yarnbox/sched/command"
	"yarnbox/sched/scenario"
	"yarnbox/views"
)

// catchingUp is the motion that brings the other side to the present. Cancelling it drops that side.
const catchingUp = "playing the other side"

func (s *sandbox) comparing() bool { return s.run.Other() != nil }

func (s *sandbox) toggleComparison() {
	if s.comparing() {
		s.pause()
		s.run.StopComparing()
		return
	}
	options := s.fixOptions(func(fix command.Fix) { s.report(s.compare(scenario.Variant{Fix: fix.Name})) })
	if len(options) == 0 {
		s.compareSettings()
		return
	}
	s.pick("Compare with", append(options, option{views.Choice{Name: "a setting", About: "any Hadoop key or switch"}, s.compareSettings}))
}

func (s *sandbox) compareSettings() {
	f := s.openForm("set", nil, "key=value")
	f.title, f.text = "Compare with", "The other side does all that this one does, but has these settings from its start."
	f.fields[0].choices = nil
	f.edited = func() { f.fields[0].choices = s.settingWords(f.fields[0].Value(), "=") }
	f.confirm = func() error {
		c, err := f.build()
		if err != nil {
			return err
		}
		return s.compare(scenario.Variant{Settings: c.(command.Set).Settings})
	}
}

func (s *sandbox) compare(v scenario.Variant) error {
	s.pause()
	if err := s.run.Compare(v); err != nil {
		return err
	}
	s.motion = &motion{label: catchingUp}
	return nil
}

func whileComparing(act func(*sandbox)) func(*sandbox) {
	return func(s *sandbox) {
		if s.comparing() {
			act(s)
		} else {
			s.note("Nothing is being compared. Press c first.")
		}
	}
}

func (s *sandbox) goToParting() {
	s.seek("looking for the first difference", scenario.ToParting(), 0, func() {
		if at, parted := s.run.Parting(); parted {
			s.note("The sides first decide differently at %s.", clock(at))
		}
	})
}

func (s *sandbox) showOutcome() {
	s.dialog = &page{views.Dialog{Title: "Outcome so far", Outcome: true}}
}

func (s *sandbox) fixOptions(pick func(command.Fix)) []option {
	var options []option
	for _, fix := range s.run.Fixes() {
		choice := views.Choice{Name: fix.Name, About: fix.Text}
		if slices.Contains(s.run.Applied(), fix.Name) {
			choice.About = "(on) " + fix.Text
		}
		options = append(options, option{choice, func() { pick(fix) }})
	}
	return options
}

func (s *sandbox) pickFix() {
	options := s.fixOptions(func(fix command.Fix) {
		apply := command.Apply{Fix: fix.Name}
		s.pick("Turn on "+fix.Name, []option{
			{views.Choice{Name: "from the start", About: "replays the run with it, as a branch"}, func() { s.replayWith(apply) }},
			{views.Choice{Name: "from now on", About: "what has gone wrong so far stays"}, func() { s.report(s.execute(apply)) }},
		}).text = command.Format(command.Set{Settings: fix.Settings})
	})
	if len(options) == 0 {
		s.note("This run offers no fixes. Press %s for the switches.", views.Switches.Digit())
		return
	}
	s.pick("Fixes", options)
}

func (s *sandbox) fixHint() string { return when(len(s.run.Fixes()) > 0 && !s.comparing(), "fixes") }

func (s *sandbox) compareHint() string {
	if s.comparing() {
		return "one side"
	}
	return when(len(s.run.Fixes()) > 0, "compare")
}

func comparingHint(word string) func(*sandbox) string {
	return func(s *sandbox) string { return when(s.comparing(), word) }
}
