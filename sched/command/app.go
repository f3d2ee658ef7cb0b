package command

import (
	"slices"
	"time"
)

type (
	// Ask adds Count containers to what a manual app asks for at a priority.
	Ask struct {
		action
		App          string
		Count        int
		Size         Size
		Priority     Optional[int]
		Label        Optional[string]
		Hosts, Racks []string
		Relax        Optional[bool]
		Time         time.Duration
	}
	// Withdraw takes back a manual app's asks: all, or those of one priority.
	Withdraw struct {
		action
		App      string
		Priority Optional[int]
	}
	// Finish ends the process in a container.
	Finish struct {
		action
		App       string
		Container int
		Exit      int
	}
	// Release makes a manual app give a container back.
	Release struct {
		action
		App       string
		Container int
	}
	// AppKill kills an app.
	AppKill struct {
		action
		Name string
	}
	// AppFinish makes a manual app's AM unregister and exit.
	AppFinish AppKill
	// AppMove moves an app to another queue.
	AppMove struct {
		action
		Name, Queue string
	}
	// AppPriority changes an app's priority.
	AppPriority struct {
		action
		Name     string
		Priority int
	}
	// AppBlacklist makes a manual app refuse a host.
	AppBlacklist struct {
		action
		Name, Host string
	}
	// AppUnblacklist undoes AppBlacklist.
	AppUnblacklist AppBlacklist
)

func appSpecs() []*Spec {
	return []*Spec{
		define("ask", "A manual app asks for more containers, at once.", askSlots),
		define("withdraw", "A manual app takes back what it still asks for.", func(c *Withdraw) []slot {
			return []slot{appArg(&c.App), opt("priority", &c.Priority, optional(priority), "all", "only the asks of this priority")}
		}),
		define("finish", "Ends the process in a container.", func(c *Finish) []slot {
			return []slot{appArg(&c.App), containerArg(&c.Container), opt("exit", &c.Exit, number(-1000, 255), "0", "its exit status")}
		}),
		define("release", "A manual app gives a container back.", func(c *Release) []slot {
			return []slot{appArg(&c.App), containerArg(&c.Container)}
		}),
		define("app kill", "Kills a job.", func(c *AppKill) []slot { return []slot{appArg(&c.Name)} }),
		define("app finish", "A manual app's AM unregisters and exits.", func(c *AppFinish) []slot { return []slot{appArg(&c.Name)} }),
		define("app move", "Moves a job to another queue.", func(c *AppMove) []slot {
			return []slot{appArg(&c.Name), arg("queue", &c.Queue, name(KindQueue), "a leaf queue")}
		}),
		define("app priority", "Changes a job's priority.", func(c *AppPriority) []slot {
			return []slot{appArg(&c.Name), arg("priority", &c.Priority, priority, "higher goes first")}
		}),
		define("app blacklist", "A manual app refuses containers on a host.", func(c *AppBlacklist) []slot {
			return []slot{appArg(&c.Name), arg("host", &c.Host, name(KindNode), "the host")}
		}),
		define("app unblacklist", "A manual app accepts a host again.", func(c *AppUnblacklist) []slot {
			return []slot{appArg(&c.Name), arg("host", &c.Host, name(KindNode), "the host")}
		}),
	}
}

func askSlots(c *Ask) []slot {
	return slices.Concat(
		[]slot{appArg(&c.App), opt("count", &c.Count, number(1, MaxTasks), "1", "how many containers")},
		sizeSlots("", &c.Size, "a container", "the minimum"),
		[]slot{
			opt("priority", &c.Priority, optional(priority), "1", "lower goes first; asks of one priority share one size"),
			opt("label", &c.Label, optional(label), "the job's", "the partition"),
			opt("host", &c.Hosts, list(",", name(KindNode)), "", "preferred hosts, with commas between"),
			opt("rack", &c.Racks, list(",", name(KindRack)), "", "preferred racks, with commas between"),
			opt("relax", &c.Relax, optional(boolean), "true", "false accepts only the hosts or racks named"),
			opt("time", &c.Time, span, "until finish", "how long each container runs"),
		})
}

func appArg(at *string) slot { return arg("app", at, name(KindApp), "the job") }

func containerArg(at *int) slot {
	return arg("n", at, container, "the container's number in the current attempt; 1 is usually the AM")
}
