package hunt

import (
	"time"

	"yarnbox/sched/command"
)

// A Remedy is a change that has been tried on a copy of the run, and got a waiting job going.
type Remedy struct {
	// Text says what to do, in a few words.
	Text     string
	Commands []command.Command
	// After is how long the job still waited once the commands were done.
	After time.Duration
}
