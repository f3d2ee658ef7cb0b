package sim

import (
	"strings"
	"testing"
	"time"

	"yarnbox/sched/conf"
	"yarnbox/sched/rm"
)

const (
	recovery   = "yarn.nodemanager.recovery.enabled=true"
	supervised = "yarn.nodemanager.recovery.supervised=true"
)

// withWorker runs a manual job with its AM on nm2 and container 2 on nm1.
func withWorker(t *testing.T, settings ...string) rig {
	r := newRig(t, 2, settings...)
	r.submit(Manual{})
	r.do(r.Ask("job", Ask{Count: 1, Hosts: []string{"nm1"}}))
	r.wait(5 * time.Second)
	equal(t, "the worker's host", r.task(r.Job(job), Worker, 0).Host, "nm1")
	equal(t, "the AM's host", r.awayFromAM(), "nm1")
	return r
}

func (r rig) workerRuns() bool { return r.Host("nm1").Runs(r.Job(job).container(2)) }

func TestDeadHostIsLostAtTheFirstScanAfterItsExpiry(t *testing.T) {
	r := withWorker(t)
	r.do(r.KillNode("nm1"))
	equal(t, "LOST", r.becomes(rm.NodeLost), 800*time.Second)
	r.reaches(Worker, Failed, 1)

	r.do(r.ReconnectNode(NodeSpec{Name: "nm1", Capability: gb(4)}))
	r.wait(0)
	equal(t, "state", r.state(), rm.NodeRunning)
	equal(t, "cluster memory", r.rm.Scheduler().Cluster.MemoryMB, 12<<10)
}

func TestStopUnregistersUnlessSupervised(t *testing.T) {
	for _, c := range []struct {
		settings []string
		want     rm.NodeState
	}{{nil, rm.NodeShutDown}, {[]string{recovery}, rm.NodeShutDown}, {[]string{recovery, supervised}, rm.NodeRunning}} {
		r := withWorker(t, c.settings...)
		r.do(r.StopNode("nm1"))
		r.wait(time.Minute)
		equal(t, "state", r.state(), c.want)
		r.do(r.StartNode("nm1"))
		r.wait(5 * time.Second)
		equal(t, "the worker survives", r.workerRuns() && r.tally(Worker).In[Running] == 1, c.want == rm.NodeRunning)
	}
}

func TestReconnectKeepsContainersOnlyWithRecovery(t *testing.T) {
	for settings, want := range map[string]int{"yarn.nodemanager.recovery.enabled=false": 0, recovery: 1} {
		r := withWorker(t, settings)
		r.do(r.ReconnectNode(NodeSpec{Name: "nm1", Capability: gb(16)}))
		r.wait(3 * time.Second)
		equal(t, "running workers", r.tally(Worker).In[Running], want)
		equal(t, "cluster memory", r.rm.Scheduler().Cluster.MemoryMB, 24<<10)
	}
}

func TestNewPortCountsTheHostTwiceUntilExpiry(t *testing.T) {
	r := newRig(t, 1)
	r.do(r.ReconnectNode(NodeSpec{Name: "nm1", Port: 9000}))
	r.wait(599 * time.Second)
	equal(t, "nodes", r.rm.Scheduler().NodeCount, 2)
	r.wait(201 * time.Second)
	equal(t, "nodes", r.rm.Scheduler().NodeCount, 1)
}

func TestRecoveredNodeManagerReportsContainersLostWithItsHost(t *testing.T) {
	r := withWorker(t, recovery)
	r.do(r.KillNode("nm1"))
	r.do(r.StartNode("nm1"))
	between(t, "the failure", r.reaches(Worker, Failed, 1), 5*time.Second, 8*time.Second)
}

func TestHealedNodeResumesAtItsNextRetry(t *testing.T) {
	r := withWorker(t)
	r.do(r.IsolateNode("nm1"))
	r.wait(10 * time.Second)
	r.do(r.HealNode("nm1"))
	node := r.Host("nm1").Node
	equal(t, "heard again", r.until("a heartbeat", func() bool { return r.rm.LastHeartbeat(node) > 5*time.Second }), 36*time.Second)
	equal(t, "the worker runs", r.workerRuns(), true)
}

func TestNodeHealedAfterExpiryResyncsAndLosesItsContainers(t *testing.T) {
	r := withWorker(t)
	r.do(r.IsolateNode("nm1"))
	r.becomes(rm.NodeLost)
	r.do(r.HealNode("nm1"))
	r.becomes(rm.NodeRunning)
	equal(t, "the worker outlives the resync", r.workerRuns(), true)
	r.wait(3 * time.Second)
	equal(t, "the worker runs", r.workerRuns(), false)
}

func TestIsolatedNodeManagerGivesUp(t *testing.T) {
	r := newRig(t, 1)
	r.do(r.IsolateNode("nm1"))
	equal(t, "it stops", r.until("stopped", func() bool { return r.Host("nm1").State == Stopped }), 901*time.Second)
}

func TestUnhealthyNodeLosesItsContainersAndComesBackEmpty(t *testing.T) {
	r := withWorker(t)
	r.do(r.SickenNode("nm1"))
	r.wait(3 * time.Second)
	equal(t, "state", r.state(), rm.NodeUnhealthy)
	equal(t, "the worker runs", r.workerRuns(), false)
	r.do(r.CureNode("nm1"))
	r.wait(time.Second)
	equal(t, "nodes", r.rm.Scheduler().NodeCount, 2)
}

func TestDrainingWaitsForTheWholeJob(t *testing.T) {
	r := withWorker(t)
	r.do(r.DecommissionNode("nm1", true, time.Hour))
	r.do(r.EndContainer("job", 2, 0))
	r.wait(time.Minute)
	equal(t, "state", r.state(), rm.NodeDecommissioning)
	r.do(r.FinishJob("job"))
	r.wait(5 * time.Second)
	equal(t, "state", r.state(), rm.NodeDecommissioned)
	if r.StartNode("nm1") == nil || r.Host("nm1").State != Stopped {
		t.Error("an excluded host started")
	}
	r.do(r.RecommissionNode("nm1"))
	r.do(r.StartNode("nm1"))
	r.becomes(rm.NodeRunning)
}

func TestEndOfAContainerRestartsTheHeartbeatsPhase(t *testing.T) {
	for setting, want := range map[string]time.Duration{"on": 6300 * time.Millisecond, "off": 6 * time.Second} {
		r := withWorker(t, "heartbeat-on-finish="+setting)
		r.wait(300 * time.Millisecond)
		r.do(r.EndContainer("job", 2, 0))
		r.wait(0)
		equal(t, "next heartbeat", r.Host("nm1").NextBeat, want)
	}
}

func TestLaunchOnADeadNodeFailsAfterItsRetries(t *testing.T) {
	r := newRig(t, 1)
	r.submit(Manual{})
	r.wait(0)
	r.do(r.BeatNode("nm1"))
	r.do(r.KillNode("nm1"))
	r.wait(25 * time.Second)
	equal(t, "wait", waitOf[NoAnswer](r), NoAnswer{
		Call: LaunchAM, Host: "nm1", Count: 1, Retry: 2, Retries: 18, Interval: 10 * time.Second, GivesUpAt: 3 * time.Minute,
	})
	equal(t, "second attempt", r.until("a retry", func() bool { return len(r.app().Attempts) == 2 }), 3*time.Minute)
}

func TestRefusedActionsSayWhyAndChangeNothing(t *testing.T) {
	r := withWorker(t)
	_, err := r.Submit(JobSpec{Name: "spark", Work: Spark{}})
	r.do(err)
	for want, err := range map[string]error{
		`did you mean "nm1"`:          r.KillNode("nm1x"),
		`did you mean "job"`:          r.Ask("jobb", Ask{Count: 1}),
		"already a node":              r.AddNode(NodeSpec{Name: "nm1"}),
		"already up":                  r.StartNode("nm1"),
		"not isolated":                r.HealNode("nm1"),
		"minimum allocations":         r.ReconnectNode(NodeSpec{Name: "nm1", Capability: gb(1).Scale(0.5)}),
		"label":                       r.AddNode(NodeSpec{Name: "nm3", Label: "none"}),
		"no running container 9":      r.EndContainer("job", 9, 0),
		"needs a manual job":          r.Ask("spark", Ask{Count: 1}),
		"maximum":                     r.Ask("job", Ask{Count: 1, Size: gb(9)}),
		"needs a host or a rack":      r.Ask("job", Ask{Count: 1, Strict: true}),
		"no container 1 besides its ": r.Release("job", 1),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want one with %q", err, want)
		}
	}
	r.wait(5 * time.Second)
	equal(t, "hosts", len(r.Hosts()), 2)
	equal(t, "the worker runs", r.workerRuns(), true)
	equal(t, "workers", r.tally(Worker).Total, 1)
	equal(t, "waits", len(r.Waits(r.Job(job))), 0)
}

// RMProxy and ServerProxy both take -1 as no limit.
func TestAConnectWaitOfMinusOneNeverEnds(t *testing.T) {
	r := newRig(t, 1, "yarn.resourcemanager.connect.max-wait.ms=-1", "yarn.client.nodemanager-connect.max-wait-ms=-1")
	r.do(r.IsolateNode("nm1"))
	r.wait(time.Hour)
	equal(t, "the NodeManager", r.Host("nm1").State, Up)
	equal(t, "its clients' patience", r.config().NodeManager.ConnectWait, conf.Forever)
}
