package model

import (
	"slices"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/views"
)

func setting(key, value string) command.Set {
	return command.Set{Settings: []command.Setting{{Key: conf.FullKey(key), Value: value}}}
}

// flipSwitch gives the selected switch its next value, or asks for one if it is a number.
func (s *sandbox) flipSwitch() {
	row, _ := s.selected(views.Switches)
	at := slices.IndexFunc(conf.SwitchTable(), func(sw conf.Switch) bool { return sw.Name == row.Name })
	if at < 0 {
		s.note("No switch is selected.")
		return
	}
	sw := conf.SwitchTable()[at]
	value := sw.Value(s.run.Settings())
	if sw.Choices != nil {
		s.report(s.execute(setting(sw.Name, sw.Choices[cycle(slices.Index(sw.Choices, value), 1, len(sw.Choices))])))
		return
	}
	number := newField("value", value, sw.Text)
	s.dialog = &form{title: sw.Name, fields: []*field{number}, command: func() (command.Command, error) {
		return setting(sw.Name, number.text()), nil
	}}
}

func (s *sandbox) pickRelease() {
	var options []option
	for _, release := range slices.Backward(conf.Releases()) {
		options = append(options, option{views.Choice{Name: release}, func() { s.report(s.execute(setting(conf.ReleaseKey, release))) }})
	}
	s.pick("Behave as release", options).text = conf.ReleaseNote
}
