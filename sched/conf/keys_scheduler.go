package conf

import (
	"slices"
	"strings"
	"time"

	"yarnbox/sched/resource"
)

// raw holds the values of keys that reach the exported fields only after more work.
type raw struct {
	defaults       Queue // what the global keys give every queue
	amPercent      float32
	legacyMode     bool
	skipMultiplier int64
	sorterNames    []string
	monitor        bool
	policies       []string

	jsonRules                 bool
	userRules, appRules, json string
	override                  bool
	groups                    map[string][]string

	heapRatio float32
	childOpts string
}

// The keys that other packages read or set by name.
const (
	SchedulerClassKey = rm + "scheduler.class"
	ResourceTypesKey  = "yarn.resource-types"
	LabelsEnabledKey  = "yarn.node-labels.enabled"
	HeartbeatKey      = rm + "nodemanagers.heartbeat-interval-ms"
	NodeExpiryKey     = "yarn.nm.liveness-monitor.expiry-interval-ms"
)

const (
	cs              = SchedulerPrefix
	rm              = "yarn.resourcemanager."
	preemption      = rm + "monitor.capacity.preemption."
	underutilized   = cs + "ordering-policy.priority-utilization.underutilized-preemption."
	sortingPolicy   = cs + "multi-node-sorting.policy"
	rmPackage       = "org.apache.hadoop.yarn.server.resourcemanager."
	resourcePackage = "org.apache.hadoop.yarn.util.resource."

	capacityScheduler = rmPackage + "scheduler.capacity.CapacityScheduler"
	preemptionPolicy  = rmPackage + "monitor.capacity.ProportionalCapacityPreemptionPolicy"
	usageSorting      = rmPackage + "scheduler.placement.ResourceUsageMultiNodeLookupPolicy"
	packingSorting    = rmPackage + "scheduler.placement.ResourceUsageBinPackingMultiNodeLookupPolicy"
	unlimited         = "2147483647"
)

var (
	calculator = oneOf([]string{resourcePackage + "DefaultResourceCalculator", resourcePackage + "DominantResourceCalculator"},
		resource.Default, resource.Dominant)
	sorting     = oneOf([]string{usageSorting, packingSorting}, SortByUsage, SortForPacking)
	ruleFormat  = oneOf([]string{"legacy", "json"}, false, true)
	victimOrder = oneOf([]string{"userlimit_first", "priority_first"}, false, true).after(strings.ToLower)
	groupTable  = kind[map[string][]string]{name: "user=group,group;...", parse: parseGroups}
)

func (c *Config) schedulerKeys() []Key {
	s, r, q := &c.Scheduler, &c.raw, &c.raw.defaults
	return slices.Concat(read(AtStart,
		word.key(new(string), SchedulerClassKey, capacityScheduler, "The scheduler. yarnbox always runs the CapacityScheduler, and says so."),
		calculator.key(&s.Calculator, cs+"resource-calculator", calculator.choices[0], "Whether memory alone counts, or every resource."),
		list.key(&c.CustomResources, ResourceTypesKey, "", "Resources besides memory and vcores, two at most."),
		amount.key(&s.MinAllocation.MemoryMB, "yarn.scheduler.minimum-allocation-mb", "1024", "The smallest container, and the step that sizes are rounded up to."),
		amount.key(&s.MinAllocation.VCores, "yarn.scheduler.minimum-allocation-vcores", "1", "The same for vcores."),
		millis.key(&s.SchedulingWait, rm+"work-preserving-recovery.scheduling-wait-ms", "10000", "How long after start-up the largest node begins to cap the maximum allocation."),
		priority.key(&s.MaxAppPriority, "yarn.cluster.max-application-priority", "0", "The cap on every app's priority."),
		boolean.key(&s.IncludePortInNodeName, "yarn.scheduler.include-port-in-node-name", "false", "Whether asks name a node by host and port."),
		boolean.key(&s.LabelsEnabled, LabelsEnabledKey, "false", "Turns node labels on."),
		boolean.key(&s.AMMayBorrow, rm+"node-labels.am.allow-non-exclusive-allocation", "false", "Lets an AM borrow a node with a non-exclusive label."),
		boolean.key(&s.Asynchronous, cs+"schedule-asynchronously.enable", "false", "Schedules on a timer instead of on heartbeats."),
		millis.key(&s.AsyncInterval, cs+"schedule-asynchronously.scheduling-interval-ms", "5", "The pause between asynchronous rounds."),
		boolean.key(&s.MultiNode, cs+"multi-node-placement-enabled", "false", "Lets a heartbeat place containers on any node of its partition."),
		list.key(&r.sorterNames, sortingPolicy+".names", "", "The node-sorting policies to run."),
		long.key(&r.skipMultiplier, "yarn.scheduler.skip.node.multiplier", "2", "After how many heartbeat intervals of silence a node is passed over."),
		groupTable.key(&r.groups, "hadoop.user.group.static.mapping.overrides", "dr.who=;", "Each user's groups, primary first, for queue mappings."),
	), read(AtRefresh,
		amount.key(&s.MaxAllocation.MemoryMB, "yarn.scheduler.maximum-allocation-mb", "8192", "The largest container."),
		amount.key(&s.MaxAllocation.VCores, "yarn.scheduler.maximum-allocation-vcores", "4", "The same for vcores."),
		integer.key(&s.MaxApplications, cs+"maximum-applications", "10000", "How many apps may be running or waiting."),
		integer.key(&s.GlobalQueueMaxApplications, cs+"global-queue-max-application", "-1", "The same for each leaf, in place of a share of that number."),
		float.key(&r.amPercent, cs+"maximum-am-resource-percent", "0.1", "The fraction of a leaf that AMs may take."),
		float.key(&q.UserLimitPercent, cs+"minimum-user-limit-percent", "100", "The least percentage of a leaf that a user is entitled to."),
		float.key(&q.UserLimitFactor, cs+"user-limit-factor", "1", "How many times a leaf's guarantee one user may take; -1 is no limit."),
		integer.key(&q.MaxParallelApps, cs+"max-parallel-apps", unlimited, "How many apps of a queue may run at once."),
		integer.key(&s.UserMaxParallelApps, cs+"user.max-parallel-apps", unlimited, "How many apps of a user may run at once."),
		integer.key(&s.NodeLocalityDelay, cs+"node-locality-delay", "40", "Missed chances before an ask settles for its rack."),
		integer.key(&s.RackLocalityAdditionalDelay, cs+"rack-locality-additional-delay", "-1", "Further chances before it settles for any node; -1 derives them from the ask."),
		boolean.key(&s.RackLocalityFullReset, cs+"rack-locality-full-reset", "true", "Whether a rack-local container restarts the count of missed chances."),
		boolean.key(&s.MultipleAssignments, cs+"per-node-heartbeat.multiple-assignments-enabled", "true", "Whether a heartbeat may place more than one container."),
		integer.key(&s.MaxAssignments, cs+"per-node-heartbeat.maximum-container-assignments", "100", "The most containers that a heartbeat places; -1 is no limit."),
		integer.key(&s.MaxOffSwitchAssignments, cs+"per-node-heartbeat.maximum-offswitch-assignments", "1", "The most of them that may be off-switch."),
		boolean.key(&s.ContinueLooking, cs+"reservations-continue-look-all-nodes", "true", "Lets an app at its limit swap a reservation for room elsewhere."),
		boolean.key(&s.SkipReservedNodes, cs+"skip-allocate-on-nodes-with-reserved-containers", "false", "Leaves reserved nodes out of a multi-node walk."),
		word.key(&q.raw.sorter, sortingPolicy, "", "The node-sorting policy that queues use."),
		integer.key(&q.AutoCreate.MaxDepth, cs+"auto-queue-creation-v2.maximum-queue-depth", "2", "How many levels of queues may be created below a configured one."),
		ruleFormat.key(&r.jsonRules, cs+"mapping-rule-format", "legacy", "Which key holds the mapping rules."),
		verbatim.key(&r.userRules, cs+"queue-mappings", "", "Rules such as u:ann:a,g:staff:b,u:%user:%user."),
		verbatim.key(&r.appRules, "yarn.scheduler.queue-placement-rules.app-name", "", "Rules such as sort:a, by the app's name."),
		verbatim.key(&r.json, cs+"mapping-rule-json", "", "Mapping rules in JSON."),
		boolean.key(&r.override, cs+"queue-mappings-override.enable", "false", "Applies the rules even to an app that names a queue."),
		boolean.key(&r.legacyMode, cs+"legacy-queue-mode.enabled", "true", "Only true is modelled: siblings share one way of giving capacity."),
	))
}

func sorterKeys(name string, policy *NodeSorting, interval *time.Duration) []Key {
	return []Key{
		sorting.key(policy, sortingPolicy+"."+name+".class", "", "How a policy sorts nodes: the emptiest or the fullest first."),
		read(AtStart, millis.key(interval, sortingPolicy+"."+name+".sorting-interval.ms", "1000", "How often it sorts; 0 is at every lookup."))[0],
	}
}

func resourceKeys(name string, least, most *int64) []Key {
	prefix := ResourceTypesKey + "." + name
	return append(
		read(AtStart, long.key(least, prefix+".minimum-allocation", "", "The minimum allocation of a resource type; otherwise 0.")),
		long.key(most, prefix+".maximum-allocation", "", "Its maximum allocation; otherwise no limit."))
}

func userKey(name string, limit *int) Key {
	return bareInteger.key(limit, cs+"user."+name+".max-parallel-apps", "", "How many apps of this user may run at once.")
}
