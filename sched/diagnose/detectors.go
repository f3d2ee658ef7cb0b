package diagnose

import (
	"maps"
	"slices"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/sim"
)

const (
	// patience is for how many rounds of heartbeats an ask may be passed over or refused.
	patience = 5
	// mostAlike bounds the findings of one kind and rule, as one fault can hit every node or job.
	mostAlike = 20
)

// Detectors watch a run for what no scheduler should do. They know nothing of any
// particular bug, and look only at what has changed. The zero value is ready for a new run.
type Detectors struct {
	nextRound time.Duration
	lastRound time.Duration
	rounds    int

	findings []Finding
	books    books
	nodes    []nodeWatch // by NodeID
	apps     []appWatch  // by AppID
	stalls   map[askID]stall
	// emptyAsks is set once asks may have been cut to 0, as no total shows those.
	emptyAsks bool
	// waits has the findings that last until an ask is served.
	waits   map[waitID]int
	repeats []repeat
}

// nodeWatch is what the detectors remember of a node.
type nodeWatch struct {
	placedAt time.Duration
	// outage is the last heartbeat before the silence that has been reported, plus one.
	outage  time.Duration
	drained bool
	churn   streak
	refusal streak
}

// appWatch is what the detectors remember of a job.
type appWatch struct {
	servedAt time.Duration
	// deadlocked counts the rounds in a row that it has spent in a cycle of waits.
	deadlocked int
}

// askID names an ask across the whole cluster.
type askID struct {
	sched.AttemptID
	key sched.Key
}

func askOf(c *sched.Container) askID { return askID{c.ID.AttemptID(), c.Key} }

func idOf(a *sched.App, r *sched.Request) askID {
	return askID{sched.AttemptID{App: a.ID, Attempt: a.Number}, r.Key}
}

type waitID struct {
	askID
	kind Kind
}

// Clone returns a copy that continues exactly as d would.
func (d *Detectors) Clone() *Detectors {
	c := *d
	c.findings, c.books = slices.Clone(d.findings), d.books.clone()
	c.nodes, c.apps, c.repeats = slices.Clone(d.nodes), slices.Clone(d.apps), slices.Clone(d.repeats)
	c.stalls, c.waits = maps.Clone(d.stalls), maps.Clone(d.waits)
	return &c
}

// Findings lists what has been found, oldest first, for reading only.
func (d *Detectors) Findings() []Finding { return d.findings }

// Observe must follow every step of the world and every action on it, with what that has
// changed in the scheduler. It reports whether there is a new finding.
func (d *Detectors) Observe(w *sim.World, changes []sched.Change) bool {
	if len(changes) == 0 && w.Now() < d.nextRound {
		return false
	}
	return d.observe(explain(w), changes)
}

func (d *Detectors) observe(x explainer, changes []sched.Change) bool {
	before := len(d.findings)
	d.checkBooks(x, changes)
	for i := range changes {
		d.checkChange(x, changes, i)
	}
	if now := x.w.Now(); now >= d.nextRound && x.w.Settled() {
		d.endWaits(x)
		d.endRepeats(x)
		d.checkProgress(x)
		d.checkCycles(x)
		d.rounds++
		d.lastRound, d.nextRound = now, now+x.s.Config.RM.HeartbeatInterval
	}
	return len(d.findings) > before
}

func (d *Detectors) checkChange(x explainer, changes []sched.Change, i int) {
	switch change := &changes[i]; {
	case change.Kind == sched.ProposalRefused:
		d.checkRefusal(x, change)
	case change.Kind == sched.Unreserved && !fulfils(changes, i+1):
		d.noteDrop(x, change, changes[:i])
	case isPlacement(change):
		entry(&d.nodes, change.Node).placedAt = x.w.Now()
		d.checkPlacement(x, change)
		if !fulfils(changes, i) {
			d.checkMaximums(x, change)
		}
		if change.Container.State == sched.ContainerReserved {
			d.checkChurn(x, change)
		} else {
			d.noteServed(x, askOf(&change.Container))
		}
	}
}

// isPlacement reports whether a container has just been allocated or reserved.
func isPlacement(change *sched.Change) bool {
	return change.Kind == sched.ContainerChanged && change.From == sched.ContainerNew
}

// fulfils reports whether the change at i is the allocation of a container that was reserved.
func fulfils(changes []sched.Change, i int) bool {
	return i > 0 && i < len(changes) && isPlacement(&changes[i]) &&
		changes[i-1].Kind == sched.Unreserved && changes[i-1].Container.ID == changes[i].Container.ID
}

func (d *Detectors) noteServed(x explainer, ask askID) {
	*entry(&d.apps, ask.App) = appWatch{servedAt: x.w.Now()}
	if len(d.stalls) > 0 {
		delete(d.stalls, ask)
	}
	if len(d.waits) > 0 {
		d.endWait(x, waitID{ask, Progress})
		d.endWait(x, waitID{ask, WaitCycle})
	}
}

// report records a finding, unless there are enough like it.
func (d *Detectors) report(x explainer, f Finding) (recorded bool) {
	alike := 0
	for i := range d.findings {
		if d.findings[i].Kind == f.Kind && d.findings[i].Rule == f.Rule {
			alike++
		}
	}
	if alike < mostAlike {
		f.Time = x.w.Now()
		d.findings = append(d.findings, f)
	}
	return alike < mostAlike
}

// reportWait records a finding that lasts until one of the asks is served.
func (d *Detectors) reportWait(x explainer, f Finding, asks ...askID) {
	if d.waits == nil {
		d.waits = map[waitID]int{}
	}
	index := -1
	if d.report(x, f) {
		index = len(d.findings) - 1
	}
	for _, ask := range asks {
		d.waits[waitID{ask, f.Kind}] = index
	}
}

func (d *Detectors) isReported(ask askID, kind Kind) bool {
	_, reported := d.waits[waitID{ask, kind}]
	return reported
}

func (d *Detectors) endWait(x explainer, id waitID) {
	if i, lasts := d.waits[id]; lasts && i >= 0 && d.findings[i].Ended == 0 {
		d.findings[i].Ended = x.w.Now()
	}
	delete(d.waits, id)
}

// endWaits closes the findings whose asks have gone. Each is handled alone, so their order does not matter.
func (d *Detectors) endWaits(x explainer) {
	for id := range d.waits {
		if !x.isPending(id.askID) {
			d.endWait(x, id)
		}
	}
}

func (x explainer) isPending(ask askID) bool {
	a := x.s.App(ask.App)
	if a == nil || a.Number != ask.Attempt {
		return false
	}
	r := a.Request(ask.key)
	return r != nil && r.Count > 0
}

// entry grows a table as needed and points at its entry i.
func entry[T any, I ~int32](table *[]T, i I) *T {
	if int(i) >= len(*table) {
		*table = append(*table, make([]T, int(i)+1-len(*table))...)
	}
	return &(*table)[i]
}
