package diagnose

import (
	"slices"
	"sync"

	"yarnbox/sched"
	"yarnbox/sched/phrase"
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
	moving, amongMasters := sync.OnceValue(x.anyMoving), sync.OnceValue(x.mastersCycle)
	for a, r := range x.pendingAsks {
		watch := entry(&d.apps, a.ID)
		if watch.servedAt > d.lastRound || r != x.vitalAsk(a) || d.isReported(idOf(a, r), WaitCycle) {
			continue
		}
		var f Finding
		switch {
		case moving():
		case a.Containers == 1:
			f = amongMasters()
		case !x.masterWillAct(a):
			f = x.cycle(a, r)
		}
		switch {
		case f.Kind == "":
			watch.deadlocked = 0
		case watch.deadlocked < cycleRounds-cycleStride:
			watch.deadlocked += cycleStride
		default:
			d.reportCycle(x, f)
		}
	}
}

// reportCycle makes one finding for all the jobs in a cycle. It ends when the first of them is served.
func (d *Detectors) reportCycle(x explainer, f Finding) {
	var asks []askID
	for _, app := range f.Apps {
		asks = append(asks, idOf(x.s.App(app), x.vitalAsk(x.s.App(app))))
	}
	d.reportWait(x, f, asks...)
}

// vitalAsk is the ask without which none of a job's containers can end, or nil.
func (x explainer) vitalAsk(a *sched.App) (vital *sched.Request) {
	if !a.HasAM {
		return nil
	}
	for c := range x.s.AppContainers(a) {
		if task, known := x.w.TaskIn(c.ID); !known || task.Kind != sim.AM && task.State != sim.Shuffling {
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

// anyMoving reports whether something is under way that will free room: a task that will end,
// a container being handed over, or a node that will be declared lost.
func (x explainer) anyMoving() bool {
	for n := range x.s.Nodes() {
		if !x.w.Answers(n.ID) {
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

func isKeptOut(verdicts []verdict) bool {
	return len(verdicts) > 0 && verdicts[0].standing != open && verdicts[0].standing != delayed
}

// cycle is for a job with running reduces. It returns the zero Finding if they are not what its map waits for.
func (x explainer) cycle(a *sched.App, r *sched.Request) Finding {
	verdicts := x.survey(a, r)
	if !isKeptOut(verdicts) {
		return Finding{}
	}
	for _, v := range verdicts {
		for i := 0; (v.standing == held || v.standing == full) && i < len(v.nodes); i++ {
			if f := x.reducesCycle(a, r, x.s.Node(v.nodes[i])); f.Kind != "" && (v.standing == held || verdicts[0].standing != limited) {
				return f
			}
		}
	}
	if best := verdicts[0]; best.standing == limited {
		return found(WaitCycle, ReducesHoldRoom,
			say("Deadlock: %s fits on %s, but a limit keeps it off", x.asked(a.ID, r.Key, r.Size), x.node(best.node.ID)),
			say("The job's own reduces count against that limit, and they wait for that map")).on(best.node.ID).of(a.ID)
	}
	return Finding{}
}

// reducesCycle is for a map that lacks just the room that its own job's reduces hold on a node.
func (x explainer) reducesCycle(a *sched.App, r *sched.Request, n *sched.Node) Finding {
	var reduces resource.Vector
	for c := range x.s.NodeContainers(n) {
		if c.ID.App == a.ID && !c.AM {
			reduces = reduces.Add(c.Size)
		}
	}
	if !x.s.Calculator().Holds(n.Free().Add(reduces), r.Size) {
		return Finding{}
	}
	waits, u := "waits for room on", x.tightest(r.Size, n.Free())
	if x.holds(n, a, r) {
		waits = "has reserved"
	}
	return found(WaitCycle, ReducesHoldRoom,
		say("Deadlock: %s %s %s, which is %s short", x.asked(a.ID, r.Key, r.Size), waits, x.node(n.ID), u.of(r.Size.Sub(n.Free()))),
		say("The job's own reduces hold %s there, and they wait for that map", u.of(reduces))).on(n.ID).of(a.ID)
}

// mastersCycle is for a cluster that runs nothing but AMs, which leave each other no room for a task.
func (x explainer) mastersCycle() Finding {
	var jobs []sched.AppID
	for a := range x.s.Apps() {
		if a.Containers > 1 || a.Containers == 1 && x.vitalAsk(a) == nil {
			return Finding{}
		}
		if a.Containers == 1 {
			jobs = append(jobs, a.ID)
		}
	}
	var f Finding
	for _, id := range jobs {
		a := x.s.App(id)
		r := x.vitalAsk(a)
		verdicts := x.survey(a, r)
		if len(jobs) < 2 || !isKeptOut(verdicts) {
			return Finding{}
		}
		if best := verdicts[0]; f.Kind == "" && (best.standing == held || best.standing == full) {
			u := x.tightest(r.Size, best.node.Free())
			f = found(WaitCycle, AMsHoldRoom,
				say("Deadlock: only the AMs of %s are running, and they leave no room for a task", phrase.Count(len(jobs), "job")),
				say("For %s, the emptiest node is %s, with %s free", x.asked(id, r.Key, r.Size), x.node(best.node.ID), u.of(best.node.Free())),
			).on(best.node.ID).of(jobs...)
		}
	}
	return f
}
