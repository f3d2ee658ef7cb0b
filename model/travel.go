package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/scenario"
	"yarnbox/views"
)

// fromHere makes an action that moves relative to where the run is. It does nothing while the last
// move is under way, so that a held key cannot keep restarting a long rewind.
func fromHere(move func(*sandbox)) func(*sandbox) {
	return func(s *sandbox) {
		if !s.seeking() {
			s.pause()
			move(s)
		}
	}
}

func (s *sandbox) step()     { s.seek("stepping", scenario.BySteps(1), s.handBreak(), s.describeEvent) }
func (s *sandbox) stepBack() { s.seek("rewinding", scenario.BySteps(-1), 0, s.describeEvent) }

func (s *sandbox) skipToDecision() {
	s.seek("looking for the next decision", scenario.ToChange(), s.breaks()&^scenario.OnCaption, s.describeEvent)
}

// describeEvent names what the latest step was: an action, or else an event.
func (s *sandbox) describeEvent() {
	text := s.world().Describe(s.world().Last())
	for _, m := range s.run.Marks() {
		if m.Kind == scenario.ActionMark && m.Position.Steps == s.run.Position().Steps {
			text = m.Text
		}
	}
	s.note("Just now: %s", text)
}

func (s *sandbox) goToTime(t time.Duration) {
	s.pause()
	label := "playing to " + clock(t)
	if t < s.run.Now() {
		label = "rewinding to " + clock(t)
	}
	s.seek(label, scenario.ToTime(t), 0, nil)
	s.target = t
}

// scrub moves by a fiftieth of the timeline. Presses add up while the run is still on its way.
func scrub(direction time.Duration) func(*sandbox) {
	return func(s *sandbox) {
		from, stride := s.run.Now(), max(s.run.Horizon()/50, 100*time.Millisecond).Round(100*time.Millisecond)
		if s.seeking() {
			from = s.target
		}
		s.goToTime(max(0, min(from+direction*stride, command.MaxTime)))
	}
}

func (s *sandbox) goToMark(m scenario.Mark) {
	s.seek("going there", scenario.ToPosition(m.Position), 0, func() {
		if m.Kind != scenario.CaptionMark {
			s.note("%s", m.Text)
		}
	})
}

// sideOf is negative for a mark behind the run, and positive for one ahead. Forks are no stops of
// their own, as the action that made them is.
func (s *sandbox) sideOf(m scenario.Mark) int {
	if m.Kind == scenario.BranchMark {
		return 0
	}
	here, there := s.run.Position(), m.Position
	return cmp.Or(cmp.Compare(there.Time, here.Time), cmp.Compare(there.Line, here.Line), cmp.Compare(there.Steps, here.Steps))
}

func (s *sandbox) nextMark() {
	marks := s.run.Marks()
	switch i := slices.IndexFunc(marks, func(m scenario.Mark) bool { return s.sideOf(m) > 0 }); {
	case i >= 0:
		s.goToMark(marks[i])
	case s.captionsAhead():
		s.seek("playing to the next caption", scenario.ToCaption(1), s.breaks(), nil)
	default:
		s.note("No caption, action or finding lies ahead.")
	}
}

func (s *sandbox) previousMark() {
	for _, m := range slices.Backward(s.run.Marks()) {
		if s.sideOf(m) < 0 {
			s.goToMark(m)
			return
		}
	}
	s.note("No caption, action or finding lies behind.")
}

// goTo offers the marks of the timeline, and takes any time that is typed.
func (s *sandbox) goTo() {
	options := []option{{views.Choice{Name: "start", About: "time zero"}, func() { s.goToTime(0) }}}
	for _, m := range slices.DeleteFunc(s.run.Marks(), func(m scenario.Mark) bool { return m.Kind == scenario.BranchMark }) {
		options = append(options, option{views.Choice{Name: clock(m.Position.Time), About: markWords[m.Kind] + m.Text}, func() { s.goToMark(m) }})
	}
	options = append(options, option{views.Choice{Name: "end", About: "the end of the timeline"}, func() { s.goToTime(s.run.Horizon()) }})
	p := s.pick("Go to", options)
	p.text = "Pick a mark, or type a time such as 90s or 10:30."
	p.typed = func(text string) (option, bool) {
		t, err := parseClock(text)
		return option{views.Choice{Name: clock(t), About: "that time"}, func() { s.goToTime(t) }}, err == nil
	}
}

var markWords = map[scenario.MarkKind]string{scenario.CaptionMark: "caption: ", scenario.FindingMark: "finding: "}

// parseClock reads a Go duration, a number of seconds, or a time as the header shows it.
func parseClock(text string) (time.Duration, error) {
	if t, err := command.ParseDuration(text); err == nil {
		return t, nil
	}
	units := []string{"h", "m"}
	for _, unit := range units[max(0, len(units)-strings.Count(text, ":")):] {
		text = strings.Replace(text, ":", unit, 1)
	}
	return command.ParseDuration(text + "s")
}

func (s *sandbox) undo() {
	s.spareScript()
	undone, ok := s.run.Undo()
	if !ok {
		s.note("There is no action of yours to undo.")
		return
	}
	s.motion = &motion{"undoing", func() { s.note("Undid: %s", command.Format(undone)) }}
}

func (s *sandbox) pickBranch() {
	branches := s.run.Branches()
	if len(branches) < 2 {
		s.note("There is one branch. Rewind and act to start another; the old future is kept.")
		return
	}
	var options []option
	for i, b := range branches {
		about := fmt.Sprintf("parts at %s: %s", clock(b.Fork), cmp.Or(b.Text, "no further action"))
		if i == s.run.Branch() {
			about = "you are here"
		}
		options = append(options, option{views.Choice{Name: b.Name, About: about}, func() {
			s.pause()
			s.run.SwitchBranch(i)
			s.motion = &motion{"switching branch", func() { s.note("On branch %s.", b.Name) }}
		}})
	}
	s.pick("Branches", options).cursor = cycle(s.run.Branch(), 1, len(options))
}

func (s *sandbox) branchHint() string { return when(len(s.run.Branches()) > 1, "branches") }
