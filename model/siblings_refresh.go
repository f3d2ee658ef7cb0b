package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
)

// check keeps out of the keys what could not be read back from them.
func (f *siblings) check() error {
	if !slices.Contains(f.parent.choices, f.parent.text()) {
		return command.Unknown("queue", f.parent.text(), f.parent.choices)
	}
	if !slices.Contains(f.label.choices, f.label.text()) {
		return command.Unknown("label", f.label.text(), f.label.choices[1:])
	}
	for _, name := range f.after() {
		if strings.ContainsAny(name, ".=") {
			return fmt.Errorf("%q cannot be a queue's name; to nest queues, change the parent", name)
		}
	}
	return nil
}

// refresh is a set line that takes only the keys that change.
type refresh struct {
	*siblings
	line command.Set
}

func (r *refresh) set(key, value string) {
	if value != r.setting(key) {
		r.line.Settings = append(r.line.Settings, command.Setting{Key: conf.FullKey(key), Value: value})
	}
}

// setState covers a queue and all below it.
func (r *refresh) setState(path, state string) {
	r.set(path+".state", state)
	for _, child := range splitNames(r.setting(path + ".queues")) {
		r.setState(path+"."+child, state)
	}
}

func (f *siblings) build() (command.Command, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	r := refresh{siblings: f}
	parent, before, after := f.parent.text(), f.before(), f.after()
	if !slices.Equal(before, after) {
		r.set(parent+".queues", strings.Join(after, ","))
	}
	if root := f.partitionKey("root", "capacity"); f.label.text() != "" && f.setting(root) == "" {
		r.set(root, "100") // a label's capacity is zero at the root until it is given
	}
	for _, name := range after {
		r.set(f.key(name, "capacity"), f.shares[name].capacity.text())
		if maximum := f.shares[name].maximum; maximum.changed {
			r.set(f.key(name, "maximum-capacity"), cmp.Or(maximum.text(), maximum.fallback))
		}
		if path := parent + "." + name; !slices.Contains(before, name) && f.setting(path+".state") != "" {
			r.setState(path, "RUNNING") // it was removed once
		}
	}
	for _, name := range before {
		if !slices.Contains(after, name) && f.started {
			r.setState(parent+"."+name, "STOPPED") // Hadoop removes only stopped queues
		}
	}
	if f.then = nil; len(before) == 0 && len(after) > 0 && f.started {
		r.set(parent+".state", "STOPPED") // and gives children only to a stopped leaf
		f.then = []command.Command{startAll(parent, after)}
	}
	if len(r.line.Settings) == 0 {
		return nil, errors.New("nothing has been changed")
	}
	return r.line, nil
}

func startAll(parent string, children []string) command.Set {
	line := setting(parent+".state", "RUNNING")
	for _, name := range children {
		line.Settings = append(line.Settings, setting(parent+"."+name+".state", "RUNNING").Settings...)
	}
	return line
}
