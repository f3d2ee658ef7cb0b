package sched

import (
	"maps"
	"slices"
)

// Clone returns a copy that goes on independently of the original. Changes and steps not yet taken stay behind.
func (s *Scheduler) Clone() *Scheduler {
	c := *s
	c.changes, c.steps, c.granted, c.tracing = nil, nil, nil, false
	c.statuses, c.reserved = slices.Clone(s.statuses), slices.Clone(s.reserved)
	c.accounts, c.userIDs, c.parked = slices.Clone(s.accounts), maps.Clone(s.userIDs), slices.Clone(s.parked)
	c.places, c.containers, c.preemption = s.places.clone(), s.containers.clone(), s.preemption.clone()

	c.nodes, c.queues, c.apps = copyAll(s.nodes), copyAll(s.queues), copyAll(s.apps)
	c.Root = c.queues[s.Root.ID]
	for n := range c.Nodes() {
		n.containers = slices.Clone(n.containers)
	}
	c.Partitions = slices.Clone(s.Partitions)
	for p := range c.Partitions {
		c.adoptPartition(&c.Partitions[p])
	}
	for _, q := range c.queues {
		c.adoptQueue(q)
	}
	for a := range c.Apps() {
		c.adoptApp(a)
	}
	return &c
}

// copyAll makes shallow copies of a table's entries, side by side in memory.
func copyAll[T any](table []*T) []*T {
	copies := slices.Clone(table)
	count := 0
	for range present(table) {
		count++
	}
	store := make([]T, 0, count)
	for i, entry := range table {
		if entry != nil {
			store = append(store, *entry)
			copies[i] = &store[len(store)-1]
		}
	}
	return copies
}

// redirect copies a list and points each entry at its counterpart in the clone.
func redirect[T any](list []*T, counterpart func(*T) *T) []*T {
	list = slices.Clone(list)
	for i, entry := range list {
		list[i] = counterpart(entry)
	}
	return list
}

func (s *Scheduler) adoptPartition(info *PartitionInfo) {
	own := func(n *Node) *Node {
		if n.removed {
			return n // it never changes again
		}
		return s.nodes[n.ID]
	}
	info.fruitless = byPass[fruitless]{}
	info.listed, info.rankings = redirect(info.listed, own), slices.Clone(info.rankings)
	for i := range info.rankings {
		r := &info.rankings[i]
		r.nodes, r.moved = redirect(r.nodes, own), redirect(r.moved, own)
	}
}

func (s *Scheduler) adoptQueue(q *Queue) {
	ownQueue := func(q *Queue) *Queue { return s.queues[q.ID] }
	if q.Parent != nil {
		q.Parent = ownQueue(q.Parent)
	}
	q.Children, q.unrunnable = redirect(q.Children, ownQueue), slices.Clone(q.unrunnable)
	for _, apps := range []*[]*App{&q.Activated, &q.Waiting, &q.Parked, &q.unsorted} {
		*apps = redirect(*apps, func(a *App) *App { return s.apps[a.ID] })
	}
	q.Shares, q.strays = slices.Clone(q.Shares), q.strays.clone()
	for p := range q.Shares {
		share := &q.Shares[p]
		share.order, share.wanting, share.borrowed = slices.Clone(share.order), slices.Clone(share.wanting), slices.Clone(share.borrowed)
	}
	users := &q.users
	users.byID, users.asking = copyAll(users.byID), slices.Clone(users.asking)
	users.ordered = redirect(users.ordered, func(u *User) *User { return users.byID[u.id] })
	for _, u := range users.ordered {
		u.usage = slices.Clone(u.usage)
	}
}

func (s *Scheduler) adoptApp(a *App) {
	a.Queue = s.queues[a.Queue.ID]
	a.usage, a.askedPartitions = slices.Clone(a.usage), slices.Clone(a.askedPartitions)
	a.live, a.unclaimed, a.warned = slices.Clone(a.live), slices.Clone(a.unclaimed), slices.Clone(a.warned)
	a.amBlacklist, a.blacklist = slices.Clone(a.amBlacklist), slices.Clone(a.blacklist)
	a.Requests, a.oddSizes = copyAll(a.Requests), maps.Clone(a.oddSizes)
	for _, r := range a.Requests {
		r.places, r.reserved = maps.Clone(r.places), slices.Clone(r.reserved)
	}
}
