package command

type (
	// QueueStop refreshes the queues with one of them STOPPED.
	QueueStop struct {
		action
		Queue string
	}
	// QueueStart refreshes the queues with one of them RUNNING.
	QueueStart QueueStop
	// EventsHold stops the scheduler's event queue.
	EventsHold struct{ action }
	// EventsResume undoes EventsHold.
	EventsResume struct{ action }
	// Try does a command if it applies, and is otherwise skipped.
	Try struct {
		action
		Command Command
	}
)

// Untried returns the command inside a Try, and any other as it is.
func Untried(c Command) Command {
	if try, ok := c.(Try); ok {
		return try.Command
	}
	return c
}

func adminSpecs() []*Spec {
	return []*Spec{
		define("queue stop", "Stops a queue: its jobs run on, and new ones are refused.", func(c *QueueStop) []slot {
			return []slot{arg("queue", &c.Queue, name(KindQueue), "the queue")}
		}),
		define("queue start", "Starts a stopped queue.", func(c *QueueStart) []slot {
			return []slot{arg("queue", &c.Queue, name(KindQueue), "the queue")}
		}),
		define("events hold", "Stops the scheduler's event queue, so that its view lags.", func(*EventsHold) []slot { return nil }),
		define("events resume", "Restarts the scheduler's event queue.", func(*EventsResume) []slot { return nil }),
		define("try", "Does a command if it applies, and otherwise says that it was skipped.", func(c *Try) []slot {
			return []slot{arg("command", &c.Command, nested(Config, Action), "an action or a setting")}
		}),
	}
}
