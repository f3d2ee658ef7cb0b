package hadoop

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/phrase"
)

type slsTask struct {
	Count         number `json:"count"`
	Host          string `json:"container.host"`
	Type          string `json:"container.type"`
	MemoryMB      number `json:"container.memory-mb"`
	VCores        number `json:"container.vcores"`
	ExecutionType string `json:"container.execution.type"`
	DelayMS       number `json:"container.request.delay"`

	DurationMS    number `json:"container.duration.ms"`
	OldDurationMS number `json:"duration.ms"`
	StartMS       number `json:"container.start.ms"`
	EndMS         number `json:"container.end.ms"`
}

func (t slsTask) count() int64 { return max(1, t.Count.Value) }

func (t slsTask) milliseconds() int64 {
	return t.DurationMS.Or(t.OldDurationMS.Or(t.EndMS.Value - t.StartMS.Value))
}

// rackAndHost splits /rack/host.
func (t slsTask) rackAndHost() (rack, host string) {
	rack, host = path.Split(t.Host)
	if rack = path.Join("/", rack); rack == "/" {
		rack = ""
	}
	return rack, host
}

// submission makes a job's command, but for its name.
func (r *reader) submission(job slsJob, sizes slsSizes) (command.SubmitMapReduce, error) {
	c := command.SubmitMapReduce{SlowStart: command.Some(1.0)} // the simulator's AM asks for reduces last
	c.Queue, c.User = string(job.Queue), cmp.Or(string(job.User), "default")
	c.Label = command.Optional[string]{Value: job.Label, Given: job.Label != ""}
	c.AM = orSize(command.Size{MemoryMB: job.MemoryMB.Value, VCores: job.VCores.Value}, sizes.am)
	file := command.Place{File: job.at.File}
	if job.Type != "" && job.Type != "mapreduce" {
		r.note(file, "jobs of the type %s run as MapReduce jobs", job.Type)
	}
	var maps, reduces []slsTask
	for i, task := range job.Tasks {
		if ms := task.milliseconds(); ms <= 0 || ms > command.MaxTime.Milliseconds() {
			return c, fail(job.at, "task %d lasts %d ms; it needs a container.duration.ms, or an end after its start, of at most %s",
				i+1, ms, phrase.Duration(command.MaxTime))
		}
		if task.ExecutionType == "OPPORTUNISTIC" || task.DelayMS.Value > 0 {
			r.note(file, "opportunistic containers and request delays are not modelled; those tasks run as ordinary ones")
		}
		if task.Type == "reduce" {
			reduces = append(reduces, task)
		} else {
			maps = append(maps, task)
		}
	}
	var err error
	if c.Maps, err = r.tasks(maps, sizes.task, job.at); err != nil {
		return c, err
	}
	c.Splits = splits(maps)
	c.Reduces, err = r.tasks(reduces, sizes.task, job.at)
	return c, err
}

// tasks describes a job's maps or its reduces. The largest group sets the time, and the others are exceptions.
func (r *reader) tasks(groups []slsTask, fallback command.Size, at command.Place) (command.Tasks, error) {
	t := command.Tasks{Count: command.Some(0)}
	if len(groups) == 0 {
		return t, nil
	}
	usual := slices.MaxFunc(groups, func(a, b slsTask) int { return cmp.Compare(a.count(), b.count()) })
	t.Time.All = time.Duration(usual.milliseconds()) * time.Millisecond
	for i, group := range groups {
		size := orSize(command.Size{MemoryMB: group.MemoryMB.Value, VCores: group.VCores.Value}, fallback)
		if i > 0 && (size.MemoryMB != t.Size.MemoryMB || size.VCores != t.Size.VCores) {
			r.note(command.Place{File: at.File}, "where a job's maps, or its reduces, differ in size, all get the largest")
		}
		if size.MemoryMB < 0 || size.VCores < 0 {
			return t, fail(at, "a task has a negative size")
		}
		t.Size = command.Size{MemoryMB: max(t.Size.MemoryMB, size.MemoryMB), VCores: max(t.Size.VCores, size.VCores)}
		first := t.Count.Value + 1
		if t.Count.Value += int(group.count()); t.Count.Value > command.MaxTasks {
			return t, fail(at, "this job has more than %d tasks of one kind", command.MaxTasks)
		}
		length := time.Duration(group.milliseconds()) * time.Millisecond
		for n := first; n <= t.Count.Value && length != t.Time.All; n++ {
			t.Time.Except = append(t.Time.Except, command.TaskTime{Task: n, Time: length})
		}
	}
	return t, nil
}

// splits returns the host of each map, or nil if none has one.
func splits(maps []slsTask) (all [][]string) {
	if !slices.ContainsFunc(maps, func(t slsTask) bool { return t.Host != "" }) {
		return nil
	}
	for _, group := range maps {
		_, host := group.rackAndHost()
		split := []string{cmp.Or(host, "anywhere")} // a name that is no node's is passed over
		if len(maps) == 1 {
			return [][]string{split} // splits repeat
		}
		for range group.count() {
			all = append(all, split)
		}
	}
	return all
}

func (r *reader) addJobs(sizes slsSizes) error {
	taken := names{}
	var last event
	for i, job := range r.trace.jobs {
		submit, err := r.submission(job, sizes)
		if err != nil {
			return err
		}
		submit.Name = cmp.Or(string(job.ID), fmt.Sprint("job", i+1))
		if submit.Name = taken.unique(submit.Name); job.Count.Value > 1 {
			submit.Name, submit.Count = submit.Name+"_", int(job.Count.Value)
		}
		e := event{time.Duration(job.StartMS.Value) * time.Millisecond, command.Line{Command: submit, Place: job.at}}
		r.timeline = append(r.timeline, e)
		if e.at >= last.at {
			last = e
		}
	}
	if len(r.trace.jobs) > 0 {
		last.line.Command = command.Until{Within: traceTail, Condition: command.Condition{
			{Subject: command.OfCluster, Field: "unfinished_apps", Operator: command.Equal, Value: "0"},
		}}
		r.timeline = append(r.timeline, last)
	}
	return nil
}

// traceTail is how long a run waits for the jobs of a trace after the last is submitted.
const traceTail = 24 * time.Hour
