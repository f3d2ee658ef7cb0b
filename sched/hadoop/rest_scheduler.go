package hadoop

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/phrase"
)

// rebuild works a scheduler file out of a reply.
type rebuild struct {
	at         command.Place
	properties []property
	dynamic    []string
	apps       int
	leaves     map[string]*restQueue // by prefix
}

func (r *reader) readScheduler(reply schedulerReply, at command.Place) error {
	at.Line = 0
	root := &reply.Scheduler.SchedulerInfo
	if root.Type != "capacityScheduler" {
		return fail(at, "this reply is from a scheduler of type %q, and yarnbox models only the CapacityScheduler", root.Type)
	}
	b := rebuild{at: at, leaves: map[string]*restQueue{}}
	if err := b.queue(root, root, "root"); err != nil {
		return err
	}
	if most := root.MaximumAllocation; most.Memory > 0 {
		b.set("yarn.scheduler.maximum-allocation-mb", fmt.Sprint(most.Memory), "8192")
		b.set("yarn.scheduler.maximum-allocation-vcores", fmt.Sprint(most.VCores), "4")
	} else {
		r.note(at, "the reply does not give the maximum allocation; it is assumed to be as configured, or Hadoop's default")
	}
	if b.preemption() {
		r.note(at, "preemption is on, and its timing and amounts are assumed to be as configured, or Hadoop's defaults")
	}
	r.addProperties(schedulerFile, b.properties)
	r.noteAssumptions(&b, root)
	r.Cluster = impliedCluster(root)
	return nil
}

func (r *reader) noteAssumptions(b *rebuild, root *restQueue) {
	r.note(b.at, "the reply does not give the resource calculator, minimum allocation, queue mappings, user weights, "+
		"or locality and heartbeat settings; Hadoop's defaults are assumed. The reply for scheduler-conf has the real keys")
	r.note(b.at, "queues are assumed to be configured in the reply's order, which breaks ties between them")
	if root.OrderingPolicyInfo == "" {
		r.note(b.at, "the reply gives no ordering policies or access lists; fifo is assumed")
	}
	if b.apps > 0 {
		r.note(b.at, "the queues start empty: the reply counts %d active or pending apps and does not describe them", b.apps)
	}
	if b.dynamic != nil {
		r.note(b.at, "auto-created queues are left to be created again: %s", phrase.Few(b.dynamic))
	}
}

// set adds a key unless its value is missing or the usual one.
func (b *rebuild) set(name, value, usual string) {
	if value != "" && strings.TrimSuffix(value, ".0") != usual {
		b.properties = append(b.properties, property{name: name, value: value, given: true, at: b.at})
	}
}

func (b *rebuild) queue(q, parent *restQueue, path string) error {
	prefix := conf.SchedulerPrefix + path + "."
	b.common(q, parent, prefix)
	if q.Queues == nil && q.UserLimitFactor != "" {
		b.leaf(q, prefix)
		return nil
	}
	var children []*restQueue
	var names []string
	if q.Queues != nil {
		children = q.Queues.Queue
	}
	for _, child := range children {
		if child == nil || child.QueueName == "" {
			return fail(b.at, "a child of %s has no queueName", path)
		}
		b.apps += child.NumActiveApplications + child.NumPendingApplications
		if child.dynamic() {
			b.dynamic = append(b.dynamic, path+"."+child.QueueName)
			continue
		}
		names = append(names, child.QueueName)
		if err := b.queue(child, q, path+"."+child.QueueName); err != nil {
			return err
		}
	}
	b.set(prefix+"queues", strings.Join(names, ","), "")
	b.parent(q, parent, prefix)
	if len(names) > 0 && needsZeroSum(q, children) {
		b.set(prefix+"allow-zero-capacity-sum", "true", "")
	}
	return nil
}

func (b *rebuild) common(q, parent *restQueue, prefix string) {
	b.set(prefix+"priority", string(q.QueuePriority), "0")
	b.set(prefix+"max-parallel-apps", string(q.MaxParallelApps), "2147483647")
	for _, acl := range q.QueueAcls.QueueACL {
		if key, ok := aclKeys[acl.AccessType]; ok && (q == parent || acl.AccessControlList != " ") {
			b.set(prefix+key, acl.AccessControlList, "")
		}
	}
	if q == parent {
		return
	}
	for _, s := range q.shares() {
		b.share(q, s, prefix)
	}
	if q.State == "STOPPED" || q.State == "DRAINING" {
		b.set(prefix+"state", "STOPPED", "")
	}
	if labels := q.labels(); labels != parent.labels() {
		b.set(prefix+"accessible-node-labels", labels, "")
	}
	if own, above := q.MaximumAllocation, parent.MaximumAllocation; own.Memory > 0 {
		b.set(prefix+"maximum-allocation-mb", fmt.Sprint(own.Memory), fmt.Sprint(above.Memory))
		b.set(prefix+"maximum-allocation-vcores", fmt.Sprint(own.VCores), fmt.Sprint(above.VCores))
	}
}

var aclKeys = map[string]string{"SUBMIT_APP": "acl_submit_applications", "ADMINISTER_QUEUE": "acl_administer_queue"}

// labels returns the queue's access list. Root's is not reported, and an empty one is left out.
func (q *restQueue) labels() string {
	switch {
	case q.Type == "capacityScheduler" || q.NodeLabels == nil && len(q.Capacities.QueueCapacitiesByPartition) == 0:
		return "*"
	case q.NodeLabels == nil:
		return " "
	}
	return cmp.Or(strings.Join(*q.NodeLabels, ","), " ")
}

func (b *rebuild) share(q *restQueue, s restShare, prefix string) {
	usualAM := "0.1"
	if s.PartitionName != "" {
		prefix += "accessible-node-labels." + s.PartitionName + "."
		usualAM = q.shares()[0].MaxAMLimitPercentage.fraction()
	}
	capacity, maximum := s.Capacity.String(), s.MaxCapacity.String()
	switch most := s.ConfiguredMaxResource; {
	case s.absolute():
		capacity, maximum = s.ConfiguredMinResource.brackets(), ""
		// Some releases report the maximum allocation where no maximum is set.
		if most.Memory >= s.ConfiguredMinResource.Memory && most.brackets() != q.MaximumAllocation.brackets() {
			maximum = most.brackets()
		}
	case s.weighted():
		capacity = s.Weight.String() + "w"
	}
	b.set(prefix+"capacity", capacity, "")
	b.set(prefix+"maximum-capacity", maximum, "100")
	if s.MaxAMLimitPercentage > 0 && q.Queues == nil {
		b.set(prefix+"maximum-am-resource-percent", s.MaxAMLimitPercentage.fraction(), usualAM)
	}
}

func (b *rebuild) leaf(q *restQueue, prefix string) {
	b.leaves[prefix] = q
	b.set(prefix+"minimum-user-limit-percent", string(q.UserLimit), "100")
	b.set(prefix+"user-limit-factor", string(q.UserLimitFactor), "1")
	b.set(prefix+"default-application-priority", string(q.DefaultPriority), "0")
	b.set(prefix+"default-node-label-expression", q.DefaultNodeLabelExpression, "<DEFAULT_PARTITION>")
	b.set(prefix+"maximum-application-lifetime", string(q.MaxApplicationLifetime), "-1")
	b.set(prefix+"default-application-lifetime", string(q.DefaultApplicationLifetime), "-1")
	if policy := strings.ToLower(q.OrderingPolicyInfo); strings.HasPrefix(policy, "fair") {
		b.set(prefix+"ordering-policy", "fair", "")
		b.set(prefix+"ordering-policy.fair.enable-size-based-weight", fmt.Sprint(strings.Contains(policy, "size")), "false")
	}
	var largest percent
	for _, s := range q.shares() {
		largest = max(largest, s.AbsoluteCapacity)
	}
	// A limit that follows from the capacity is left to follow it.
	if apps := q.MaxApplications; apps.Given && math.Abs(float64(apps.Value)-100*float64(largest)) > 1 {
		b.set(prefix+"maximum-applications", fmt.Sprint(apps.Value), "")
	}
}

func (b *rebuild) parent(q, parent *restQueue, prefix string) {
	if q.OrderingPolicyInfo != parent.OrderingPolicyInfo || q == parent && q.OrderingPolicyInfo != "utilization" {
		b.set(prefix+"ordering-policy", q.OrderingPolicyInfo, "")
	}
	b.set(prefix+"auto-create-child-queue.enabled", fmt.Sprint(q.AutoCreateChildQueueEnabled), "false")
	b.set(prefix+"auto-queue-creation-v2.enabled", fmt.Sprint(q.AutoCreationEligibility == "flexible"), "false")
	for under, template := range map[string]restTemplate{
		"":                                      q.LeafQueueTemplate,
		"auto-queue-creation-v2.template.":      q.AutoQueueTemplateProperties,
		"auto-queue-creation-v2.leaf-template.": q.AutoQueueLeafTemplateProperties,
		"auto-queue-creation-v2.parent-template.": q.AutoQueueParentTemplateProperties,
	} {
		for _, p := range template.Property {
			b.set(prefix+under+p.name, p.value, "")
		}
	}
}

// needsZeroSum reports whether Hadoop could have taken these percentages only with allow-zero-capacity-sum.
func needsZeroSum(q *restQueue, children []*restQueue) bool {
	positive := map[string]bool{}
	for _, child := range children {
		for _, s := range child.shares() {
			if s.weighted() || s.absolute() {
				return false
			}
			positive[s.PartitionName] = positive[s.PartitionName] || s.Capacity > 0
		}
	}
	return slices.ContainsFunc(q.shares(), func(s restShare) bool { return !s.weighted() && positive[s.PartitionName] != (s.Capacity > 0) })
}

// preemption turns on each kind of preemption that some leaf is open to, and reports whether there is any.
func (b *rebuild) preemption() bool {
	between := b.enable("yarn.resourcemanager.scheduler.monitor.enable", "disable_preemption",
		func(q *restQueue) scalar { return q.PreemptionDisabled })
	b.enable("yarn.resourcemanager.monitor.capacity.preemption.intra-queue-preemption.enabled", "intra-queue-preemption.disable_preemption",
		func(q *restQueue) scalar { return q.IntraQueuePreemptionDisabled })
	return between
}

func (b *rebuild) enable(key, exemption string, disabled func(*restQueue) scalar) (on bool) {
	for _, q := range b.leaves {
		on = on || disabled(q) == "false"
	}
	if on {
		b.set(key, "true", "")
		for prefix, q := range b.leaves {
			b.set(prefix+exemption, string(disabled(q)), "false")
		}
	}
	return on
}
