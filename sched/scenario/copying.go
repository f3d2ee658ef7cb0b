package scenario

import "slices"

// A copying is a state that is being copied a part at a time. The whole of a large one would take longer than a frame.
type copying struct {
	from, to *state
	parts    []func()
}

// startCopy leaves s to stay as it is until the copy is whole.
func (s *state) startCopy() *copying {
	c := *s
	if !s.started {
		c.settings = s.settings.Clone() // later changes replace the map
	}
	c.tasks, c.notices, c.marks, c.ends = slices.Clone(s.tasks), slices.Clip(s.notices), slices.Clip(s.marks), slices.Clip(s.ends)
	var parts []func()
	c.world, parts = s.world.CloneInParts()
	return &copying{s, &c, append(parts, func() { c.detectors = s.detectors.Clone() })}
}

// proceed copies one more part, and reports whether that was the last.
func (c *copying) proceed() bool {
	c.parts[0]()
	c.parts = c.parts[1:]
	return len(c.parts) == 0
}

func (s *state) clone() *state {
	c := s.startCopy()
	for !c.proceed() {
	}
	return c.to
}
