package diagnose

import (
	"errors"

	"yarnbox/sched"
	"yarnbox/sched/conf"
	"yarnbox/sched/phrase"
	"yarnbox/sched/sim"
)

// masterWaits words what delays a job outside the scheduler. Faults are urgent. The rest is
// part of a job's ordinary life, and matters less than an ask that waits.
func (x explainer) masterWaits(j *sim.Job) (urgent, routine []Reason) {
	for _, wait := range x.w.Waits(j) {
		if reason, isFault := x.fault(wait); isFault {
			urgent = append(urgent, reason)
		} else {
			routine = append(routine, x.routine(wait))
		}
	}
	return urgent, routine
}

func (x explainer) fault(wait sim.Wait) (reason Reason, isFault bool) {
	switch wait := wait.(type) {
	case sim.NoAnswer:
		return x.noAnswer(wait), true
	case sim.SilentAM:
		return because(SilentAM,
			say("Its AM on %s has fallen silent, and the ResourceManager does not know yet", wait.Host),
			say("It will notice when the node reports again or is declared lost, or after %s of silence",
				span(x.s.Config.RM.AMExpiry)).by(keyAMExpiry, keyNodeExpiry)), true
	case sim.SilentTasks:
		return x.silentTasks(wait), true
	case sim.LostOutput:
		return because(LostOutput,
			say("Its reduces cannot fetch the output of %s from %s", phrase.Count(wait.Maps, "map"), wait.Host),
			say("The AM runs a map again after %s, and has seen %d", phrase.Count(wait.Needed, "failed fetch attempt"), wait.Reports).by(keyFetchFailures)), true
	case sim.RefusedAsk:
		return x.invalidAsk(wait.Err), true
	}
	return Reason{}, false
}

func (x explainer) noAnswer(wait sim.NoAnswer) Reason {
	what := "Its AM was placed on"
	switch wait.Call {
	case sim.LaunchTask:
		what = phrase.Count(wait.Count, "task") + " cannot start on"
	case sim.StopTask:
		what = phrase.Count(wait.Count, "task") + " cannot be stopped on"
	}
	retry := say("The call is repeated every %s (retry %d of %d), and fails in %s", span(wait.Interval), wait.Retry, wait.Retries, x.until(wait.GivesUpAt))
	if x.s.Config.NodeManager.ConnectWait == conf.Forever {
		retry = say("The call is repeated every %s, for ever (retry %d)", span(wait.Interval), wait.Retry)
	}
	return because(NoAnswer,
		say("%s %s, which does not answer: %s", what, wait.Host, trouble(x.w.Host(wait.Host))), retry.by(keyConnectWait))
}

// trouble is the truth about a host that the cluster does not hear from.
func trouble(h *sim.Host) string {
	switch {
	case h.State == sim.Dead:
		return "the host is dead"
	case h.State == sim.Stopped:
		return "its NodeManager is stopped"
	case h.Isolated:
		return "it is cut off from the network"
	}
	return "its NodeManager has restarted"
}

func (x explainer) silentTasks(wait sim.SilentTasks) Reason {
	patience := say("The AM waits for the node to be declared lost").by(keyNodeExpiry)
	if wait.Timeout > 0 {
		patience = say("The AM gives a task up after %s of silence, or when its node is lost", span(wait.Timeout)).by(keyTaskTimeout, keyNodeExpiry)
	}
	return because(SilentTasks,
		say("%s stopped reporting to the AM: the one on %s has been silent for %s", phrase.Count(wait.Count, "task"), wait.Host, span(x.w.Now()-wait.Since)), patience)
}

func (x explainer) invalidAsk(err error) Reason {
	c := say("The ResourceManager rejects its AM's request: %v", err)
	if size, ok := errors.AsType[*sched.SizeError](err); ok {
		c = c.by(pick(unit{Type: size.Type}, keyMaximumMB, keyMaximumVCores)[0])
	}
	return because(InvalidAsk, c)
}

func (x explainer) routine(wait sim.Wait) (reason Reason) {
	switch wait := wait.(type) {
	case sim.SlowStart:
		reason = because(SlowStart, say("Its AM asks for reduces once %s of the maps are done, which is %d of %d; so far it has %d",
			phrase.Percent(wait.Share), wait.Needed, wait.Maps, wait.Done).by(keySlowStart))
		reason.Subject = phrase.Count(wait.Held, "reduce")
	case sim.RampUp:
		reason = x.rampUp(wait)
	case sim.Shuffle:
		reason = because(Shuffle, say("A reduce keeps its container until it has every map's output, and %s still to finish",
			phrase.Count(wait.MapsLeft, "map")+phrase.Agree(wait.MapsLeft, " is", " are")))
		reason.Subject = phrase.Count(wait.Reduces, "running reduce")
	case sim.KeepsReduces:
		reason = x.keepsReduces(wait)
	case sim.RunningLimit:
		reason = because(RunningLimit, say("The job runs at most %s at once", phrase.Count(wait.Limit, wait.Kind.String())).
			by("mapreduce.job.running."+wait.Kind.String()+".limit"))
		reason.Subject = phrase.Count(wait.Held, wait.Kind.String())
	case sim.UnsentAsks:
		reason = because(AMHeartbeat, say("Its AM has new asks, and sends them with its next heartbeat, in %s", x.until(wait.At)))
	}
	return reason
}

func (x explainer) rampUp(wait sim.RampUp) Reason {
	reason := because(RampUp,
		say("Its AM keeps room for maps: with %d of %d done, reduces may use %s of the job's %s, enough for %s of %s",
			wait.Done, wait.Maps, roughly(wait.ForReduces.MemoryMB), Size(wait.Limit.MemoryMB),
			phrase.Count(wait.ForReduces.MemoryMB/max(1, wait.Size.MemoryMB), "reduce"), Size(wait.Size.MemoryMB)),
		say("Their share follows the share of maps done, up to %s", phrase.Percent(wait.RampUpLimit)).by(keyRampUp))
	reason.Subject = phrase.Count(wait.Held, "reduce")
	return reason
}

func (x explainer) keepsReduces(wait sim.KeepsReduces) Reason {
	why := say("it is told of %s of headroom, enough for a map of %s", Size(wait.Headroom.MemoryMB), Size(wait.MapSize.MemoryMB))
	switch {
	case wait.Disabled:
		why = say("reducer-preemption is off")
	case !x.s.Calculator().Fits(wait.MapSize, wait.Headroom):
		why = say("it has yet to act on a headroom of %s, too little for a map of %s", Size(wait.Headroom.MemoryMB), Size(wait.MapSize.MemoryMB))
	}
	deadline := say("No timer makes it give one up")
	if wait.Deadline >= 0 {
		deadline = say("It will give one up regardless in %s", x.until(wait.Deadline))
	}
	return because(KeepsReduces,
		say("No map is running, yet its AM keeps %s: ", phrase.Count(wait.Reduces, "reduce")).then(why), deadline.by(keyPreemptDelay))
}
