package hunt

import (
	"slices"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
)

// refresh changes the queues of a running cluster, in ways that Hadoop may refuse.
func (g *generator) refresh() {
	queues := flatten(g.config.Scheduler.Root)
	q := pick(g.dice, queues[1:]...)
	d := &draft{generator: g}
	switch siblings := familyOf(queues, q); g.IntN(7) {
	case 0:
		g.inflict(command.QueueStop{Queue: q.Path}, command.QueueStart{Queue: q.Path})
	case 1, 2:
		d.divide(siblings, "")
	case 3:
		siblings.children = append(siblings.children, siblings.path+".new")
		d.listChildren(siblings)
		d.divide(siblings, "")
	case 4:
		if siblings.children = slices.DeleteFunc(siblings.children, func(path string) bool { return path == q.Path }); len(siblings.children) > 0 {
			d.vary(80, q.Path+".state", "STOPPED")
			d.listChildren(siblings)
			d.divide(siblings, "")
		}
	case 5:
		d.vary(30, q.Path+".capacity", 0, 45, 120, "3w")
		d.vary(50, "cs.maximum-am-resource-percent", 0.1, 0.6)
		d.vary(30, "cs.node-locality-delay", 0, 5)
	default:
		d.anyQueue(q.Path)
		if q.Leaf {
			d.leaf(q.Path)
		}
	}
	if len(d.settings) > 0 {
		g.try(command.Set{Settings: d.settings})
	}
}

// flatten lists a queue and all below it, parents first.
func flatten(q *conf.Queue) []*conf.Queue {
	all := []*conf.Queue{q}
	for _, child := range q.Children {
		all = append(all, flatten(child)...)
	}
	return all
}

// familyOf returns the family in which q is a child.
func familyOf(queues []*conf.Queue, q *conf.Queue) family {
	parent := queues[slices.IndexFunc(queues, func(p *conf.Queue) bool { return slices.Contains(p.Children, q) })]
	f := family{path: parent.Path}
	for _, child := range parent.Children {
		f.children = append(f.children, child.Path)
		f.whole = f.whole.Add(child.Shares[0].Min)
	}
	if q.Absolute {
		f.mode = byResources
	} else if q.Shares[0].Weight >= 0 {
		f.mode = byWeight
	}
	return f
}
