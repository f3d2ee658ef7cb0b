package sim

import (
	"testing"
	"time"

	"yarnbox/sched/rm"
)

func TestSparkReplacesALostExecutorAndEndsOnTime(t *testing.T) {
	r := newRig(t, 2)
	r.submit(Spark{Executors: 3, Time: time.Minute})
	first := r.reaches(Executor, Running, 1)
	r.reaches(Executor, Running, 3)
	r.do(r.StopNode(r.awayFromAM()))
	r.wait(15 * time.Second)
	tally := r.tally(Executor)
	if tally.In[Running] != 3 || tally.Killed == 0 || tally.Failed != 0 {
		t.Errorf("executors = %+v", tally)
	}
	equal(t, "the end", r.ends(rm.StatusSucceeded), first+time.Minute)
}

func TestSparkGivesUpAfterThreeFailures(t *testing.T) {
	r := newRig(t, 1)
	r.submit(Spark{Executors: 1})
	for range 3 {
		r.endFirstTask(Executor, exitError)
		r.reaches(Executor, Running, 0)
	}
	r.ends(rm.StatusFailed)
}

func TestAsksAddUpEvenWhenAContainerIsOnItsWay(t *testing.T) {
	r := withWorker(t)
	r.do(r.Ask("job", Ask{Count: 2}))
	r.do(r.BeatNode("nm1"))
	r.wait(0) // one is allocated, and not yet collected
	r.do(r.Ask("job", Ask{Count: 1}))
	r.wait(10 * time.Second)
	equal(t, "workers", r.tally(Worker).In[Running], 4)
	equal(t, "pending", r.rm.Scheduler().Root.Shares[0].Pending.MemoryMB, 0)
	equal(t, "the last container", r.task(r.Job(job), Worker, 3).Container.Seq, 5)
}

func TestAskOfAnotherSizeReplacesOnlyAtAGivenPriority(t *testing.T) {
	for priority, want := range map[*int32]int64{nil: 5 << 10, new(int32(1)): 3 << 10} {
		r := withWorker(t)
		r.do(r.Ask("job", Ask{Count: 1, Size: gb(2)}))
		r.do(r.Ask("job", Ask{Count: 1, Size: gb(3), Priority: priority}))
		equal(t, "pending", r.rm.Scheduler().Root.Shares[0].Pending.MemoryMB, want)
		r.do(r.Withdraw("job", nil))
		equal(t, "pending after withdrawing", r.rm.Scheduler().Root.Shares[0].Pending.MemoryMB, 0)
	}
}

func TestManualJobReleasesBlacklistsAndTimesContainers(t *testing.T) {
	r := withWorker(t)
	r.do(r.Release("job", 2))
	r.do(r.Blacklist("job", "nm2", true))
	r.do(r.Ask("job", Ask{Count: 2, Time: 10 * time.Second}))
	r.wait(5 * time.Second)
	equal(t, "the released worker runs", r.workerRuns(), false)
	equal(t, "containers on nm1", len(r.Host("nm1").processes), 2)
	r.reaches(Worker, Succeeded, 2)
	r.do(r.EndContainer("job", 1, 0))
	r.ends(rm.StatusSucceeded)
}

func TestEarlyAskThatIsRefusedBecomesAWait(t *testing.T) {
	r := newRig(t, 1)
	r.submit(Manual{})
	r.do(r.Ask("job", Ask{Count: 1, Size: gb(9)}))
	r.wait(3 * time.Second)
	waitOf[RefusedAsk](r)
	r.do(r.Withdraw("job", nil))
	r.wait(time.Second)
	equal(t, "waits", len(r.Waits(r.Job(job))), 0)
}

func TestSilentAMIsReplacedOnceItsNodeIsLost(t *testing.T) {
	r := withWorker(t)
	r.do(r.KillNode("nm2"))
	equal(t, "wait", waitOf[SilentAM](r), SilentAM{Host: "nm2"})
	between(t, "the second AM", r.until("an AM", func() bool { return r.Job(job).am.Attempt == 2 }), 800*time.Second, 802*time.Second)
}

func TestSubmitLater(t *testing.T) {
	r := newRig(t, 1)
	r.do(r.SubmitLater(JobSpec{Name: "job", Work: Manual{}}, 300*time.Millisecond))
	equal(t, "next", r.Describe(r.Upcoming(1)[0]), "submission of job")
	equal(t, "submitted", r.until("the job", func() bool { return r.Job(job) != nil }), 300*time.Millisecond)
	equal(t, "last", r.Describe(r.Last()), "submission of job")
}
