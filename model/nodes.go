package model

import (
	"strconv"

	"yarnbox/sched/command"
	"yarnbox/sched/resource"
	"yarnbox/sched/rm"
	"yarnbox/sched/sim"
	"yarnbox/views"
)

// onNode makes an action of something to do to the selected node.
func onNode(act func(*sandbox, *sim.Host)) func(*sandbox) {
	return func(s *sandbox) {
		if host := s.selectedHost(); host != nil {
			act(s, host)
		} else {
			s.note("No node is selected. Press a to add one.")
		}
	}
}

func (s *sandbox) selectedHost() *sim.Host {
	row, _ := s.selected(views.Nodes)
	return s.world().Host(row.Name)
}

// toNode is the action that needs nothing but the selected node's name.
func toNode(verb string) func(*sandbox) { return toggleNode(verb, verb, nil) }

// toggleNode does one verb, or the one that undoes it if it is in force.
func toggleNode(verb, undo string, inForce func(*sandbox, *sim.Host) bool) func(*sandbox) {
	return onNode(func(s *sandbox, host *sim.Host) {
		if inForce != nil && inForce(s, host) {
			s.perform(undo, values{"name": host.Name})
		} else {
			s.perform(verb, values{"name": host.Name})
		}
	})
}

func isolated(_ *sandbox, host *sim.Host) bool { return host.Isolated }
func sick(_ *sandbox, host *sim.Host) bool     { return host.Sick }

func excluded(s *sandbox, host *sim.Host) bool {
	node := s.world().RM().Node(host.Node)
	return node != nil && (node.State == rm.NodeDecommissioning || node.State == rm.NodeDecommissioned)
}

// sizeNode is the action that opens a form with the selected node's size.
func sizeNode(verb string) func(*sandbox) {
	return onNode(func(s *sandbox, host *sim.Host) {
		given := sizeValues(host.Capability)
		given["name"] = host.Name
		s.openForm(verb, given, s.withResources("", "mem", "vcores")...).title += " " + host.Name
	})
}

func sizeValues(size resource.Vector) values {
	return values{"mem": command.FormatSize(size.MemoryMB), "vcores": strconv.FormatInt(size.VCores, 10)}
}

// withResources adds the field for GPUs and their like, in a cluster that has any.
func (s *sandbox) withResources(prefix string, names ...string) []string {
	if len(s.scheduler().Config.ResourceNames()) > 2 {
		return append(names, prefix+"resources")
	}
	return names
}

// withLabel adds the field for a label, in a cluster that has any.
func (s *sandbox) withLabel(names ...string) []string {
	if len(s.labels()) > 0 {
		return append(names, "label")
	}
	return names
}

// addNode offers a node like the selected one.
func (s *sandbox) addNode() {
	given := values{"mem": "8G", "vcores": "8"}
	if host := s.selectedHost(); host != nil {
		given = sizeValues(host.Capability)
	}
	given["name"] = freshName("nm", len(s.world().Hosts()), func(name string) bool { return s.world().Host(name) != nil })
	f := s.openForm("node add", given, s.withLabel(s.withResources("", "name", "mem", "vcores", "count", "rack", "beat")...)...)
	f.nameBatches("nm", len(s.world().Hosts()) == 0)
}

// firstNodesHint leaves the room on the hint line to other keys once there is a cluster.
func (s *sandbox) firstNodesHint() string {
	const few, wide = 3, 140
	return when(len(s.world().Hosts()) < few || s.ui.Width >= wide, "add node")
}

func freshName(stem string, count int, taken func(string) bool) string {
	for {
		count++
		if name := stem + strconv.Itoa(count); !taken(name) {
			return name
		}
	}
}

// relabel offers to create the label if there is none of that name.
func relabel(s *sandbox, host *sim.Host) {
	f := s.openForm("node label", values{"name": host.Name}, "label")
	f.title += " " + host.Name
	f.fields[0].about = "a label, old or new, or - for none"
	f.fields[0].choose(1)
	if len(s.labels()) == 0 {
		f.fields[0].set("blue")
	}
	f.confirm = func() error {
		c, err := f.build()
		if err != nil {
			return err
		}
		label := c.(command.NodeLabel).Label
		if p, found := s.scheduler().FindPartition(label); label == "" || found && s.scheduler().Partitions[p].Exists {
			return s.execute(c)
		}
		add := s.openForm("label add", values{"name": label, "exclusive": "true"}, "exclusive")
		add.title, add.text = "label add "+label, "There is no label "+label+" yet. Enter creates it, and moves "+host.Name+" there."
		add.then = []command.Command{c}
		return nil
	}
}
