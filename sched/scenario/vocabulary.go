package scenario

import (
	"slices"

	"yarnbox/sched/command"
)

// Vocabulary gives the names that exist at the moment, for completion.
func (r *Run) Vocabulary() command.Vocabulary {
	return func(kind command.Kind) []string {
		if kind == command.KindFix {
			return fixNames(r.Fixes())
		}
		return r.names(kind)
	}
}

var fieldKinds = map[command.Kind]command.Subject{
	command.KindClusterField: command.OfCluster, command.KindNodeField: command.OfNode,
	command.KindQueueField: command.OfQueue, command.KindAppField: command.OfApp,
}

func (s *state) names(kind command.Kind) (names []string) {
	w := s.world
	switch kind {
	case command.KindNode:
		for i := range w.Hosts() {
			names = append(names, w.Hosts()[i].Name)
		}
	case command.KindRack:
		for i := range w.Hosts() {
			names = append(names, w.Hosts()[i].Rack)
		}
		slices.Sort(names)
		names = slices.Compact(names)
	case command.KindApp:
		for _, job := range w.Jobs() {
			names = append(names, job.Spec.Name)
		}
	case command.KindQueue:
		for q := range w.RM().Scheduler().Queues() {
			names = append(names, q.Path())
		}
	case command.KindLabel:
		for _, p := range w.RM().Scheduler().Partitions {
			if p.Exists && p.Label != "" {
				names = append(names, p.Label)
			}
		}
	case command.KindKeys, command.KindSettings:
		names = s.settings.Complete("")
	case command.KindFinding:
		names = findingKinds()
	default:
		if subject, ok := fieldKinds[kind]; ok {
			names, _ = fieldsOf(subject)
		}
	}
	return names
}
