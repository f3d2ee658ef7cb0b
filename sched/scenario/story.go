package scenario

import (
	"context"
	"slices"

	"yarnbox/sched/command"
)

// A Task is something for a learner to do.
type Task struct {
	Text  string
	Hints []string
	// Hidden holds back Reveal, and the reasons for waiting, until they are asked for.
	Hidden   bool
	Reveal   string
	Solution []command.Line

	condition condition
}

// A Lesson is the tasks that have been set. The first Done of them are done.
type Lesson struct {
	Tasks []Task
	Done  int
}

// Hand is an action that the viewer is to do.
type Hand struct {
	Text    string
	Command command.Command
}

// Caption is the latest that was meant for this side.
func (r *Run) Caption() string { return r.caption }

// Show is the latest show line.
func (r *Run) Show() command.Show { return r.show }

// Lesson is empty until a task line has been played.
func (r *Run) Lesson() Lesson { return Lesson{r.tasks, r.done} }

// Hand returns the action that a hand line marks, if it is that line's turn.
func (r *Run) Hand() (Hand, bool) {
	hand, ok := r.current().(command.Hand)
	if !ok || r.line+1 == len(r.lines) {
		return Hand{}, false
	}
	return Hand{Text: hand.Text, Command: r.lines[r.line+1].Command}, true
}

// tell plays a line that leaves the cluster alone.
func (r *Run) tell(c command.Command) (err error) {
	if r.startup.stale {
		r.startAfresh()
	}
	switch c := c.(type) {
	case command.Say:
		if r.tells(c) {
			r.caption = c.Text
			defer func() { r.mark(CaptionMark, c.Text) }()
		}
		if _, ends := slices.BinarySearch(r.outline.captions, r.line+1); ends {
			r.motion.met |= OnCaption
		}
	case command.Show:
		r.show = c
	case command.Expect:
		err = r.expect(c.Condition)
	case command.Logged:
		if total := r.world.RM().Scheduler().Cluster; total.MemoryMB != c.MemoryMB || total.VCores != c.VCores {
			r.notify(LoggedDiffers, "the log says that the cluster has %d MB and %d vcores; it should have been %d MB and %d vcores",
				c.MemoryMB, c.VCores, total.MemoryMB, total.VCores)
		}
	case command.Task:
		task := Task{Text: c.Text}
		if task.condition, err = compile(c.Condition); err == nil {
			r.tasks = append(r.tasks, task)
		}
	case command.Hint, command.Reveal, command.Solution:
		err = r.extendTask(c)
	}
	if err == nil {
		r.skip(1, r.Now())
		r.version++
	}
	return err
}

func (r *Run) expect(c command.Condition) error {
	test, err := compile(c)
	if err == nil && !test.holds(r.state) {
		r.notify(FailedExpect, "expected %v, but %s", c, test.explain(r.state))
	}
	return err
}

func (r *Run) extendTask(c command.Command) error {
	if len(r.tasks) == 0 {
		return errNoTask
	}
	task := &r.tasks[len(r.tasks)-1]
	switch c := c.(type) {
	case command.Hint:
		task.Hints = append(slices.Clip(task.Hints), c.Text)
	case command.Reveal:
		task.Hidden, task.Reveal = true, c.Text
	case command.Solution:
		task.Solution = append(slices.Clip(task.Solution), command.Line{Command: c.Command, Place: r.lines[r.line].Place})
	}
	return nil
}

// Solve plays the solutions of the tasks that are not yet done.
func (r *Run) Solve(ctx context.Context) error {
	var lines []command.Line
	for _, task := range r.tasks[r.done:] {
		lines = append(lines, task.Solution...)
	}
	played, _ := r.cut()
	r.setLines(slices.Concat(r.lines[:r.line], played, lines))
	return r.Finish(ctx)
}
