package command

import (
	"time"

	"yarnbox/sched/phrase"
)

// DefaultWithin is how long Until waits unless told.
const DefaultWithin = time.Hour

type (
	// Wait plays every event of the next Time, those at its very end included.
	Wait struct {
		timing
		Time time.Duration
	}
	// Step plays a number of events, one unless given.
	Step struct {
		timing
		Count Optional[int]
	}
	// Until plays up to the event that makes a condition true.
	Until struct {
		timing
		Condition Condition
		Within    time.Duration
	}
	// Expect fails the run if a condition is false.
	Expect struct {
		story
		Condition Condition
	}
	// Logged is the cluster total that a real ResourceManager printed here.
	Logged struct {
		story
		MemoryMB, VCores int64
	}
)

func timeSpecs() []*Spec {
	return []*Spec{
		define("wait", "Lets time pass.", func(c *Wait) []slot {
			return []slot{arg("time", &c.Time, duration, "how long, such as 30s or 1m30s")}
		}),
		define("step", "Plays single events. Straight after an action, these are the first of its consequences.", func(c *Step) []slot {
			return []slot{optionalArg("n", &c.Count, optional(number(0, maxInt)), "1", "how many events")}
		}),
		define("until", "Lets time pass until a condition holds. On the screen it is a breakpoint.", func(c *Until) []slot {
			return []slot{
				arg("condition", &c.Condition, condition, "what to wait for"),
				opt("within", &c.Within, timeLimit, phrase.Duration(DefaultWithin), "when to give up, say so and go on"),
			}
		}),
		define("expect", "Fails the run if a condition is false.", func(c *Expect) []slot {
			return []slot{arg("condition", &c.Condition, condition, "what must hold")}
		}),
		define("logged", "Compares the cluster total with one that a real ResourceManager logged, and reports a difference.", func(c *Logged) []slot {
			return []slot{
				arg("mb", &c.MemoryMB, number[int64](-maxTotal, maxTotal), "the logged memory"),
				arg("vcores", &c.VCores, number[int64](-maxTotal, maxTotal), "the logged vcores"),
			}
		}),
	}
}
