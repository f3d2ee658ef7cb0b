package rm

import (
	"fmt"
	"slices"
	"testing"

	"yarnbox/sched"
)

// cluster has nodes of 64 GB and one running app, whose AM is on the first.
func cluster(b *testing.B, nodes int) *rig {
	r := &rig{t: b}
	r.do(words{"start", "cs.user-limit-factor=100"})
	r.SetLog(nil, 0)
	for i := range nodes {
		r.do(words{"register", fmt.Sprint("n", i), "64/64"})
	}
	r.do(words{"submit", "1"})
	r.do(words{"beat", "n0"})
	r.do(words{"launch", "1.1"})
	return r
}

// churn ends one container on each node, if it runs ten, and starts another.
func (r *rig) churn(running [][]sched.ContainerID) {
	ask := sched.Ask{Key: sched.Key{Priority: 1}, Place: sched.Anywhere, Size: size("1"), Count: len(running), Relax: true}
	reply, err := r.Allocate(Allocate{Attempt: sched.AttemptID{App: 1, Attempt: 1}, Asks: []sched.Ask{ask}})
	if err != nil {
		r.t.Fatal(err)
	}
	r.drain()
	for _, c := range reply.Allocated {
		running[c.Node] = append(slices.Clip(running[c.Node]), c.ID)
	}
	for i, list := range running {
		beat := Heartbeat{Node: sched.NodeID(i), Healthy: true, Running: list}
		if len(list) > 10 {
			beat.Running, beat.Completed = list[1:], []ContainerStatus{{ID: list[0]}}
		}
		running[i] = beat.Running
		r.Heartbeat(&beat, &HeartbeatReply{})
		r.drain()
	}
}

func busyCluster(b *testing.B, nodes int) (*rig, [][]sched.ContainerID) {
	r, running := cluster(b, nodes), make([][]sched.ContainerID, nodes)
	for range 12 {
		r.churn(running)
	}
	b.ReportAllocs()
	return r, running
}

func eachSize(b *testing.B, bench func(b *testing.B, nodes int)) {
	for _, nodes := range []int{100, 10_000} {
		b.Run(fmt.Sprint(nodes, " nodes"), func(b *testing.B) { bench(b, nodes) })
	}
}

func BenchmarkQuietHeartbeat(b *testing.B) {
	eachSize(b, func(b *testing.B, nodes int) {
		r, running := busyCluster(b, nodes)
		for i := 0; b.Loop(); i = (i + 7919) % nodes {
			r.Heartbeat(&Heartbeat{Node: sched.NodeID(i), Healthy: true, Running: running[i]}, &HeartbeatReply{})
			r.drain()
		}
	})
}

func BenchmarkContainerLife(b *testing.B) {
	eachSize(b, func(b *testing.B, nodes int) {
		r, running := busyCluster(b, nodes)
		for b.Loop() {
			r.churn(running)
		}
		b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*nodes), "ns/container")
	})
}

func BenchmarkClone(b *testing.B) {
	eachSize(b, func(b *testing.B, nodes int) {
		r, _ := busyCluster(b, nodes)
		for b.Loop() {
			r.Clone()
		}
	})
}
