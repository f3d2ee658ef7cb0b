package hadoop

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
)

// node is a node that exists from the start.
type node struct {
	command.NodeAdd
	shared bool // its label is not exclusive
	then   func(name string) command.Command
	at     command.Place
}

func (r *reader) addNode(n node) error {
	if len(r.nodes) == command.MaxNodes {
		return fail(n.at, "there are more than %d nodes", command.MaxNodes)
	}
	if n.Rack == conf.DefaultRack {
		n.Rack = ""
	}
	r.nodes = append(r.nodes, n)
	return nil
}

// names hands out each name once.
type names map[string]int

func (taken names) unique(name string) string {
	for {
		if taken[name]++; taken[name] == 1 {
			return name
		}
		name = fmt.Sprintf("%s-%d", name, taken[name])
	}
}

func (r *reader) emitNodes() error {
	labels, taken := map[string]bool{"": true}, names{}
	for _, n := range r.nodes {
		var commands []command.Command
		if !labels[n.Label] {
			labels[n.Label] = true
			commands = append(commands, command.LabelAdd{Name: n.Label, Exclusive: command.Optional[bool]{Given: n.shared}})
		}
		if name := taken.unique(n.Name); name != n.Name {
			r.note(n.at, "a second node on %s is called %s", n.Name, name)
			n.Name = name
		}
		n.Size.Custom = r.registered(n.Size.Custom, n.at)
		commands = append(commands, n.NodeAdd)
		if n.then != nil {
			commands = append(commands, n.then(n.Name))
		}
		for _, c := range commands {
			if err := r.emit(n.at, c); err != nil {
				return err
			}
		}
	}
	return nil
}

// registered drops the custom resources that the configuration does not know.
func (r *reader) registered(amounts []command.Amount, at command.Place) (kept []command.Amount) {
	const key = conf.ResourceTypesKey
	known := strings.FieldsFunc(cmp.Or(r.site.properties[key].value, r.Settings[key]), func(c rune) bool { return c == ',' || c <= ' ' })
	for _, a := range amounts {
		if slices.Contains(known, a.Name) {
			kept = append(kept, a)
		} else {
			r.note(at, "the nodes' %s is left out; load resource-types.xml to have it", a.Name)
		}
	}
	return kept
}

// hostAndPort splits a node's id. The port is 0 if there is none.
func hostAndPort(id string) (string, int) {
	i := strings.LastIndex(id, ":")
	port, err := strconv.ParseUint(id[i+1:], 10, 16)
	if i < 0 || err != nil {
		return id, 0
	}
	return id[:i], int(port)
}
