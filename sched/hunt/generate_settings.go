package hunt

import (
	"fmt"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
)

const (
	gpu           = "yarn.io/gpu"
	preemptionKey = "yarn.resourcemanager.monitor.capacity.preemption."
)

var users = []string{"ann", "bob", "cy", "dee"}

// A draft is the settings of one set line in the making.
type draft struct {
	*generator
	settings []command.Setting
}

func (d *draft) set(key string, value any) {
	d.settings = append(d.settings, command.Setting{Key: conf.FullKey(key), Value: fmt.Sprint(value)})
}

// vary sets a key, so many times in a hundred, to one of the values.
func (d *draft) vary(percent int, key string, values ...any) {
	if d.chance(percent) {
		d.set(key, pick(d.dice, values...))
	}
}

// configure draws settings until Hadoop would start with them.
func (g *generator) configure() {
	for g.config == nil {
		d := &draft{generator: g}
		d.resources()
		d.placement()
		d.admission()
		d.preemption()
		d.timeouts()
		d.queues()

		settings := conf.Settings{}
		for _, s := range d.settings {
			settings.Set(s.Key, s.Value)
		}
		if config, err := conf.Parse(settings); err == nil {
			g.config = config
			g.add(command.Base{Name: command.BaseNone})
			for _, s := range d.settings {
				g.add(command.Set{Settings: []command.Setting{s}})
			}
		}
	}
}

func (d *draft) resources() {
	d.vary(50, "yarn.scheduler.maximum-allocation-mb", 6144, 12288, 16384)
	if d.has(Awkward) {
		d.vary(50, "yarn.scheduler.minimum-allocation-mb", 256, 512, 700, 1000, 1536)
		d.vary(30, "yarn.scheduler.maximum-allocation-mb", 5000, 7777, 10000)
		d.vary(10, "yarn.scheduler.minimum-allocation-vcores", 2)
	}
	if d.has(Dominant | GPUs) {
		d.set("cs.resource-calculator", "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator")
		d.vary(50, "yarn.scheduler.maximum-allocation-vcores", 3, 8)
	}
	if d.has(GPUs) {
		d.set("yarn.resource-types", gpu)
	}
}

func (d *draft) placement() {
	if d.has(Racks) {
		d.vary(70, "cs.node-locality-delay", -1, 0, 1, 2, 3)
		d.vary(40, "cs.rack-locality-additional-delay", 0, 1, 3)
		d.vary(30, "cs.rack-locality-full-reset", false)
	}
	if d.has(MultiNode) {
		d.set("cs.multi-node-placement-enabled", true)
		d.set("cs.multi-node-sorting.policy.names", "usage")
		d.set("cs.multi-node-sorting.policy.usage.class",
			"org.apache.hadoop.yarn.server.resourcemanager.scheduler.placement.ResourceUsageMultiNodeLookupPolicy")
		d.vary(92, "cs.multi-node-sorting.policy", "usage")
		d.vary(70, "cs.multi-node-sorting.policy.usage.sorting-interval.ms", 0, 0, 3000)
		d.vary(30, "cs.skip-allocate-on-nodes-with-reserved-containers", true)
		d.vary(20, "yarn.scheduler.skip.node.multiplier", 1, 5)
	}
	if d.has(Tuning) {
		d.vary(30, "cs.reservations-continue-look-all-nodes", false)
		d.vary(60, "cs.per-node-heartbeat.maximum-offswitch-assignments", 2, 10)
		d.vary(30, "cs.per-node-heartbeat.maximum-container-assignments", -1, 1, 3)
		d.vary(15, "cs.per-node-heartbeat.multiple-assignments-enabled", false)
		d.vary(20, "yarn.resourcemanager.am-scheduling.node-blacklisting-enabled", true)
		d.vary(20, "yarn.resourcemanager.am-scheduling.node-blacklisting-disable-threshold", 0.8)
	}
}

func (d *draft) admission() {
	d.vary(85, "cs.maximum-am-resource-percent", 0.25, 0.5, 0.5, 0.8, 1)
	if d.has(AppLimits) {
		d.vary(30, "cs.maximum-applications", 4, 7, 20)
		d.vary(15, "cs.global-queue-max-application", 2, 3)
		d.vary(25, "cs.user.max-parallel-apps", 1, 2)
		d.vary(15, "cs.user.ann.max-parallel-apps", 1, 3)
	}
	if d.has(Priorities) {
		d.vary(90, "yarn.cluster.max-application-priority", 3, 10)
	}
}

func (d *draft) preemption() {
	if !d.has(Preemption | IntraQueue) {
		return
	}
	d.set("yarn.resourcemanager.scheduler.monitor.enable", true)
	d.vary(90, preemptionKey+"total_preemption_per_round", 0.3, 0.5, 1)
	d.vary(70, preemptionKey+"natural_termination_factor", 0.5, 1)
	d.vary(85, preemptionKey+"max_wait_before_kill", 0, 2000, 5000)
	d.vary(40, preemptionKey+"monitoring_interval", 1000, 2500)
	d.vary(30, preemptionKey+"max_ignored_over_capacity", 0, 0.3)
	d.vary(15, preemptionKey+"conservative-drf", true)
	d.vary(15, preemptionKey+"select_based_on_reserved_containers", true)
	d.vary(15, "cs.lazy-preemption-enabled", true)
	if d.chance(20) {
		d.set(preemptionKey+"preemption-to-balance-queue-after-satisfied.enabled", true)
		d.set(preemptionKey+"preemption-to-balance-queue-after-satisfied.max-wait-before-kill", 6000)
	}
	if d.may(Ordering, 30) {
		d.set("cs.ordering-policy.priority-utilization.underutilized-preemption.enabled", true)
		d.set("cs.ordering-policy.priority-utilization.underutilized-preemption.reserved-container-delay-ms", 2000)
	}
	if d.has(IntraQueue) {
		d.set(preemptionKey+"intra-queue-preemption.enabled", true)
		d.vary(70, preemptionKey+"intra-queue-preemption.max-allowable-limit", 0.5, 1)
		d.vary(40, preemptionKey+"intra-queue-preemption.minimum-threshold", 0.1, 0.8)
		d.vary(40, preemptionKey+"intra-queue-preemption.preemption-order-policy", "priority_first")
	}
}

// timeouts shortens Hadoop's minutes, so that a short run sees them pass.
func (d *draft) timeouts() {
	if d.has(Faults) {
		d.vary(80, "yarn.nm.liveness-monitor.expiry-interval-ms", 6000, 15000, 30000)
		d.vary(60, "yarn.am.liveness-monitor.expiry-interval-ms", 9000, 21000)
		d.vary(60, "yarn.resourcemanager.rm.container-allocation.expiry-interval-ms", 6000, 12000)
		d.vary(60, "yarn.client.nodemanager-connect.max-wait-ms", 10000, 20000)
		d.vary(30, "yarn.resourcemanager.am.max-attempts", 1, 4)
		if d.chance(30) {
			d.set("yarn.nodemanager.recovery.enabled", true)
			d.vary(60, "yarn.nodemanager.recovery.supervised", true)
		}
	}
}
