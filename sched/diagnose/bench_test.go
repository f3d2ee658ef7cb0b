package diagnose_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/hunt"
	"yarnbox/sched/scenario"
	"yarnbox/sched/sim"
)

const backlog = `load %s
submit mapreduce greedy queue=%s maps=100000 map-mem=4G map-time=10m reduces=10
wait 20s
`

// eachCluster runs a benchmark on a small and a large preset, once they have a backlog.
func eachCluster(b *testing.B, bench func(*testing.B, *scenario.Run)) {
	for _, preset := range []struct{ name, queue string }{{"busy", "dev"}, {"large", "root.labs.batch"}} {
		var run *scenario.Run
		b.Run(preset.name, func(b *testing.B) {
			if run == nil {
				var err error
				if run, err = play(fmt.Sprintf(backlog, preset.name, preset.queue)); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportAllocs()
			bench(b, run)
		})
	}
}

func waitingJobs(b *testing.B, w *sim.World) (apps []sched.AppID) {
	for a := range w.RM().Scheduler().Apps() {
		if !a.TotalUsage().Pending.IsZero() {
			apps = append(apps, a.ID)
		}
	}
	if len(apps) == 0 {
		b.Fatal("no job waits")
	}
	return apps
}

func BenchmarkWhy(b *testing.B) {
	eachCluster(b, func(b *testing.B, run *scenario.Run) {
		apps := waitingJobs(b, run.World())
		for i := 0; b.Loop(); i++ {
			diagnose.Why(run.World(), apps[i%len(apps)])
		}
	})
}

func BenchmarkWalk(b *testing.B) {
	eachCluster(b, func(b *testing.B, run *scenario.Run) {
		for b.Loop() {
			if _, err := diagnose.Walk(run.World(), "nm1"); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func BenchmarkRemedies(b *testing.B) {
	eachCluster(b, func(b *testing.B, run *scenario.Run) {
		apps := waitingJobs(b, run.World())
		for i := 0; b.Loop(); i++ {
			hunt.Remedies(context.Background(), run.Copy(), apps[i%len(apps)], nil)
		}
	})
}

// BenchmarkDetectors plays the same minutes with and without them. The difference is their cost.
func BenchmarkDetectors(b *testing.B) {
	eachCluster(b, func(b *testing.B, run *scenario.Run) {
		var spent [2]time.Duration
		events := 0
		for b.Loop() {
			for watched := range spent {
				w, d := run.World().Clone(), new(diagnose.Detectors)
				d.Observe(w, []sched.Change{{Kind: sched.NodeChanged}}) // opens the books
				start := time.Now()
				for until := w.Now() + 4*time.Minute; w.Step(until); events += watched {
					if changes := w.RM().TakeChanges(); watched == 1 {
						d.Observe(w, changes)
					}
				}
				spent[watched] += time.Since(start)
			}
		}
		b.ReportMetric(float64(spent[0])/float64(events), "bare-ns/event")
		b.ReportMetric(float64(spent[1]-spent[0])/float64(events), "detector-ns/event")
	})
}

func BenchmarkDetectorsWhenNothingChanges(b *testing.B) {
	eachCluster(b, func(b *testing.B, run *scenario.Run) {
		w, d := run.World(), new(diagnose.Detectors)
		for b.Loop() {
			d.Observe(w, nil)
		}
	})
}
