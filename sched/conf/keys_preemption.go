package conf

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
