package conf

var switchTable = []Switch{
	onOff(Switch{
		Name: "skip-stale-nodes", Ticket: "YARN-10352", Origin: Merged, Since: []string{"3.4.0"},
		Text: "Multi-node placement passes over a node that has missed two heartbeats.",
	}, func(s *Switches) *bool { return &s.SkipStaleNodes }),
	onOff(Switch{
		Name: "unregister-with-flag", Ticket: "YARN-10352", Origin: Proposed,
		Text: "A supervised NodeManager says that it is stopping, and gets no more containers.",
	}, func(s *Switches) *bool { return &s.UnregisterWithFlag }),
	onOff(Switch{
		Name: "relocate-unacquired", Ticket: "YARN-10357", Origin: Proposed,
		Text: "When a node goes stale, containers there that no AM has collected are placed again.",
	}, func(s *Switches) *bool { return &s.RelocateUnacquired }),

	onOff(Switch{
		Name: "account-from-scheduler-node", Ticket: "YARN-4344", Origin: Merged, Since: []string{"2.6.3", "2.7.2", "2.8.0"},
		Text: "Removing a node subtracts the size that the scheduler added for it.",
	}, func(s *Switches) *bool { return &s.AccountFromSchedulerNode }),
	onOff(Switch{
		Name: "reconnect-reuses-record", Ticket: "YARN-3802", Origin: Merged, Since: []string{"2.6.2", "2.7.2", "2.8.0"},
		Text: "A reconnect overwrites the node's record instead of making a second one.",
	}, func(s *Switches) *bool { return &s.ReconnectReusesRecord }),

	onOff(Switch{
		Name: "continue-looking-on-labels", Ticket: "YARN-9903", Origin: Merged, Since: []string{"2.10.1", "3.2.2", "3.3.1", "3.4.0"},
		Text: "A labelled node with room may take over a reservation made on another node.",
	}, func(s *Switches) *bool { return &s.ContinueLookingOnLabels }),
	onOff(Switch{
		Name: "keep-borrowed-reservation", Ticket: "YARN-6040", Origin: Merged, Since: []string{"2.9.0", "3.0.0"},
		Text: "A reservation is retried without comparing its label with the node's.",
	}, func(s *Switches) *bool { return &s.KeepBorrowedReservation }),
	onOff(Switch{
		Name: "reset-counter-anywhere", Ticket: "YARN-5342", Origin: Ours,
		Text: "Any allocation or reservation restarts the wait to borrow a label, as before that ticket.",
	}, func(s *Switches) *bool { return &s.ResetCounterAnywhere }),
	onOff(Switch{
		Name: "reservation-ends-heartbeat", Ticket: "YARN-9664", Origin: Merged, Since: []string{"3.3.0"},
		Text: "A heartbeat that finds a reservation schedules nothing else, whatever becomes of it.",
	}, func(s *Switches) *bool { return &s.ReservationEndsHeartbeat }),

	onOff(Switch{
		Name: "pair-reservation-with-node", Ticket: "YARN-7494", Origin: Proposed,
		Text: "Multi-node placement tries a reservation only on the node that holds it.",
	}, func(s *Switches) *bool { return &s.PairReservationWithNode }),
	onOff(Switch{
		Name: "look-before-reserving", Ticket: "YARN-10259", Origin: Merged, Since: []string{"3.3.1", "3.4.0"},
		Text: "Multi-node placement looks at every node for room before it reserves the last.",
	}, func(s *Switches) *bool { return &s.LookBeforeReserving }),
	onOff(Switch{
		Name: "retry-reservations-first", Ticket: "YARN-10293", Origin: Merged, Since: []string{"3.4.0"},
		Text: "Each multi-node round starts by retrying every reservation on its own node.",
	}, func(s *Switches) *bool { return &s.RetryReservationsFirst }),
	{
		Name: "cs.skip-allocate-on-nodes-with-reserved-containers", Ticket: "YARN-11573", Origin: Merged, Since: []string{"3.4.0"},
		Text:    "Multi-node placement passes over reserved nodes, except the last in its order.",
		Default: "false", Off: "false", Choices: []string{"true", "false"},
	},

	{
		Name: "cs.reservations-continue-look-all-nodes", Ticket: "YARN-1769", Origin: Merged, Since: []string{"2.6.0"},
		Text:    "A node with room may take over a reservation that holds a job at its limit.",
		Default: "true", Off: "false", Choices: []string{"true", "false"},
	},
	onOff(Switch{
		Name: "headroom-counts-other-users", Ticket: "YARN-1857", Origin: Merged, Since: []string{"2.6.0"},
		Text: "The headroom told to an AM allows for what the queue's other users hold.",
	}, func(s *Switches) *bool { return &s.HeadroomCountsOtherUsers }),
	{
		Name: "re-reservation-limit", Ticket: "YARN-1662", Origin: Proposed,
		Text:    "A reservation is dropped after more than this many retries. 0 is off.",
		Default: "0", Off: "0", store: storeReReservationLimit,
	},
	{
		Name: "re-reservation-mode", Ticket: "YARN-1662", Origin: Proposed,
		Text:    "as-written never refunds the queue for that drop, refund does, and refund-and-yield also ends the heartbeat.",
		Default: "as-written", Off: "as-written", Choices: reReservationModes, store: storeReReservationMode,
	},
	onOff(Switch{
		Name: "reducer-preemption", Origin: Ours, Default: "on",
		Text: "A MapReduce AM kills reduces when its headroom has no room for a waiting map.",
	}, func(s *Switches) *bool { return &s.ReducerPreemption }),
	{
		Name: "mapreduce.job.reducer.unconditional-preempt.delay.sec", Ticket: "MAPREDUCE-6302", Origin: Merged, Since: []string{"2.6.5", "2.7.3", "2.8.0"},
		Text:    "A map that has waited this long kills reduces whatever the headroom. Negative is off.",
		Default: "300", Off: "-1",
	},
	onOff(Switch{
		Name: "withdraw-reducer-asks", Ticket: "MAPREDUCE-6514", Origin: Merged, Since: []string{"2.6.5", "2.7.3", "2.8.0"},
		Text: "An AM that kills reduces also withdraws its asks for more.",
	}, func(s *Switches) *bool { return &s.WithdrawReducerAsks }),
	onOff(Switch{
		Name: "maps-before-reducers", Ticket: "MAPREDUCE-6689", Origin: Merged, Since: []string{"2.6.5", "2.7.3", "2.8.0"},
		Text: "An AM that kills reduces asks for no more in the same heartbeat.",
	}, func(s *Switches) *bool { return &s.MapsBeforeReducers }),
	onOff(Switch{
		Name: "count-asked-reducers", Ticket: "MAPREDUCE-6541", Origin: Merged, Since: []string{"2.8.0"},
		Text: "An AM takes the reduces it has asked for off its headroom when it looks for room for a map.",
	}, func(s *Switches) *bool { return &s.CountAskedReducers }),
	onOff(Switch{
		Name: "rerun-maps-first", Ticket: "MAPREDUCE-6513", Origin: Merged, Since: []string{"2.7.3", "2.8.0"},
		Text: "A map lost with its node is asked for again ahead of the reduces.",
	}, func(s *Switches) *bool { return &s.RerunMapsFirst }),

	onOff(Switch{
		Name: "ignore-waiting-users", Ticket: "YARN-4606", Origin: Merged, Since: []string{"2.9.2", "2.10.0", "3.0.4", "3.1.2", "3.2.0"},
		Text: "A user whose jobs all await activation does not count toward the user limit.",
	}, func(s *Switches) *bool { return &s.IgnoreWaitingUsers }),
	onOff(Switch{
		Name: "reset-unreserve-amount", Ticket: "YARN-4610", Origin: Merged, Since: []string{"2.7.3", "2.8.0"},
		Text: "What one job must unreserve to go on is not demanded of the next job.",
	}, func(s *Switches) *bool { return &s.ResetUnreserveAmount }),
	onOff(Switch{
		Name: "move-reservations", Ticket: "YARN-9838", Origin: Merged, Since: []string{"2.10.1", "3.1.4", "3.2.2", "3.3.0"},
		Text: "Moving a job charges its reservations to the new queue too.",
	}, func(s *Switches) *bool { return &s.MoveReservations }),
	onOff(Switch{
		Name: "limit-by-parent", Ticket: "YARN-3243", Origin: Merged, Since: []string{"2.7.1", "2.8.0"},
		Text: "A new container must fit the room left in each parent queue, not only the leaf's.",
	}, func(s *Switches) *bool { return &s.LimitByParent }),
	onOff(Switch{
		Name: "shrink-draining-node", Ticket: "YARN-3223", Origin: Merged, Since: []string{"2.8.0"},
		Text: "A draining node shrinks to what it runs, and takes nothing new.",
	}, func(s *Switches) *bool { return &s.ShrinkDrainingNode }),

	onOff(Switch{
		Name: "heartbeat-on-finish", Origin: Ours, Default: "on",
		Text: "A container's end brings an extra heartbeat of its node, as in Hadoop. Off keeps fixed phases.",
	}, func(s *Switches) *bool { return &s.HeartbeatOnFinish }),
}
