package hunt

import (
	"slices"
	"strconv"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/sim"
)

// node is what the generator remembers of a host, to size jobs and aim faults.
type node struct {
	name, rack string
	memoryMB   int64
}

// addLabels creates the labels that the queues have shares of.
func (g *generator) addLabels(existing []string) {
	g.labels = slices.Clone(existing)
	for _, share := range g.config.Scheduler.Root.Shares[1:] {
		if !slices.Contains(g.labels, share.Label) {
			g.labels = append(g.labels, share.Label)
			g.add(command.LabelAdd{Name: share.Label, Exclusive: command.Some(g.chance(35))})
		}
	}
}

func (g *generator) addNodes(existing []sim.Host) {
	for _, h := range existing {
		g.nodes = append(g.nodes, node{h.Name, h.Rack, h.Capability.MemoryMB})
	}
	if len(existing) > 0 {
		return
	}
	size, alike := g.nodeSize(), g.chance(60)
	labelled := pick(g.dice, 30, 50, 50, 100)
	for range pick(g.dice, 2, 2, 2, 3, 3, 4, 5, 6) {
		if !alike {
			size = g.nodeSize()
		}
		g.add(g.newNode(size, labelled))
	}
}

// newNode has a label so many times in a hundred.
func (g *generator) newNode(size command.Size, labelled int) command.NodeAdd {
	add := command.NodeAdd{Name: "n" + strconv.Itoa(len(g.nodes)+1), Size: size}
	if g.has(Racks) {
		add.Rack = pick(g.dice, "/r1", "/r2", "/r3")
	}
	if g.chance(labelled) {
		add.Label = g.label()
	}
	if g.chance(50) {
		add.Beat = command.Some(g.span(time.Second) % time.Second)
	}
	g.nodes = append(g.nodes, node{add.Name, add.Rack, size.MemoryMB})
	return add
}

func (g *generator) nodeSize() command.Size {
	least := g.config.Scheduler.MinAllocation
	size := command.Size{
		MemoryMB: max(least.MemoryMB, 1024) * pick[int64](g.dice, 4, 8, 8, 8, 12, 16),
		VCores:   least.VCores * pick[int64](g.dice, 4, 8, 8, 16),
	}
	if g.may(Awkward, 60) {
		size.MemoryMB += g.Int64N(3000)
		size.VCores += g.Int64N(3)
	}
	size.Custom = g.custom(60, 4)
	return size
}

// custom gives, so many times in a hundred, up to so many of each custom resource.
func (g *generator) custom(percent, most int) (amounts []command.Amount) {
	for _, name := range g.config.CustomResources {
		if g.chance(percent) {
			amounts = append(amounts, command.Amount{Name: name, Count: int64(g.between(1, most))})
		}
	}
	return amounts
}

// label returns one of the labels, or none if there are none.
func (g *generator) label() string {
	if len(g.labels) == 0 {
		return ""
	}
	return pick(g.dice, g.labels...)
}

func (g *generator) node() node { return pick(g.dice, g.nodes...) }

// inflict plays a command now, and keeps its cure for later.
func (g *generator) inflict(fault, cure command.Command) {
	g.try(fault)
	g.undo = append(g.undo, cure)
}

func (g *generator) cure() {
	if len(g.undo) > 0 {
		i := g.IntN(len(g.undo))
		g.try(g.undo[i])
		g.undo = slices.Delete(g.undo, i, i+1)
	}
}

func (g *generator) fault() {
	switch name := g.node().name; g.IntN(7) {
	case 0:
		g.inflict(command.NodeKill{Name: name}, command.NodeStart{Name: name})
	case 1:
		g.inflict(command.NodeStop{Name: name}, command.NodeStart{Name: name})
	case 2:
		g.inflict(command.NodeIsolate{Name: name}, command.NodeHeal{Name: name})
	case 3:
		g.inflict(command.NodeSick{Name: name}, command.NodeWell{Name: name})
	case 4:
		g.try(command.NodeBeat{Name: name})
	default:
		g.try(g.reconnect(name))
	}
}

func (g *generator) reconnect(name string) command.NodeReconnect {
	c := command.NodeReconnect{Name: name}
	if g.chance(60) {
		c.Size = g.nodeSize()
	}
	if g.chance(15) {
		c.Port = g.between(30001, 30003)
	}
	if g.chance(15) {
		c.HTTPPort = g.between(8043, 8045)
	}
	return c
}

func (g *generator) administer() {
	switch name := g.node().name; g.IntN(6) {
	case 0:
		g.try(g.newNode(g.nodeSize(), 40))
	case 1, 2:
		g.try(command.NodeResize{Name: name, Size: g.nodeSize(), Timeout: g.timeout()})
	case 3:
		drain := command.NodeDecommission{Name: name, Graceful: command.Some(g.chance(75)), Timeout: g.timeout()}
		g.inflict(drain, command.NodeRecommission{Name: name})
	default:
		if len(g.labels) > 0 {
			g.try(command.NodeLabel{Name: name, Label: pick(g.dice, g.label(), g.label(), "")})
		}
	}
}

func (g *generator) timeout() command.Optional[time.Duration] {
	if g.chance(35) {
		return command.Optional[time.Duration]{}
	}
	return command.Some(pick(g.dice, 0, 4*time.Second, 15*time.Second))
}

// hold lets the scheduler's view lag over one or two other happenings.
func (g *generator) hold() {
	g.try(command.EventsHold{})
	for range g.between(1, 2) {
		if g.may(Faults, 50) {
			g.fault()
		} else {
			g.ask()
		}
		g.wait(2 * time.Second)
	}
	g.try(command.EventsResume{})
}
