package rm

import (
	"fmt"
	"time"

	"yarnbox/sched"
)

// AttemptState is Hadoop's RMAppAttemptState.
type AttemptState uint8

// The states, in the order in which an attempt meets them.
const (
	AttemptStateNew AttemptState = iota
	AttemptStateSubmitted
	AttemptStateScheduled
	AttemptStateAllocatedSaving
	AttemptStateAllocated
	AttemptStateLaunched
	AttemptStateRunning
	AttemptStateFinalSaving
	AttemptStateFinishing
	AttemptStateFinished
	AttemptStateFailed
	AttemptStateKilled
)

func (s AttemptState) String() string {
	return [...]string{
		"NEW", "SUBMITTED", "SCHEDULED", "ALLOCATED_SAVING", "ALLOCATED", "LAUNCHED", "RUNNING",
		"FINAL_SAVING", "FINISHING", "FINISHED", "FAILED", "KILLED",
	}[s]
}

// An Attempt is one try at running an app's ApplicationMaster (RMAppAttemptImpl).
type Attempt struct {
	ID          sched.AttemptID
	State       AttemptState
	Master      Grant  // the AM's container, zero until there is one
	Exit        int32  // of that container, if its end failed the attempt
	Diagnostics string // why it failed

	target     AttemptState // of FINAL_SAVING
	stopMaster bool         // the launcher stops the AM's container at the end
	masterGone bool         // the AM's container ended after its launch, and before the attempt did
	registered bool
	lastSeen   time.Duration
	finished   []ContainerStatus // for the next allocate reply
}

func (t *Attempt) ended() bool { return t.State >= AttemptStateFinished }

func (r *ResourceManager) attempt(id sched.AttemptID) *Attempt {
	return &r.App(id.App).Attempts[id.Attempt-1]
}

var (
	beforeLaunch = from(AttemptStateNew, AttemptStateSubmitted, AttemptStateScheduled, AttemptStateAllocatedSaving)
	placing      = from(AttemptStateScheduled, AttemptStateAllocatedSaving, AttemptStateAllocated)
	started      = from(AttemptStateLaunched, AttemptStateRunning)
	finalSaving  = from(AttemptStateFinalSaving)
	finishing    = from(AttemptStateFinishing)
)

// attemptLifecycle is RMAppAttemptImpl's state machine for a managed AM.
var attemptLifecycle = lifecycle[AttemptState, Attempt]{
	{from(AttemptStateRunning), AttemptContainerFinished, isTask, AttemptStateRunning, keepForMaster},
	{from(AttemptStateLaunched), AttemptContainerFinished, isTask, AttemptStateLaunched, keepForMaster},
	{finalSaving, AttemptContainerFinished, isTask, AttemptStateFinalSaving, keepForMaster},
	{finishing, AttemptContainerFinished, isTask, AttemptStateFinishing, keepForMaster},
	{from(AttemptStateFailed), AttemptContainerFinished, lostMaster, AttemptStateFailed, dropFinished},

	{from(AttemptStateNew), AttemptStart, nil, AttemptStateSubmitted, attemptSends(SchedulerAttemptAdded)},
	{from(AttemptStateSubmitted), AttemptAdded, nil, AttemptStateScheduled, askForMaster},
	{from(AttemptStateScheduled), AttemptContainerAllocated, hasMaster, AttemptStateAllocatedSaving, attemptSends(AttemptNewSaved)},
	{from(AttemptStateAllocatedSaving), AttemptNewSaved, nil, AttemptStateAllocated, attemptSends(LauncherLaunch)},
	{from(AttemptStateAllocated), AttemptLaunched, nil, AttemptStateLaunched, startWatching},
	{from(AttemptStateAllocated, AttemptStateLaunched), AttemptRegistered, nil, AttemptStateRunning, masterRegistered},
	{from(AttemptStateRunning), AttemptUnregistered, nil, AttemptStateFinalSaving, masterUnregistered},

	{from(AttemptStateAllocated), AttemptLaunchFailed, nil, AttemptStateFinalSaving, launchFailed},
	{placing, AttemptContainerFinished, nil, AttemptStateFinalSaving, masterEnded},
	{started, AttemptContainerFinished, nil, AttemptStateFinalSaving, masterCrashed},
	{started, AttemptExpire, nil, AttemptStateFinalSaving, masterExpired},
	{beforeLaunch, AttemptKill, nil, AttemptStateFinalSaving, attemptKilled},
	{append(from(AttemptStateAllocated), started...), AttemptKill, nil, AttemptStateFinalSaving, masterKilled},

	{finalSaving, AttemptContainerFinished, nil, AttemptStateFinalSaving, masterEndedWhileSaving},
	{finalSaving, AttemptExpire, nil, AttemptStateFinalSaving, finishEarly},
	{finalSaving, AttemptUpdateSaved, attemptHeadsFor(AttemptStateFinishing), AttemptStateFinishing, startWatching},
	{finalSaving, AttemptUpdateSaved, attemptHeadsFor(AttemptStateFinished), AttemptStateFinished, endAttempt(AppAttemptFinished)},
	{finalSaving, AttemptUpdateSaved, attemptHeadsFor(AttemptStateFailed), AttemptStateFailed, endAttempt(AppAttemptFailed)},
	{finalSaving, AttemptUpdateSaved, attemptHeadsFor(AttemptStateKilled), AttemptStateKilled, endAttempt(AppAttemptKilled)},
	{finishing, AttemptContainerFinished, nil, AttemptStateFinished, endAttempt(AppAttemptFinished)},
	{finishing, AttemptExpire, nil, AttemptStateFinished, endAttempt(AppAttemptFinished)},
}

type attemptAction = func(*ResourceManager, *Attempt, Event)

func (r *ResourceManager) handleAttemptEvent(e Event) {
	t := r.attempt(e.Subject.AttemptID())
	before := t.State
	if e.Type == AttemptContainerAllocated {
		if before != AttemptStateScheduled {
			return
		}
		r.claimMaster(t)
	}
	if after := attemptLifecycle.apply(r, t, before, e); after != before {
		t.State = after
		r.logAttemptState(t, before, e.Type)
	}
}

func attemptSends(event EventType) attemptAction {
	return func(r *ResourceManager, t *Attempt, _ Event) { r.send(attemptEvent(event, t.ID)) }
}

func attemptHeadsFor(target AttemptState) func(*Attempt, Event) bool {
	return func(t *Attempt, _ Event) bool { return t.target == target }
}

func isTask(t *Attempt, e Event) bool { return e.Subject != t.Master.ID }

func hasMaster(t *Attempt, _ Event) bool { return t.Master.ID.Seq != 0 }

func keepForMaster(_ *ResourceManager, t *Attempt, e Event) {
	t.finished = append(t.finished, ContainerStatus{ID: e.Subject, Exit: e.exit})
}

func lostMaster(t *Attempt, _ Event) bool { return t.masterGone }

// dropFinished loses the ends that the current AM has yet to hear of. In Hadoop an app's attempts
// share one list of them, and an attempt without an AM empties it at each late report.
func dropFinished(r *ResourceManager, t *Attempt, _ Event) {
	attempts := r.App(t.ID.App).Attempts
	attempts[len(attempts)-1].finished = nil
}

func startWatching(r *ResourceManager, t *Attempt, _ Event) { t.lastSeen = r.now }

func masterRegistered(r *ResourceManager, t *Attempt, _ Event) {
	r.send(appEvent(AppAttemptRegistered, t.ID.App))
}

func masterUnregistered(r *ResourceManager, t *Attempt, e Event) {
	t.stopMaster = true
	r.App(t.ID.App).FinalStatus = e.status
	r.saveAttempt(t, AttemptStateFinishing)
	r.send(appEvent(AppAttemptUnregistered, t.ID.App))
}

func launchFailed(r *ResourceManager, t *Attempt, _ Event) {
	t.Diagnostics = fmt.Sprintf("Error launching %v: no connection to %s", t.ID, r.Node(t.Master.Node).Address)
	r.saveAttempt(t, AttemptStateFailed)
}

func masterEnded(r *ResourceManager, t *Attempt, e Event) {
	t.Exit = e.exit
	t.Diagnostics = fmt.Sprintf("AM Container for %v exited with  exitCode: %d", t.ID, e.exit)
	if why := e.cause.String(); why != "" {
		t.Diagnostics += ". Diagnostics: " + why
	}
	r.saveAttempt(t, AttemptStateFailed)
}

func masterCrashed(r *ResourceManager, t *Attempt, e Event) {
	t.stopMaster, t.masterGone = t.State == AttemptStateRunning, true
	r.blameNode(t, e.exit)
	masterEnded(r, t, e)
}

func masterExpired(r *ResourceManager, t *Attempt, _ Event) {
	t.stopMaster = true
	t.Diagnostics = fmt.Sprintf("ApplicationMaster for attempt %v timed out", t.ID)
	r.saveAttempt(t, AttemptStateFailed)
}

func attemptKilled(r *ResourceManager, t *Attempt, _ Event) { r.saveAttempt(t, AttemptStateKilled) }

func masterKilled(r *ResourceManager, t *Attempt, e Event) {
	t.stopMaster = true
	attemptKilled(r, t, e)
}

func masterEndedWhileSaving(r *ResourceManager, t *Attempt, e Event) {
	t.masterGone = true
	r.blameNode(t, e.exit)
	finishEarly(r, t, e)
}

func finishEarly(_ *ResourceManager, t *Attempt, _ Event) {
	if t.target == AttemptStateFinishing {
		t.target = AttemptStateFinished
	}
}

// saveAttempt stores the state that the attempt is heading for. The store answers at once.
func (r *ResourceManager) saveAttempt(t *Attempt, target AttemptState) {
	t.target = target
	r.info(onApp(t.ID.App), "Updating application attempt %v with final state: %v, and exit status: %d", t.ID, target, t.Exit)
	r.send(attemptEvent(AttemptUpdateSaved, t.ID))
}

func endAttempt(tellApp EventType) attemptAction {
	return func(r *ResourceManager, t *Attempt, _ Event) {
		t.finished = nil
		r.send(appEvent(tellApp, t.ID.App))
		r.send(attemptEvent(SchedulerAttemptRemoved, t.ID))
		if t.stopMaster {
			r.send(attemptEvent(LauncherCleanup, t.ID))
		}
	}
}
