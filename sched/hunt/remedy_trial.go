package hunt

import (
	"context"
	"slices"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/rm"
	"yarnbox/sched/scenario"
	"yarnbox/sched/sim"
)

// Trials are timed in looks, of which there are several to a round of heartbeats.
const (
	looksPerRound = 4
	// trialLooks is how long a change is given to work.
	trialLooks = 10 * looksPerRound
	// leadLooks is by how much it must beat waiting.
	leadLooks = 2 * looksPerRound
)

// A patient is a waiting job, with the course that it takes if nothing is done.
type patient struct {
	ctx context.Context
	app sched.AppID
	// ask is the one that it waits for, if it waits for the scheduler.
	ask *sched.Key
	// health is a number that rises when the job gets what it waits for.
	health func(*sim.World) int

	start, untreated *scenario.Run
	look             time.Duration
	// best is the highest health of the untreated run up to each look.
	best []int
}

// admit returns nil for a job that nothing holds up. A job at a limit has just room
// for its next container whenever one ends, so it is watched for a moment first.
func admit(ctx context.Context, run *scenario.Run, app sched.AppID) *patient {
	p := &patient{ctx: ctx, app: app, start: run, untreated: run.Copy()}
	p.look = max(time.Millisecond, run.World().RM().Scheduler().Config.RM.HeartbeatInterval/looksPerRound)
	for looks := 0; !p.examine(p.untreated.World()); looks++ {
		if looks == leadLooks || !p.playTo(p.untreated, looks+1) {
			return nil
		}
	}
	p.best = []int{p.health(run.World())}
	return p
}

// examine settles what would count as a cure, and reports whether anything needs one.
func (p *patient) examine(w *sim.World) bool {
	reasons := diagnose.Why(w, p.app)
	i := slices.IndexFunc(reasons, func(r diagnose.Reason) bool { return r.Rule.Blocks() && r.Rule != diagnose.EventsHeld })
	if i < 0 && len(reasons) > 1 && reasons[0].Rule == diagnose.EventsHeld {
		i = 1
	}
	if i < 0 {
		return false
	}
	switch first := reasons[i]; {
	case w.RM().App(p.app).Reported() != rm.AppStateRunning:
		p.health = p.hasStarted
	case first.Ask != nil:
		p.ask, p.health = first.Ask, p.containers
	default:
		p.health = func(w *sim.World) int { return p.isFreeOf(w, first.Rule) }
	}
	return true
}

func (p *patient) hasStarted(w *sim.World) int {
	if record := w.RM().App(p.app); record.Reported() == rm.AppStateRunning || record.FinalStatus == rm.StatusSucceeded {
		return 1
	}
	return 0
}

// containers counts those of the ask. One on a host that is down does the job no good.
func (p *patient) containers(w *sim.World) (count int) {
	s := w.RM().Scheduler()
	if a := s.App(p.app); a != nil {
		for c := range s.AppContainers(a) {
			if c.Key == *p.ask && !c.AM && w.HostOf(c.Node).Reachable() {
				count++
			}
		}
	}
	return count
}

func (p *patient) isFreeOf(w *sim.World, rule diagnose.Rule) int {
	if slices.ContainsFunc(diagnose.Why(w, p.app), func(r diagnose.Reason) bool { return r.Rule == rule }) {
		return 0
	}
	return p.hasStarted(w)
}

// A trialResult has the run as it was left, unless the plan was refused.
type trialResult struct {
	works bool
	after time.Duration
	end   *scenario.Run
}

func (p *patient) try(changes plan) trialResult {
	if p.ctx.Err() != nil {
		return trialResult{} // before the cost of a copy
	}
	run, looks := p.start.Copy(), trialLooks
	for _, l := range changes {
		looks = max(looks, trialLooks+int(l.takes/p.look))
		for _, c := range l.boldest().commands {
			if run.Do(c) != nil || run.Arrive(p.ctx) != nil {
				return trialResult{}
			}
		}
	}
	if preemption := &run.World().RM().Config().Preemption; preemption.Enabled {
		looks = max(looks, trialLooks+int((3*preemption.Interval+preemption.WaitBeforeKill)/p.look))
	}
	for look := 1; look <= looks; look++ {
		if !p.playTo(run, look) {
			return trialResult{}
		}
		if health := p.health(run.World()); health > p.best[0] && health > p.bestUntreated(look+leadLooks) {
			return trialResult{works: true, after: run.Now() - p.start.Now()}
		}
	}
	return trialResult{end: run}
}

func (p *patient) bestUntreated(look int) int {
	for len(p.best) <= look {
		p.playTo(p.untreated, len(p.best))
		p.best = append(p.best, max(p.best[len(p.best)-1], p.health(p.untreated.World())))
	}
	return p.best[look]
}

// playTo reports false once the search is cancelled. It never plays backwards.
func (p *patient) playTo(run *scenario.Run, look int) bool {
	run.Aim(scenario.ToTime(max(run.Now(), p.start.Now()+time.Duration(look)*p.look)), 0)
	return run.Arrive(p.ctx) == nil
}
