package conf

import (
	"fmt"
	"math"
	"regexp"
	"strings"

	"yarnbox/sched/resource"
)

// Share returns the queue's part of a partition, which is nothing if it has no key for the label.
func (q *Queue) Share(label string) Share {
	for _, s := range q.Shares {
		if s.Label == label {
			return s
		}
	}
	return Share{Label: label, Weight: -1}
}

func (c *Config) readShares(q, parent *Queue, values Settings, labels []string) error {
	amPercent := c.raw.amPercent
	for _, label := range append([]string{""}, labels...) {
		s := Share{Label: label, Weight: -1, AMPercent: amPercent}
		var capacity, maximum string
		if err := store(shareKeys(labelPrefix(label), &capacity, &maximum, &s.AMPercent), values, q.Key("")); err != nil {
			return err
		}
		if err := c.readCapacity(&s, capacity, q.isRoot()); err != nil {
			return refuse(q.ShareKey(label, "capacity"), "%v", err)
		}
		if err := c.readMaximum(&s, maximum, q.isRoot()); err != nil {
			return refuse(q.ShareKey(label, "maximum-capacity"), "%v", err)
		}
		if s.Max.IsZero() && !s.Min.IsZero() {
			s.Max = parent.Share(label).Max
		}
		absolute := absoluteForm.MatchString(capacity)
		if label == "" {
			q.Absolute, amPercent = absolute, s.AMPercent
		} else if absolute != q.Absolute && !q.isRoot() && c.raw.legacyMode {
			return refuse(q.ShareKey(label, "capacity"), "a queue must give absolute resources for all of its labels or for none")
		}
		q.Shares = append(q.Shares, s)
	}
	return nil
}

// weightVector is a capacity vector that even the legacy mode reads, if its weights are the same.
var weightVector = regexp.MustCompile(`^\[ *memory=([\d.]+)w, *vcores=([\d.]+)w *\]$`)

func bracketed(text string) bool {
	return absoluteForm.MatchString(text) || vectorForm.MatchString(strings.ReplaceAll(text, " ", ""))
}

func (c *Config) readCapacity(s *Share, text string, root bool) (err error) {
	weight, weighted := strings.CutSuffix(text, "w")
	switch {
	case bracketed(text):
		s.Min, _, err = c.parseAbsolute(text)
		if m := weightVector.FindStringSubmatch(text); m != nil && m[1] == m[2] && !root {
			s.Weight, err = parseFloat32(m[1])
		}
	case weighted:
		s.Weight, err = parseFloat32(weight)
		if s.Weight > 10000 || s.Weight < -1e-6 && math.Abs(float64(s.Weight+1)) > 1e-6 {
			err = fmt.Errorf("the weight %v is outside 0 to 10000", s.Weight)
		}
	case !root:
		s.Capacity, err = parsePercent(text)
	}
	if root {
		s.Capacity = 1
	}
	return err
}

func (c *Config) readMaximum(s *Share, text string, root bool) (err error) {
	s.MaxCapacity = 1
	switch {
	case bracketed(text):
		s.Max, _, err = c.parseAbsolute(text)
	case s.Label == "":
		var percent float32
		if percent, err = parseFloat32(text); percent != -1 {
			s.MaxCapacity = percent / 100
		}
	case !root && !strings.HasSuffix(text, "w"):
		s.MaxCapacity, err = parsePercent(text)
	}
	return err
}

// parsePercent returns a fraction.
func parsePercent(text string) (float32, error) {
	percent, err := parseFloat32(text)
	if percent < 0 || percent > 100 {
		err = fmt.Errorf("%v is outside 0 to 100", percent)
	}
	return percent / 100, err
}

// CheckResources compares the absolute resources of the queues. Under the dominant
// calculator the outcome depends on the totals, which are zero for Parse, so a
// refresh has to check again.
func (c *Config) CheckResources(cluster resource.Vector, partition func(label string) resource.Vector) error {
	above := func(total, v, limit resource.Vector) bool {
		return !limit.IsZero() && c.Scheduler.Calculator.Less(total, limit, v)
	}
	for _, q := range c.queues.all {
		for _, s := range q.Shares {
			if above(cluster, s.Min, s.Max) {
				return refuse(q.ShareKey(s.Label, "capacity"), "%v is above the queue's maximum, %v", s.Min, s.Max)
			}
			var sum resource.Vector
			for _, child := range q.Children {
				part := child.Share(s.Label)
				if above(cluster, part.Max, s.Max) {
					return refuse(child.ShareKey(s.Label, "maximum-capacity"), "%v is above the parent's maximum, %v", part.Max, s.Max)
				}
				sum = sum.Add(part.Min)
			}
			if c.raw.legacyMode && above(partition(s.Label), sum, s.Min) {
				return refuse(q.ShareKey(s.Label, "capacity"), "%v is less than its children's sum, %v", s.Min, sum)
			}
		}
	}
	return nil
}
