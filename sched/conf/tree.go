package conf

import (
	"slices"
	"strconv"
	"strings"

	"yarnbox/sched/resource"
)

// Limits on the queue tree. Hadoop has none.
const (
	MaxQueues     = 100_000
	MaxQueueDepth = 50
	maxLabels     = 500     // that have keys
	maxShares     = 500_000 // every queue has one of every partition
)

func (c *Config) readQueues() error {
	if err := c.findLabels(); err != nil {
		return err
	}
	if err := c.checkSize(); err != nil {
		return err
	}
	c.queues = queueIndex{byPath: map[string]*Queue{}, byName: map[string][]*Queue{}}
	top := &Queue{AnyLabel: true, MaxAllocation: c.Scheduler.MaxAllocation}
	root, err := c.readTree(top, "root", 0)
	if err != nil {
		return err
	}
	c.Scheduler.Root = root
	return c.CheckResources(resource.Vector{}, func(string) resource.Vector { return resource.Vector{} })
}

// findLabels notes which labels have keys, and where.
func (c *Config) findLabels() error {
	c.labelsAt = map[string][]string{}
	var all []string
	for _, name := range c.names {
		before, rest, found := strings.Cut(name, "."+labelsKey+".")
		path, ours := strings.CutPrefix(before, cs)
		if !found || !ours {
			continue
		}
		label, _, ok := strings.Cut(rest, ".")
		if !ok {
			return refuse(name, "the label must be followed by a key, such as .capacity")
		}
		if here := c.labelsAt[path]; label != "" && (len(here) == 0 || here[len(here)-1] != label) {
			c.labelsAt[path] = append(here, label)
			all = append(all, label)
		}
	}
	slices.Sort(all)
	c.labelsAt["root"] = slices.Compact(all)
	return nil
}

// checkSize counts the queues before any is read.
func (c *Config) checkSize() error {
	queues, labels := 0, len(c.labelsAt["root"])
	for _, name := range c.names {
		if strings.HasSuffix(name, ".queues") {
			queues += strings.Count(c.settings[name], ",") + 1
		}
	}
	switch {
	case queues > MaxQueues:
		return beyondLimit(cs+"root.queues", MaxQueues, "queues")
	case labels > maxLabels:
		return beyondLimit(cs+"root."+labelsKey, maxLabels, "labels")
	case queues*labels > maxShares:
		return beyondLimit(cs+"root.queues", maxShares, "queues times labels")
	}
	return nil
}

// readTree reads a queue and all below it.
func (c *Config) readTree(parent *Queue, name string, depth int) (*Queue, error) {
	q := c.newQueue(parent, name)
	switch {
	case depth > MaxQueueDepth:
		return nil, beyondLimit(parent.Key("queues"), MaxQueueDepth, "levels of queues")
	case c.queues.byPath[q.Path] != nil:
		return nil, &Refusal{Key: parent.Key("queues"), Reason: strconv.Quote(name) + " is listed twice", Ours: true}
	}
	c.queues.add(q)
	own := c.under(q.Key(""))
	children, err := q.readShape(own)
	if err != nil {
		return nil, err
	}
	if err := c.readQueue(q, parent, own, c.labelsAt[q.Path]); err != nil {
		return nil, err
	}
	for _, name := range children {
		child, err := c.readTree(q, name, depth+1)
		if err != nil {
			return nil, err
		}
		q.Children = append(q.Children, child)
	}
	if err := c.checkChildren(q); err != nil {
		return nil, err
	}
	return q, c.readOnDemand(q, own)
}

// readShape decides whether the queue is a leaf, and returns the names of its children.
func (q *Queue) readShape(own Settings) ([]string, error) {
	if err := store(q.shapeKeys(), own, q.Key("")); err != nil {
		return nil, err
	}
	children := split(q.raw.children, ",")
	switch {
	case q.raw.managed:
		q.AutoCreate.Mode = Managed
	case q.raw.flexible:
		q.AutoCreate.Mode = Flexible
	}
	childless := len(children) == 0 && q.AutoCreate.Mode == NoAutoCreate
	switch {
	case childless && q.isRoot():
		return nil, refuse(q.Key("queues"), "root has no children")
	case childless && strings.Trim(q.raw.children, ",") != "":
		return nil, refuse(q.Key("queues"), "a blank value makes a child with no name; remove the key")
	case !childless && q.raw.reservable:
		return nil, refuse(q.Key("reservable"), "only a leaf can be reservable")
	}
	q.Leaf = childless && !q.raw.reservable
	return children, nil
}
