package reference

import (
	"time"

	"yarnbox/sched/rm"
)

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
