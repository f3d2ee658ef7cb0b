package views

import "testing"

func TestTheSwitchOfAFixComesFirstEvenIfItIsHadoopsOwnKey(t *testing.T) {
	const key = "cs.reservations-continue-look-all-nodes"
	s := written(t, "fix look Look "+key+"=true").toEnd()
	if row, _ := s.screen.Selected(s.Scene, s.UI, Switches); row.Name != key {
		t.Errorf("the first row is %s", row.Name)
	}
}
