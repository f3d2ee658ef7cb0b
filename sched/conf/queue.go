package conf

import (
	"maps"
	"slices"
	"strings"
)

// Key returns the full name of one of the queue's keys, such as "capacity".
func (q *Queue) Key(suffix string) string { return cs + q.Path + "." + suffix }

// ShareKey returns the full name of a key that the queue has for each partition.
func (q *Queue) ShareKey(label, suffix string) string { return q.Key(labelPrefix(label) + suffix) }

func labelPrefix(label string) string {
	if label == "" {
		return ""
	}
	return labelsKey + "." + label + "."
}

// CanUse reports whether the queue has access to a label.
func (q *Queue) CanUse(label string) bool {
	return label == "" || q.AnyLabel || slices.Contains(q.Labels, label)
}

func (q *Queue) isRoot() bool { return q.Path == "root" }

// newQueue returns a queue with what it takes from the global keys and from its parent.
func (c *Config) newQueue(parent *Queue, name string) *Queue {
	q := c.raw.defaults
	q.Name, q.Path = name, name
	if parent.Path != "" {
		q.Path = parent.Path + "." + name
	}
	q.Labels, q.UserWeights, q.ByPriority = parent.Labels, parent.UserWeights, parent.ByPriority
	q.PreemptionDisabled, q.raw.intraDisabled = parent.PreemptionDisabled, parent.raw.intraDisabled
	return &q
}

// readQueue reads all but a queue's children from values, which are named by what follows its path.
func (c *Config) readQueue(q, parent *Queue, values Settings, labels []string) error {
	if err := store(slices.DeleteFunc(q.keys(), q.ignores), values, q.Key("")); err != nil {
		return err
	}
	q.derive(c)
	var err error
	if q.NodeSorting, err = c.sortingOf(q.raw.sorter); err != nil {
		return err
	}
	if err := q.readLabels(parent, values); err != nil {
		return err
	}
	if err := c.readShares(q, parent, values, labels); err != nil {
		return err
	}
	if err := c.readMaxAllocation(q, parent); err != nil {
		return err
	}
	if q.State == StateRunning && parent.raw.stopped {
		return refuse(q.Key("state"), "it cannot be RUNNING while %s is STOPPED", parent.Path)
	}
	if err := q.checkLifetime(parent); err != nil {
		return err
	}
	q.raw.stopped = parent.raw.stopped || q.State == StateStopped
	return c.readUserWeights(q)
}

// ignores reports whether Hadoop never reads the key on this kind of queue.
func (q *Queue) ignores(key Key) bool {
	return key.on == leaves && !q.Leaf || key.on == parents && q.Leaf
}

func (q *Queue) checkLifetime(parent *Queue) error {
	if q.raw.maxLifetime < 0 {
		q.raw.maxLifetime = parent.raw.maxLifetime
	}
	if most := q.raw.maxLifetime; most > 0 && q.raw.lifetime > most && !q.isRoot() {
		return refuse(q.Key("default-application-lifetime"), "%v is above the maximum lifetime, %v", q.raw.lifetime, most)
	}
	return nil
}

func (q *Queue) derive(c *Config) {
	if q.AppOrdering == Fair && q.raw.bySize {
		q.AppOrdering = FairBySize
	}
	q.PreemptionDisabled = q.PreemptionDisabled || !c.raw.monitor
	q.IntraPreemptionDisabled = q.PreemptionDisabled || q.raw.intraDisabled || !c.Preemption.Intra.Enabled
	q.AutoCreate.MaxQueues = q.raw.maxFlexible
	if q.AutoCreate.Mode == Managed {
		q.AutoCreate.MaxQueues = q.raw.maxManaged
	}
}

func (q *Queue) readLabels(parent *Queue, values Settings) error {
	_, listed := values[labelsKey]
	q.AnyLabel = q.isRoot() || slices.Contains(q.Labels, "*") || !listed && parent.AnyLabel
	if q.AnyLabel {
		q.Labels = nil
	}
	if q.AnyLabel && !parent.AnyLabel {
		return refuse(q.Key(labelsKey), "it cannot be * unless %s has * too", parent.Path)
	}
	if i := slices.IndexFunc(q.Labels, not(parent.CanUse)); i >= 0 {
		return refuse(q.Key(labelsKey), "its parent %s cannot use the label %q", parent.Path, q.Labels[i])
	}
	const defaultKey = "default-node-label-expression"
	_, own := values[defaultKey]
	if !own && q.AnyLabel == parent.AnyLabel && !slices.ContainsFunc(parent.Labels, not(q.CanUse)) {
		q.DefaultLabel = parent.DefaultLabel
	}
	if q.Leaf && slices.ContainsFunc(split(q.DefaultLabel, "&&"), not(q.CanUse)) {
		return refuse(q.Key(defaultKey), "%q is not among the queue's %s", q.DefaultLabel, labelsKey)
	}
	return nil
}

func not(f func(string) bool) func(string) bool { return func(s string) bool { return !f(s) } }

func (c *Config) readMaxAllocation(q, parent *Queue) (err error) {
	key := "maximum-allocation"
	q.MaxAllocation = parent.MaxAllocation
	if q.raw.maxAllocation != "" {
		if q.MaxAllocation, err = c.parseAllocation(q.raw.maxAllocation); err != nil {
			return refuse(q.Key(key), "%v", err)
		}
	} else {
		if q.raw.maxMB != -1 {
			q.MaxAllocation.MemoryMB = q.raw.maxMB
		}
		if q.raw.maxCore != -1 {
			q.MaxAllocation.VCores = q.raw.maxCore
		}
		key = "maximum-allocation-vcores"
		if q.raw.maxMB > c.Scheduler.MaxAllocation.MemoryMB {
			key = "maximum-allocation-mb"
		}
	}
	if !q.MaxAllocation.Within(c.Scheduler.MaxAllocation) {
		return refuse(q.Key(key), "%v is above the cluster's maximum allocation, %v", q.MaxAllocation, c.Scheduler.MaxAllocation)
	}
	return nil
}

// readUserWeights reads no template, because Hadoop looks for weights in the file as it was loaded.
func (c *Config) readUserWeights(q *Queue) error {
	own := map[string]float32{}
	for _, rest := range c.under(q.Key("user-settings.")).Names() {
		if user, ok := strings.CutSuffix(rest, ".weight"); ok {
			var weight float32
			key := weightKey(user, &weight)
			key.Name = q.Key(key.Name)
			if err := store([]Key{key}, c.settings, ""); err != nil {
				return err
			}
			own[user] = weight
		}
	}
	if len(own) > 0 {
		inherited := q.UserWeights
		q.UserWeights = map[string]float32{}
		maps.Copy(q.UserWeights, inherited)
		maps.Copy(q.UserWeights, own)
	}
	return q.checkUserWeights()
}

func (q *Queue) checkUserWeights() error {
	if !q.Leaf {
		return nil
	}
	most := 100 / min(100, q.UserLimitPercent)
	for _, user := range slices.Sorted(maps.Keys(q.UserWeights)) {
		if weight := q.UserWeights[user]; weight < 0 || weight > most {
			return refuse(q.Key(weightKey(user, nil).Name),
				"%v must lie between 0 and %v, which is 100 / minimum-user-limit-percent", weight, most)
		}
	}
	return nil
}

// Stops reports whether the state key of a path says STOPPED. A refresh reads it, letter
// for letter, for queues that no parent lists any more.
func (c *Config) Stops(path string) bool { return c.settings[cs+path+".state"] == "STOPPED" }

// Manages reports whether the keys make a queue a managed parent, whether or not it is listed.
func (c *Config) Manages(path string) bool {
	return strings.EqualFold(strings.TrimSpace(c.settings[cs+path+".auto-create-child-queue.enabled"]), "true")
}
