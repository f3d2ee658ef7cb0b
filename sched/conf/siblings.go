package conf

import (
	"fmt"
	"slices"
	"strings"
)

// mode is a way of giving capacity.
type mode uint8

const (
	byPercent mode = iota
	byWeight
	byResources
)

// precision is how far the fractions of siblings may miss their sum.
const precision float32 = 0.0005

// checkChildren makes the checks of AbstractParentQueue.setChildQueues, but for those of CheckResources.
func (c *Config) checkChildren(q *Queue) error {
	if len(q.Children) == 0 || !c.raw.legacyMode {
		return nil
	}
	children, mixed := modeOf(q.Children, q.Shares)
	if mixed {
		return refuse(q.Key("queues"), "the children mix percentages, weights and absolute resources, and siblings must all use one of them")
	}
	own, mixed := modeOf([]*Queue{q}, q.Shares)
	switch {
	case mixed && !q.isRoot():
		return refuse(q.Key("capacity"), "the queue's labels mix percentages, weights and absolute resources")
	case (own == byResources) != (children == byResources) && !q.isRoot():
		return refuse(q.Key("capacity"), "a queue and its children must all give absolute resources, or none of them")
	case children != byPercent:
		return nil
	}
	for _, s := range q.Shares {
		if err := c.checkSum(q, s, own == byPercent && !q.raw.allowZeroSum); err != nil {
			return err
		}
	}
	return nil
}

// modeOf finds how queues give their capacity in the partitions of shares.
func modeOf(queues []*Queue, shares []Share) (m mode, mixed bool) {
	var percent, weight, resources bool
	for _, q := range queues {
		for _, partition := range shares {
			s := q.Share(partition.Label)
			weight = weight || s.Weight >= 0
			resources = resources || !s.Min.IsZero()
			// In Hadoop an absolute queue hides the percentages listed before it.
			percent = (percent || s.Capacity > 0) && s.Min.IsZero()
		}
	}
	switch {
	case weight:
		return byWeight, percent || resources
	case resources:
		return byResources, percent
	}
	return byPercent, false
}

// checkSum checks the children's percentages in one partition. If strict, they must be 0 exactly when the parent's is.
func (c *Config) checkSum(q *Queue, s Share, strict bool) error {
	var sum float32
	for _, child := range q.Children {
		sum += child.Share(s.Label).Capacity
	}
	hasKeys := func(child *Queue) bool { return slices.Contains(c.labelsAt[child.Path], s.Label) }
	full := max(1-sum, sum-1) <= precision
	switch {
	case !full && strict && q.isRoot() && s.Label != "" && !slices.ContainsFunc(q.Children, hasKeys):
		i := slices.IndexFunc(c.names, func(name string) bool { return strings.Contains(name, "."+labelPrefix(s.Label)) })
		return refuse(c.names[i], "any value here gives root all of a label named %q, and root's children have 0%% of it; remove the label's keys, or share it out", s.Label)
	case !full && (sum > precision || strict && s.Capacity > precision):
		return refuse(q.Key("queues"), "the children's capacities%s add up to %.6g, not 100: %s%s",
			forLabel(s.Label), sum*100, q.terms(s.Label), c.uncounted(q, s.Label))
	case full && strict && s.Capacity <= 0:
		return refuse(q.ShareKey(s.Label, "capacity"), "it is 0%s, and its children's capacities are not", forLabel(s.Label))
	}
	return nil
}

// uncounted names a key that was likely meant to be part of the sum.
func (c *Config) uncounted(q *Queue, label string) string {
	suffix, misspelt := labelPrefix(label)+"capacity", 0
	for _, rest := range c.under(q.Key("")).Names() {
		name := q.Key(rest)
		child, _, _ := strings.Cut(rest, ".")
		listed := c.queues.byPath[q.Path+"."+child] != nil
		meant := q.Key(child + "." + suffix)
		if _, set := c.settings[meant]; listed == set {
			continue
		}
		if name == meant {
			return fmt.Sprintf("; %s does not count, because %s does not list %s", ShortKey(name), ShortKey(q.Key("queues")), child)
		}
		if _, known := Lookup(name); !known && misspelt < maxSuggestions {
			if misspelt++; NearestKey(name) == meant {
				return fmt.Sprintf("; is %q meant to be %s?", ShortKey(name), ShortKey(meant))
			}
		}
	}
	return ""
}

func forLabel(label string) string {
	if label == "" {
		return ""
	}
	return fmt.Sprintf(" for the label %q", label)
}

// terms lists the first children's percentages.
func (q *Queue) terms(label string) string {
	const most = 8
	var terms []string
	for _, child := range q.Children[:min(most, len(q.Children))] {
		terms = append(terms, fmt.Sprintf("%s %.6g", child.Name, child.Share(label).Capacity*100))
	}
	if rest := len(q.Children) - most; rest > 0 {
		terms = append(terms, fmt.Sprintf("%d more", rest))
	}
	return strings.Join(terms, " + ")
}
