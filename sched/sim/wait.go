package sim

import (
	"time"

	"yarnbox/sched/resource"
)

// A Wait is a reason for delay that lies outside the scheduler: in a job's
// ApplicationMaster, or on the way to a NodeManager. It is one of the types
// in this file.
type Wait interface{ wait() }

// Call is what a caller wants of a NodeManager.
type Call uint8

// The calls that are retried while a NodeManager does not answer.
const (
	LaunchAM Call = iota
	LaunchTask
	StopTask // the task is asked for again only once this call has ended
)

type (
	// NoAnswer says that calls to a NodeManager are being retried.
	NoAnswer struct {
		Call      Call
		Host      string
		Count     int           // of such calls
		Retry     int           // how many retries the oldest has had
		Retries   int           // how many it may have
		Interval  time.Duration // between retries
		GivesUpAt time.Duration
	}

	// SilentAM says that the AM's host is dead or cut off, which the
	// ResourceManager has not yet noticed.
	SilentAM struct {
		Host string
	}

	// SilentTasks says that tasks have stopped reporting to their AM.
	SilentTasks struct {
		Host    string // of the one that has been silent longest
		Count   int
		Since   time.Duration
		Timeout time.Duration // 0: never
	}

	// SlowStart says that reduces are held back until more maps have ended.
	SlowStart struct {
		Held               int
		Done, Needed, Maps int
		Share              float32
	}

	// RampUp says that reduces are held back to leave room for maps.
	RampUp struct {
		Held        int
		Done, Maps  int
		RampUpLimit float32
		Limit       resource.Vector // headroom plus the job's running tasks
		ForReduces  resource.Vector // the part of Limit that reduces may use
		Size        resource.Vector // of one reduce
	}

	// Shuffle says that running reduces need the output of unfinished maps.
	Shuffle struct {
		Reduces, MapsLeft int
	}

	// KeepsReduces says that the AM does not give up a reduce although maps
	// are waiting and none is running.
	KeepsReduces struct {
		Reduces  int
		Disabled bool            // the reducer-preemption switch is off
		Headroom resource.Vector // as the ResourceManager reports it
		MapSize  resource.Vector
		Deadline time.Duration // when it kills reduces whatever the headroom; negative for never
	}

	// LostOutput says that reduces cannot fetch the output of finished maps.
	LostOutput struct {
		Host            string // of the first such map
		Maps            int
		Reports, Needed int // of fetch failures for that map
	}

	// RunningLimit says that the job's own limit on running tasks holds some back.
	RunningLimit struct {
		Kind        TaskKind
		Held, Limit int
	}

	// UnsentAsks says that asks will leave with the AM's next heartbeat.
	UnsentAsks struct {
		At time.Duration
	}

	// RefusedAsk says that the ResourceManager rejects the AM's asks.
	RefusedAsk struct {
		Err error
	}
)

func (NoAnswer) wait()     {}
func (SilentAM) wait()     {}
func (SilentTasks) wait()  {}
func (SlowStart) wait()    {}
func (RampUp) wait()       {}
func (Shuffle) wait()      {}
func (KeepsReduces) wait() {}
func (LostOutput) wait()   {}
func (RunningLimit) wait() {}
func (UnsentAsks) wait()   {}
func (RefusedAsk) wait()   {}
