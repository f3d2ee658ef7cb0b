package reference

import "testing"

// BenchmarkWorkload times yarnbox's side of sched/reference/bench, with no Java.
func BenchmarkWorkload(b *testing.B) {
	for _, w := range workloads() {
		b.Run(w.String(), func(b *testing.B) {
			st, err := w.prepare()
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				b.StopTimer()
				s := st.rm.Scheduler().Clone()
				b.StartTimer()
				w.beat(s)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*w.heartbeats), "ns/heartbeat")
		})
	}
}
