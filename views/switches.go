package views

import (
	"cmp"
	"slices"
	"strings"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
)

// listSwitches puts first those that the scenario's fixes set.
func (v *view) listSwitches(f filter) listing {
	table := conf.SwitchTable()
	var fixed []command.Setting
	for _, fix := range v.run.Fixes() {
		fixed = append(fixed, fix.Settings...)
	}
	var first, rest []int
	for i, s := range table {
		if slices.ContainsFunc(fixed, func(setting command.Setting) bool { return setting.Key == conf.FullKey(s.Name) }) {
			first = append(first, i)
		} else {
			rest = append(rest, i)
		}
	}
	list := keyed(append(first, rest...))
	return list.filtered(f, func(key int) []string { return []string{table[key].Name, table[key].Ticket, table[key].Text} })
}

func (v *view) switchValue(key int) string { return conf.SwitchTable()[key].Value(v.run.Settings()) }

func (v *view) nameSwitch(key int) Row { return Row{Name: conf.SwitchTable()[key].Name} }

var switchColumns = []column{
	{title: "now", least: 7},
	{title: "switch", most: 34},
	{title: "ticket", rank: 1},
	{title: "since", rank: 2},
	{title: "when on", least: 50, fills: true, rank: 3},
}

func (w *window) drawSwitches() {
	if w.empty("", "") {
		return
	}
	w.status(warn.of("*").and(faint, " differs from Hadoop 3.4"))
	const roomForSentence = 6
	if w.inside.h >= roomForSentence {
		below := w.inside.cutBottom(2).inset(gutter, 0)
		below.writeLines(wrap(accent, conf.SwitchTable()[w.list.key(w.cursor)].Text, below.w))
	}
	w.table(switchColumns, func(key int) []entry {
		s := conf.SwitchTable()[key]
		value := w.switchValue(key)
		now, name := good.of("● "+value), normal.of(s.Name)
		if value == s.Off {
			now = faint.of("○ " + value)
		}
		if value != s.Default {
			now, name = now.and(warn, "*"), warn.of(s.Name)
		}
		since := string(s.Origin)
		if s.Since != nil {
			since = s.Since[0]
		}
		return []entry{text(now), text(name), text(faint.of(s.Ticket)), text(faint.of(since)), text(faint.of(s.Text))}
	})
}

func (v *view) switchDetails(key int, s *sheet) {
	sw := conf.SwitchTable()[key]
	s.heading(sw.Name)
	s.paragraph(normal, sw.Text)
	s.fact("Now", "%s", v.switchValue(key))
	s.fact("In Hadoop 3.4", "%s", sw.Default)
	s.fact("Values", "%s", cmp.Or(strings.Join(sw.Choices, ", "), "a number"))
	s.fact("Ticket", "%s", sw.Ticket)
	s.fact("Origin", "%s", sw.Origin)
	s.fact("On since", "%s", strings.Join(sw.Since, ", "))
}
