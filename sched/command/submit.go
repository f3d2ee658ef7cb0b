package command

import (
	"slices"
	"time"
)

// Job holds what every submission may say.
type Job struct {
	action
	Name, Queue, User string
	Priority          Optional[int]
	// An empty label that is given means the unlabelled partition.
	Label, AMLabel Optional[string]
	AM             Size
	AMBeat         Optional[time.Duration]
	Attempts       int
	// Count makes Name1 to NameN, submitted Every so often.
	Count int
	Every time.Duration
}

// Submission is any of the submit commands.
type Submission interface {
	Command
	Common() Job
}

// Common returns the part that all submissions share.
func (j Job) Common() Job { return j }

// Tasks describes a MapReduce job's maps or its reducers.
type Tasks struct {
	Count Optional[int]
	Size  Size
	Time  Times
}

// Times says how long tasks run.
type Times struct {
	All    time.Duration
	Except []TaskTime
}

// TaskTime gives one task, counted from 1, a time of its own.
type TaskTime struct {
	Task int
	Time time.Duration
}

type (
	// SubmitMapReduce submits a MapReduce job.
	SubmitMapReduce struct {
		Job
		Maps, Reduces Tasks
		SlowStart     Optional[float64]
		// Splits lists the hosts that hold each map's input, and repeats if
		// there are more maps than splits.
		Splits [][]string
		// Replicas applies when there are no Splits.
		Replicas int
		Jitter   time.Duration
	}
	// SubmitSleep is SubmitMapReduce with one map and no reduces unless given.
	SubmitSleep SubmitMapReduce
	// SubmitSpark submits a job whose executors live until it ends.
	SubmitSpark struct {
		Job
		Executors Optional[int]
		Size      Size
		Time      time.Duration
	}
	// SubmitManual submits an AM that asks for nothing by itself.
	SubmitManual struct{ Job }
)

func submitSpecs() []*Spec {
	return []*Spec{
		define("submit mapreduce", "Submits a MapReduce job.", func(c *SubmitMapReduce) []slot {
			return mapReduceSlots(c, configured)
		}),
		define("submit sleep", "Submits a MapReduce job with one map and no reduces, unless given.", func(c *SubmitSleep) []slot {
			return mapReduceSlots((*SubmitMapReduce)(c), "0")
		}),
		define("submit spark", "Submits a Spark-like job, whose executors live until it ends.", func(c *SubmitSpark) []slot {
			return jobSlots(&c.Job, slices.Concat(
				[]slot{opt("executors", &c.Executors, optional(number(0, MaxTasks)), "2", "how many executors")},
				sizeSlots("", &c.Size, "an executor", "Spark's"),
				[]slot{opt("time", &c.Time, span, "until killed", "how long the job runs")}))
		}),
		define("submit manual", "Submits an AM that asks for nothing by itself.", func(c *SubmitManual) []slot {
			return jobSlots(&c.Job, nil)
		}),
	}
}

func mapReduceSlots(c *SubmitMapReduce, reduces string) []slot {
	return jobSlots(&c.Job, slices.Concat(
		[]slot{
			opt("maps", &c.Maps.Count, optional(number(0, MaxTasks)), "1", "how many maps"),
			opt("reduces", &c.Reduces.Count, optional(number(0, MaxTasks)), reduces, "how many reducers"),
		},
		sizeSlots("map-", &c.Maps.Size, "a map", configured),
		[]slot{opt("map-time", &c.Maps.Time, times, "10s", "how long a map runs; 9s,7:10s gives the seventh its own time")},
		sizeSlots("reduce-", &c.Reduces.Size, "a reducer", configured),
		[]slot{
			opt("reduce-time", &c.Reduces.Time, times, "10s", "how long a reducer runs once every map is done"),
			opt("slowstart", &c.SlowStart, optional(share), configured, "the share of maps that must be done before reducers are asked for"),
			opt("splits", &c.Splits, splits, "", "the hosts of each map's input, repeated as needed, such as nm1+nm2,nm3"),
			opt("replicas", &c.Replicas, number(1, 10), "", "without splits, puts each map's input on this many hosts, chosen by the seed"),
			opt("jitter", &c.Jitter, span, "none", "adds up to this much to each task's time, chosen by the seed"),
		}))
}

// jobSlots puts a kind of job's own fields between the name and the shared ones.
func jobSlots(j *Job, own []slot) []slot {
	return slices.Concat(
		[]slot{arg("name", &j.Name, name(KindName), "the job's name")},
		own,
		[]slot{
			opt("queue", &j.Queue, name(KindQueue), "default", "a leaf queue"),
			opt("user", &j.User, name(KindName), "user", "who submits it"),
			opt("priority", &j.Priority, optional(priority), "the queue's", "the job's priority; higher goes first"),
			opt("label", &j.Label, optional(label), "the queue's", "the partition of its containers"),
		},
		sizeSlots("am-", &j.AM, "the AM", configured),
		[]slot{
			opt("am-label", &j.AMLabel, optional(label), "the job's", "the partition of the AM"),
			opt("am-beat", &j.AMBeat, optional(duration), "from its start", "the phase of the AM's heartbeat from time zero"),
			opt("attempts", &j.Attempts, number(1, 1000), configured, "how many AM attempts may fail"),
			opt("count", &j.Count, number(1, MaxJobs), "", "submits NAME1 to NAMEn"),
			opt("every", &j.Every, span, "all at once", "with count, the time between two submissions"),
		})
}
