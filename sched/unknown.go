package sched

import (
	"fmt"

	"yarnbox/sched/phrase"
)

func (s *Scheduler) unknownQueue(name string) error {
	var leaves []string
	for q := range s.Queues() {
		if q.leaf {
			leaves = append(leaves, q.Config.Name, q.Path())
		}
	}
	return fmt.Errorf("unknown queue: %s%s", name, nearest(name, leaves))
}

func (s *Scheduler) unknownLabel(label string) error {
	var labels []string
	for _, p := range s.Partitions {
		if p.Exists {
			labels = append(labels, p.Label)
		}
	}
	return fmt.Errorf("the cluster has no label %s%s", label, nearest(label, labels))
}

func nearest(name string, known []string) string {
	if near := phrase.Nearest(name, known); near != "" && len(name) > 1 {
		return " (the nearest is " + near + ")"
	}
	return ""
}
