package scenario

import (
	"errors"
	"fmt"

	"yarnbox/sched/command"
)

// playLine plays a line in which no time passes. One that is refused leaves a notice and no other trace.
func (r *Run) playLine() {
	c := r.current()
	err := r.execute(command.Untried(c))
	if _, try := c.(command.Try); err != nil && (try || r.leader != nil) {
		r.notify(Skipped, "skipped %s: %v", command.Format(command.Untried(c)), err)
	} else if err != nil {
		r.refuse(err)
	}
	if err != nil {
		r.skip(1, r.Now())
	}
}

func (r *Run) refuse(err error) {
	place := r.lines[r.line].Place
	if placed, ok := errors.AsType[*command.Error](err); ok {
		place, err = placed.Place, placed.Err
	}
	r.notices = append(r.notices, Notice{Kind: Refused, Time: r.Now(), Place: place, Text: err.Error(), line: r.line, err: place.Wrap(err)})
	r.motion.met |= OnRefusal
}

// execute plays a command as the current line, and moves on unless it is refused.
func (r *Run) execute(c command.Command) (err error) {
	logged, started := r.logged, r.started
	switch c.Role() {
	case command.Story:
		return r.tell(c)
	case command.Config:
		err = r.configure(c)
	case command.Action:
		err = r.act(c)
	default:
		err = fmt.Errorf("%s belongs in a file", command.SpecOf(c).Verb)
	}
	if err != nil {
		r.logged, r.started = logged, started
		return err
	}
	if r.started && !started {
		r.noteUnmodelled(nil)
	}
	if r.started {
		r.count(r.Now())
	}
	r.skip(1, r.Now())
	if r.started {
		r.owed = !r.world.Settled()
		if r.options.History && r.Now() > 0 {
			r.mark(ActionMark, command.Format(c))
		}
		r.observe(true)
	}
	return nil
}
