package diagnose

import (
	"strings"

	"yarnbox/sched"
	"yarnbox/sched/phrase"
)

var localities = [...]string{sched.NodeLocal: "node-local", sched.RackLocal: "rack-local", sched.OffSwitch: "off-switch"}

func (x explainer) appWantsNothing(step sched.Step) clause {
	return say("%s asks for nothing%s", x.job(step.App), x.wantedIn(step))
}

// wantedIn names the partition of a pass, where there is more than one.
func (x explainer) wantedIn(step sched.Step) string {
	if len(x.s.Partitions) == 1 {
		return ""
	}
	return " in " + x.partition(wanted(step))
}

// wanted is the partition that an ask must name to be served in the step's pass.
func wanted(step sched.Step) sched.Partition {
	if step.Borrowing {
		return sched.DefaultPartition
	}
	return step.Partition
}

func (x explainer) amMayNotBorrow(sched.Step) clause {
	return say("an AM may not borrow a labelled node").by(keyAMBorrowing)
}

func (x explainer) otherPartition(step sched.Step) clause {
	return say("%s is for another partition than %s", x.askIn(step), x.partition(wanted(step)))
}

func (x explainer) borrowDelay(step sched.Step) clause {
	return say("nodes with no label go first: the ask may borrow a labelled one at its offer number %d (one per node), and this is number %d",
		step.Threshold, step.Count)
}

func (x explainer) blacklisted(step sched.Step) clause {
	if a := x.s.App(step.App); a != nil && !a.HasAM {
		return say("an AM of %s has failed on %s, so the ResourceManager avoids it", x.job(step.App), x.node(step.Node)).by(keyAMBlacklisting)
	}
	return say("%s has blacklisted %s or its rack", x.job(step.App), x.node(step.Node))
}

func (x explainer) noRelax(step sched.Step) clause {
	return say("the ask takes only %s (relax-locality is off)", x.places(step, step.Locality == sched.RackLocal))
}

func (x explainer) localityDelay(step sched.Step) clause {
	keys := []string{keyNodeDelay}
	if step.Locality == sched.OffSwitch {
		keys = append(keys, keyRackDelay)
	}
	return say("the ask prefers %s, and passes up %s before it goes %s: this is number %d",
		x.places(step, true), phrase.Count(step.Threshold, "offer"), localities[step.Locality], step.Count).by(keys...)
}

// places names where an ask wants to run. Hadoop's rack names begin with a slash.
func (x explainer) places(step sched.Step, hostsFirst bool) string {
	var hosts, racks []string
	if r := x.request(step); r != nil {
		for _, name := range x.s.PlaceNames(r) {
			if strings.HasPrefix(name, "/") {
				racks = append(racks, name)
			} else {
				hosts = append(hosts, name)
			}
		}
	}
	switch {
	case len(hosts) > 0 && (hostsFirst || len(racks) < 2):
		return listed(hosts)
	case len(racks) > 0:
		return listed(racks)
	}
	return "places that it has already used up"
}

func (x explainer) shortOfRoom(step sched.Step) clause {
	u := x.tightest(step.Size, step.Free)
	return say("%s is too full (%s free < %s)", x.node(step.Node), u.of(step.Free), u.of(step.Size))
}

func (x explainer) enoughReserved(step sched.Step) clause {
	enough := say("the ask has reserved all the nodes that it may (%d of %d)", step.Count, step.Threshold)
	if x.s.Calculator().Holds(step.Free, step.Size) {
		return enough.then(say(", so it looks at no other")).by(keyContinueLooking)
	}
	return x.shortOfRoom(step).then(say(", and ")).then(enough)
}

func (x explainer) noRoomOverLimit(step sched.Step) clause {
	return x.shortOfRoom(step).
		then(say(", and a reservation would put it %s over a limit", x.tightest(step.Short, step.Size).of(step.Short)))
}

func (x explainer) nothingToSwap(step sched.Step) clause {
	has := "none"
	if step.Count > 0 {
		has = "none that large"
	}
	return say("to stay within its limits the ask must give up a reservation of %s, and it has %s",
		x.tightest(step.Short, step.Size).of(step.Short), has).by(keyContinueLooking)
}

func (x explainer) proposeAllocation(step sched.Step) clause {
	u := x.tightest(step.Size, step.Free)
	c := say("%s fits on %s (%s free), %s", x.askIn(step), x.node(step.Node), u.of(step.Free), localities[step.Locality])
	if !step.Reserved.IsZero() {
		c = c.then(say(", in exchange for a reservation elsewhere")).by(keyContinueLooking)
	}
	return c
}

func (x explainer) proposeReservation(step sched.Step) clause {
	return x.shortOfRoom(step).then(say(", so %s holds it in reserve", x.askIn(step)))
}

func (x explainer) committed(step sched.Step) clause {
	return say("c%d of %s is allocated on %s, which has %s left", step.Count, x.job(step.App), x.node(step.Node), x.amount(step.Free))
}

func (x explainer) committedReservation(step sched.Step) clause {
	return say("c%d of %s is reserved on %s, and its %s counts as used in %s",
		step.Count, x.job(step.App), x.node(step.Node), x.amount(step.Size), x.queue(step.Queue))
}

// refusal begins the clause of every proposal that commit turns down.
func (x explainer) refusal(step sched.Step) clause {
	return say("the final check refuses %s on %s: ", x.askIn(step), x.node(step.Node))
}

func refused(why string) func(explainer, sched.Step) clause {
	return func(x explainer, step sched.Step) clause { return x.refusal(step).then(say("%s", why)) }
}

func (x explainer) commitNodeReserved(step sched.Step) clause {
	why := say("the node is reserved")
	if n := x.s.Node(step.Node); n != nil && n.IsReserved() {
		why = say("that node is reserved for %s", x.container(x.s.Reservation(n).ID))
	}
	return x.refusal(step).then(why).by(keySkipReserved)
}

func (x explainer) commitNotReservedHere(step sched.Step) clause {
	if r := x.request(step); r != nil {
		for c := range x.s.RequestReservations(r) {
			return x.refusal(step).then(say("it uses c%d, which is reserved on %s", c.ID.Seq, x.node(c.Node))).by(keyMultiNode)
		}
	}
	return x.refusal(step).then(say("it uses a reservation that is on another node")).by(keyMultiNode)
}

func (x explainer) commitNoRoom(step sched.Step) clause {
	return x.refusal(step).then(x.shortOfRoom(step))
}

func (x explainer) commitOverUserLimit(step sched.Step) clause {
	return x.refusal(step).then(x.userOverLimit(step))
}

func (x explainer) commitOverMaximum(step sched.Step) clause {
	step.Maximum = step.Limit
	return x.refusal(step).then(x.askOverHeadroom(step))
}
