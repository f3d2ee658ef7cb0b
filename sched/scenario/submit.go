package scenario

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/sim"
)

const defaultExecutors = 2

func submit(w *sim.World, c command.Submission) error {
	job := c.Common()
	if job.Every > 0 && time.Duration(job.Count) > command.MaxTime/job.Every {
		return errTooLong
	}
	work, workErr := workOf(w, c)
	am, err := vectorOf(w, job.AM)
	if err := errors.Join(workErr, err); err != nil {
		return err
	}
	names := numbered(job.Name, job.Count)
	for _, name := range names {
		if w.Job(name) != nil {
			return fmt.Errorf("there is already a job %q", name)
		}
	}
	spec := sim.JobSpec{
		User: job.User, Queue: job.Queue, Priority: priorityOf(job.Priority), Label: askedLabel(job.Label),
		AMSize: am, AMLabel: askedLabel(job.AMLabel), AMBeat: pointerTo(job.AMBeat), MaxAttempts: job.Attempts, Work: work,
	}
	// The jobs are alike, so only the first can be refused.
	for i, name := range names {
		if spec.Name = name; i > 0 && job.Every > 0 {
			err = w.SubmitLater(spec, time.Duration(i)*job.Every)
		} else {
			_, err = w.Submit(spec)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// noteUnknownSplits tells of the first misspelt host, which the job passes over.
func (r *Run) noteUnknownSplits(c command.Submission) {
	var splits [][]string
	switch c := c.(type) {
	case command.SubmitMapReduce:
		splits = c.Splits
	case command.SubmitSleep:
		splits = c.Splits
	}
	const most = 20 // a trace may name hosts of another cluster in every job
	for _, name := range slices.Concat(splits...) {
		if r.world.Host(name) == nil && len(r.notices) < most {
			r.notify(Unmodelled, "splits: %v", command.Unknown("node", name, r.names(command.KindNode)))
			return
		}
	}
}

func workOf(w *sim.World, c command.Submission) (sim.Work, error) {
	switch c := c.(type) {
	case command.SubmitMapReduce:
		return mapReduceOf(w, c, w.RM().Config().MapReduce.Reduces)
	case command.SubmitSleep:
		return mapReduceOf(w, command.SubmitMapReduce(c), 0)
	case command.SubmitSpark:
		size, err := vectorOf(w, c.Size)
		return sim.Spark{Executors: c.Executors.Or(defaultExecutors), Size: size, Time: c.Time}, err
	}
	return sim.Manual{}, nil
}

func mapReduceOf(w *sim.World, c command.SubmitMapReduce, reduces int) (sim.Work, error) {
	if n := c.Reduces.Count.Or(reduces); n < 0 || n > command.MaxTasks {
		return nil, fmt.Errorf("mapreduce.job.reduces is %d, which is not between 0 and %d", n, command.MaxTasks)
	}
	work := sim.MapReduce{Splits: c.Splits, Replicas: c.Replicas}
	if c.SlowStart.Given {
		work.SlowStart = new(float32(c.SlowStart.Value))
	}
	var mapErr, reduceErr error
	work.Maps, mapErr = tasksOf(w, c.Maps, 1, c.Jitter)
	work.Reduces, reduceErr = tasksOf(w, c.Reduces, reduces, c.Jitter)
	return work, errors.Join(mapErr, reduceErr)
}

func tasksOf(w *sim.World, c command.Tasks, count int, jitter time.Duration) (tasks sim.Tasks, err error) {
	tasks = sim.Tasks{Count: c.Count.Or(count), Time: c.Time.All, Jitter: jitter}
	for _, own := range c.Time.Except {
		if own.Task > tasks.Count {
			return tasks, fmt.Errorf("a time is given for task %d, but there are only %d", own.Task, tasks.Count)
		}
		if tasks.OwnTimes == nil {
			tasks.OwnTimes = map[int]time.Duration{}
		}
		tasks.OwnTimes[own.Task-1] = own.Time
	}
	tasks.Size, err = vectorOf(w, c.Size)
	return tasks, err
}
