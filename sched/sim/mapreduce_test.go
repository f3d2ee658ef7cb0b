package sim

import (
	"strings"
	"testing"
	"time"

	"yarnbox/sched/rm"
)

func sortJob(maps, reduces int, slowStart float32) MapReduce {
	return MapReduce{Maps: Tasks{Count: maps}, Reduces: Tasks{Count: reduces}, SlowStart: &slowStart}
}

// straggling is a job whose first map runs for longer than any test.
func straggling(maps, reduces int, slowStart float32) MapReduce {
	work := sortJob(maps, reduces, slowStart)
	work.Maps.OwnTimes = map[int]time.Duration{0: 24 * time.Hour}
	return work
}

func (r rig) endFirstTask(kind TaskKind, status int32) {
	r.t.Helper()
	r.until("the task runs", func() bool { return r.task(r.Job(job), kind, 0).State == Running })
	r.do(r.EndContainer(job, int(r.task(r.Job(job), kind, 0).Container.Seq), status))
}

func TestReducesWaitForSlowStartAndThenForEveryMap(t *testing.T) {
	r := newRig(t, 2)
	r.submit(straggling(10, 2, 0.5))
	r.wait(9 * time.Second)
	equal(t, "wait", waitOf[SlowStart](r), SlowStart{Held: 2, Needed: 5, Maps: 10, Share: 0.5})
	r.wait(time.Minute)
	equal(t, "wait", waitOf[Shuffle](r), Shuffle{Reduces: 2, MapsLeft: 1})
	r.endFirstTask(Map, 0)
	equal(t, "a reduce ends", r.task(r.Job(job), Reduce, 0).EndsAt, r.now+defaultTaskTime)
	r.ends(rm.StatusSucceeded)
	equal(t, "progress", r.Progress(r.Job(job)), 1)
	equal(t, "memory left in use", r.rm.Scheduler().Root.Shares[0].Used.MemoryMB, 0)
}

// The figures are those of RMContainerAllocator.scheduleReduces.
func TestRampUpFollowsTheShareOfMapsDone(t *testing.T) {
	r := newRig(t, 2)
	r.submit(sortJob(100, 20, 0))
	r.reaches(Map, Succeeded, 30)
	wait := waitOf[RampUp](r)
	equal(t, "limit", wait.Limit.MemoryMB, 14<<10)
	equal(t, "for reduces", wait.ForReduces.MemoryMB, 4300)
	r.reaches(Map, Succeeded, 70)
	equal(t, "reduces at the ramp-up limit", r.tally(Reduce).Total-waitOf[RampUp](r).Held, 7)
	r.ends(rm.StatusSucceeded)
}

func TestReducesAreKilledForAMapThatRunsAgain(t *testing.T) {
	for _, release := range []string{"2.2.0", "3.4.0"} {
		r := newRig(t, 2, "release="+release)
		work := straggling(1, 1, 0)
		work.Maps.Size, work.Reduces.Size = gb(7), gb(3)
		r.submit(work)
		r.reaches(Reduce, Shuffling, 1)
		r.do(r.SickenNode("nm1"))
		r.wait(10 * time.Second)
		equal(t, "killed reduces in "+release, r.tally(Reduce).Killed, 1)
		r.do(r.CureNode("nm1"))
		r.endFirstTask(Map, 0)
		r.ends(rm.StatusSucceeded)
	}
}

func TestFourthFailureOfATaskFailsTheJob(t *testing.T) {
	r := newRig(t, 1)
	r.submit(straggling(1, 0, 1))
	for failures := range 4 {
		r.endFirstTask(Map, exitError)
		r.until("the failure is counted", func() bool { return r.tally(Map).Failed > failures })
	}
	r.ends(rm.StatusFailed)
	equal(t, "diagnostics", r.Job(job).Diagnostics, "map 1 failed 4 times")
}

func TestThreeFailuresBlacklistAHost(t *testing.T) {
	r := newRig(t, 4)
	work := sortJob(200, 0, 1)
	r.submit(work)
	r.wait(9 * time.Second)
	bad := r.Host(r.awayFromAM())
	for _, id := range bad.report()[:3] {
		r.do(r.EndContainer("job", int(id.Seq), exitError))
	}
	r.wait(30 * time.Second)
	equal(t, "containers on the blacklisted host", len(bad.processes), 0)
	r.ends(rm.StatusSucceeded)
}

func TestMapsOfAnUnusableNodeRunAgainWhileAReduceNeedsThem(t *testing.T) {
	for reduces, again := range map[int]bool{0: false, 1: true} {
		r := newRig(t, 2)
		r.submit(straggling(6, reduces, 1))
		r.reaches(Map, Succeeded, 5)
		r.do(r.SickenNode(r.task(r.Job(job), Map, 1).Host))
		r.wait(time.Minute)
		equal(t, "the map ran again", r.task(r.Job(job), Map, 1).Attempts == 2, again)
	}
}

func TestTasksOnADeadHostTimeOutAndAreReplacedAfterTheCallToStopThem(t *testing.T) {
	r := newRig(t, 2, "yarn.nm.liveness-monitor.expiry-interval-ms=3000000")
	r.submit(sortJob(4, 0, 1))
	r.reaches(Map, Running, 4)
	dead := r.awayFromAM()
	r.do(r.KillNode(dead))
	r.wait(time.Minute)
	equal(t, "silent", waitOf[SilentTasks](r).Count, 2)
	stopping := r.reaches(Map, Stopping, 2)
	between(t, "the time-out", stopping, 600*time.Second, 640*time.Second)
	equal(t, "call", waitOf[NoAnswer](r).Call, StopTask)
	equal(t, "asked again", r.reaches(Map, Asked, 2), stopping+3*time.Minute)
	r.ends(rm.StatusSucceeded)
	equal(t, "failed attempts", r.tally(Map).Failed, 2)
}

func TestOutputLostInAReconnectIsFoundByFetchFailures(t *testing.T) {
	r := newRig(t, 2)
	r.submit(sortJob(4, 1, 1))
	r.reaches(Map, Succeeded, 4)
	r.do(r.ReconnectNode(NodeSpec{Name: r.awayFromAM()}))
	r.wait(10 * time.Second)
	equal(t, "maps lost", waitOf[LostOutput](r).Maps, 2)
	between(t, "the end", r.ends(rm.StatusSucceeded), 90*time.Second, 150*time.Second)
}

func TestNewAttemptKeepsFinishedMaps(t *testing.T) {
	r := newRig(t, 2)
	r.submit(straggling(4, 1, 0))
	r.reaches(Map, Succeeded, 3)
	r.do(r.EndContainer("job", 1, exitError))
	r.until("a second AM", func() bool { return r.Job(job).am.Attempt == 2 })
	r.endFirstTask(Map, 0)
	r.ends(rm.StatusSucceeded)
	equal(t, "containers given to maps", r.tally(Map).Placed[Anywhere], 5)
}

func TestMapsRunBesideTheirSplits(t *testing.T) {
	r := newRig(t, 6, "cs.rack-locality-additional-delay=6")
	work := sortJob(8, 0, 1)
	work.Splits = [][]string{{"nm3"}, {"nm6", "gone"}}
	r.submit(work)
	r.ends(rm.StatusSucceeded)
	equal(t, "node-local maps", r.tally(Map).Placed[NodeLocal], 8)
	equal(t, "host of the fourth", r.task(r.Job(job), Map, 3).Host, "nm6")
}

func TestRunningLimitHoldsMapsBack(t *testing.T) {
	r := newRig(t, 2, "mapreduce.job.running.map.limit=3")
	r.submit(sortJob(10, 0, 1))
	r.wait(8 * time.Second)
	equal(t, "wait", waitOf[RunningLimit](r), RunningLimit{Kind: Map, Held: 7, Limit: 3})
	r.until("the job ends", func() bool { return r.tally(Map).Active() > 3 || r.app().State.Final() })
	r.ends(rm.StatusSucceeded)
}

func TestTaskAboveTheMaximumAllocationKillsTheJob(t *testing.T) {
	r := newRig(t, 1)
	r.submit(MapReduce{Maps: Tasks{Count: 1, Size: gb(9)}})
	r.ends(rm.StatusKilled)
	if got := r.Job(job).Diagnostics; !strings.Contains(got, "maximum allocation") {
		t.Errorf("diagnostics = %q", got)
	}
}

func TestJitterDependsOnTheSeedAlone(t *testing.T) {
	end := func(seed uint64) time.Duration {
		r := newRig(t, 1)
		r.Seed(seed)
		r.submit(MapReduce{Maps: Tasks{Count: 1, Jitter: time.Hour / 2}})
		return r.ends(rm.StatusSucceeded)
	}
	if first := end(1); first != end(1) || first == end(2) {
		t.Errorf("seeds 1, 1 and 2 end at %v, %v and %v", first, end(1), end(2))
	}
}

// ResourceCalculatorUtils lets any number of tasks fit a resource of which they need none.
func TestTasksMayNeedNoVCores(t *testing.T) {
	r := newRig(t, 1, "cs.resource-calculator=org.apache.hadoop.yarn.util.resource.DominantResourceCalculator",
		"mapreduce.map.cpu.vcores=0", "mapreduce.reduce.cpu.vcores=0")
	r.submit(MapReduce{Maps: Tasks{Count: 20}, Reduces: Tasks{Count: 2}})
	r.ends(rm.StatusSucceeded)
}
