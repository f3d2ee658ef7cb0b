package diagnose

import (
	"errors"

	"yarnbox/sched"
	"yarnbox/sched/sim"
)

// A Decision is one step of a scheduling pass, in words.
type Decision struct {
	sched.Step
	// Topic is the level that decides: node, partition, queue, user, ask, locality, fit or commit.
	Topic string
	// Depth is how far the pass has gone down from the node toward an ask.
	Depth int
	Text  string
	Keys  []string
}

// Walk lists the decisions that a heartbeat of the host would bring if it came now. It plays that on a copy.
func Walk(w *sim.World, host string) ([]Decision, error) {
	if w.RM().Held() {
		return nil, errors.New("the scheduler's events are held, so it would not see the heartbeat")
	}
	before := w
	if !w.Settled() {
		before = w.Clone()
		settle(before)
	}
	trial := before.Clone()
	if err := trial.BeatNode(host); err != nil {
		return nil, err
	}
	trial.RM().Scheduler().Trace(true)
	settle(trial)
	steps := trial.RM().Scheduler().TakeSteps()
	if len(steps) == 0 {
		return nil, errors.New("the scheduler does not have " + host + " among its nodes")
	}
	x := explain(before)
	decisions := make([]Decision, len(steps))
	for i, step := range steps {
		topic, c := wordings[step.Rule].topic, x.tell(step)
		if step.Rule == sched.Committed && steps[i-1].Rule == sched.ProposeReservation {
			c = x.committedReservation(step)
		}
		x.outdated = x.outdated || step.Rule == sched.Committed || step.Rule == sched.DropReservation
		decisions[i] = Decision{Step: step, Topic: topic.name, Depth: topic.depth, Text: c.text, Keys: c.keys}
	}
	return decisions, nil
}

// settle lets the ResourceManager handle its events, while the clock stands still.
func settle(w *sim.World) {
	for !w.Settled() {
		w.Step(w.Now())
	}
}
