package model

import "yarnbox/sched/scenario"

func (s *sandbox) inLesson() bool { return len(s.run.Lesson().Tasks) > 0 }

// task is the one that the learner is on, or the zero Task if none is left.
func (s *sandbox) task() scenario.Task {
	if lesson := s.run.Lesson(); lesson.Done < len(lesson.Tasks) {
		return lesson.Tasks[lesson.Done]
	}
	return scenario.Task{}
}

func (s *sandbox) showHint() {
	switch hints := s.task().Hints; {
	case !s.inLesson():
		s.note("This run is not a lesson. Press o to open one.")
	case s.ui.Hinted < len(hints):
		s.ui.Hinted++
	default:
		s.note("There are no more hints.")
	}
}

func (s *sandbox) reveal() {
	if s.task().Hidden {
		s.ui.Revealed = !s.ui.Revealed
	} else {
		s.note("Nothing is hidden.")
	}
}

func (s *sandbox) hintHint() string    { return when(s.ui.Hinted < len(s.task().Hints), "hint") }
func (s *sandbox) revealHint() string  { return when(s.task().Hidden && !s.ui.Revealed, "reveal") }
func (s *sandbox) restartHint() string { return when(s.inLesson(), "restart") }
