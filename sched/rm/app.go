package rm

import (
	"fmt"
	"slices"
	"time"

	"yarnbox/sched"
)

// AppState is Hadoop's RMAppState.
type AppState uint8

// The states, in the order in which an app meets them.
const (
	AppStateNew AppState = iota
	AppStateNewSaving
	AppStateSubmitted
	AppStateAccepted
	AppStateRunning
	AppStateKilling
	AppStateFinalSaving
	AppStateFinishing
	AppStateFinished
	AppStateFailed
	AppStateKilled
)

func (s AppState) String() string {
	return [...]string{
		"NEW", "NEW_SAVING", "SUBMITTED", "ACCEPTED", "RUNNING", "KILLING",
		"FINAL_SAVING", "FINISHING", "FINISHED", "FAILED", "KILLED",
	}[s]
}

// Final reports whether the app has ended for good.
func (s AppState) Final() bool { return s >= AppStateFinished }

// FinalStatus is an app's own verdict, or the ResourceManager's if it gave none.
type FinalStatus uint8

// The values of Hadoop's FinalApplicationStatus.
const (
	StatusUndefined FinalStatus = iota
	StatusSucceeded
	StatusFailed
	StatusKilled
)

func (s FinalStatus) String() string {
	return [...]string{"UNDEFINED", "SUCCEEDED", "FAILED", "KILLED"}[s]
}

// An App is the ResourceManager's record of an application (RMAppImpl).
type App struct {
	Submit
	ID          sched.AppID
	State       AppState
	FinalStatus FinalStatus
	Leaf        string    // the path of its queue, once the scheduler has accepted it
	Diagnostics string    // why it failed
	Attempts    []Attempt // the last is the current one
	SubmittedAt time.Duration
	FinishedAt  time.Duration

	admitted        sched.Submission
	priority        int32 // as its AM is told
	masterAsk       sched.Ask
	queueWasUnknown bool // at submission, so its default label is yet to be applied
	maxAttempts     int
	before          AppState // KILLING or FINAL_SAVING
	target          AppState // of FINAL_SAVING
	ranOn           []sched.NodeID
	blacklist       []string // hosts on which its AM failed
	newsRead        int      // how much of the node news its AM has had
}

func (a *App) unshare() {
	a.Attempts = slices.Clone(a.Attempts)
	for i := range a.Attempts {
		a.Attempts[i].finished = slices.Clone(a.Attempts[i].finished)
	}
	a.ranOn = slices.Clone(a.ranOn)
	a.blacklist = slices.Clone(a.blacklist)
}

// Mapped reports whether a queue mapping chose the app's queue.
func (a *App) Mapped() bool { return a.admitted.Mapped }

// Reported is the state that clients see (YarnApplicationState).
func (a *App) Reported() AppState {
	switch a.State {
	case AppStateKilling, AppStateFinalSaving:
		return a.before
	case AppStateFinishing:
		return AppStateFinished
	}
	return a.State
}

// AppCount is the number of ids given out. They count from 1.
func (r *ResourceManager) AppCount() int { return len(r.apps) }

// UnfinishedApps counts the apps that have not ended for good.
func (r *ResourceManager) UnfinishedApps() int { return len(r.apps) - r.ended }

// App returns an app's record for reading, or nil if there is none.
func (r *ResourceManager) App(id sched.AppID) *App {
	if id < 1 || int(id) > len(r.apps) {
		return nil
	}
	return r.apps[id-1]
}

var (
	appNotAccepted = from(AppStateNewSaving, AppStateSubmitted)
	appLive        = from(AppStateAccepted, AppStateRunning)
	appLiveOrDying = from(AppStateAccepted, AppStateRunning, AppStateKilling)
)

// appLifecycle is RMAppImpl's state machine, less what only a restart needs.
var appLifecycle = lifecycle[AppState, App]{
	{from(AppStateNew), AppStart, nil, AppStateNewSaving, appSends(AppNewSaved)},
	{from(AppStateNewSaving), AppNewSaved, nil, AppStateSubmitted, appSends(SchedulerAppAdded)},
	{from(AppStateSubmitted), AppAccepted, nil, AppStateAccepted, startAttempt},
	{from(AppStateSubmitted), AppRejected, nil, AppStateFinalSaving, rejectApp},
	{from(AppStateAccepted), AppAttemptRegistered, nil, AppStateRunning, nil},

	{appLive, AppAttemptFailed, mayRetry, AppStateAccepted, retryApp},
	{from(AppStateKilling), AppAttemptFailed, mayRetry, AppStateFinalSaving, saveApp(AppStateKilled)},
	{appLiveOrDying, AppAttemptFailed, nil, AppStateFinalSaving, failApp},

	{from(AppStateNew), AppKill, nil, AppStateKilled, endApp(StatusKilled)},
	{appNotAccepted, AppKill, nil, AppStateFinalSaving, saveApp(AppStateKilled)},
	{appLive, AppKill, nil, AppStateKilling, killAttempt},
	{from(AppStateAccepted, AppStateKilling), AppAttemptKilled, nil, AppStateFinalSaving, saveApp(AppStateKilled)},

	{from(AppStateRunning, AppStateKilling), AppAttemptUnregistered, nil, AppStateFinalSaving, saveApp(AppStateFinishing)},
	{from(AppStateFinalSaving), AppAttemptFinished, nil, AppStateFinalSaving, skipFinishing},
	{from(AppStateFinishing), AppAttemptFinished, nil, AppStateFinished, endApp(StatusUndefined)},

	{from(AppStateFinalSaving), AppUpdateSaved, appHeadsFor(AppStateFinishing), AppStateFinishing, nil},
	{from(AppStateFinalSaving), AppUpdateSaved, appHeadsFor(AppStateFinished), AppStateFinished, endApp(StatusUndefined)},
	{from(AppStateFinalSaving), AppUpdateSaved, appHeadsFor(AppStateFailed), AppStateFailed, endApp(StatusFailed)},
	{from(AppStateFinalSaving), AppUpdateSaved, appHeadsFor(AppStateKilled), AppStateKilled, endApp(StatusKilled)},
}

type appAction = func(*ResourceManager, *App, Event)

func (r *ResourceManager) handleAppEvent(e Event) {
	a := r.App(e.Subject.App)
	if e.Type == AppRunningOnNode {
		r.noteRanOn(a, e.Node)
		return
	}
	before := a.State
	if after := appLifecycle.apply(r, a, before, e); after != before {
		if a.State = after; after.Final() {
			r.ended++
		}
		r.logAppState(a, before, e.Type)
	}
}

func (r *ResourceManager) noteRanOn(a *App, node sched.NodeID) {
	if a.State.Final() {
		r.send(containerEvent(NodeCleanupApp, sched.ContainerID{App: a.ID}, node))
		return
	}
	a.ranOn = append(a.ranOn, node)
}

func appSends(t EventType) appAction {
	return func(r *ResourceManager, a *App, _ Event) { r.send(appEvent(t, a.ID)) }
}

func appHeadsFor(target AppState) func(*App, Event) bool {
	return func(a *App, _ Event) bool { return a.target == target }
}

func startAttempt(r *ResourceManager, a *App, _ Event) {
	id := sched.AttemptID{App: a.ID, Attempt: int32(len(a.Attempts) + 1)}
	a.Attempts = append(a.Attempts, Attempt{ID: id, Exit: ExitInvalid})
	r.send(attemptEvent(AttemptStart, id))
}

func (a *App) current() *Attempt { return &a.Attempts[len(a.Attempts)-1] }

// failures counts the attempts that were the app's own fault.
func (a *App) failures() int {
	n := 0
	for i := range a.Attempts {
		if countsAsFailure(a.Attempts[i].Exit) {
			n++
		}
	}
	return n
}

func mayRetry(a *App, _ Event) bool { return a.maxAttempts > 1 && a.failures() < a.maxAttempts }

func retryApp(r *ResourceManager, a *App, e Event) {
	r.logFailures(a)
	startAttempt(r, a, e)
}

func failApp(r *ResourceManager, a *App, e Event) {
	r.logFailures(a)
	a.Diagnostics = fmt.Sprintf("Application %v failed %d times due to %s. Failing the application.",
		a.ID, a.maxAttempts, a.current().Diagnostics)
	saveApp(AppStateFailed)(r, a, e)
}

func (r *ResourceManager) logFailures(a *App) {
	if a.maxAttempts == 1 {
		r.info(onApp(a.ID), "Max app attempts is 1 for %v, preventing further attempts.", a.ID)
		return
	}
	r.info(onApp(a.ID), "The number of failed attempts is %d. The max attempts is %d", a.failures(), a.maxAttempts)
}

func rejectApp(r *ResourceManager, a *App, e Event) {
	a.Diagnostics = e.text
	saveApp(AppStateFailed)(r, a, e)
}

func killAttempt(r *ResourceManager, a *App, _ Event) {
	a.before = a.State
	r.send(attemptEvent(AttemptKill, a.current().ID))
}

// saveApp stores the state that the app is heading for. The store answers at once.
func saveApp(target AppState) appAction {
	return func(r *ResourceManager, a *App, _ Event) {
		a.before, a.target, a.FinishedAt = a.Reported(), target, r.now
		r.send(appEvent(AppUpdateSaved, a.ID))
	}
}

func skipFinishing(_ *ResourceManager, a *App, _ Event) { a.target = AppStateFinished }

func endApp(verdict FinalStatus) appAction {
	return func(r *ResourceManager, a *App, _ Event) {
		if verdict != StatusUndefined {
			a.FinalStatus, a.FinishedAt = verdict, r.now
		}
		if a.Diagnostics != "" {
			r.info(onApp(a.ID), "%s", a.Diagnostics)
		}
		slices.Sort(a.ranOn)
		for _, node := range slices.Compact(a.ranOn) {
			r.send(containerEvent(NodeCleanupApp, sched.ContainerID{App: a.ID}, node))
		}
		a.ranOn = nil
		r.send(appEvent(SchedulerAppRemoved, a.ID))
	}
}
