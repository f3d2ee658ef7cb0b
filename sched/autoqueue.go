package sched

import (
	"fmt"
	"slices"
	"strings"

	"yarnbox/sched/conf"
	"yarnbox/sched/resource"
)

// createLeaf makes a queue that an application names, with any parents that are missing.
func (s *Scheduler) createLeaf(path string) (*Queue, error) {
	parent, names, err := s.findCreator(path)
	if err != nil {
		return nil, err
	}
	for i, name := range names {
		if parent, err = s.createChild(parent, name, i == len(names)-1); err != nil {
			return nil, fmt.Errorf("cannot create queue %s: %w", path, err)
		}
	}
	return parent, nil
}

// findCreator returns the nearest existing ancestor of path and the names to create below it.
func (s *Scheduler) findCreator(path string) (*Queue, []string, error) {
	names := strings.Split(path, ".")
	for i := len(names) - 1; i > 0 && !slices.Contains(names, ""); i-- {
		parent, _ := s.FindQueue(strings.Join(names[:i], "."))
		if parent == nil {
			continue
		}
		missing := names[i:]
		mode := parent.Config.AutoCreate.Mode
		if parent.leaf || mode == conf.NoAutoCreate || mode == conf.Managed && len(missing) > 1 {
			break
		}
		static, depth := parent, len(missing)
		for ; static.Dynamic; depth++ {
			static = static.Parent
		}
		if limit := static.Config.AutoCreate.MaxDepth; mode == conf.Flexible && depth > limit {
			return nil, nil, fmt.Errorf("cannot create queue %s: it is %d levels below %s, which allows %d",
				path, depth, static.Path(), limit)
		}
		return parent, missing, nil
	}
	return nil, nil, s.unknownQueue(path)
}

func (s *Scheduler) createChild(parent *Queue, name string, leaf bool) (*Queue, error) {
	config, err := s.Config.DynamicQueue(parent.Config, name, leaf)
	if err != nil {
		return nil, err
	}
	if err := parent.checkRoomForChild(); err != nil {
		return nil, err
	}
	q := s.buildQueue(config, parent, parent.State)
	q.Dynamic = true
	if parent.Config.AutoCreate.Mode == conf.Managed {
		for p := range Partition(len(q.Shares)) {
			s.entitle(q, p, true)
		}
	}
	parent.Children = append(parent.Children, q)
	s.indexQueues()
	s.updateSubtree(parent)
	return q, nil
}

func (q *Queue) checkRoomForChild() error {
	auto := q.Config.AutoCreate
	if len(q.Children) >= auto.MaxQueues {
		return fmt.Errorf("%s has reached its limit of %d children", q.Path(), auto.MaxQueues)
	}
	share := &q.Shares[DefaultPartition]
	if auto.Mode == conf.Managed && auto.FailOverGuarantee && share.perChild+q.sumChildren(absoluteCapacityOf) > share.AbsoluteCapacity {
		return fmt.Errorf("the children of %s have all of its capacity (%s)", q.Path(), q.Config.Key(failOverGuaranteeKey))
	}
	weighted := func(child *Queue) bool {
		return slices.ContainsFunc(child.Shares, func(share Share) bool { return share.Weight >= 0 })
	}
	if auto.Mode == conf.Flexible && len(q.Children) > 0 && !slices.ContainsFunc(q.Children, weighted) {
		return fmt.Errorf("the children of %s do not use weights", q.Path())
	}
	return nil
}

// updateSubtree is a cluster update that starts at q. Hadoop gives it the whole cluster as its limit.
func (s *Scheduler) updateSubtree(q *Queue) {
	var minimums []resource.Vector
	if q.Parent != nil {
		minimums = q.Parent.childMinimums()
		for p := range q.Parent.Shares {
			q.Parent.Shares[p].order = nil
		}
	}
	s.updateCapacities(q, minimums)
	s.updateLimits(q, s.Cluster)
	q.changed()
}
