package conf

import "slices"

func (c *Config) rmKeys() []Key {
	r := &c.RM
	return read(AtStart,
		millis.key(&r.HeartbeatInterval, HeartbeatKey, "1000", "The time between a NodeManager's heartbeats."),
		positive(millis).key(&r.NodeExpiry, NodeExpiryKey, "600000", "The silence after which a node is lost."),
		positive(span).key(&r.AMExpiry, "yarn.am.liveness-monitor.expiry-interval-ms", "900000", "The silence after which an AM's attempt fails."),
		positive(millis).key(&r.ContainerExpiry, rm+"rm.container-allocation.expiry-interval-ms", "600000", "How long a collected container may go unlaunched."),
		boolean.key(&r.WorkPreservingRecovery, rm+"work-preserving-recovery.enabled", "true", "Lets a NodeManager keep its containers when it is told to resync."),
		seconds.key(&r.DecommissionTimeout, rm+"nodemanager-graceful-decommission-timeout-secs", "3600", "How long a node may drain; negative is for ever."),
		positive(seconds).key(&r.DecommissionPoll, rm+"decommissioning-nodes-watcher.poll-interval-secs", "20", "How often silent draining nodes are checked."),
		positive(integer).key(&r.AMMaxAttempts, rm+"am.max-attempts", "2", "The attempts of an app that sets no number."),
		positive(integer).key(&r.GlobalAMMaxAttempts, rm+"am.global.max-attempts", "", "The cap on any app's attempts; otherwise the previous key."),
		boolean.key(&r.AMBlacklisting, rm+"am-scheduling.node-blacklisting-enabled", "false", "Keeps a new attempt off the hosts where its AM failed."),
		float.key(&r.AMBlacklistThreshold, rm+"am-scheduling.node-blacklisting-disable-threshold", "0.2", "The fraction of nodes at which that list is ignored."),
		word.key(&r.AMDefaultLabel, rm+"node-labels.am.default-node-label-expression", "", "The label of an AM that names none."),
		millis.key(&r.ConnectWait, rm+"connect.max-wait.ms", "900000", "How long a NodeManager tries to reach the RM; -1 is for ever."),
		positive(millis).key(&r.ConnectRetry, rm+"connect.retry-interval.ms", "30000", "The time between those tries."),
	)
}

func (c *Config) nodeManagerKeys() []Key {
	const nm = "yarn.nodemanager."
	n := &c.NodeManager
	return slices.Concat(read(PerNode,
		amount.key(&n.MemoryMB, nm+"resource.memory-mb", "-1", "The memory of a node that is given none; -1 is 8192."),
		amount.key(&n.VCores, nm+"resource.cpu-vcores", "-1", "Its vcores; -1 is 8."),
		boolean.key(&n.Recovery, nm+"recovery.enabled", "false", "Lets containers outlive a restart of their NodeManager."),
		boolean.key(&n.Supervised, nm+"recovery.supervised", "false", "With recovery, an orderly stop neither unregisters nor kills."),
	), read(AtStart,
		millis.key(&n.ConnectWait, "yarn.client.nodemanager-connect.max-wait-ms", "180000", "How long the RM or an AM tries to reach a NodeManager; -1 is for ever."),
		positive(millis).key(&n.ConnectRetry, "yarn.client.nodemanager-connect.retry-interval-ms", "10000", "The time between those tries."),
	))
}

func (c *Config) mapReduceKeys() []Key {
	const am, job = "yarn.app.mapreduce.am.", "mapreduce.job."
	m := &c.MapReduce
	return read(PerJob, slices.Concat([]Key{
		word.key(&m.Queue, job+"queuename", "default", "The queue of a job that names none."),
		word.key(&m.Label, job+"node-label-expression", "", "The label of the whole job."),
		integer.key(&m.Reduces, job+"reduces", "1", "The reduces of a job that gives no number."),
		amount.key(&m.AM.MemoryMB, am+"resource.mb", "1536", "The AM's memory."),
		amount.key(&m.AM.VCores, am+"resource.cpu-vcores", "1", "The AM's vcores."),
		word.key(&m.AM.Label, job+"am.node-label-expression", "", "The AM's label."),
		integer.key(&m.AM.MaxAttempts, "mapreduce.am.max-attempts", "2", "The job's attempts."),
		positive(millis).key(&m.Heartbeat, am+"scheduler.heartbeat.interval-ms", "1000", "The time between the AM's calls to the RM."),
		float.key(&m.SlowStart, job+"reduce.slowstart.completedmaps", "0.05", "The fraction of maps that must finish before reduces are asked for."),
		float.key(&m.RampUpLimit, am+"job.reduce.rampup.limit", "0.5", "The fraction of the job's room that reduces may take while maps wait."),
		float.key(&m.PreemptionLimit, am+"job.reduce.preemption.limit", "0.5", "The fraction of that room freed when reducers make way for maps."),
		seconds.key(&m.PreemptDelay, job+"reducer.preempt.delay.sec", "0", "How long a map waits without headroom before a reducer is killed."),
		seconds.key(&m.UnconditionalPreemptDelay, job+"reducer.unconditional-preempt.delay.sec", "300", "The same, whatever the headroom; negative is never."),
		millis.key(&m.TaskTimeout, "mapreduce.task.timeout", "600000", "How long a task may go without progress; 0 is for ever."),
		positive(millis).key(&m.TaskTimeoutCheck, "mapreduce.task.timeout.check-interval-ms", "30000", "How often that is checked."),
		boolean.key(&m.Blacklisting, am+"job.node-blacklisting.enable", "true", "Keeps tasks off the hosts where they fail."),
		integer.key(&m.MaxFailuresPerHost, job+"maxtaskfailures.per.tracker", "3", "The failures that blacklist a host."),
		integer.key(&m.BlacklistIgnorePercent, am+"job.node-blacklisting.ignore-threshold-node-percent", "33", "The percentage of nodes at which that list is ignored."),
		integer.key(&m.FetchFailureReports, "mapreduce.reduce.shuffle.max-fetch-failures-notifications", "3", "The failed fetches that make a map run again."),
		float.key(&m.FetchFailureFraction, "mapreduce.reduce.shuffle.max-fetch-failures-fraction", "0.5", "The fraction of shuffling reducers that they must reach."),
		boolean.key(&m.Recovery, am+"job.recovery.enable", "true", "Lets a new attempt keep the finished tasks."),
		boolean.key(&m.FinishWhenReducersDone, job+"finish-when-all-reducers-done", "true", "Ends the job without waiting for maps that run again."),
		float.key(&c.raw.heapRatio, job+"heap.memory-mb.ratio", "0.8", "The heap's fraction of a task whose memory comes from -Xmx."),
		word.key(&c.raw.childOpts, "mapred.child.java.opts", "", "JVM options of both kinds of task; only -Xmx is read."),
	}, m.Map.keys("map"), m.Reduce.keys("reduce"))...)
}

func (t *Task) keys(name string) []Key {
	prefix := "mapreduce." + name + "."
	return []Key{
		amount.key(&t.MemoryMB, prefix+"memory.mb", "-1", "The task's memory; -1 takes it from -Xmx, or else is 1024."),
		amount.key(&t.VCores, prefix+"cpu.vcores", "1", "The task's vcores."),
		word.key(&t.javaOpts, prefix+"java.opts", "", "The task's JVM options; only -Xmx is read."),
		word.key(&t.Label, prefix+"node-label-expression", "", "The task's label."),
		positive(integer).key(&t.MaxAttempts, prefix+"maxattempts", "4", "The failures that fail the task."),
		integer.key(&t.MaxFailuresPercent, prefix+"failures.maxpercent", "0", "The percentage of these tasks that may fail without failing the job."),
		integer.key(&t.RunningLimit, "mapreduce.job.running."+name+".limit", "0", "How many of them may run at once; 0 is no limit."),
	}
}
