package hunt

import (
	"math/rand/v2"
	"slices"
	"time"

	"yarnbox/sched/command"
)

// A drawn run is one of a search's random runs.
type drawn struct {
	*ground
	lines []command.Command
	// strays is set if the run has settings of its own beside given ones.
	strays bool
}

// A style is a kind of random run.
type style struct {
	features Features
	// aftermath is an extra wait at the end, for Hadoop's slow timers.
	aftermath time.Duration
}

const upsets = Faults | Admin | Holds | Refresh | Moves

var styles = []style{
	{features: AllFeatures},
	{features: AllFeatures},
	{features: AllFeatures, aftermath: 15 * time.Minute},
	// With nothing to upset it, a cluster fills up and its reservations stand.
	{features: AllFeatures &^ upsets},
	{features: AllFeatures &^ upsets &^ Frameworks},
	{features: Frameworks},
	{features: Faults | Admin | Holds | MultiNode | Labels | Frameworks},
}

// crowding is how many times larger the generator's jobs must be to fill the given nodes.
// It makes them for about four nodes that each hold one of the largest containers.
func (g *ground) crowding() int {
	var room int64
	for _, h := range g.brief.Hosts {
		room += max(1, h.Capability.MemoryMB/g.brief.Config.Scheduler.MaxAllocation.MemoryMB)
	}
	return int(room / 4)
}

// draw makes the run of an index, which depends on nothing else but the ground.
func (g *ground) draw(index int) drawn {
	d := dice{rand.New(rand.NewPCG(g.seed, uint64(index)))}
	style, brief := pick(d, styles...), g.brief
	brief.Features = style.features
	run := drawn{ground: g}
	if g.open && (len(g.settings) == 0 || d.chance(50)) {
		brief.Config, run.strays = nil, len(g.settings) > 0
	}
	run.lines, _ = bare(Generate(d.Uint64(), brief))
	if factor := g.crowding(); factor > 1 && d.chance(75) {
		run.lines = scaled(run.lines, func(n int) int { return min(n*factor, command.MaxTasks) })
	}
	if style.aftermath > 0 {
		run.lines = append(run.lines, command.Wait{Time: style.aftermath})
	}
	run.lines = slices.Concat(g.cluster, run.lines)
	return run
}

func (d drawn) commands() []command.Command { return slices.Concat(d.settings, d.lines) }

func (d drawn) witness(s symptom) witness {
	return witness{symptom: s, fixed: d.settings, lines: d.lines, fixes: d.fixes}
}
