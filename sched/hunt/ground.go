package hunt

import (
	"context"
	"fmt"
	"slices"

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
	given := scenario.NewScript(nil)
	if script != nil {
		given.Lines = slices.DeleteFunc(slices.Clone(script.Lines), func(line command.Line) bool { return !isGround(line.Command) })
		given.Origins = script.Origins
	}
	run, err := scenario.Play(ctx, given, scenario.Options{})
	if err != nil {
		return nil, err
	}
	lines, fixes := bare(run.Commands())
	if stride := (len(run.World().Hosts()) + mostHosts - 1) / mostHosts; stride > 1 {
		lines = sampled(lines, stride)
		if run, err = scenario.Play(ctx, scenario.NewScript(loosened(lines)), scenario.Options{}); err != nil {
			return nil, err
		}
	}

	g := &ground{seed: seed, fixes: fixesFor(lines, fixes)}
	g.brief = Brief{Config: run.World().RM().Config(), Hosts: run.World().Hosts()}
	g.settings, g.cluster = splitStartup(lines)
	for _, c := range g.cluster {
		if label, ok := c.(command.LabelAdd); ok {
			g.brief.Labels = append(g.brief.Labels, label.Name)
		}
	}
	g.open = len(g.cluster) == 0 && !slices.ContainsFunc(startupSettings(lines).Names(), isHadoopKey)
	return g, nil
}

// mostHosts is about how many of the given nodes a search uses. More would
// only slow it, as shrinking takes them away again.
const mostHosts = 32

// sampled keeps one in so many nodes of each size and label, and at least two.
func sampled(lines []command.Command, stride int) (kept []command.Command) {
	seen := map[string]int{}
	for _, c := range lines {
		add, isAdd := c.(command.NodeAdd)
		if isAdd && add.Count > 0 {
			add.Count = max(min(add.Count, 2), add.Count/stride)
			c = add
		} else if isAdd {
			kind := fmt.Sprint(add.Size, add.Label)
			if seen[kind]++; seen[kind] > 2 && seen[kind]%stride != 0 {
				continue
			}
		}
		kept = append(kept, c)
	}
	return kept
}

func isGround(c command.Command) bool {
	switch command.Untried(c).(type) {
	case command.NodeAdd, command.NodeLabel, command.LabelAdd, command.Fix:
		return true
	}
	return command.Untried(c).Role() == command.Config
}

func isHadoopKey(key string) bool {
	_, isSwitch := conf.LookupSwitch(key)
	return !isSwitch && key != conf.ReleaseKey
}
