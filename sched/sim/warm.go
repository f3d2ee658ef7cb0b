package sim

// warmBatch is about as many cache misses as a processor can have in flight, times a few.
const warmBatch = 32

// warmth has no effect on a run.
type warmth struct {
	left int   // events until the next batch
	sum  int64 // of what was read, so that the compiler keeps the reads
}

// warmUp reads the records of the nodes that will heartbeat next. In a large
// cluster each heartbeat would otherwise wait for several cache misses, one
// after another; read together, they overlap. Go has no prefetch instruction.
func (w *World) warmUp() {
	if w.warm.left--; w.warm.left > 0 || len(w.clock.queue)-w.clock.head < 16*warmBatch {
		return
	}
	next, sum := w.clock.queue[w.clock.head:][:warmBatch], int64(0)
	for i := range next {
		h := &w.hosts[next[i].Host]
		sum += int64(h.Node) + int64(len(h.completed))
	}
	for i := range next {
		node := w.hosts[next[i].Host].Node
		sum += int64(w.rm.LastHeartbeat(node)) + int64(w.rm.Node(node).State)
		if n := w.rm.Scheduler().Node(node); n != nil {
			sum += int64(n.Partition) + n.Free().MemoryMB + n.Killable.MemoryMB
		}
	}
	w.warm = warmth{left: warmBatch, sum: sum}
}
