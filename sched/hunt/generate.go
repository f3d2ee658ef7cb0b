package hunt

import (
	"math/rand/v2"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/sim"
)

// A Brief says what Generate is given and what it may use.
type Brief struct {
	// Features are those allowed. A run takes a random few of them, because
	// runs that mix everything drown the rarer interactions.
	Features Features
	// Config is kept as it is. If it is nil, the run begins with random settings.
	Config *conf.Config
	// Labels are those that exist already.
	Labels []string
	// Hosts are those that exist already. If there are none, the run adds a few.
	Hosts []sim.Host
}

// Generate returns the commands of a random run, which depend only on its arguments.
func Generate(seed uint64, b Brief) []command.Command {
	g := &generator{dice: dice{rand.New(rand.NewPCG(seed, 0))}, config: b.Config}
	g.chooseFeatures(b.Features)
	if b.Config == nil {
		g.add(command.Seed{Value: seed})
		g.configure()
	} else {
		g.features &^= Refresh
	}
	g.addLabels(b.Labels)
	g.addNodes(b.Hosts)
	g.play()
	return g.commands
}

type generator struct {
	dice
	features Features
	config   *conf.Config
	commands []command.Command

	labels []string
	nodes  []node
	jobs   []job
	// undo holds the cures of the faults so far, to be played at random later.
	undo []command.Command
}

func (g *generator) has(f Features) bool { return g.features&f != 0 }

// may is true now and then, in runs that have the feature.
func (g *generator) may(f Features, percent int) bool { return g.has(f) && g.chance(percent) }

func (g *generator) add(c command.Command) { g.commands = append(g.commands, c) }

// try adds a command that earlier ones may have made impossible.
func (g *generator) try(c command.Command) { g.add(command.Try{Command: c}) }

// A move is one kind of action, with its odds against the others.
type move struct {
	needs Features
	odds  int
	play  func(*generator)
}

var moves = []move{
	{0, 7, (*generator).submit},
	{0, 8, (*generator).ask},
	{0, 4, (*generator).endWork},
	{Faults, 3, (*generator).fault},
	{Admin, 3, (*generator).administer},
	{Faults | Admin | Holds | Refresh, 3, (*generator).cure},
	{Holds, 1, (*generator).hold},
	{Moves, 2, (*generator).moveApp},
	{Priorities, 1, (*generator).reprioritize},
	{Racks, 1, (*generator).blacklist},
	{Refresh, 3, (*generator).refresh},
}

func (g *generator) play() {
	var bag []move
	for _, m := range moves {
		if m.needs == 0 || g.has(m.needs) {
			for range m.odds {
				bag = append(bag, m)
			}
		}
	}
	// Short runs let a hang stand long enough to be seen; long ones crowd the cluster.
	for range pick(g.dice, 2, 5, 12, 25, 25, 40) {
		pick(g.dice, bag...).play(g)
		if g.chance(70) {
			g.wait(5 * time.Second)
		}
	}
	if g.has(Holds) {
		g.try(command.EventsResume{})
	}
	g.add(command.Wait{Time: pick(g.dice, 40*time.Second, 40*time.Second, 90*time.Second)})
}

func (g *generator) wait(longest time.Duration) { g.add(command.Wait{Time: g.span(longest)}) }

// span is a positive time in quarter seconds, so that events often fall at one instant.
func (g *generator) span(longest time.Duration) time.Duration {
	step := 250 * time.Millisecond
	if g.may(Awkward, 50) {
		step = time.Millisecond
	}
	return step * time.Duration(g.between(1, int(longest/step)))
}

type dice struct{ *rand.Rand }

func (d dice) chance(percent int) bool { return d.IntN(100) < percent }

// between includes both ends.
func (d dice) between(low, high int) int { return low + d.IntN(high-low+1) }

func pick[T any](d dice, from ...T) T { return from[d.IntN(len(from))] }
