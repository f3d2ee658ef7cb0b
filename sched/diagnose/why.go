package diagnose

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"yarnbox/sched"
	"yarnbox/sched/phrase"
	"yarnbox/sched/rm"
	"yarnbox/sched/sim"
)

// Why lists what keeps a job waiting, the most pressing first. It is empty if nothing does.
// For a job that was rejected or has failed, it says why.
func Why(w *sim.World, app sched.AppID) []Reason {
	x, record := explain(w), w.RM().App(app)
	if record == nil {
		return nil
	}
	if state := record.Reported(); state.Final() {
		return x.whyEnded(record)
	}
	urgent, routine := x.masterWaits(w.JobOf(app))
	reasons := slices.Concat(urgent, x.schedulerWaits(app), routine)
	if len(reasons) == 0 {
		reasons = x.underWay(record)
	}
	if len(reasons) > 0 && w.RM().Held() {
		held := say("The scheduler's event queue is held, with %s waiting, so it decides nothing",
			phrase.Count(len(w.RM().SchedulerEvents()), "event"))
		return append([]Reason{because(EventsHeld, held)}, reasons...)
	}
	return reasons
}

func (x explainer) whyEnded(record *rm.App) []Reason {
	gaveUp := x.w.JobOf(record.ID).Diagnostics
	switch {
	case record.FinalStatus != rm.StatusFailed:
		return nil
	case len(record.Attempts) == 0:
		why := strings.TrimPrefix(record.Diagnostics, fmt.Sprintf("Failed to submit %v: ", record.ID))
		return []Reason{because(Rejected, rejection(unstopped(why)))}
	case gaveUp != "":
		return []Reason{because(Failed, say("Its AM gave up: %s", unstopped(gaveUp)))}
	}
	last := record.Attempts[len(record.Attempts)-1]
	return []Reason{because(Failed, say("It failed after %s: %s",
		phrase.Count(len(record.Attempts), "attempt"), unstopped(last.Diagnostics)).by(keyAMAttempts))}
}

// citedKey is how the scheduler's refusal of a job names the key behind it.
var citedKey = regexp.MustCompile(` \((yarn\.\S+)\)`)

func rejection(why string) clause {
	c := say("It was rejected: %s", citedKey.ReplaceAllString(why, ""))
	for _, match := range citedKey.FindAllStringSubmatch(why, -1) {
		c = c.by(match[1])
	}
	return c
}

// unstopped fits one of Hadoop's diagnostics into a sentence.
func unstopped(text string) string {
	return strings.TrimSuffix(strings.Join(strings.Fields(text), " "), ".")
}

func (x explainer) schedulerWaits(app sched.AppID) (reasons []Reason) {
	a := x.s.App(app)
	switch {
	case a == nil || a.Stage == sched.NoAttempt:
		return nil
	case a.Stage != sched.Activated && !a.HasAM:
		return []Reason{x.whyNotActivated(a)}
	}
	for _, r := range a.Requests {
		if r.Count == 0 {
			continue
		}
		for _, reason := range x.whyAsk(a, r) {
			key := r.Key
			reason.Subject, reason.Ask = x.subject(a, r), &key
			reasons = append(reasons, reason)
		}
	}
	return reasons
}

func (x explainer) subject(a *sched.App, r *sched.Request) string {
	what := "AM"
	if a.HasAM {
		what = phrase.Count(r.Count, x.role(a.ID, r.Key))
	}
	return fmt.Sprintf("%s of %s%s", what, x.amount(r.Size), x.within(r.Partition))
}

// underWay covers the moments in which a job waits only for a message to arrive.
func (x explainer) underWay(record *rm.App) []Reason {
	a := x.s.App(record.ID)
	if record.Reported() != rm.AppStateRunning {
		if a == nil || a.Containers == 0 {
			return []Reason{because(Starting, say("The ResourceManager is still handling its events: the job is %v", record.State))}
		}
		for c := range x.s.AppContainers(a) {
			return []Reason{because(Starting, say("Its AM has c%d on %s, and has yet to start and register", c.ID.Seq, x.node(c.Node)))}
		}
	}
	uncollected := 0
	if a != nil {
		for c := range x.s.AppContainers(a) {
			if c.State == sched.ContainerAllocated {
				uncollected++
			}
		}
	}
	if uncollected == 0 {
		return nil
	}
	return []Reason{because(AMHeartbeat, say("Its AM will collect %s at its next heartbeat", phrase.Count(uncollected, "new container")))}
}
