package hunt

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/scenario"
)

// The ground of a search is what all its runs share.
type ground struct {
	seed uint64
	// settings are the given start-up lines, and cluster the given labels, nodes and refreshes.
	settings, cluster []command.Command
	fixes             []command.Fix
	brief             Brief
	// open is set if no key of Hadoop's is given, so that runs may draw their own.
	open bool
}

// survey takes the settings, labels, nodes and fixes of a script, and checks that they start.
func survey(ctx context.Context, script *scenario.Script, seed uint64) (*ground, error) {
	g := &ground{seed: seed}
	var given []command.Line
	var commands []command.Command
	if script != nil {
		for _, line := range script.Lines {
			if isGround(line.Command) {
				given, commands = append(given, line), append(commands, line.Command)
			}
		}
	}
	cluster := scenario.NewScript(commands)
	cluster.Lines = given
	run, err := scenario.Play(ctx, cluster, scenario.Options{})
	if err != nil {
		return nil, err
	}
	if g.brief.Config, err = conf.Parse(run.Settings()); err != nil {
		return nil, err
	}
	g.brief.Hosts = run.World().Hosts()

	lines, fixes := bare(commands)
	g.settings, g.cluster = splitStartup(lines)
	g.fixes = fixesFor(lines, fixes)
	for _, c := range g.cluster {
		if label, ok := c.(command.LabelAdd); ok {
			g.brief.Labels = append(g.brief.Labels, label.Name)
		}
	}
	g.open = len(g.cluster) == 0 && !slices.ContainsFunc(startupSettings(lines).Names(), isHadoopKey)
	return g, nil
}

func isGround(c command.Command) bool {
	switch untried(c).(type) {
	case command.NodeAdd, command.NodeLabel, command.LabelAdd, command.Fix:
		return true
	}
	return untried(c).Role() == command.Config
}

func isHadoopKey(key string) bool {
	_, isSwitch := conf.LookupSwitch(key)
	return !isSwitch && key != conf.ReleaseKey
}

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

// nodesPerRun is about how many nodes the generator's jobs are made to fill.
const nodesPerRun = 4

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
	if factor := len(brief.Hosts) / nodesPerRun; factor > 1 {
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
