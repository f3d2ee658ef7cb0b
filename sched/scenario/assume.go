package scenario

import (
	"slices"

	"yarnbox/sched"
	"yarnbox/sched/command"
	"yarnbox/sched/conf"
)

const assumedNodes = 4

// assumedCluster is the cluster that the files imply or else a small one, whose nodes take their size
// from yarn-site. Each label gets a node, so that no queue is left with nothing to share.
func (g *gathering) assumedCluster() (lines []command.Line) {
	commands := g.cluster
	if len(commands) == 0 {
		commands = []command.Command{command.NodeAdd{Name: "nm", Count: assumedNodes}}
		for _, label := range g.labels() {
			commands = append(commands, command.LabelAdd{Name: label}, command.NodeAdd{Name: label + "-nm", Label: label})
		}
	}
	for _, c := range commands {
		if label, ok := c.(command.LabelAdd); !ok || !g.hasLabel(label.Name) {
			lines = append(lines, command.Line{Command: c, Place: command.Place{File: "the assumed cluster"}})
		}
	}
	// Labels come first, as they are part of the start-up settings.
	slices.SortStableFunc(lines, func(a, b command.Line) int { return labelsFirst(a) - labelsFirst(b) })
	return lines
}

func labelsFirst(line command.Line) int {
	if is[command.LabelAdd](line) {
		return 0
	}
	return 1
}

func (g *gathering) hasLabel(name string) bool {
	return slices.ContainsFunc(g.script.Lines, func(l command.Line) bool {
		label, ok := l.Command.(command.LabelAdd)
		return ok && label.Name == name
	})
}

// labels are those in which some queue has a share.
func (g *gathering) labels() (labels []string) {
	config, err := conf.Parse(g.settings)
	if err != nil {
		return nil // playing reports it, with its place
	}
	for _, p := range sched.New(config).Partitions[1:] {
		labels = append(labels, p.Label)
	}
	return labels
}
