// Package rm is the ResourceManager around the scheduler: its two event
// queues, the lifecycles of nodes, apps and attempts, and its timers.
//
// A call takes one Input and may queue events. The caller then calls Step
// until Idle, and carries out TakeOrders. Exported fields are for reading only.
package rm

import (
	"log/slog"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/conf"
)

// ResourceManager is the state of a ResourceManager, its scheduler included.
type ResourceManager struct {
	config    *conf.Config
	scheduler *sched.Scheduler
	now       time.Duration
	random    rand.PCG

	central eventQueue
	backlog eventQueue // the scheduler's
	held    bool

	slots      []nodeSlot // by NodeID
	records    []Node
	nodeIDs    map[string]sched.NodeID
	unlaunched [][]acquisition // by NodeID, oldest first
	labelled   []int           // the scheduler's nodes by Partition
	nodeNews   []recordID      // each record as it became usable or unusable, for AMs to catch up on
	excluded   []Exclusion
	drains     []drain

	apps   []*App // by AppID, less one
	ended  int    // of the apps
	orders []Order

	due     []time.Duration // by timer
	nextDue time.Duration

	outside
}

// outside is what a copy of the state does not take along.
type outside struct {
	tap      Tap
	sink     func(LogLine)
	logLevel slog.Level
	changes  []sched.Change
	asks     []sched.Ask // scratch
}

// New starts a ResourceManager at time zero with no nodes.
func New(config *conf.Config, seed uint64) *ResourceManager {
	r := &ResourceManager{
		config:    config,
		scheduler: sched.New(config),
		nodeIDs:   map[string]sched.NodeID{},
		due:       slices.Repeat([]time.Duration{never}, int(firstSorter)+len(config.Scheduler.Sorters)),
	}
	r.Seed(seed)
	r.armTimers()
	return r
}

// Seed restarts the chance behind asynchronous scheduling.
func (r *ResourceManager) Seed(seed uint64) { r.random.Seed(seed, 0) }

// Clone returns a copy that goes on independently, with no tap and no log.
func (r *ResourceManager) Clone() *ResourceManager {
	c, parts := r.CloneInParts()
	for _, part := range parts {
		part()
	}
	return c
}

// CloneInParts is Clone for a caller that cannot wait. The copy is whole once every part has run, and until then r must not change.
func (r *ResourceManager) CloneInParts() (c *ResourceManager, parts []func()) {
	c = new(*r)
	c.outside = outside{}
	return c, []func(){func() { c.scheduler = r.scheduler.Clone() }, c.unshare}
}

func (r *ResourceManager) unshare() {
	r.central, r.backlog = r.central.clone(), r.backlog.clone()
	r.slots, r.nodeIDs, r.labelled = slices.Clone(r.slots), maps.Clone(r.nodeIDs), slices.Clone(r.labelled)
	r.nodeNews = slices.Clone(r.nodeNews)
	r.drains, r.orders, r.due = slices.Clone(r.drains), slices.Clone(r.orders), slices.Clone(r.due)
	r.records = slices.Clone(r.records)
	details := make([]NodeDetail, len(r.records))
	for i := range r.records {
		details[i] = *r.records[i].NodeDetail
		details[i].unshare()
		r.records[i].NodeDetail = &details[i]
	}
	r.unlaunched = slices.Clone(r.unlaunched)
	for i, list := range r.unlaunched {
		r.unlaunched[i] = slices.Clone(list)
	}
	r.apps = slices.Clone(r.apps)
	for i, a := range r.apps {
		if !a.State.Final() {
			r.apps[i] = new(*a)
			r.apps[i].unshare()
		}
	}
}

// Scheduler returns the scheduler, for reading.
func (r *ResourceManager) Scheduler() *sched.Scheduler { return r.scheduler }

// Config returns the configuration in force.
func (r *ResourceManager) Config() *conf.Config { return r.config }

// TakeChanges returns what the scheduler has done since the last call. The
// next change overwrites it.
func (r *ResourceManager) TakeChanges() []sched.Change {
	changes := r.changes
	r.changes = r.changes[:0]
	return changes
}

// TakeOrders returns the AM launcher's calls since the last time.
func (r *ResourceManager) TakeOrders() []Order {
	orders := r.orders
	r.orders = nil
	return orders
}
