package diagnose

import (
	"slices"

	"yarnbox/sched/conf"
)

// The keys that explanations name.
const (
	keyCalculator      = conf.SchedulerPrefix + "resource-calculator"
	keyContinueLooking = conf.SchedulerPrefix + "reservations-continue-look-all-nodes"
	keyNodeDelay       = conf.SchedulerPrefix + "node-locality-delay"
	keyRackDelay       = conf.SchedulerPrefix + "rack-locality-additional-delay"
	keyMultiNode       = conf.SchedulerPrefix + "multi-node-placement-enabled"
	keySorting         = conf.SchedulerPrefix + "multi-node-sorting.policy"
	keySkipReserved    = conf.SchedulerPrefix + "skip-allocate-on-nodes-with-reserved-containers"
	keyUserParallel    = conf.SchedulerPrefix + "user.max-parallel-apps"

	perHeartbeat      = conf.SchedulerPrefix + "per-node-heartbeat."
	keyMaxOffSwitch   = perHeartbeat + "maximum-offswitch-assignments"
	keyMaxAssignments = perHeartbeat + "maximum-container-assignments"
	keyMultiple       = perHeartbeat + "multiple-assignments-enabled"

	keyMinimumMB      = "yarn.scheduler.minimum-allocation-mb"
	keyMinimumVCores  = "yarn.scheduler.minimum-allocation-vcores"
	keyMaximumMB      = "yarn.scheduler.maximum-allocation-mb"
	keyMaximumVCores  = "yarn.scheduler.maximum-allocation-vcores"
	keySkipMultiplier = "yarn.scheduler.skip.node.multiplier"
	keyNodeMB         = "yarn.nodemanager.resource.memory-mb"
	keyNodeVCores     = "yarn.nodemanager.resource.cpu-vcores"
	keyNodeExpiry     = conf.NodeExpiryKey
	keyAMExpiry       = "yarn.am.liveness-monitor.expiry-interval-ms"
	keyDiskHealth     = "yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage"
	keyConnectWait    = "yarn.client.nodemanager-connect.max-wait-ms"
	keyAMAttempts     = "yarn.resourcemanager.am.max-attempts"
	keyAMBorrowing    = "yarn.resourcemanager.node-labels.am.allow-non-exclusive-allocation"
	keyAMBlacklisting = "yarn.resourcemanager.am-scheduling.node-blacklisting-enabled"

	keyMonitor     = "yarn.resourcemanager.scheduler.monitor.enable"
	preemption     = "yarn.resourcemanager.monitor.capacity.preemption."
	keyObserveOnly = preemption + "observe_only"
	keyKillWait    = preemption + "max_wait_before_kill"
	keyPerRound    = preemption + "total_preemption_per_round"
	keyDeadZone    = preemption + "max_ignored_over_capacity"
	keyBalance     = preemption + "preemption-to-balance-queue-after-satisfied.enabled"
	keyBalanceWait = preemption + "preemption-to-balance-queue-after-satisfied.max-wait-before-kill"

	keySlowStart     = "mapreduce.job.reduce.slowstart.completedmaps"
	keyRampUp        = "yarn.app.mapreduce.am.job.reduce.rampup.limit"
	keyPreemptDelay  = "mapreduce.job.reducer.unconditional-preempt.delay.sec"
	keyTaskTimeout   = "mapreduce.task.timeout"
	keyFetchFailures = "mapreduce.reduce.shuffle.max-fetch-failures-notifications"
)

// withKeys adds the keys that are new. It never writes into keys, which others may share.
func withKeys(keys, more []string) []string {
	for _, key := range more {
		if !slices.Contains(keys, key) {
			keys = append(slices.Clip(keys), key)
		}
	}
	return keys
}
