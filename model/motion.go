package model

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"yarnbox/sched/scenario"
	"yarnbox/views"
)

const (
	// frameTime is the time between two frames while the run plays.
	frameTime = time.Second / 30
	// sliceTime bounds what one message spends on the run, and so how long a key can wait.
	sliceTime = 3 * time.Millisecond
	// sliceEvents is the budget of work between two looks at the clock, a tenth of a millisecond or so.
	sliceEvents = 1000
)

// motion is the run on its way to a goal, a slice at a time.
type motion struct {
	label   string // what the screen calls it, if it takes long; empty for ordinary playing
	arrived func() // may be nil; not called if a break or a key cuts the motion short
}

// seek pauses, and moves the run to a goal as fast as it can go.
func (s *sandbox) seek(label string, goal scenario.Goal, breaks scenario.Breaks, arrived func()) {
	s.pause()
	s.run.Aim(goal, breaks)
	s.motion, s.ui.Echo = &motion{label, arrived}, views.Echo{}
}

// halt abandons the motion under way, and the commands that wait for it.
func (s *sandbox) halt() {
	if s.motion != nil {
		s.run.Cancel()
		s.motion, s.backlog = nil, nil
	}
}

func (s *sandbox) seeking() bool { return s.motion != nil && s.motion.label != "" }
func (s *sandbox) moving() bool  { return s.playing || s.motion != nil }

func (s *sandbox) slice() {
	for start := s.now(); s.motion != nil; {
		if s.advance(); s.now().Sub(start) >= sliceTime {
			return
		}
	}
}

func (s *sandbox) advance() {
	stop := s.run.Advance(sliceEvents)
	over := stop == scenario.Arrived || stop == scenario.RanOut
	if stop == scenario.Busy || !over && len(s.backlog) > 0 { // no break may strand a command
		return
	}
	ended, backlog := s.motion, s.backlog
	s.motion, s.backlog = nil, nil
	switch {
	case stop != scenario.Arrived:
		s.stoppedAt(stop, ended)
	case ended.arrived != nil:
		ended.arrived()
	}
	if len(backlog) > 0 {
		s.report(s.execute(backlog...))
	}
}

// stoppedAt says why a motion ended before its goal.
func (s *sandbox) stoppedAt(stop scenario.Stop, ended *motion) {
	if stop == scenario.AtCaption {
		s.reachedCaption()
		return
	}
	s.pause()
	if ended.label != "" && s.ui.Echo.Kind == views.EchoCommand && stop == scenario.AtFinding {
		return // the finding speaks for itself, beside the command that led to it
	}
	switch stop {
	case scenario.AtFinding:
		s.note("Paused at a finding. Space plays on, and ← steps back to how it came about.")
	case scenario.AtBreakpoint:
		s.note("Paused: the condition of an until line holds.")
	case scenario.AtTask:
		s.note("Paused: the task is done.")
	case scenario.AtRefusal:
		s.note("Paused: a line of the script was refused. Space plays on without it, and E edits it.")
	case scenario.AtHand:
		s.selectScripted()
	case scenario.RanOut:
		s.note("Nothing of the kind came. Stopped at %s.", clock(s.run.Now()))
	}
}

// tick is the wall clock. There is never more than one on its way, and none while nothing moves.
type tick time.Time

func (s *sandbox) scheduleTick() {
	switch {
	case s.ticking:
		return
	case s.motion != nil:
		s.send(func() tea.Msg { return tick(time.Now()) })
	case s.playing || s.work != nil:
		s.send(tea.Tick(frameTime, func(now time.Time) tea.Msg { return tick(now) }))
	default:
		s.lastTick = time.Time{}
		return
	}
	s.ticking = true
}

func (s *sandbox) tick(now time.Time) {
	const longestGap = 10 * frameTime // a stalled machine does not make the cluster leap
	elapsed := frameTime
	if !s.lastTick.IsZero() {
		elapsed = min(now.Sub(s.lastTick), longestGap)
	}
	s.ticking, s.lastTick = false, now
	s.pass(elapsed)
	s.slice()
	s.catchUp()
}
