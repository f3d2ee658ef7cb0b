package views

import (
	"fmt"
	"testing"
	"time"

	"github.com/muesli/termenv"

	"yarnbox/sched/scenario"
)

// busyCluster keeps every node full and some work waiting, whatever the number of nodes.
func busyCluster(nodes int) string {
	return fmt.Sprintf(`set root.queues=etl,sql root.etl.capacity=60 root.sql.capacity=40 cs.maximum-am-resource-percent=0.5
node add nm count=%d mem=32G vcores=16
submit mapreduce sort count=4 queue=etl maps=%d map-mem=4G map-time=30s reduces=4 jitter=30s
submit spark query count=4 queue=sql executors=%d mem=8G
wait 20s`, nodes, nodes*50, nodes)
}

// BenchmarkFrame draws a cluster at 200x60. Its state changes before every frame. Stepping is the
// worst case, as a paused screen reuses nothing.
func BenchmarkFrame(b *testing.B) {
	playing := Playback{Playing: true, Speed: 1}
	for _, nodes := range []int{20, 100, 5000, 10000} {
		s := written(b, busyCluster(nodes)).toEnd()
		s.screen = NewScreen(Theme{Profile: termenv.TrueColor})
		for _, c := range []struct {
			name string
			ui   UI
		}{
			{"playing", UI{Playback: playing}},
			{"bars", UI{Playback: playing, Nodes: Bars}},
			{"sorted", UI{Playback: playing, Sort: ByUse, Filter: [PaneCount]string{Nodes: "nm"}}},
			{"stepping", UI{}},
		} {
			b.Run(fmt.Sprintf("%s/nodes=%d", c.name, nodes), func(b *testing.B) {
				s.UI = c.ui
				s.Width, s.Height = 200, 60
				for range b.N {
					b.StopTimer()
					s.to(scenario.ToTime(s.Run.Now() + time.Millisecond))
					b.StartTimer()
					s.frame()
				}
			})
		}
	}
}
