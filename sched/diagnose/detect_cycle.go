package diagnose

import (
	"slices"

	"yarnbox/sched"
	"yarnbox/sched/resource"
	"yarnbox/sched/sim"
)

// A cycle is looked for every cycleStride rounds, and reported once it has lasted cycleRounds.
const (
	cycleStride = 5
	cycleRounds = 15
)

// checkCycles finds an ask that waits for room held by containers which in turn wait for it,
// when nothing that is under way can end that.
func (d *Detectors) checkCycles(x explainer) {
	if d.rounds%cycleStride != 0 || x.w.RM().Held() || !x.anyPending() {
		return
	}
	var outlook outlook
	for a, r := range x.pendingAsks {
		watch := entry(&d.apps, a.ID)
		if watch.servedAt > d.lastRound || r != x.vitalAsk(a) || d.isReported(idOf(a, r), WaitCycle) {
			continue
		}
		f, deadlocked := x.cycle(a, r, &outlook)
		switch {
		case !deadlocked:
			watch.deadlocked = 0
		case watch.deadlocked < cycleRounds-cycleStride:
			watch.deadlocked += cycleStride
		default:
			d.reportWait(x, idOf(a, r), f)
		}
	}
}

// vitalAsk is the ask without which none of a job's containers can end, or nil.
func (x explainer) vitalAsk(a *sched.App) (vital *sched.Request) {
	if !a.HasAM {
		return nil
	}
	for c := range x.s.AppContainers(a) {
		if !x.waitsForItsJob(c) {
			return nil
		}
	}
	for _, r := range a.Requests {
		kind := x.w.JobOf(a.ID).KindAt(r.Key.Priority)
		if r.Count > 0 && (kind == sim.Map || kind == sim.Executor || kind == sim.Reduce && a.Containers == 1) {
			vital = r
		}
	}
	return vital
}

// waitsForItsJob reports whether a container can end only after its job has had more of them.
func (x explainer) waitsForItsJob(c *sched.Container) bool {
	task, known := x.w.TaskIn(c.ID)
	_, manual := x.w.JobOf(c.ID.App).Spec.Work.(sim.Manual)
	return known && !manual && !c.State.Ended() && (task.Kind == sim.AM || task.State == sim.Shuffling)
}

// outlook remembers, for one round, whether any container in the cluster will end by itself.
type outlook struct{ known, moving bool }

func (x explainer) cycle(a *sched.App, r *sched.Request, o *outlook) (f Finding, deadlocked bool) {
	if !o.known {
		*o = outlook{known: true, moving: x.anyMoving()}
	}
	if o.moving || x.masterWillAct(a) {
		return f, false
	}
	verdicts := x.survey(a, r)
	if len(verdicts) == 0 || verdicts[0].standing == open || verdicts[0].standing == delayed {
		return f, false
	}
	for c := range x.s.RequestReservations(r) {
		if f, deadlocked = x.cycleOn(x.s.Node(c.Node), a, r); deadlocked {
			return f, true
		}
	}
	if best := verdicts[0]; best.standing == limited && a.Containers > 1 {
		return found(WaitCycle, ReducesHoldRoom,
			say("Deadlock: %s fits on %s, but a limit keeps it off", x.asked(a.ID, r.Key), x.node(best.node.ID)),
			say("The job's own reduces count against that limit, and they wait for that map")).on(best.node.ID).of(a.ID), true
	}
	for _, v := range verdicts {
		for i := 0; v.standing == full && i < len(v.nodes); i++ {
			if f, deadlocked = x.cycleOn(x.s.Node(v.nodes[i]), a, r); deadlocked {
				return f, true
			}
		}
	}
	return f, false
}

// anyMoving reports whether something is under way that will free room: a task that will end,
// a container being handed over, or a node that will be declared lost.
func (x explainer) anyMoving() bool {
	for n := range x.s.Nodes() {
		if !x.alive(n) {
			return true
		}
		for c := range x.s.NodeContainers(n) {
			if c.State != sched.ContainerRunning || x.endOf(c) != sim.Never {
				return true
			}
		}
	}
	return false
}

// masterWillAct reports whether the job's AM has a timer running that breaks a deadlock.
func (x explainer) masterWillAct(a *sched.App) bool {
	return slices.ContainsFunc(x.w.Waits(x.w.JobOf(a.ID)), func(wait sim.Wait) bool {
		keeps, isKeeps := wait.(sim.KeepsReduces)
		return isKeeps && keeps.Deadline >= 0
	})
}

// cycleOn looks at whether the ask lacks just the room that its own reduces hold on a node,
// or that AMs hold which are as stuck as its own.
func (x explainer) cycleOn(n *sched.Node, a *sched.App, r *sched.Request) (f Finding, deadlocked bool) {
	var reduces, masters resource.Vector
	jobs := []sched.AppID{a.ID}
	for c := range x.s.NodeContainers(n) {
		switch own := c.ID.App == a.ID; {
		case own && !c.AM:
			reduces = reduces.Add(c.Size)
		case !own && c.AM && x.vitalAsk(x.s.App(c.ID.App)) != nil:
			masters, jobs = masters.Add(c.Size), append(jobs, c.ID.App)
		}
	}
	waits := "waits for room on"
	if x.holds(n, a, r) {
		waits = "has reserved"
	}
	calc, u := x.s.Calculator(), x.tightest(r.Size, n.Free())
	wait := say("Deadlock: %s %s %s, which has %s free", x.asked(a.ID, r.Key), waits, x.node(n.ID), u.of(n.Free()))
	switch {
	case !reduces.IsZero() && calc.Holds(n.Free().Add(reduces), r.Size):
		return found(WaitCycle, ReducesHoldRoom, wait,
			say("The job's own reduces hold %s there, and they wait for that map", u.of(reduces))).on(n.ID).of(a.ID), true
	case !calc.Holds(n.Free(), r.Size) && calc.Holds(n.Free().Add(masters), r.Size):
		return found(WaitCycle, AMsHoldRoom, wait, say("%s there is held by the %s of %s, which cannot run a task either",
			u.of(masters), agree(len(jobs)-1, "AM", "AMs"), counted(len(jobs)-1, "other job"))).on(n.ID).of(jobs...), true
	}
	return f, false
}
