package sched

import (
	"fmt"
	"slices"

	"yarnbox/sched/conf"
	"yarnbox/sched/resource"
)

// Refresh takes a new configuration of the queues, or refuses it and changes nothing.
func (s *Scheduler) Refresh(config *conf.Config) error {
	err := config.CheckResources(s.Cluster, func(label string) (total resource.Vector) {
		if p, found := s.FindPartition(label); found {
			total = s.Partitions[p].Total
		}
		return total
	})
	if err != nil {
		return err
	}
	root, err := planRefresh(config, s.Root, config.Scheduler.Root, Running)
	if err != nil {
		return err
	}
	s.Config = config
	s.refreshQueue(root, Running)
	s.queuesAtRefresh = len(s.queues)
	s.indexQueues()
	s.updateCluster()
	s.unpark(s.Root.parkedLines(), len(s.parked))
	return nil
}

// queuePlan pairs a queue with its next settings. A queue that is new, or changes between
// leaf and parent, has no old queue and no plans below it.
type queuePlan struct {
	old      *Queue
	config   *conf.Queue
	children []queuePlan
}

// planRefresh checks what only the live tree can tell. above is the state that q's parent will have.
func planRefresh(config *conf.Config, q *Queue, next *conf.Queue, above QueueState) (queuePlan, error) {
	plan := queuePlan{old: q, config: next}
	if err := checkChange(q, next, above); err != nil {
		return plan, err
	}
	if q.leaf != next.Leaf {
		plan.old = nil
		return plan, checkRemovals(config, q.Children)
	}
	state := q.State
	if next.State != conf.StateUnset {
		state = initialState(next, above)
	}

	wanted := make(map[string]*conf.Queue, len(next.Children))
	for _, child := range next.Children {
		wanted[child.Path] = child
	}
	for _, child := range q.Children {
		childNext, err := nextSettings(config, child, next, wanted[child.Path()])
		if err != nil {
			return plan, err
		}
		delete(wanted, child.Path())
		childPlan := queuePlan{old: child}
		if childNext != nil {
			if childPlan, err = planRefresh(config, child, childNext, state); err != nil {
				return plan, err
			}
		}
		plan.children = append(plan.children, childPlan)
	}
	for _, child := range childrenByHash(next) {
		if wanted[child.Path] != nil {
			plan.children = append(plan.children, queuePlan{config: child})
		}
	}
	return plan, checkModes(next)
}

// checkModes repeats a check of the configuration in the order that a refresh leaves the children in.
// Percentages beside absolute resources escape it only if they come first.
func checkModes(parent *conf.Queue) error {
	var percent, absolute bool
	for _, child := range childrenByHash(parent) {
		share := child.Share("")
		absolute = absolute || !share.Min.IsZero()
		percent = (percent || share.Capacity > 0) && share.Min.IsZero()
	}
	if percent && absolute {
		return fmt.Errorf("the children of %s mix percentages and absolute resources", parent.Path)
	}
	return nil
}

func childrenByHash(parent *conf.Queue) []*conf.Queue {
	children := slices.Clone(parent.Children)
	sortByHash(children, len(children), func(c *conf.Queue) uint32 { return stringHash(c.Path) })
	return children
}

// nextSettings returns nil for a queue that may go.
func nextSettings(config *conf.Config, q *Queue, parent, listed *conf.Queue) (*conf.Queue, error) {
	switch {
	case listed != nil:
		return listed, nil
	case q.Dynamic:
		return config.DynamicQueue(parent, q.Config.Name, q.leaf)
	}
	return nil, checkRemovals(config, []*Queue{q})
}

func checkChange(q *Queue, next *conf.Queue, above QueueState) error {
	managed := func(c *conf.Queue) bool { return c.AutoCreate.Mode == conf.Managed }
	switch {
	case q.leaf && !next.Leaf && q.State != Stopped && next.State != conf.StateStopped:
		return fmt.Errorf("leaf %s cannot become a parent until it is STOPPED; it is %s", q.Path(), q.State)
	case !q.leaf && managed(q.Config) != managed(next):
		return fmt.Errorf("auto-create-child-queue cannot be turned on or off for the existing parent %s", q.Path())
	case managed(next) && next.AutoCreate.FailOverGuarantee && q.Shares[DefaultPartition].Capacity < q.sumChildren(capacityOf):
		return fmt.Errorf("the capacities of the children of %s add up to more than its own (%s)", q.Path(), q.Config.Key(failOverGuaranteeKey))
	case q.leaf && next.Leaf && !q.Config.MaxAllocation.Within(next.MaxAllocation):
		return fmt.Errorf("the maximum allocation of %s cannot be lowered from %v to %v",
			q.Path(), q.Config.MaxAllocation, next.MaxAllocation)
	case next.State == conf.StateRunning && q.State != Running && above != Running:
		return fmt.Errorf("%s cannot start while its parent %s is not RUNNING", q.Path(), q.Parent.Path())
	}
	return nil
}

func checkRemovals(config *conf.Config, queues []*Queue) error {
	for _, q := range queues {
		if !q.Dynamic && q.State != Stopped && !config.Stops(q.Path()) {
			return fmt.Errorf("queue %s cannot be removed until it is STOPPED; it is %s", q.Path(), q.State)
		}
		if err := checkRemovals(config, q.Children); err != nil {
			return err
		}
	}
	return nil
}

// refreshQueue carries out a plan. inherited is the state that a new queue would start in.
func (s *Scheduler) refreshQueue(plan queuePlan, inherited QueueState) {
	q := plan.old
	q.Dynamic = q.Dynamic && !slices.Contains(q.Parent.Config.Children, plan.config)
	s.configure(q, plan.config)
	for p := range Partition(len(q.Shares)) {
		q.multiplyDown(p)
	}
	switch {
	case plan.config.State == conf.StateRunning:
		q.State = Running
	case plan.config.State == conf.StateStopped && q.State == Running:
		q.stop()
	}

	inherited = initialState(plan.config, inherited)
	q.Children = nil
	for _, child := range plan.children {
		switch {
		case child.config == nil:
			child.old.removed = true
			continue
		case child.old == nil:
			child.old = s.buildQueue(child.config, q, inherited)
		default:
			s.refreshQueue(child, inherited)
		}
		q.Children = append(q.Children, child.old)
	}
	if q.Config.AutoCreate.Mode == conf.Managed {
		s.reentitle(q)
		return
	}
	sortByHash(q.Children, len(plan.children), func(c *Queue) uint32 { return stringHash(c.Path()) })
}

func (q *Queue) stop() {
	q.State = Draining
	q.finishDraining()
	for _, child := range q.Children {
		child.stop()
	}
}

func (q *Queue) finishDraining() {
	if q.State == Draining && q.AppCount() == 0 {
		q.State = Stopped
	}
}
