package sim

import (
	"time"

	"yarnbox/sched"
	"yarnbox/sched/resource"
	"yarnbox/sched/rm"
)

// A master is the logic of one kind of ApplicationMaster. It lasts through
// all the attempts of its job.
type master interface {
	// start begins an attempt that has just registered.
	start(w *World, reply rm.RegisterAMReply)
	// heartbeat makes the regular allocate call and acts on the reply.
	heartbeat(w *World)
	// pause is the time until the next heartbeat.
	pause(w *World) time.Duration
	// callEnded gives the outcome of a LaunchTask or StopTask call.
	callEnded(w *World, c call, answered bool)
	// taskDone is a task's own report to its AM, which does not pass through YARN.
	taskDone(w *World, id sched.ContainerID)

	sets() []*taskSet
	progress(w *World) float64
	waits(w *World) []Wait
	clone(owner *Job) master
}

// runningJob returns the job of a container if the AM of its attempt is running.
func (w *World) runningJob(id sched.ContainerID) *Job {
	if j := w.JobOf(id.App); j.phase == amRunning && j.am.Attempt == id.Attempt {
		return j
	}
	return nil
}

func (w *World) startAM(h *Host, id sched.ContainerID) {
	reply, err := w.rm.RegisterAM(rm.RegisterAM{Attempt: id.AttemptID()})
	if err != nil {
		w.exit(h, id, exitError)
		return
	}
	j := w.JobOf(id.App)
	j.retire()
	j.phase, j.am, j.host = amRunning, id, h.index
	for _, s := range j.master.sets() {
		s.open()
	}
	j.master.start(w, reply)
	pause := j.master.pause(w)
	if j.Spec.AMBeat != nil {
		pause = nextPhase(w.now, *j.Spec.AMBeat, max(pause, time.Second)) - w.now
	}
	w.beatAMIn(j, pause)
}

func (w *World) beatAMIn(j *Job, pause time.Duration) {
	if j.phase == amRunning {
		j.beatAt = w.now + pause
		w.schedule(AMHeartbeat, j.beatAt, &w.hosts[j.host], j.am)
	}
}

func (w *World) heartbeatAM(j *Job) {
	if !w.hosts[j.host].Isolated {
		j.master.heartbeat(w)
	}
	w.beatAMIn(j, max(j.master.pause(w), time.Millisecond))
}

// allocate makes a job's allocate call, and reports whether it was accepted.
func (w *World) allocate(j *Job, request rm.Allocate) (rm.AllocateReply, bool) {
	request.Attempt = j.am.AttemptID()
	reply, err := w.rm.Allocate(request)
	j.refused = err
	return reply, err == nil
}

// finish unregisters a job's AM, whose process then lingers a while.
func (w *World) finish(j *Job, status rm.FinalStatus, diagnostics string, linger time.Duration) {
	_ = w.rm.FinishAM(rm.FinishAM{Attempt: j.am.AttemptID(), Status: status}) // it exits whatever the answer
	j.Diagnostics = diagnostics
	j.retire()
	w.endProcessIn(&w.hosts[j.host], j.am, linger)
}

// retire drops the state of an attempt that is over.
func (j *Job) retire() {
	j.phase, j.refused = amAbsent, nil
	for _, s := range j.master.sets() {
		s.close()
	}
}

// noteExit lets a job know what it can of a process that has ended.
func (w *World) noteExit(h *Host, id sched.ContainerID, status int32) {
	switch j := w.runningJob(id); {
	case j == nil:
	case id == j.am:
		j.phase = amCrashed
	case status == rm.ExitSuccess && w.connected(h, &w.hosts[j.host]):
		j.master.taskDone(w, id)
	}
}

// newAsk is one entry of a priority's table. Only that for sched.Anywhere may have a label.
func newAsk(priority int32, place string, count int, size resource.Vector, label string) sched.Ask {
	return sched.Ask{Key: sched.Key{Priority: priority}, Place: place, Count: count, Size: size, Relax: true, Label: label}
}
