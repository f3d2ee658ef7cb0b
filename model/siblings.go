package model

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"yarnbox/sched/conf"
)

// siblings is the form that adds, removes and rebalances the children of one queue. Hadoop checks
// that their capacities sum to 100, so all the changes must go into a single refresh.
type siblings struct {
	form
	settings             conf.Settings
	started              bool // the changes make a refresh, and not a start-up configuration
	parent, label, names *field
	loaded               [2]string // the parent and label whose settings the fields hold
	shares               map[string]*share
}

// share is the pair of fields of one child.
type share struct{ capacity, maximum *field }

func newSiblings(settings conf.Settings, started bool, parent string, queues, labels []string) *siblings {
	f := &siblings{settings: settings, started: started}
	f.parent = newField("parent", parent, "The queue whose children are edited.")
	f.parent.choices = queues
	f.label = newField("label", "", "The partition that the capacities are for.")
	f.label.fallback, f.label.choices = "none", append([]string{""}, labels...)
	f.names = newField("children", "", "Add or delete names, with commas between them.")
	f.form = form{title: "Edit queues", command: f.build, edited: f.update}
	f.update()
	f.cursor = slices.Index(f.fields, f.names)
	return f
}

func (f *siblings) update() {
	if now := [2]string{f.parent.text(), f.label.text()}; now != f.loaded || f.shares == nil {
		f.loaded, f.shares = now, map[string]*share{}
		f.names.set(strings.Join(f.before(), ","))
		f.names.appends = true
	}
	f.fields = []*field{f.parent}
	if len(f.label.choices) > 1 {
		f.fields = append(f.fields, f.label)
	}
	f.fields = append(f.fields, f.names)
	for _, name := range f.after() {
		if f.shares[name] == nil {
			f.shares[name] = f.newShare(name)
		}
		f.fields = append(f.fields, f.shares[name].capacity, f.shares[name].maximum)
	}
	f.rebalance()
}

func (f *siblings) newShare(name string) *share {
	s := &share{
		capacity: newField(name+" capacity", f.setting(f.key(name, "capacity")),
			"A percentage, a weight such as 2w, or [memory=4096,vcores=4]. Percentages you leave alone share the rest."),
		maximum: newField(name+" maximum", f.setting(f.key(name, "maximum-capacity")),
			"How far the queue may grow by borrowing, as a percentage of its parent's maximum."),
	}
	s.maximum.fallback = "100"
	return s
}

func (f *siblings) setting(key string) string {
	return strings.TrimSpace(f.settings[conf.FullKey(key)])
}

// key names a child's property in the form's partition.
func (f *siblings) key(child, property string) string {
	return f.partitionKey(f.parent.text()+"."+child, property)
}

func (f *siblings) partitionKey(path, property string) string {
	if label := f.label.text(); label != "" {
		return path + ".accessible-node-labels." + label + "." + property
	}
	return path + "." + property
}

func (f *siblings) before() []string { return splitNames(f.setting(f.parent.text() + ".queues")) }
func (f *siblings) after() []string  { return splitNames(f.names.text()) }

func splitNames(list string) []string {
	var names []string
	seen := map[string]bool{}
	for name := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		if !seen[name] {
			names, seen[name] = append(names, name), true
		}
	}
	return names
}

// rebalance gives the percentages that were not typed what the typed ones leave, in their old
// proportions. A new queue counts as an average one.
func (f *siblings) rebalance() {
	var free []*field
	var old []float64
	left := 100.0
	for _, name := range f.after() {
		capacity := f.shares[name].capacity
		text := f.setting(f.key(name, "capacity"))
		if capacity.changed {
			text = capacity.text()
		}
		percent, err := strconv.ParseFloat(text, 64)
		switch {
		case err != nil && text != "":
			return // weights and absolute resources need no sum
		case capacity.changed:
			left -= percent
		case text == "":
			free, old = append(free, capacity), append(old, 100/float64(max(1, len(f.before()))))
		default:
			free, old = append(free, capacity), append(old, percent)
		}
	}
	for i, percent := range apportion(max(0, left), old) {
		if !sameNumber(free[i].Value(), percent) {
			free[i].set(strconv.FormatFloat(percent, 'f', -1, 64))
		}
	}
}

// apportion splits total in the given proportions, to three decimals that still sum to it.
func apportion(total float64, proportions []float64) []float64 {
	var sum float64
	for _, p := range proportions {
		sum += p
	}
	parts := make([]float64, len(proportions))
	for i, p := range proportions {
		fraction := 1 / float64(len(parts)-i)
		if sum > 0 {
			fraction = p / sum
		}
		parts[i] = math.Round(total*fraction*1000) / 1000
		total, sum = max(0, total-parts[i]), sum-p
	}
	return parts
}

func sameNumber(text string, number float64) bool {
	parsed, err := strconv.ParseFloat(text, 64)
	return err == nil && parsed == number
}
