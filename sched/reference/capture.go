package reference

import (
	"context"
	"time"

	"yarnbox/sched/conf"
	"yarnbox/sched/rm"
	"yarnbox/sched/scenario"
)

// Capture plays a script, with the solutions of its tasks, and returns what its ResourceManager was told.
func Capture(ctx context.Context, script *scenario.Script) (Stream, error) {
	var rec *recorder
	run, err := scenario.Play(ctx, script, scenario.Options{Tap: func(settings conf.Settings) rm.Tap {
		rec = &recorder{stream: NewStream(settings)}
		return rec
	}})
	if err == nil {
		err = run.Solve(ctx)
	}
	if err != nil {
		return Stream{}, err
	}
	return rec.finish(run.Now()), nil
}

// A recorder is the tap that writes a stream down.
//
// A refresh that is refused counts in yarnbox as never sent, whereas Hadoop
// then reloads its old file, which reorders siblings. So such a refresh is
// moved to the end of the stream, where only the verdict matters.
type recorder struct {
	stream  Stream
	refused []rm.Input
}

func (rec *recorder) Exchanged(x rm.Exchange) {
	if _, refresh := x.Input.(rm.RefreshQueues); refresh && x.Err != nil {
		rec.refused = append(rec.refused, x.Input)
		return
	}
	rec.stream.Steps = append(rec.stream.Steps, newStep(x))
}

func (rec *recorder) Settled() {
	if steps := rec.stream.Steps; len(steps) > 0 {
		steps[len(steps)-1].Settle = true
	}
}

func (rec *recorder) finish(end time.Duration) Stream {
	for _, refresh := range rec.refused {
		rec.stream.Steps = append(rec.stream.Steps, Step{Time: end, Input: refresh})
	}
	return rec.stream
}
