package conf

import (
	"slices"
	"testing"
)

func TestReleaseHasChangesOfItsLine(t *testing.T) {
	for _, c := range []struct {
		name    string
		on, off []string
	}{
		{"reconnect-reuses-record", []string{"2.6.2", "2.7.2", "2.8.5", "3.0.0"}, []string{"2.2.0", "2.6.1", "2.7.1"}},
		{"account-from-scheduler-node", []string{"2.6.3", "2.7.2", "2.10.1"}, []string{"2.6.2", "2.7.1"}},
		{"continue-looking-on-labels", []string{"2.10.1", "3.3.6", "3.4"}, []string{"2.8.5", "3.0.0", "3.3.0"}},
		{"ignore-waiting-users", []string{"2.10.2", "3.1.2", "3.3.0"}, []string{"2.9.1", "3.0.3", "3.1.1"}},
	} {
		sw, _ := LookupSwitch(c.name)
		for _, name := range append(c.on, c.off...) {
			if got := sw.Value(Settings{ReleaseKey: name}) == "on"; got != slices.Contains(c.on, name) {
				t.Errorf("%s in %s: on = %v", c.name, name, got)
			}
		}
	}
}

func TestReleaseResetsSwitchesAndYieldsToLaterOnes(t *testing.T) {
	s := Stock()
	s.Set("skip-stale-nodes", "on")
	s.Set("heartbeat-on-finish", "off")
	s.Set(ReleaseKey, "2.2.0")
	s.Set("move-reservations", "ON")
	config, err := Parse(s)
	if err != nil {
		t.Fatal(err)
	}
	if sw := config.Switches; sw.SkipStaleNodes || sw.HeartbeatOnFinish || !sw.MoveReservations || sw.Release != 2_02_00 {
		t.Errorf("switches = %+v", sw)
	}
	if config.Scheduler.ContinueLooking || config.MapReduce.UnconditionalPreemptDelay >= 0 {
		t.Error("2.2.0 has features that came later")
	}
}

func TestDefaultsAreRelease340(t *testing.T) {
	defaults, _ := ParseSwitches(nil)
	if got, err := ParseSwitches(Settings{ReleaseKey: "3.4.0"}); err != nil || got != defaults {
		t.Errorf("3.4.0 = %+v, %v", got, err)
	}
}

func TestBadSwitchValuesAreRefused(t *testing.T) {
	for key, value := range map[string]string{
		ReleaseKey: "4", "skip-stale-nodes": "maybe", "re-reservation-limit": "-1", "re-reservation-mode": "yield",
	} {
		if _, err := ParseSwitches(Settings{key: value}); err == nil {
			t.Errorf("%s=%s was taken", key, value)
		}
	}
}
