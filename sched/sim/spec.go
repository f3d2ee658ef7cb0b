package sim

import (
	"time"

	"yarnbox/sched/resource"
)

// JobSpec describes a job to submit. A zero field takes its default, from
// mapred-site where that has one. The World keeps the maps and slices in a
// spec, so the caller must not change them afterwards.
type JobSpec struct {
	Name     string
	User     string
	Queue    string
	Priority *int32
	Label    string

	AMSize  resource.Vector
	AMLabel string
	AMBeat  *time.Duration // the phase of the AM's heartbeat from time zero

	MaxAttempts int

	Work Work
}

// Work is what a job's ApplicationMaster does: MapReduce, Spark or Manual.
type Work interface {
	// Kind is the framework's name, in lower case.
	Kind() string
}

// MapReduce is a job of maps and of reduces that need the output of every map.
type MapReduce struct {
	Maps, Reduces Tasks
	SlowStart     *float32 // the share of maps that must end before any reduce is asked for

	// Splits names the hosts that hold each map's input, and starts over
	// when it is shorter than the maps. A name that is no host is passed over.
	Splits [][]string
	// Replicas puts each map's input on that many hosts, chosen by the seed.
	// It applies when there are no Splits.
	Replicas int
}

// Tasks describes the maps or the reduces of a job.
type Tasks struct {
	Count int
	Size  resource.Vector
	// Time is how long a map runs, or a reduce once it has every map's output.
	Time time.Duration
	// Jitter adds up to this much to each task's time, chosen by the seed.
	Jitter time.Duration
	// OwnTimes gives single tasks, counted from 0, their exact time.
	OwnTimes map[int]time.Duration
}

// Spark is a job that keeps a fixed number of executors, replacing any it loses.
type Spark struct {
	Executors int
	Size      resource.Vector // of the container: heap and overhead together
	// Time runs from the start of the first executor. Zero never ends.
	Time time.Duration
}

// Manual is a job whose ApplicationMaster asks only for what it is told to.
type Manual struct{}

// Kind returns "mapreduce".
func (MapReduce) Kind() string { return "mapreduce" }

// Kind returns "spark".
func (Spark) Kind() string { return "spark" }

// Kind returns "manual".
func (Manual) Kind() string { return "manual" }

// Ask is a manual job's request for more containers. It adds to what is still
// pending at its priority if the size and label are the same. Otherwise it
// replaces that, since YARN keeps one size for each priority.
type Ask struct {
	Count int
	Size  resource.Vector
	// Priority defaults to the first one, from 1, at which nothing is replaced.
	Priority *int32
	Label    string

	Hosts, Racks []string // preferred
	Strict       bool     // it accepts no others

	Time time.Duration // how long each container runs; zero until it is ended

	named int // how many of Racks were named, before those of Hosts were added
}

// NodeSpec describes a host and its NodeManager. A zero field takes its
// default from yarn-site, or on a restart keeps its value.
type NodeSpec struct {
	Name       string
	Capability resource.Vector
	Port       int
	HTTPPort   int

	// These apply only when the node is added.
	Rack  string
	Label string
	Beat  *time.Duration // the phase of its heartbeat from time zero; spread out by default
}
