package hadoop

import (
	"strconv"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
)

// nodeLog follows the nodes through a log. The scheduler logs its total some
// time after the line that caused it, perhaps after other nodes' lines, so an
// action is moved to the scheduler's line for its node where there is one.
type nodeLog struct {
	events []logEvent

	at   command.Place
	last time.Time
	now  time.Duration

	nodes  map[string]*loggedNode // by host:port
	order  []*loggedNode
	hosts  map[string][]*loggedNode
	racks  map[string]string
	taken  names
	halfIn int // reconnects that the scheduler has logged as removed and not yet as added

	sum       total // of the nodes that the scheduler should have
	unseen    total // of the nodes that registered before the log begins
	unseenOld bool  // unseen has to be worked out again
	partial   command.Place
	restarted command.Place
}

type logEvent struct {
	at       time.Duration
	place    command.Place
	commands []command.Command
}

type loggedNode struct {
	name, id string
	size     total
	counted  total // its part of the sum
	up, sick bool
	excluded bool
	awaited  int // 1 + the index of the event that waits for the scheduler's line
	half     bool
}

func newNodeLog() nodeLog {
	return nodeLog{nodes: map[string]*loggedNode{}, hosts: map[string][]*loggedNode{}, racks: map[string]string{}, taken: names{}, unseenOld: true}
}

// advance never goes back: threads log a little out of order, and clocks are set back.
func (l *nodeLog) advance(when time.Time, at command.Place) {
	l.at = at
	switch gap := when.Sub(l.last); {
	case len(l.events) == 0 || gap < -time.Minute:
		l.last = when
	case gap > 0:
		l.now, l.last = min(l.now+min(gap, 2*command.MaxTime), 3*command.MaxTime), when
	}
}

func (l *nodeLog) add(commands ...command.Command) {
	l.events = append(l.events, logEvent{l.now, l.at, commands})
}

// act adds commands that the scheduler may go on to log.
func (l *nodeLog) act(n *loggedNode, commands ...command.Command) {
	l.settle(n)
	l.add(commands...)
	n.awaited = len(l.events)
}

// settle brings the node's part of the sum up to date.
func (l *nodeLog) settle(n *loggedNode) {
	var part total
	if n.up && !n.sick {
		part = n.size
	}
	l.sum = l.sum.minus(n.counted.minus(part))
	if n.half {
		l.halfIn--
	}
	n.counted, n.awaited, n.half = part, 0, false
}

func (t total) minus(u total) total { return total{t.memoryMB - u.memoryMB, t.vcores - u.vcores} }

func (t total) size() command.Size { return command.Size{MemoryMB: t.memoryMB, VCores: t.vcores} }

func (l *nodeLog) resolve(host, rack string) {
	if len(l.racks) < command.MaxNodes && rack != conf.DefaultRack {
		l.racks[host] = rack
	}
}

func (l *nodeLog) register(id, httpPort string, size total) {
	host, port := hostAndPort(id)
	web, _ := strconv.Atoi(httpPort)
	n := l.nodes[id]
	if n == nil {
		n = l.takeOver(host)
	}
	if n == nil {
		n = &loggedNode{name: l.taken.unique(host)}
		l.hosts[host], l.order = append(l.hosts[host], n), append(l.order, n)
		l.act(n, command.NodeAdd{Name: n.name, Size: size.size(), Port: port, HTTPPort: web, Rack: l.racks[host]})
	} else {
		l.act(n, append(n.readmit(), command.NodeReconnect{Name: n.name, Size: size.size(), Port: port, HTTPPort: web})...)
	}
	l.nodes[id], n.id, n.size, n.up = n, id, size, true
}

// takeOver returns the host's latest node if that has left, to come back under another port.
func (l *nodeLog) takeOver(host string) *loggedNode {
	all := l.hosts[host]
	if len(all) == 0 || all[len(all)-1].up {
		return nil
	}
	n := all[len(all)-1]
	delete(l.nodes, n.id)
	return n
}

// readmit undoes what would keep a returning node out.
func (n *loggedNode) readmit() (commands []command.Command) {
	if n.excluded {
		commands = append(commands, command.NodeRecommission{Name: n.name})
	}
	if n.sick && !n.up {
		commands, n.sick = append(commands, command.NodeWell{Name: n.name}), false
	}
	n.excluded = false
	return commands
}

func (l *nodeLog) change(id, state string) {
	n := l.nodes[id]
	if n == nil || !n.up {
		return
	}
	switch beat := (command.NodeBeat{Name: n.name}); {
	case state == "UNHEALTHY" && !n.sick:
		l.act(n, command.NodeSick{Name: n.name}, beat)
		n.sick = true
	case state == "RUNNING" && n.sick:
		l.act(n, command.NodeWell{Name: n.name}, beat)
		n.sick = false
	case state == "LOST":
		l.leave(n, command.NodeLose{Name: n.name})
	case state == "SHUTDOWN" || state == "REBOOTED":
		l.leave(n, command.NodeStop{Name: n.name})
	case state == "DECOMMISSIONED":
		l.exclude(n)
	}
}

func (l *nodeLog) leave(n *loggedNode, how command.Command) {
	l.act(n, how)
	n.up = false
}

func (l *nodeLog) exclude(n *loggedNode) {
	l.leave(n, command.NodeDecommission{Name: n.name, Graceful: command.Some(false)})
	n.excluded = true
}

// resize is logged by the scheduler itself, and names the node by its host.
func (l *nodeLog) resize(name string, size total) {
	n := l.nodes[name]
	if all := l.hosts[name]; len(all) > 0 {
		n = all[len(all)-1]
	}
	switch empty := size.memoryMB <= 0 || size.vcores <= 0; {
	case n == nil:
		l.unseenOld = true
		return
	case empty && n.up: // it has drained
		l.exclude(n)
	case !empty && n.excluded:
		l.add(append(n.readmit(), command.NodeReconnect{Name: n.name, Size: size.size()})...)
		n.up = true
	case !empty && n.up:
		l.add(command.NodeResize{Name: n.name, Size: size.size()})
	}
	n.size = size
	l.settle(n)
}

func (l *nodeLog) added(id string, logged total) { l.compare(l.nodes[id], logged) }

func (l *nodeLog) removed(id string, logged total) {
	n := l.nodes[id]
	if n == nil || !n.up || n.sick {
		l.compare(n, logged)
		return
	}
	// This is the first half of a reconnect, which is a single action here.
	l.unseenOld = l.unseenOld || n.counted == total{}
	if !n.half {
		n.half = true
		l.halfIn++
	}
}

// compare plays the action that the scheduler's line is about, and checks the total after it.
func (l *nodeLog) compare(n *loggedNode, logged total) {
	if n == nil {
		l.unseenOld = true
	} else {
		if n.awaited > 0 {
			waiting := l.events[n.awaited-1]
			l.events[n.awaited-1].commands = nil
			l.events = append(l.events, logEvent{l.now, waiting.place, waiting.commands})
		}
		l.settle(n)
	}
	if l.halfIn > 0 {
		return
	}
	if l.unseenOld {
		l.unseen, l.unseenOld = logged.minus(l.sum), false
		if l.unseen != (total{}) && l.partial.File == "" {
			l.partial = l.at
		}
	}
	logged = logged.minus(l.unseen)
	l.add(command.Logged{MemoryMB: logged.memoryMB, VCores: logged.vcores})
}

// restart stops every node, since a new ResourceManager has none.
func (l *nodeLog) restart() {
	for _, n := range l.order {
		if n.up {
			l.leave(n, command.NodeStop{Name: n.name})
			l.restarted = l.at
		}
		l.settle(n)
	}
	l.unseen, l.unseenOld = total{}, false
}
