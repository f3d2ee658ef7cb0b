package sim

import (
	"time"

	"yarnbox/sched"
)

// TaskKind is the role of a container in its job.
type TaskKind uint8

// Worker is the role of every container that a manual job asks for.
const (
	AM TaskKind = iota
	Map
	Reduce
	Executor
	Worker
)

func (k TaskKind) String() string {
	return [...]string{"AM", "map", "reduce", "executor", "worker"}[k]
}

// TaskState is where a task stands, as its ApplicationMaster sees it.
type TaskState uint8

// The states of a task, in the order of its life.
const (
	Held      TaskState = iota // not yet asked for
	Asked                      // waiting for a container
	Launching                  // has a container whose NodeManager does not answer
	Shuffling                  // a running reduce that lacks some map's output
	Running
	Stopping // its NodeManager is being told to stop it
	Succeeded
	Failed
	taskStates
)

func (s TaskState) String() string {
	return [...]string{"held", "asked", "launching", "shuffling", "running", "stopping", "succeeded", "failed"}[s]
}

// Locality is how near a task runs to its input.
type Locality uint8

// Anywhere is the locality of a task that prefers no host.
const (
	Anywhere Locality = iota
	NodeLocal
	RackLocal
	OffSwitch
	localities
)

func (l Locality) String() string {
	return [...]string{"", "node-local", "rack-local", "off-switch"}[l]
}

// Task is a snapshot of one task.
type Task struct {
	Kind     TaskKind
	Index    int // from 0 within its kind
	State    TaskState
	Attempts int // how many containers it has had

	// These describe its latest container, if it has had one.
	Container sched.ContainerID
	Host      string
	Locality  Locality
	// EndsAt is when a Running task will end by itself, or Never.
	EndsAt time.Duration
	// Progress runs from 0 to 1.
	Progress float64
}

// Tally counts the tasks of one kind in a job.
type Tally struct {
	Kind  TaskKind
	Total int
	// In counts the tasks in each TaskState.
	In [taskStates]int
	// Placed counts the containers that tasks were given, by Locality.
	Placed [localities]int
	// Killed and Failed count attempts that did not succeed, or whose output was lost.
	Killed, Failed int
}

// Active counts the tasks that hold a container.
func (t Tally) Active() int {
	return t.In[Launching] + t.In[Shuffling] + t.In[Running] + t.In[Stopping]
}

// TaskIn describes what a container was given to do, if its AM has collected it.
func (w *World) TaskIn(id sched.ContainerID) (Task, bool) {
	j := w.JobOf(id.App)
	if j == nil {
		return Task{}, false
	}
	if j.am == id {
		return w.describeTask(AM, 0, &task{container: id, node: w.hosts[j.host].Node, attempts: id.Attempt, state: Running}), true
	}
	for _, s := range j.master.sets() {
		if t, i := s.in(id); t != nil {
			return w.describeTask(s.tally.Kind, int(i), t), true
		}
	}
	return Task{}, false
}

func (w *World) describeTask(kind TaskKind, index int, t *task) Task {
	d := Task{Kind: kind, Index: index, State: t.state, Attempts: int(t.attempts), EndsAt: Never}
	if t.attempts == 0 {
		return d
	}
	h := w.HostOf(t.node)
	d.Container, d.Host, d.Locality = t.container, h.Name, t.locality
	if t.state == Succeeded {
		d.Progress = 1
	} else if p := h.process(t.container); t.state == Running && p != nil && p.endsAt != Never {
		d.EndsAt, d.Progress = p.endsAt, share(w.now-p.startedAt, p.endsAt-p.startedAt)
	}
	return d
}

// share is part/whole, and 1 when there is nothing to do.
func share[N int | time.Duration](part, whole N) float64 {
	if whole <= 0 {
		return 1
	}
	return float64(part) / float64(whole)
}
