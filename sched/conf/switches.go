package conf

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Switches select between the behaviours of Hadoop's releases, and remedies that were only proposed.
type Switches struct {
	// Release decides nothing but the wording of the log.
	Release Release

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

	ReducerPreemption   bool
	WithdrawReducerAsks bool
	MapsBeforeReducers  bool
	CountAskedReducers  bool
	RerunMapsFirst      bool

	IgnoreWaitingUsers   bool
	ResetUnreserveAmount bool
	MoveReservations     bool
	LimitByParent        bool
	ShrinkDrainingNode   bool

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

var reReservationModes = []string{"as-written", "refund", "refund-and-yield"}

// Origin says where the behaviour behind a switch comes from.
type Origin string

// The origins of a switch.
const (
	Merged   Origin = "merged"   // committed to Hadoop
	Proposed Origin = "proposed" // suggested on a ticket and never committed
	Ours     Origin = "ours"     // made up here, to isolate one mechanism
)

// A Switch describes one setting that selects between behaviours.
type Switch struct {
	Name    string
	Ticket  string // empty if there is none
	Origin  Origin
	Since   []string // the first release on each line of Hadoop that has it on
	Text    string   // what it does when on
	Default string   // as Hadoop 3.4 behaves
	Off     string   // the value that stands for the releases before Since
	Choices []string // nil for a number

	// store writes a value to Switches. It is nil for a key of Hadoop's own.
	store func(*Switches, string) error
}

// IsHadoopKey reports whether real Hadoop has this setting too.
func (s Switch) IsHadoopKey() bool { return s.store == nil }

// Value returns the switch's value under the settings, which may leave it to their release.
func (s Switch) Value(settings Settings) string {
	if value, ok := settings[FullKey(s.Name)]; ok {
		return strings.ToLower(strings.TrimSpace(value))
	}
	if r, err := parseRelease(settings[ReleaseKey]); err == nil && s.Origin == Merged && !r.has(s.Since) {
		return s.Off
	}
	return s.Default
}

// Check says why a value is not valid for the switch. Parse checks those of Hadoop's own keys.
func (s Switch) Check(value string) error {
	if s.IsHadoopKey() {
		return nil
	}
	return s.store(new(Switches), strings.ToLower(strings.TrimSpace(value)))
}

// SwitchTable lists the switches, grouped by the bug that they belong to. It must not be changed.
func SwitchTable() []Switch { return switchTable }

// LookupSwitch finds a switch that is not a key of Hadoop's own. Changing one needs no refresh.
func LookupSwitch(name string) (Switch, bool) {
	i := slices.IndexFunc(switchTable, func(s Switch) bool { return s.Name == name && !s.IsHadoopKey() })
	if i < 0 {
		return Switch{}, false
	}
	return switchTable[i], true
}

// ParseSwitches reads the switches, and the release that decides those that are not set.
func ParseSwitches(settings Settings) (Switches, error) {
	switches := Switches{Release: Release340}
	if name, ok := settings[ReleaseKey]; ok {
		var err error
		if switches.Release, err = parseRelease(name); err != nil {
			return switches, fmt.Errorf("%s: %w", ReleaseKey, err)
		}
	}
	for _, s := range switchTable {
		if s.IsHadoopKey() {
			continue
		}
		if err := s.store(&switches, s.Value(settings)); err != nil {
			return switches, fmt.Errorf("%s: %w", s.Name, err)
		}
	}
	return switches, nil
}

// onOff completes a switch that has two values. One that Hadoop merged is on by default.
func onOff(s Switch, field func(*Switches) *bool) Switch {
	s.Choices, s.Off = []string{"on", "off"}, "off"
	if s.Origin == Merged {
		s.Default = "on"
	} else if s.Default == "" {
		s.Default = "off"
	}
	s.store = func(switches *Switches, value string) error {
		switch value {
		case "on", "true":
			*field(switches) = true
		case "off", "false":
			*field(switches) = false
		default:
			return fmt.Errorf("%q is neither on nor off", value)
		}
		return nil
	}
	return s
}

func storeReReservationLimit(switches *Switches, value string) error {
	if value == "off" {
		value = "0"
	}
	limit, err := strconv.ParseUint(value, 10, 31)
	if err != nil {
		return fmt.Errorf("%q is not a number of retries, or 0 for off", value)
	}
	switches.ReReservationLimit = int(limit)
	return nil
}

func storeReReservationMode(switches *Switches, value string) error {
	mode := slices.Index(reReservationModes, value)
	if mode < 0 {
		return fmt.Errorf("%q is not one of %s", value, strings.Join(reReservationModes, ", "))
	}
	switches.ReReservationMode = ReReservationMode(mode)
	return nil
}
