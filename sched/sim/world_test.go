package sim

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"yarnbox/sched/rm"
)

// disturb does one random thing, which may well be refused, and lets time pass.
func (r rig) disturb(random *rand.Rand) {
	host, job := fmt.Sprint("nm", 1+random.IntN(len(r.hosts))), fmt.Sprint("job", random.IntN(len(r.jobs)+1))
	size := gb(1 + random.Int64N(4))
	tasks := Tasks{Count: random.IntN(12), Size: size, Jitter: 20 * time.Second}
	works := []Work{
		MapReduce{Maps: tasks, Reduces: Tasks{Count: random.IntN(4)}, Replicas: random.IntN(3)},
		Spark{Executors: 2, Size: size, Time: time.Minute}, Manual{},
	}
	onNode := []func(string) error{
		r.KillNode, r.StopNode, r.StartNode, r.StartNode, r.BeatNode, r.IsolateNode, r.HealNode, r.HealNode, r.SickenNode, r.CureNode, r.LoseNode,
	}
	switch random.IntN(8) {
	case 0, 1:
		_, _ = r.Submit(JobSpec{Name: fmt.Sprint("job", len(r.jobs)), Work: works[random.IntN(4)%3]})
	case 2:
		_ = r.Ask(job, Ask{Count: 2, Size: size, Hosts: []string{host}, Time: 30 * time.Second})
	case 3:
		_ = r.EndContainer(job, 1+random.IntN(6), int32(random.IntN(2)))
	case 4:
		_ = r.ReconnectNode(NodeSpec{Name: host, Port: 8041 + random.IntN(4)/3})
	default:
		_ = onNode[random.IntN(len(onNode))](host)
	}
	r.wait(time.Duration(random.IntN(4)*random.IntN(4)) * 3 * time.Second)
}

func disturbedRig(t *testing.T, seed uint64) rig {
	r := newRig(t, 4,
		"cs.maximum-am-resource-percent=0.3", "yarn.nm.liveness-monitor.expiry-interval-ms=60000", "mapreduce.task.timeout=50000",
		"yarn.client.nodemanager-connect.max-wait-ms=30000",
		fmt.Sprint("yarn.nodemanager.recovery.enabled=", seed%2 == 0), fmt.Sprint("yarn.nodemanager.recovery.supervised=", seed%4 == 0))
	for random := rand.New(rand.NewPCG(seed, 0)); r.now < 5*time.Minute; {
		r.disturb(random)
		r.checkTallies()
	}
	return r
}

func (r rig) checkTallies() {
	for _, j := range r.jobs {
		for _, tally := range j.Tallies() {
			var counted [taskStates]int
			for i := range tally.Total {
				counted[r.task(j, tally.Kind, i).State]++
			}
			equal(r.t, j.Spec.Name+"'s tasks by state", counted, tally.In)
		}
	}
}

func TestCloneContinuesAsTheOriginal(t *testing.T) {
	for seed := range uint64(40) {
		original := disturbedRig(t, seed)
		var logs [2][]string
		for i, r := range []rig{original, {original.Clone(), t}} {
			r.rm.SetLog(func(line rm.LogLine) { logs[i] = append(logs[i], line.String()) }, slog.LevelInfo)
			for random := rand.New(rand.NewPCG(seed, 1)); r.now < 8*time.Minute; {
				r.disturb(random)
				for _, j := range r.jobs[:i*len(r.jobs)] {
					r.Waits(j) // looking changes nothing
				}
			}
			for _, j := range r.jobs {
				logs[i] = append(logs[i], fmt.Sprint(j.Tallies(), r.Waits(j)))
			}
		}
		if !slices.Equal(logs[0], logs[1]) {
			t.Errorf("seed %d: the copy went another way", seed)
		}
	}
}

func TestEveryJobEndsOnceTheFaultsAreOver(t *testing.T) {
	for seed := range uint64(100) {
		r := disturbedRig(t, seed)
		for _, h := range r.hosts {
			for _, mend := range []func(string) error{r.HealNode, r.CureNode, r.StartNode} {
				_ = mend(h.Name) // it may not need that
			}
		}
		for _, j := range r.jobs {
			if j.Spec.Work == (Manual{}) {
				r.rm.KillApp(rm.KillApp{App: j.App})
			}
		}
		r.until(fmt.Sprint("the jobs of seed ", seed, " end"), func() bool { return r.rm.Scheduler().Root.AppCount() == 0 && r.Settled() })
		r.wait(2 * time.Minute)
		for _, h := range r.hosts {
			equal(t, fmt.Sprintf("seed %d: processes left on %s", seed, h.Name), len(h.processes), 0)
		}
	}
}

func BenchmarkIdleHeartbeat(b *testing.B) {
	r := newRig(b, 10_000)
	r.wait(2 * time.Second)
	b.ReportAllocs()
	for b.Loop() {
		for r.Step(Never); !r.Settled(); {
			r.Step(Never)
		}
	}
}

func BenchmarkMillionTasks(b *testing.B) {
	for b.Loop() {
		r := newRig(b, 10_000)
		for i := range 100 {
			work := MapReduce{Maps: Tasks{Count: 9900, Jitter: 10 * time.Second}, Reduces: Tasks{Count: 100}}
			_, err := r.Submit(JobSpec{Name: fmt.Sprint("job", i), Work: work})
			r.do(err)
		}
		r.wait(time.Second)
		r.until("every job ends", func() bool { return r.rm.Scheduler().Root.AppCount() == 0 })
	}
}
