package rm

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/resource"
)

var seeds = flag.Uint64("seeds", 150, "how many random runs to make")

// chaos writes commands at random. It breaks nodes and holds events far more often than a real cluster would.
type chaos struct {
	*rig
	*rand.Rand
}

func (c chaos) oneOf(choices ...string) string { return choices[c.IntN(len(choices))] }

func (c chaos) start() string {
	settings := "yarn.resourcemanager.scheduler.monitor.enable=true ~total_preemption_per_round=1 ~max_wait_before_kill=3000 " +
		"root.queues=a,b root.a.capacity=30 root.b.capacity=70 root.b.priority=1 cs.user-limit-factor=4 cs.minimum-user-limit-percent=50 " +
		"root.ordering-policy=priority-utilization ^reserved-container-delay-ms=0 yarn.node-labels.enabled=true " +
		"yarn.nm.liveness-monitor.expiry-interval-ms=90000 yarn.resourcemanager.rm.container-allocation.expiry-interval-ms=20000"
	for _, key := range strings.Fields("~select_based_on_reserved_containers ~intra-queue-preemption.enabled " +
		"~preemption-to-balance-queue-after-satisfied.enabled ^enabled ^allow-move-reservation cs.lazy-preemption-enabled " +
		"cs.multi-node-placement-enabled yarn.resourcemanager.work-preserving-recovery.enabled") {
		settings += " " + key + c.oneOf("=true", "=false")
	}
	return strings.NewReplacer(
		"~", "yarn.resourcemanager.monitor.capacity.preemption.",
		"^", "cs.ordering-policy.priority-utilization.underutilized-preemption.",
	).Replace("start " + settings)
}

func (c chaos) command() string {
	name := c.oneOf("n1", "n2", "n3")
	switch roll := c.IntN(100); {
	case c.hosts[name] == nil:
		return "register " + name + " 8/8"
	case roll < 45:
		return "beat " + name + c.report(c.hosts[name])
	case roll < 51 || len(c.apps) == 0:
		return "submit 1 queue=" + c.oneOf("a", "b")
	case roll < 82:
		return c.appCommand(c.apps[max(0, len(c.apps)-1-c.IntN(4))])
	case roll < 92:
		return fmt.Sprint("at ", c.now+time.Duration(c.IntN(8))*time.Second)
	}
	return strings.ReplaceAll(c.oneOf(
		"register @ 6/6", "register @ 8/8 http=2", "register @ 5/5 recovered", "register @ 8/8 sick", "beat @ sick", "beat @ out-of-step",
		"unregister @", "unregister @ supervised", "resize @ 3/3 timeout=0s", "resize @ 4/4 timeout=5s", "resize @ 9/9",
		"decommission @", "decommission @ graceful timeout=10s", "recommission @", "recommission @", "hold on", "hold off", "hold off",
		"switch unregister-with-flag=on relocate-unacquired=on", "switch reconnect-reuses-record=off", "refresh root.a.ordering-policy=fair",
	), "@", name)
}

// report starts most of a node's new containers and ends a few.
func (c chaos) report(h *host) (changes string) {
	name := func(id sched.ContainerID) string { return fmt.Sprintf("%d.%d.%d", id.App, id.Attempt, id.Seq) }
	for _, id := range h.running {
		if c.IntN(20) == 0 {
			changes += " -" + name(id) + c.oneOf("=0", "=1")
		}
	}
	for _, acquired := range c.unlaunched[h.id] {
		if c.IntN(5) > 0 {
			changes += " +" + name(acquired.container)
		}
	}
	return changes
}

func (c chaos) appCommand(a *App) string {
	command := c.oneOf("allocate @", "allocate @ ask=4x1", "allocate @ ask=2x5", "allocate @ ask=3x2", "allocate @ release=@.2")
	switch {
	case len(a.Attempts) == 0 || c.IntN(8) == 0:
		return fmt.Sprintf(c.oneOf("kill %d", "move %d a", "move %d b", "priority %d 1"), a.ID)
	case a.current().State == AttemptStateAllocated:
		command = c.oneOf("launch @", "launch @", "launch @", "launch @ fails")
	case c.IntN(20) == 0:
		command = "finish @"
	}
	return strings.ReplaceAll(command, "@", fmt.Sprintf("%d.%d", a.ID, len(a.Attempts)))
}

func (c chaos) checkTotals() error {
	var total, held resource.Vector
	s := c.scheduler
	for n := range s.Nodes() {
		total = total.Add(n.Total)
		for container := range s.NodeContainers(n) {
			if !container.State.Ended() {
				held = held.Add(container.Size)
			}
		}
		if n.IsReserved() {
			held = held.Add(s.Reservation(n).Size)
		}
		if state := c.Node(n.ID).State; !c.held && state != NodeRunning && state != NodeDecommissioning {
			return fmt.Errorf("the scheduler has %s, which is %v", n.Host, state)
		}
	}
	if used := s.Root.Shares[sched.DefaultPartition].Used; total != s.Cluster || held != used {
		return fmt.Errorf("nodes add up to %v and hold %v, but the scheduler has %v and %v", total, held, s.Cluster, used)
	}
	return nil
}

func TestRandomInputsKeepTotalsAndLeaveNoAppBehind(t *testing.T) {
	for seed := range *seeds {
		c := chaos{&rig{t: t}, rand.New(rand.NewPCG(seed, 0))}
		c.do(strings.Fields(c.start()))
		for range 400 {
			command := c.command()
			c.do(strings.Fields(command))
			if err := c.checkTotals(); err != nil {
				t.Fatalf("seed %d, after %q: %v", seed, command, err)
			}
		}
		c.do(words{"hold", "off"})
		for _, a := range c.apps {
			c.KillApp(KillApp{a.ID})
		}
		c.wait(c.now + 3*c.config.RM.AMExpiry/2)
		for _, a := range c.apps {
			if !a.State.Final() || c.scheduler.App(a.ID) != nil {
				t.Fatalf("seed %d: %v is left %v", seed, a.ID, a.State)
			}
		}
	}
}
