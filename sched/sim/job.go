package sim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/conf"
	"yarnbox/sched/resource"
	"yarnbox/sched/rm"
)

const defaultUser = "user"

// A Job is an application as its own side sees it.
type Job struct {
	App sched.AppID
	// Spec has its defaults filled in.
	Spec *JobSpec
	// Diagnostics says why the AM gave the job up, if it did.
	Diagnostics string

	master master
	phase  amPhase
	am     sched.ContainerID // of the latest AM that started
	host   int32             // where that runs
	beatAt time.Duration
	// refused is the ResourceManager's answer to the latest heartbeat, if that was an error.
	refused error
}

type amPhase uint8

const (
	amAbsent amPhase = iota
	amRunning
	amCrashed // its process has ended, and the ResourceManager has yet to end the attempt
)

// Submit submits a job. The error is the one that a client gets at once; the
// scheduler may still reject the job, which then fails.
func (w *World) Submit(spec JobSpec) (sched.AppID, error) {
	if err := w.checkJob(&spec); err != nil {
		return 0, err
	}
	j := &Job{Spec: &spec}
	j.master = newMaster(j, w.config())
	spec.User, spec.Queue = cmp.Or(spec.User, defaultUser), cmp.Or(spec.Queue, "default")
	reply, err := w.rm.Submit(rm.Submit{
		Name: spec.Name, User: spec.User, Queue: spec.Queue, Priority: spec.Priority, Label: spec.Label,
		AMLabel: spec.AMLabel, AMSize: spec.AMSize, MaxAttempts: spec.MaxAttempts,
	})
	if err != nil {
		return 0, err
	}
	j.App = reply.App
	w.jobs, w.jobByName[spec.Name] = append(w.jobs, j), len(w.jobs)
	return j.App, nil
}

// SubmitLater submits a job after a delay. If it is refused then, only the
// ResourceManager's log says so.
func (w *World) SubmitLater(spec JobSpec, delay time.Duration) error {
	if err := w.checkJob(&spec); err != nil {
		return err
	}
	w.planned[w.clock.add(Event{At: w.now + delay, Kind: Submission}, false)] = &spec
	return nil
}

func (w *World) submitPlanned(seq uint64) {
	w.lastPlanned = w.planned[seq]
	delete(w.planned, seq)
	_, _ = w.Submit(*w.lastPlanned) // nobody is there to tell
}

func (w *World) checkJob(spec *JobSpec) error {
	if w.Job(spec.Name) != nil {
		return fmt.Errorf("there is already a job %q", spec.Name)
	}
	if spec.Work == nil {
		return errors.New("a job needs a kind")
	}
	return nil
}

// newMaster also fills in the defaults of the job's spec.
func newMaster(j *Job, config *conf.Config) master {
	switch work := j.Spec.Work.(type) {
	case MapReduce:
		return newMapReduce(j, work, &config.MapReduce)
	case Spark:
		return newSpark(j, work)
	}
	j.Spec.AMSize = orElse(j.Spec.AMSize, smallest(config))
	return newManual(j)
}

func smallest(config *conf.Config) resource.Vector {
	return resource.Vector{MemoryMB: config.Scheduler.MinAllocation.MemoryMB, VCores: 1}
}

func (j *Job) clone() *Job {
	c := *j
	c.master = j.master.clone(&c)
	return &c
}

// Jobs lists the jobs in the order of submission, for reading only.
func (w *World) Jobs() []*Job { return w.jobs }

// Job returns the job of that name, or nil.
func (w *World) Job(name string) *Job {
	if i, ok := w.jobByName[name]; ok {
		return w.jobs[i]
	}
	return nil
}

// FindJob is Job with an error that suggests the nearest name.
func (w *World) FindJob(name string) (*Job, error) {
	if j := w.Job(name); j != nil {
		return j, nil
	}
	return nil, unknown("job", name, w.jobByName)
}

// JobOf returns the job of an app, or nil.
func (w *World) JobOf(app sched.AppID) *Job {
	if app < 1 || int(app) > len(w.jobs) {
		return nil
	}
	return w.jobs[app-1]
}

func (w *World) hasEnded(j *Job) bool { return w.rm.App(j.App).State.Final() }

// Tallies counts the job's tasks, kind by kind.
func (j *Job) Tallies() []Tally {
	var tallies []Tally
	for _, s := range j.master.sets() {
		tallies = append(tallies, s.tally)
	}
	return tallies
}

// KindAt tells the role of the job's containers of a priority, even those that no AM has collected.
func (j *Job) KindAt(priority int32) TaskKind {
	sets := j.master.sets()
	switch {
	case priority == reducePriority && len(sets) > 1:
		return Reduce
	case priority == 0 && j.phase == amAbsent:
		return AM
	}
	return sets[0].tally.Kind
}

// Progress is the share of a job's work that is done, from 0 to 1.
func (w *World) Progress(j *Job) float64 {
	if w.rm.App(j.App).FinalStatus == rm.StatusSucceeded {
		return 1
	}
	return j.master.progress(w)
}

// Waits lists what delays a job outside the scheduler, the most pressing first.
func (w *World) Waits(j *Job) []Wait {
	if w.hasEnded(j) {
		return nil
	}
	h := w.amHost(j)
	if h != nil && (h.Isolated || j.phase == amCrashed) {
		return []Wait{SilentAM{Host: h.Name}}
	}
	waits := w.unanswered(j)
	if j.refused != nil {
		waits = slices.Insert(waits, 0, Wait(RefusedAsk{Err: j.refused}))
	}
	if j.phase == amRunning {
		waits = append(waits, j.master.waits(w)...)
	}
	return waits
}

func (w *World) amHost(j *Job) *Host {
	if j.phase == amAbsent {
		return nil
	}
	return &w.hosts[j.host]
}

// EndContainer ends the process in a container of a job's current attempt.
// A task that exits with 0 has done its work, and so has a manual AM.
func (w *World) EndContainer(name string, seq int, status int32) error {
	j, err := w.FindJob(name)
	if err != nil {
		return err
	}
	id := j.container(seq)
	task, ok := w.TaskIn(id)
	if !ok || j.phase == amAbsent || !w.Host(task.Host).Runs(id) {
		return fmt.Errorf("job %s has no running container %d", name, seq)
	}
	if _, manual := j.master.(*manual); manual && id == j.am && status == rm.ExitSuccess {
		return w.FinishJob(name)
	}
	w.exit(w.Host(task.Host), id, status)
	return nil
}

func (j *Job) container(seq int) sched.ContainerID {
	id := j.am
	id.Seq = int32(seq)
	return id
}
