package conf

// Switches select between the behaviours of Hadoop's releases, and remedies that were only proposed.
type Switches struct {
	SkipStaleNodes     bool
	UnregisterWithFlag bool
	RelocateUnacquired bool

	AccountFromSchedulerNode bool
	ReconnectReusesRecord    bool

	ContinueLookingOnLabels  bool
	KeepBorrowedReservation  bool
	ResetCounterAnywhere     bool
	ReservationEndsHeartbeat bool

	PairReservationWithNode bool
	LookBeforeReserving     bool
	RetryReservationsFirst  bool

	HeadroomCountsOtherUsers bool
	ReReservationLimit       int // 0 is off
	ReReservationMode        ReReservationMode
	ReducerPreemption        bool

	IgnoreWaitingUsers   bool // YARN-4606
	ResetUnreserveAmount bool // YARN-4610
	MoveReservations     bool // YARN-9838
	LimitByParent        bool // YARN-3243
	ShrinkDrainingNode   bool // YARN-3223

	HeartbeatOnFinish bool
}

// ReReservationMode is what happens to a reservation that passes ReReservationLimit.
type ReReservationMode uint8

// The modes of the re-reservation limit.
const (
	AsWritten ReReservationMode = iota
	Refund
	RefundAndYield
)

// DefaultSwitches is how Hadoop 3.4 behaves.
func DefaultSwitches() Switches {
	return Switches{
		SkipStaleNodes:           true,
		AccountFromSchedulerNode: true,
		ReconnectReusesRecord:    true,
		ContinueLookingOnLabels:  true,
		KeepBorrowedReservation:  true,
		ReservationEndsHeartbeat: true,
		LookBeforeReserving:      true,
		RetryReservationsFirst:   true,
		HeadroomCountsOtherUsers: true,
		ReducerPreemption:        true,
		IgnoreWaitingUsers:       true,
		ResetUnreserveAmount:     true,
		MoveReservations:         true,
		LimitByParent:            true,
		ShrinkDrainingNode:       true,
		HeartbeatOnFinish:        true,
	}
}
