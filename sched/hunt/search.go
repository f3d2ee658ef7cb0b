package hunt

import (
	"context"
	"runtime"
	"slices"
	"time"

	"yarnbox/sched/diagnose"
	"yarnbox/sched/scenario"
)

// Options say where and for how long to search. With neither limit, a search goes on until it is cancelled.
type Options struct {
	// Script gives settings, labels, nodes and fixes. Its jobs and actions are
	// not played, and what it lacks is drawn at random. It may be nil.
	Script *scenario.Script
	Seed   uint64
	Runs   int
	Time   time.Duration
	// Kind and Rule, if set, pass over all other findings.
	Kind diagnose.Kind
	Rule diagnose.Rule

	// Progress and Found are called on the goroutine that called Search.
	Progress func(Progress)
	// Found gets each distinct failure once, shrunk, in an order that does not depend on timing.
	Found func(Found)
}

// Progress is how far a search has come.
type Progress struct {
	Runs, Findings int
	// Shrinking is set once the runs are over.
	Shrinking bool
}

// Result is what a search has found.
type Result struct {
	Runs  int
	Found []Found
}

const (
	// A symptom's first run may be a poor witness. The search waits for a better
	// one until it has examined so many, or so many more runs have been played.
	mostExamined = 150
	mostAwaited  = 5000
	// grace is how long a cancelled search goes on shrinking.
	grace = 2 * time.Second
)

// Search plays random runs on every core, and shrinks each distinct failure. The result
// depends only on the script, the seed and the number of runs. A cancelled search
// returns what it has seen, shrunk as far as a moment allows.
func Search(ctx context.Context, o Options) (Result, error) {
	g, err := survey(ctx, o.Script, o.Seed)
	if err != nil {
		return Result{}, err
	}
	shrinking, stopShrinking := context.WithCancel(context.WithoutCancel(ctx))
	defer stopShrinking()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(grace, stopShrinking) })()

	playing, stopPlaying := context.WithCancel(ctx)
	defer stopPlaying()
	if o.Time > 0 {
		defer time.AfterFunc(o.Time, stopPlaying).Stop()
	}

	s := &search{Options: o, ctx: shrinking, cores: make(chan struct{}, runtime.GOMAXPROCS(0))}
	for next := range playAll(playing, g, o.Runs) {
		run := <-next
		if playing.Err() != nil && run.err != nil {
			break
		}
		s.consider(run)
		s.deliver(false)
		s.report(false)
	}
	for _, l := range s.suspects {
		s.settle(l)
	}
	s.report(true)
	s.deliver(true)
	for i, l := range s.settled {
		s.result.Found[i].Seen = l.seen
	}
	return s.result, nil
}

// A played run is a random one, with what came of it.
type played struct {
	drawn
	trial
}

// playAll plays runs on every core, and hands them over in their own order.
func playAll(ctx context.Context, g *ground, runs int) <-chan chan played {
	type job struct {
		index  int
		result chan played
	}
	cores := runtime.GOMAXPROCS(0)
	jobs, results := make(chan job, cores), make(chan chan played, 32*cores)
	for range cores {
		go func() {
			for j := range jobs {
				run := g.draw(j.index)
				j.result <- played{run, playTrial(ctx, run.commands())}
			}
		}()
	}
	go func() {
		defer close(jobs)
		defer close(results)
		for i := 0; (runs <= 0 || i < runs) && ctx.Err() == nil; i++ {
			j := job{i, make(chan played, 1)}
			select {
			case results <- j.result:
				jobs <- j
			case <-ctx.Done():
			}
		}
	}()
	return results
}

type search struct {
	Options
	ctx   context.Context
	cores chan struct{} // holds a token for each shrinking under way

	suspects []*suspect // in the order of their first runs
	settled  []*suspect // in the order in which their shrinking began
	result   Result
}

// A suspect is a symptom, and the best witness of it so far.
type suspect struct {
	best      witness
	flaws     []int
	run, seen int
	// shrunk is made when the search stops looking for a better witness.
	shrunk chan Found
}

func (s *search) consider(run played) {
	s.result.Runs++
	for _, symptom := range run.symptoms() {
		if symptom.panicIn == "" && !symptom.matches(s.Kind, s.Rule) {
			continue
		}
		i := slices.IndexFunc(s.suspects, func(l *suspect) bool { return l.best.symptom == symptom })
		if i < 0 {
			i, s.suspects = len(s.suspects), append(s.suspects, &suspect{run: s.result.Runs})
		}
		l := s.suspects[i]
		if l.seen++; l.shrunk != nil {
			continue
		}
		w := run.witness(symptom)
		w.examine(s.ctx, run.trial)
		if flaws := flawsOf(w, run.strays); l.flaws == nil || slices.Compare(flaws, l.flaws) < 0 {
			l.best, l.flaws = w, flaws
		}
		if slices.Max(l.flaws) == 0 || l.seen >= mostExamined {
			s.settle(l)
		}
	}
	for _, l := range s.suspects {
		if s.result.Runs-l.run >= mostAwaited {
			s.settle(l)
		}
	}
}

// flawsOf ranks a witness, the weightiest flaw first. The best is one that the
// first fix cures, that needs no settings beyond those given, and that hangs.
func flawsOf(w witness, strays bool) []int {
	flaws := []int{w.cure, 0, 0}
	if strays {
		flaws[1] = 1
	}
	if !w.hangs() {
		flaws[2] = 1
	}
	return flaws
}

// settle starts to shrink a suspect's best witness.
func (s *search) settle(l *suspect) {
	if l.shrunk != nil {
		return
	}
	l.shrunk, s.settled = make(chan Found, 1), append(s.settled, l)
	go func() {
		s.cores <- struct{}{}
		defer func() { <-s.cores }()
		l.shrunk <- shrink(s.ctx, l.best, nil)
	}()
}

// deliver hands over the shrunk suspects in order: those that are ready, or all.
func (s *search) deliver(all bool) {
	for _, l := range s.settled[len(s.result.Found):] {
		if !all && len(l.shrunk) == 0 {
			return
		}
		found := <-l.shrunk
		found.Run, found.Seen = l.run, l.seen
		s.result.Found = append(s.result.Found, found)
		if s.Found != nil {
			s.Found(found)
		}
	}
}

func (s *search) report(shrinking bool) {
	if s.Progress != nil {
		s.Progress(Progress{Runs: s.result.Runs, Findings: len(s.suspects), Shrinking: shrinking})
	}
}
