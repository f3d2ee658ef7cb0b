package scenario

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"testing"
	"time"
)

// busyCluster keeps a cluster full for some hours. Each hour brings a job for every 5 nodes and 100 containers for every node.
func busyCluster(nodes, leaves, hours int) string {
	const perParent = 10
	var text strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	names := func(prefix string, n int) string { return strings.Join(numbered(prefix, n), ",") }
	parents, children := max(leaves/perParent, 1), min(leaves, perParent)
	line("set root.queues=%s cs.user-limit-factor=8 cs.maximum-am-resource-percent=0.5 cs.maximum-applications=100000", names("p", parents))
	line("node add nm count=%d racks=%d mem=32G vcores=16", nodes, max(nodes/40, 2))
	var settings, jobs []string
	for p := 1; p <= parents; p++ {
		settings = append(settings, fmt.Sprintf("set root.p%d.capacity=%g root.p%[1]d.queues=%[3]s", p, 100/float64(parents), names(fmt.Sprintf("q%d-", p), children)))
		for q := 1; q <= children; q++ {
			settings = append(settings, fmt.Sprintf("set root.p%d.q%[1]d-%d.capacity=%g", p, q, 100/float64(children)))
			count := nodes / 5 / leaves
			jobs = append(jobs, fmt.Sprintf("submit mapreduce j%d-%d- queue=q%[1]d-%[2]d user=u%[2]d count=%d every=%ds maps=490 map-mem=%dG map-time=%ds reduces=10 reduce-mem=8G jitter=1m slowstart=0.8",
				p, q, count*hours, 3000/count, 2+2*((p+q)%3), 150+10*q))
		}
	}
	cluster, rest, _ := strings.Cut(text.String(), "\n")
	return fmt.Sprintf("%s\n%s\n%s%s\nwait %dh\n", cluster, strings.Join(settings, "\n"), rest, strings.Join(jobs, "\n"), hours)
}

func playBusy(b *testing.B, text string, o Options) *Run {
	b.Helper()
	script, err := loader.Parse(b.Context(), "busy.scenario", []byte(text))
	if err != nil {
		b.Fatal(err)
	}
	r, err := Play(b.Context(), script, o)
	if err != nil {
		b.Fatal(err)
	}
	return r
}

// reportMemory gives all that the process has taken from the system, so run one benchmark at a time.
func reportMemory(b *testing.B) {
	total := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	metrics.Read(total)
	b.ReportMetric(float64(total[0].Value.Uint64()>>20), "peak-MB")
}

func BenchmarkBusyHour(b *testing.B) {
	for _, size := range []struct{ nodes, leaves int }{{20, 4}, {100, 20}, {1000, 20}, {1000, 200}, {5000, 200}, {10000, 200}} {
		b.Run(fmt.Sprintf("%d-nodes-%d-queues", size.nodes, size.leaves), func(b *testing.B) {
			var r *Run
			for text := busyCluster(size.nodes, size.leaves, 1); b.Loop(); {
				r = playBusy(b, text, Options{})
			}
			containers := 0
			for _, job := range r.world.Jobs() {
				for _, tally := range job.Tallies() {
					for _, n := range tally.Placed {
						containers += n
					}
				}
			}
			b.ReportMetric(r.Now().Seconds()*float64(b.N)/b.Elapsed().Seconds(), "x-real-time")
			b.ReportMetric(float64(containers), "containers")
			b.ReportMetric(float64(r.steps), "events")
			reportMemory(b)
		})
	}
}

// BenchmarkRewind plays a run with history, and then goes to random points and one step back from each.
func BenchmarkRewind(b *testing.B) {
	for name, text := range map[string]string{"20-nodes-24h": busyCluster(20, 4, 24), "10000-nodes-1h": busyCluster(10000, 200, 1)} {
		b.Run(name, func(b *testing.B) {
			defer debug.SetGCPercent(debug.SetGCPercent(25)) // as on the screen
			start := time.Now()
			r := playBusy(b, text, Options{History: true})
			end, played, random := r.Now(), time.Since(start), rand.New(rand.NewPCG(1, 0))
			var jump, step, all time.Duration
			timed := func(worst *time.Duration, g Goal) {
				start := time.Now()
				r.goTo(g)
				*worst, all = max(*worst, time.Since(start)), all+time.Since(start)
			}
			for b.Loop() {
				timed(&jump, ToTime(time.Duration(random.Int64N(int64(end)))))
				timed(&step, BySteps(-1))
			}
			b.ReportMetric(end.Seconds()/played.Seconds(), "x-real-time")
			b.ReportMetric(all.Seconds()*1000/float64(b.N), "mean-jump-ms")
			b.ReportMetric(jump.Seconds()*1000, "worst-jump-ms")
			b.ReportMetric(step.Seconds()*1000, "worst-step-back-ms")
			b.ReportMetric(float64(len(r.history.checkpoints)), "checkpoints")
			reportMemory(b)
			runtime.GC()
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.HeapAlloc>>20), "live-MB")
			runtime.KeepAlive(r)
		})
	}
}
