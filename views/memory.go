package views

import (
	"yarnbox/sched/diagnose"
	"yarnbox/sched/scenario"
)

// memory is what one side of the screen keeps from frame to frame.
type memory struct {
	run        *scenario.Run
	outcome    memo[scenario.Outcome]
	pages      [PaneCount]page
	reasons    memo[[]diagnose.Reason]
	nodes      memo[listing]
	containers memo[listing]
	dots       memo[survey]
}

// page is the part of a pane that the last frame showed.
type page struct {
	first int // line
	size  int // in rows
	lines int // in all, for a pane of text
}

// memo keeps a result whose cost grows with the cluster. While a large cluster plays, the result
// is used for several frames, so that a frame costs much the same at any size. Paused, it is exact.
type memo[T any] struct {
	value    T
	question question
	version  uint64
	uses     int
}

// question is what a result depends on, besides the state of the run.
type question struct {
	number, count int
	text          string
}

// nodesPerFrame is how many nodes' worth of work a memo may cost a frame, on average.
const nodesPerFrame = 500

func (m *memo[T]) get(v *view, q question, compute func() T) T {
	current := m.version == v.run.Version()
	recent := v.ui.Playback.Playing && m.uses < len(v.world.Hosts())/nodesPerFrame
	if m.uses == 0 || m.question != q || !current && !recent {
		*m = memo[T]{value: compute(), question: q, version: v.run.Version()}
	}
	m.uses++
	return m.value
}
