package sched

import (
	"fmt"
	"strings"
	"testing"
)

func evenQueues(count int) (settings string, names []string) {
	for i := range count {
		names = append(names, fmt.Sprint("q", i))
		settings += fmt.Sprintf(" root.q%d.capacity=1w root.q%d.user-limit-factor=-1", i, i)
	}
	return "root.queues=" + strings.Join(names, ",") + settings, names
}

// BenchmarkAllocate times a heartbeat that places one container, which then finishes.
func BenchmarkAllocate(b *testing.B) {
	for name, settings := range map[string]string{"default": "", "dominant": dominant, "multi-node": multiNode} {
		for _, queues := range []int{1, 200} {
			b.Run(fmt.Sprintf("%s/queues=%d", name, queues), func(b *testing.B) {
				tree, names := evenQueues(queues)
				r := newRig(b, tree, settings)
				for range 1000 {
					r.node(64, "")
				}
				for _, queue := range names {
					r.ask(r.start(queue, "u"), 1, 1<<30, 1)
				}
				running := make([]Container, 10000)
				for i := 0; b.Loop(); i++ {
					oldest := &running[i%len(running)]
					r.ContainerFinished(oldest.Node, oldest.ID, 0)
					r.TakeChanges()
					r.Schedule(NodeID(i % 1000))
					*oldest = r.Allocate(r.TakeChanges()[0].Container.ID.AttemptID(), AllocateRequest{}).Containers[0]
				}
			})
		}
	}
}

// BenchmarkFruitless has the shape of TestCapacitySchedulerPerf: 100 apps, all over their user's limit.
func BenchmarkFruitless(b *testing.B) {
	r := newRig(b, dominant)
	r.node(10, "")
	r.node(10, "")
	for range 100 {
		r.ask(r.start("default", "u"), 1, 1, 1)
	}
	r.must(r.Refresh(r.parse("root.default.user-limit-factor=0")))
	for i := 0; b.Loop(); i++ {
		r.Schedule(NodeID(i % 2))
	}
}
