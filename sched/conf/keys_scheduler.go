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

func (c *Config) preemptionKeys() []Key {
	p, intra := &c.Preemption, preemption+"intra-queue-preemption."
	return []Key{
		boolean.key(&c.raw.monitor, rm+"scheduler.monitor.enable", "false", "Turns preemption on."),
		list.key(&c.raw.policies, rm+"scheduler.monitor.policies", preemptionPolicy, "The policies that the monitor runs."),
		boolean.key(&p.ObserveOnly, preemption+"observe_only", "false", "Picks victims and leaves them alone."),
		positive(millis).key(&p.Interval, preemption+"monitoring_interval", "3000", "The time between rounds."),
		millis.key(&p.WaitBeforeKill, preemption+"max_wait_before_kill", "15000", "The time from the warning to the kill."),
		float.key(&p.TotalPerRound, preemption+"total_preemption_per_round", "0.1", "The fraction of the cluster that a round may take."),
		double.key(&p.MaxIgnoredOverCapacity, preemption+"max_ignored_over_capacity", "0.1", "How far over its guarantee a queue is left in peace."),
		double.key(&p.NaturalTerminationFactor, preemption+"natural_termination_factor", "0.2", "The fraction of the excess that a round takes."),
		boolean.key(&p.ConservativeDRF, preemption+"conservative-drf", "false", "Stops once any one resource has been freed."),
		boolean.key(&p.SelectForReserved, preemption+"select_based_on_reserved_containers", "false", "Frees room on nodes that hold a starved queue's reservation."),
		boolean.key(&p.BalanceForReserved, preemption+"additional_res_balance_based_on_reserved_containers", "false", "Counts reservations when it sizes what a queue lacks."),
		boolean.key(&p.Balance, preemption+"preemption-to-balance-queue-after-satisfied.enabled", "false", "Also evens out queues that all have their guarantee."),
		millis.key(&p.BalanceWaitBeforeKill, preemption+"preemption-to-balance-queue-after-satisfied.max-wait-before-kill", "300000", "The wait before such a kill."),
		boolean.key(&p.Intra.Enabled, intra+"enabled", "false", "Also preempts among the apps of one leaf."),
		float.key(&p.Intra.MinimumThreshold, intra+"minimum-threshold", "0.5", "The fraction of its guarantee that a leaf must use first."),
		float.key(&p.Intra.MaxAllowableLimit, intra+"max-allowable-limit", "0.2", "The fraction of its guarantee that a round may take."),
		victimOrder.key(&p.Intra.PriorityFirst, intra+"preemption-order-policy", "userlimit_first", "Whether user limits or app priorities weigh more."),
		boolean.key(&p.Intra.ConservativeDRF, intra+"conservative-drf", "true", "Stops once any one resource has been freed."),
		boolean.key(&p.Priority.Enabled, underutilized+"enabled", "false", "Preempts for the reservations of an underused queue of higher priority."),
		millis.key(&p.Priority.ReservedDelay, underutilized+"reserved-container-delay-ms", "60000", "How old such a reservation must be."),
		boolean.key(&p.Priority.MoveReservation, underutilized+"allow-move-reservation", "false", "Lets it move to a node that is cheaper to clear."),
		boolean.key(&c.Scheduler.LazyPreemption, cs+"lazy-preemption-enabled", "false", "Kills a victim only when its room is about to be used."),
	}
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

var unmodelledKeys = []Key{
	unmodelled(cs+"application.fail-fast", "recovery after a restart"),
	unmodelled(rm+"recovery.enabled", "recovery after a restart"),
	unmodelled(ResourceTypesKey+".<type>.units", "units of custom resources; give every amount in the same one"),
	unmodelled(cs+"user-metrics.enable", "metrics"),
	unmodelled(cs+"schedule-asynchronously.maximum-threads", "several scheduling threads"),
	unmodelled(cs+"schedule-asynchronously.maximum-pending-backlogs", "a backlog of proposals"),
	unmodelled(cs+"mapping-rule-json-file", "rules in another file; paste them into cs.mapping-rule-json"),
	unmodelled(cs+"workflow-priority-mappings", "priorities by workflow"),
	unmodelled(cs+"workflow-priority-mappings-override.enable", "priorities by workflow"),
	unmodelled(cs+"auto-queue-creation-v2.queue-expiration-time", "the removal of idle queues"),
	unmodelled("yarn.scheduler.queue-placement-rules", "placement rules of one's own"),
	unmodelled("yarn.scheduler.configuration.store.class", "a store of queues, which Hadoop reads instead of the file; load the REST reply for scheduler-conf"),
	unmodelled("yarn.acl.enable", "access control"),
	unmodelled("yarn.node-labels.exclusive-enforced-partitions", "enforced partitions"),
	unmodelled(rm+"placement-constraints.handler", "placement constraints"),
	unmodelled(rm+"opportunistic-container-allocation.enabled", "opportunistic containers"),
	unmodelled(rm+"reservation-system.enable", "the reservation system"),
	unmodelled(rm+"nodemanagers.heartbeat-interval-scaling-enable", "heartbeats that follow a node's load"),
	unmodelled("yarn.nodemanager.resource.detect-hardware-capabilities", "sizes taken from the hardware"),
	unmodelled(cs+"queue.auto.refresh.monitoring-interval", "refreshing on a timer"),
}
