package hunt

import (
	"context"
	"reflect"
	"testing"

	"yarnbox/sched/scenario"
)

// What is offered for each kind of wait is in the transcripts of package diagnose.

func stuckInAccepted(t *testing.T) *scenario.Run {
	const text = "node add nm count=4 mem=8G vcores=8\nsubmit spark job count=3 executors=1 am-mem=2G\nwait 6s\n"
	script, err := scenario.Loader{}.Parse(t.Context(), "stuck", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	run, err := scenario.Play(t.Context(), script, scenario.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func TestRemediesRepeat(t *testing.T) {
	run := stuckInAccepted(t)
	app := run.World().Job("job3").App
	first, again := Remedies(t.Context(), run.Copy(), app, nil), Remedies(t.Context(), run.Copy(), app, nil)
	if len(first) == 0 || !reflect.DeepEqual(first, again) {
		t.Errorf("got %v and then %v", first, again)
	}
}

// impatient is a context that is cancelled once it has been asked a number of times.
type impatient struct {
	context.Context
	left int
}

func (c *impatient) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestRemediesCanBeCancelledAtAnyPoint(t *testing.T) {
	run := stuckInAccepted(t)
	for patience := 0; ; patience += 7 {
		ctx := &impatient{t.Context(), patience}
		remedies := Remedies(ctx, run.Copy(), run.World().Job("job3").App, nil)
		if cancelled := ctx.left < 0; cancelled == (len(remedies) > 0) {
			t.Fatalf("after %d steps, cancelled is %v and the remedies are %v", patience, cancelled, remedies)
		} else if !cancelled {
			return
		}
	}
}

func TestRemediesTellTheirProgress(t *testing.T) {
	run, calls := stuckInAccepted(t), int64(0)
	Remedies(t.Context(), run.Copy(), run.World().Job("job3").App, func(done, total int64) {
		if done != calls || done >= total {
			t.Errorf("call %d says %d of %d", calls, done, total)
		}
		calls++
	})
	if calls < 2 {
		t.Errorf("progress was told %d times", calls)
	}
}
