package reference

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"regexp"
	"runtime"
	"time"

	"yarnbox/sched"
)

// Bench times the workloads whose names match, on yarnbox and on Hadoop, and prints the ratios.
func Bench(r Release, only *regexp.Regexp, out io.Writer) error {
	h, err := Open(r)
	if err != nil {
		return err
	}
	defer h.Close()
	h.options = []string{"-XX:+UseParallelGC", "-Xms3g"} // and the optimising compiler

	const row = "%-34s %10v %12v %12v %7v\n"
	fmt.Fprintf(out, row, "workload", "placed", "Hadoop/s", "yarnbox/s", "ratio")
	worst := math.Inf(1)
	for _, w := range workloads() {
		if !only.MatchString(w.String()) {
			continue
		}
		race, err := w.race(h)
		if err != nil {
			return fmt.Errorf("%v: %w", w, err)
		}
		work := race.placed
		if w.fruitless {
			work = w.heartbeats
		}
		ratio := race.theirs.Seconds() / race.ours.Seconds()
		worst = min(worst, ratio)
		fmt.Fprintf(out, row, w, race.placed, perSecond(work, race.theirs), perSecond(work, race.ours), fmt.Sprintf("%.1f", ratio))
	}
	fmt.Fprintf(out, "worst ratio: %.1f\n", worst)
	return nil
}

func perSecond(work int, took time.Duration) int { return int(float64(work) / took.Seconds()) }

// A race holds each side's best time. The first runs of Hadoop warm its JVM up.
type race struct {
	ours, theirs time.Duration
	placed       int
}

// A workload is run again until it has had its share of time. A slow one warms the JVM in fewer runs.
const (
	fewestRuns, mostRuns = 2, 6
	timeShare            = 8 * time.Second
)

func (w workload) race(h *Hadoop) (race, error) {
	st, err := w.prepare()
	if err != nil {
		return race{}, err
	}
	best := race{ours: math.MaxInt64, theirs: math.MaxInt64}
	for run, start := 0, time.Now(); run < fewestRuns || run < mostRuns && time.Since(start) < timeShare; run++ {
		theirs, theirFacts, err := h.time(st.Stream, w.heartbeats)
		if err != nil {
			return race{}, err
		}
		r := st.rm.Clone()
		runtime.GC()
		began := time.Now()
		w.beat(r.Scheduler())
		best.ours, best.theirs = min(best.ours, time.Since(began)), min(best.theirs, theirs)
		best.placed = containers(r.Scheduler()) - containers(st.rm.Scheduler())

		ourFacts := (&observer{rm: r}).facts()
		if d := (Difference{Ours: ourFacts, Theirs: theirFacts}); len(d.names()) > 0 {
			return race{}, fmt.Errorf("the two did not place the same containers:\n%s", d.table())
		}
	}
	return best, nil
}

func containers(s *sched.Scheduler) (n int) {
	for a := range s.Apps() {
		n += a.Containers
	}
	return n
}

// time plays a stream, times so many heartbeats after it, and returns the facts at the end.
func (h *Hadoop) time(s Stream, heartbeats int) (time.Duration, Facts, error) {
	request, err := json.Marshal(struct {
		Stream
		Chance
		Heartbeats int
	}{s, Pinned, heartbeats})
	if err != nil {
		return 0, nil, err
	}
	var result struct {
		Answers []Answer
		Elapsed time.Duration
		Facts   Facts
	}
	if err := h.exchange(request, &result); err != nil {
		return 0, nil, err
	}
	for _, a := range result.Answers {
		if a.Why != "" {
			return 0, nil, fmt.Errorf("the set-up failed on Hadoop: %s", a.Why)
		}
	}
	return result.Elapsed, result.Facts, nil
}
