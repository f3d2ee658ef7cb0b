package model

import (
	"slices"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/phrase"
	"yarnbox/sched/scenario"
	"yarnbox/views"
)

// flatOut is the speed at which the run goes as fast as it can.
const flatOut = 1e9

// speeds are the cluster seconds to a second that the keys step through.
var speeds = []float64{0.1, 0.25, 0.5, 1, 2, 4, 10, 30, 100, 300, 1000, flatOut}

// playback is how cluster time follows the wall clock.
type playback struct {
	playing  bool
	chosen   float64       // the user's speed; until there is one, captions set the pace
	since    time.Duration // when this stretch between two captions began
	captions int           // how many had been seen by then
	target   time.Duration // where the clock is heading
	reading  time.Duration // wall time for which a caption still holds the clock
}

func (s *sandbox) play() {
	s.playing, s.since, s.target, s.reading = true, s.run.Now(), s.run.Now(), 0
	s.captions, _ = s.run.Captions()
}

func (s *sandbox) pause() {
	s.halt()
	s.playing = false
}

func (s *sandbox) togglePlay() {
	if s.playing || s.seeking() {
		s.interrupt()
	} else {
		s.play()
	}
}

// interrupt is the user's own pause, after which the other side of a comparison must catch up.
func (s *sandbox) interrupt() {
	if s.seeking() && s.motion.label == catchingUp {
		s.run.StopComparing()
	}
	if s.pause(); s.comparing() {
		s.motion = &motion{label: catchingUp}
	}
}

func (s *sandbox) playHint() string {
	if s.moving() {
		return "pause"
	}
	return "play"
}

// pass aims the run at where it should be after this much wall time. A run that cannot keep up
// is never more than a frame in debt.
func (s *sandbox) pass(elapsed time.Duration) {
	switch {
	case !s.playing || s.seeking() || s.holdsClock():
	case s.reading > 0:
		s.reading -= elapsed
	case s.run.Now() >= command.MaxTime:
		s.pause()
		s.note("A run cannot be longer than %s.", clock(command.MaxTime))
	case s.motion == nil || s.speed() != flatOut:
		now, frame := s.run.Now(), s.scaled(frameTime)
		s.target = max(now, min(s.target, now+frame)) + s.scaled(elapsed)
		s.run.Aim(scenario.ToTime(min(max(now, s.target.Truncate(grain(frame))), s.lastMoment())), s.breaks())
		s.motion = &motion{arrived: s.endTalkIfOver}
	}
}

// grain is the roundest unit in which the clock still moves with each frame. It keeps the waits of a
// saved run short.
func grain(frame time.Duration) time.Duration {
	unit := time.Millisecond
	for unit < time.Second && 10*unit <= frame {
		unit *= 10
	}
	return unit
}

func (s *sandbox) scaled(wall time.Duration) time.Duration {
	return time.Duration(min(float64(wall)*s.speed(), float64(command.MaxTime)))
}

// holdsClock reports whether the user is filling in values, which should fit the cluster that they saw.
func (s *sandbox) holdsClock() bool {
	switch s.dialog.(type) {
	case nil, *page, *filter:
		return false
	}
	return true
}

func (s *sandbox) speed() float64 {
	switch {
	case s.paced():
		return s.captionSpeed()
	case s.chosen == 0:
		return 1
	}
	return s.chosen
}

// breaks are what pauses a run that is playing.
func (s *sandbox) breaks() scenario.Breaks {
	var breaks scenario.Breaks
	if !s.ui.Present {
		breaks = scenario.OnFinding | scenario.OnBreakpoint | scenario.OnTask | scenario.OnRefusal
	}
	if s.paced() || s.onScript() {
		breaks |= scenario.OnCaption
	}
	return breaks | s.handBreak()
}

func changeSpeed(delta int) func(*sandbox) {
	return func(s *sandbox) {
		at, exact := slices.BinarySearch(speeds, s.speed())
		if !exact && delta > 0 {
			at--
		}
		s.chosen, s.reading = speeds[max(0, min(at+delta, len(speeds)-1))], 0
		if !s.seeking() {
			s.halt()
		}
	}
}

func (s *sandbox) playbackView() views.Playback {
	p := views.Playback{Playing: s.playing && !s.holdsClock(), Reading: s.reading > 0, Speed: s.speed()}
	if p.Speed == flatOut {
		p.Speed = 0
	}
	switch {
	case s.work != nil:
		p.Busy, p.Done = s.work.label, s.work.share()
	case s.seeking():
		p.Busy, p.Done = s.motion.label, s.run.Progress()
		if len(s.backlog) > 0 {
			p.Busy += ", then " + phrase.Count(len(s.backlog), "more command")
		}
	}
	return p
}

func clock(t time.Duration) string { return phrase.Duration(t.Truncate(time.Millisecond)) }
