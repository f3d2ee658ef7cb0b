package model

import (
	"math"
	"strings"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/scenario"
)

// talkSpeed is how fast the time between two captions is played, in cluster seconds to a second.
// A short stretch runs in real time, and no stretch takes more than a few seconds.
func talkSpeed(gap time.Duration) float64 {
	const longest = 4 * time.Second
	return max(1, math.Ceil(float64(gap)/float64(longest)))
}

// readingTime is how long a caption stays up before time goes on, when nobody holds a clicker.
func readingTime(caption string) time.Duration {
	return time.Second + time.Duration(len(strings.Fields(caption)))*250*time.Millisecond
}

func (s *sandbox) captionsAhead() bool {
	seen, total := s.run.Captions()
	return seen < total
}

// paced reports whether the script's captions set the speed.
func (s *sandbox) paced() bool {
	return s.chosen == 0 && (s.onScript() || s.captionsAhead() && s.bookmark == nil && !s.inLesson())
}

func (s *sandbox) captionSpeed() float64 {
	next, known := s.run.NextCaption()
	if known {
		return talkSpeed(next - s.since)
	}
	return talkSpeed(4 * (s.run.Now() - s.since)) // a stretch of unknown length gathers speed
}

func (s *sandbox) reachedCaption() {
	seen, _ := s.run.Captions()
	if seen == s.captions {
		return // it is for a side that is not on the screen
	}
	if s.since, s.captions = s.run.Now(), seen; s.onScript() {
		s.pause()
	} else {
		s.reading = captionTime(s.run)
	}
}

// bookmark is where a speaker left the script.
type bookmark struct {
	branch   int
	position scenario.Position
}

// presenting holds from the start of a talk to its end, break-outs included.
func (s *sandbox) presenting() bool { return s.ui.Present || s.bookmark != nil }
func (s *sandbox) onScript() bool   { return s.ui.Present && s.bookmark == nil }

// lastMoment is as far as playing goes: a talk ends with its script.
func (s *sandbox) lastMoment() time.Duration {
	if end, known := s.run.NextCaption(); known && s.onScript() && !s.captionsAhead() {
		return max(end, s.run.Now())
	}
	return command.MaxTime
}

func (s *sandbox) endTalkIfOver() {
	if s.onScript() && s.run.Now() >= s.lastMoment() {
		s.pause()
	}
}

// nextCaption plays on to the next caption. A second press on the way goes straight there.
func (s *sandbox) nextCaption() {
	switch {
	case s.bookmark != nil:
		s.returnToScript()
	case s.seeking():
	case s.playing && s.captionsAhead():
		s.seek("playing", scenario.ToCaption(1), s.handBreak(), nil)
	case s.comparing() && s.run.Now() >= s.lastMoment():
		s.showOutcome()
	case s.playing && s.lastMoment() < command.MaxTime:
		s.goToTime(s.lastMoment())
	case s.run.Now() >= s.lastMoment():
		s.note("That was the last caption.")
	default:
		s.chosen = 0
		s.play()
	}
}

func (s *sandbox) previousCaption() {
	switch {
	case s.bookmark != nil:
		s.returnToScript()
	case !s.seeking():
		s.seek("rewinding", scenario.ToCaption(-1), 0, nil)
	}
}

func (s *sandbox) togglePresenting() {
	switch {
	case s.ui.Present:
		s.pause()
		s.leaveScript()
		s.ui.Present = false
		s.note("Do what you like. P or the clicker returns to the script, as it was.")
	case s.bookmark != nil:
		s.returnToScript()
	default:
		s.pause()
		s.ui.Present = true
	}
}

// leaveScript remembers the place in a talk.
func (s *sandbox) leaveScript() {
	if _, total := s.run.Captions(); s.onScript() && total > 0 {
		s.bookmark = &bookmark{s.run.Branch(), s.run.Position()}
	}
}

// spareScript keeps what a speaker is about to do out of the talk's script. Before the place where
// it was left there is no need, since acting in the past starts a branch anyway.
func (s *sandbox) spareScript() {
	s.leaveScript()
	if b := s.bookmark; b != nil && s.run.Branch() == b.branch && s.run.Position().Steps >= b.position.Steps {
		s.run.Fork()
	}
}

func (s *sandbox) returnToScript() {
	back := s.bookmark
	s.pause()
	s.resetView()
	s.ui.Present = true
	s.run.SwitchBranch(back.branch)
	s.motion = &motion{"returning", func() {
		s.seek("returning", scenario.ToPosition(back.position), 0, func() { s.bookmark = nil })
	}}
}

func (s *sandbox) presentHint() string {
	return when(s.bookmark != nil && !s.ui.Present, "back to the talk")
}

func clickerHint(word string) func(*sandbox) string {
	return func(s *sandbox) string { return when(s.ui.Present, word) }
}
