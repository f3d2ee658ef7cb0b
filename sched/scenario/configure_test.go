package scenario

import (
	"errors"
	"testing"
)

func TestAReleaseNamedLaterIsTheSameAsAtStartup(t *testing.T) {
	early := openText(t, "set release=2.2.0\nnode add nm").World().RM().Config()
	late := openText(t, "node add nm\nset release=2.2.0").World().RM().Config()
	if late.Switches != early.Switches || late.MapReduce != early.MapReduce || late.Scheduler.ContinueLooking {
		t.Errorf("got %+v, %+v and continue-looking %v", late.Switches, late.MapReduce, late.Scheduler.ContinueLooking)
	}
}

func TestAWildcardCannotUnsetAStartupKeyLater(t *testing.T) {
	r := openText(t, "set yarn.scheduler.minimum-allocation-mb=512\nnode add nm")
	if err := r.try("unset yarn.scheduler.min*"); !errors.As(err, new(*StartupError)) {
		t.Errorf("got %v", err)
	}
}

func TestAJobThatGivesNoNumberHasTheConfiguredReduces(t *testing.T) {
	r := openText(t, "set mapreduce.job.reduces=3\nnode add nm mem=32G\nsubmit mapreduce a\nsubmit mapreduce b reduces=2\nsubmit sleep c")
	r.must(t, "wait 3m", "expect app a reduces_done == 3 and app b reduces_done == 2 and app c reduces_done == 0")
	if err := r.try("set mapreduce.job.reduces=-1"); err != nil {
		t.Fatal(err)
	}
	if r.try("submit mapreduce d") == nil {
		t.Error("a job with -1 reduces was taken")
	}
}
