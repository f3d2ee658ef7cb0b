package reference

import (
	"yarnbox/sched"
	"yarnbox/sched/conf"
	"yarnbox/sched/rm"
)

// Replay plays a stream on a fresh ResourceManager of yarnbox's own.
func Replay(s Stream) Trace {
	t := Trace{Stream: s}
	r, err := start(s.Settings)
	if err != nil {
		t.Answers = []Answer{answer(nil, err)}
		return t
	}
	o := &observer{rm: r}
	t.Answers = append(t.Answers, Answer{Changes: o.changes()})
	for _, step := range s.Steps {
		reply, err := play(r, step)
		if halt := r.Scheduler().Halt; halt != sched.NoHalt {
			t.Answers = append(t.Answers, Answer{Reply: Facts{"halted": "yes"}, Why: halt.String()})
			break
		}
		a := answer(o.replyFacts(reply), err)
		if step.Settle {
			a.Changes = o.changes()
		}
		t.Answers = append(t.Answers, a)
	}
	return t
}

func start(settings conf.Settings) (*rm.ResourceManager, error) {
	config, err := conf.Parse(settings)
	if err != nil {
		return nil, err
	}
	return rm.New(config, 0), nil
}

func play(r *rm.ResourceManager, step Step) (rm.Reply, error) {
	r.SetNow(step.Time)
	reply, err := r.Apply(step.Input)
	for step.Settle && !r.Idle() {
		r.Step()
	}
	r.TakeOrders() // the stream holds what came of them
	return reply, err
}

func answer(reply Facts, refusal error) Answer {
	if refusal != nil {
		return Answer{Reply: Facts{"refused": "yes"}, Why: refusal.Error()}
	}
	return Answer{Reply: reply}
}
