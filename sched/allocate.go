package sched

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"yarnbox/sched/conf"
	"yarnbox/sched/resource"
)

// Anywhere is the place of an ask's * entry.
const Anywhere = "*"

// Ask sets one entry of an application's ask. Its Count is absolute, not an increment.
type Ask struct {
	Key Key
	// Place is a host, a rack or Anywhere.
	Place string
	Size  resource.Vector
	Count int
	Relax bool
	// Label is read on the * entry only, with the app's and the queue's defaults already applied.
	Label string
}

// AllocateRequest is what an ApplicationMaster sends in one call.
type AllocateRequest struct {
	Asks                   []Ask
	Releases               []ContainerID
	Blacklist, Unblacklist []string
}

// Allocation is the scheduler's part of the reply.
type Allocation struct {
	// Containers are the new ones, now acquired. The next call overwrites them.
	Containers []Container
	Headroom   resource.Vector
	// Warned are the containers marked for preemption since the last call.
	Warned []ContainerID
}

// Allocate takes an attempt's releases and asks, which must have passed CheckAsk, and hands over its new containers.
func (s *Scheduler) Allocate(id AttemptID, request AllocateRequest) Allocation {
	a := s.App(id.App)
	if a == nil || a.Number != id.Attempt || a.Stage == NoAttempt {
		return Allocation{}
	}
	for _, release := range request.Releases {
		s.EndContainer(release, ReleasedByApp)
	}
	if len(request.Asks)+len(request.Blacklist) > 0 {
		a.Queue.changed()
	}
	s.updateAsks(a, request.Asks)
	s.updateBlacklist(a, request.Blacklist, request.Unblacklist)

	s.granted = s.granted[:0]
	for c := range s.containers.all(a.unclaimed) {
		s.setState(c, ContainerAcquired, a, s.nodes[c.Node])
		s.granted = append(s.granted, *c)
	}
	warned := a.warned
	a.unclaimed, a.oddSizes, a.warned = a.unclaimed[:0], nil, nil
	return Allocation{Containers: s.granted, Headroom: s.reportHeadroom(a), Warned: warned}
}

// updateAsks takes hosts and racks first, because a * of 0 wipes them even when sent in the same call.
func (s *Scheduler) updateAsks(a *App, asks []Ask) {
	maximum := s.MaxAllocation(nil)
	entry := func(ask *Ask) Entry {
		return Entry{s.calc.Normalize(ask.Size, s.minAllocation(), maximum), ask.Count, ask.Relax}
	}
	for i := range asks {
		if ask := &asks[i]; ask.Place != Anywhere {
			a.requestFor(ask.Key).setPlace(s.places.id(ask.Place), entry(ask))
		}
	}
	for i := range asks {
		if ask := &asks[i]; ask.Place == Anywhere {
			s.setAnywhere(a, a.requestFor(ask.Key), entry(ask), s.partitionNamed(ask.Label))
			if a.HasAM && a.Queue.Config.AppOrdering == conf.FairBySize {
				a.Queue.flagForReordering(a)
			}
		}
	}
}

func (a *Attempt) blacklistInForce() *[]placeID {
	if a.HasAM {
		return &a.blacklist
	}
	return &a.amBlacklist
}

func (s *Scheduler) updateBlacklist(a *App, add, remove []string) {
	list := a.blacklistInForce()
	for _, name := range add {
		if id := s.places.id(name); !slices.Contains(*list, id) {
			*list = append(*list, id)
		}
	}
	for _, name := range remove {
		*list = without(*list, s.places.id(name))
	}
}

// Blacklists reports whether the attempt shuns the node's host or rack.
func (a *Attempt) Blacklists(n *Node) bool {
	list := *a.blacklistInForce()
	return slices.Contains(list, n.name) || slices.Contains(list, n.rack)
}

// Normalize is the size granted for an asked one. An ApplicationMaster's is capped by its
// leaf; a task's only by the cluster, for which q is nil.
func (s *Scheduler) Normalize(size resource.Vector, q *Queue) resource.Vector {
	return s.calc.Normalize(size, s.minAllocation(), s.MaxAllocation(q))
}

// CheckAsk says why Hadoop would reject an ask. q is nil for a queue that does not exist yet.
// Every type of resource is checked, whatever the calculator.
func (s *Scheduler) CheckAsk(ask Ask, q *Queue) error {
	if ask.Label != "" && !s.Config.Scheduler.LabelsEnabled {
		return fmt.Errorf("it asks for label %s, but yarn.node-labels.enabled is false", ask.Label)
	}
	maximum := s.MaxAllocation(q)
	for t := range resource.Types {
		if amount := ask.Size.Get(t); amount < 0 || amount > maximum.Get(t) {
			return &SizeError{Type: t, Name: s.resourceName(t), Asked: amount, Maximum: maximum.Get(t)}
		}
	}
	if ask.Label == "" {
		return nil
	}
	p, found := s.FindPartition(ask.Label)
	switch {
	case ask.Place != Anywhere:
		return fmt.Errorf("it puts label %s on the entry for %s, and only * may have one", ask.Label, ask.Place)
	case strings.Contains(ask.Label, "&&"):
		return errors.New("it asks for more than one label")
	case q != nil && !q.Config.CanUse(ask.Label):
		return fmt.Errorf("queue %s cannot access label %s", q.Path(), ask.Label)
	case q != nil && (!found || !s.Partitions[p].Exists):
		return s.unknownLabel(ask.Label)
	}
	return nil
}

// SizeError rejects an ask whose size is negative or above the maximum allocation.
type SizeError struct {
	Type           resource.Type
	Name           string
	Asked, Maximum int64
}

func (e *SizeError) Error() string {
	return fmt.Sprintf("it asks for %d %s, and the maximum allocation is %d (the configured maximum, or the largest node if that is smaller)",
		e.Asked, e.Name, e.Maximum)
}

func (s *Scheduler) resourceName(t resource.Type) string {
	return at(append([]string{"MB", "vcores"}, s.Config.CustomResources...), int32(t))
}
