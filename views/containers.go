package views

import (
	"fmt"
	"slices"
	"strings"

	"yarnbox/sched"
	"yarnbox/sched/phrase"
	"yarnbox/sched/sim"
)

// shortID is a container's number, as Hadoop's users say it.
func shortID(id sched.ContainerID) string { return fmt.Sprintf("c%d", id.Seq) }

func (v *view) jobName(id sched.AppID) string { return v.world.JobOf(id).Spec.Name }

func (v *view) hostName(id sched.NodeID) string { return v.world.HostOf(id).Name }

// kind is what a container is for, which its ask's priority tells even before the AM has it.
func (v *view) kind(c *sched.Container) sim.TaskKind {
	if c.AM {
		return sim.AM
	}
	return v.world.JobOf(c.ID.App).KindAt(c.Key.Priority)
}

// role names the task in a container: AM, map 3, or just map while it has no task yet.
func (v *view) role(c *sched.Container) string {
	if task, ok := v.world.TaskIn(c.ID); ok && task.Kind != sim.AM && task.Kind != sim.Worker {
		return fmt.Sprintf("%s %d", task.Kind, task.Index+1)
	}
	return v.kind(c).String()
}

// fate is what is out of the ordinary about a container, from long to short, or nil.
func (v *view) fate(c *sched.Container) []string {
	killAt, marked := v.sched.KillAt(c.ID)
	task, _ := v.world.TaskIn(c.ID)
	switch host := v.world.HostOf(c.Node); {
	case c.Killable:
		return []string{"killable", "kill"}
	case marked:
		left := span(max(killAt-v.now, 0))
		return []string{"preempted in " + left, "kill in " + left, "✕ " + left, left}
	case c.State.Ended():
		return []string{c.State.String(), "✕"}
	case c.State != sched.ContainerRunning && !host.Reachable():
		return []string{"cannot start", "stuck"}
	case c.State == sched.ContainerRunning && host.State == sim.Dead:
		return []string{"dead"}
	case task.State == sim.Shuffling:
		return []string{"waits for maps", "waits"}
	}
	return nil
}

func (v *view) block(c *sched.Container) block {
	role, memory := v.role(c), size(c.Size.MemoryMB)
	b := block{memoryMB: c.Size.MemoryMB, colour: hue(int(c.ID.App))}
	switch kind, number, numbered := strings.Cut(role, " "); {
	case v.kind(c) == sim.Worker:
		b.names = []string{shortID(c.ID)}
	case numbered:
		b.names = []string{role, kind[:1] + number, kind[:1]}
	default:
		b.names = []string{role, role[:1]}
	}
	b.owner, b.size = when(len(v.world.Jobs()) > 1, v.jobName(c.ID.App)+" "), memory
	b.notes = v.fate(c)
	if _, marked := v.sched.KillAt(c.ID); marked || c.Killable {
		b.colour, b.urgent = red, true
	} else if c.State.Ended() || v.world.HostOf(c.Node).State == sim.Dead {
		b.colour = grey
	}
	if task, _ := v.world.TaskIn(c.ID); b.notes == nil && task.Locality != sim.Anywhere {
		b.notes = []string{task.Locality.String(), [...]string{sim.NodeLocal: "local", sim.RackLocal: "rack", sim.OffSwitch: "off"}[task.Locality]}
		b.urgent = task.Locality != sim.NodeLocal
	}
	return b
}

// A container's key holds its app above its number, so that the nearest key is of the same job.
const seqBits = 32

func containerKey(id sched.ContainerID) int { return int(id.App)<<seqBits | int(id.Seq) }

// container is nil if it has ended since the list was made.
func (v *view) container(key int) *sched.Container {
	app := v.sched.App(sched.AppID(key >> seqBits))
	return v.sched.Container(sched.ContainerID{App: app.ID, Attempt: app.Number, Seq: int32(key)})
}

func (v *view) listContainers(f filter) listing {
	job := v.selectedJob()
	if job == nil || v.sched.App(job.App) == nil {
		return listing{}
	}
	app := v.sched.App(job.App)
	return v.memory.containers.get(v, question{number: int(job.App), text: v.ui.Filter[Containers]}, func() listing {
		keys := make([]int, 0, app.Containers)
		for c := range v.sched.AppContainers(app) {
			keys = append(keys, containerKey(c.ID))
		}
		return keyed(keys).filtered(f, func(key int) []string { return v.containerWords(v.container(key)) })
	})
}

// containerWords is what a filter looks through.
func (v *view) containerWords(c *sched.Container) []string {
	return slices.Concat(v.fate(c), []string{shortID(c.ID), v.jobName(c.ID.App), v.role(c), v.hostName(c.Node), c.State.String()})
}

func (v *view) nameContainer(key int) Row {
	return Row{Name: v.jobName(sched.AppID(key >> seqBits)), Container: int(int32(key))}
}

var containerColumns = []column{
	{title: "id"},
	{title: "task"},
	{title: "size", right: true},
	{title: "node", most: 20},
	{title: "state", rank: 2},
	{title: "done", least: 6, most: 20, fills: true, rank: 4},
	{title: "locality", rank: 3},
	{rank: 1},
}

func (w *window) drawContainers() {
	if w.empty("The selected job holds none.", "") {
		return
	}
	w.status(faint.of(phrase.Count(w.list.count, "container")))
	w.table(containerColumns, func(key int) []entry {
		c, row := w.container(key), make([]entry, len(containerColumns))
		if c == nil {
			return row
		}
		task, _ := w.world.TaskIn(c.ID)
		copy(row, []entry{
			text(style{fg: hue(int(c.ID.App))}.of(shortID(c.ID))), text(normal.of(w.role(c))),
			text(normal.of(size(c.Size.MemoryMB))), text(normal.of(w.hostName(c.Node))), text(faint.of(c.State.String())),
		})
		if task.Progress > 0 {
			row[5].picture = func(a area) { a.gauge(task.Progress, style{fg: hue(int(c.ID.App))}) }
		}
		if task.Locality != sim.Anywhere {
			row[6].text = normal.of(task.Locality.String())
		}
		if fate := w.fate(c); fate != nil {
			row[7].text = warn.of(fate[0])
		}
		return row
	})
}

func (v *view) containerDetails(key int, s *sheet) {
	c := v.container(key)
	if c == nil {
		s.gone()
		return
	}
	v.describeContainer(c, s)
	if fate := v.fate(c); fate != nil {
		s.fact("Now", "%s", fate[0])
	}
	task, ok := v.world.TaskIn(c.ID)
	if !ok {
		return
	}
	s.fact("Task", "%s, %s done, in its container number %d", task.State, percent(task.Progress), task.Attempts)
	s.fact("Locality", "%s", task.Locality)
	if task.State == sim.Running && task.EndsAt != sim.Never {
		s.fact("Ends", "at %s, in %s", clock(task.EndsAt), span(task.EndsAt-v.now))
	}
}

func (v *view) describeContainer(c *sched.Container, s *sheet) {
	s.heading(c.ID.String())
	s.fact("For", "%s of %s, at priority %d", v.role(c), v.jobName(c.ID.App), c.Key.Priority)
	s.fact("State", "%s", c.State)
	s.fact("Size", "%s", v.amount(c.Size))
	s.fact("Node", "%s", v.hostName(c.Node))
	if n := v.sched.Node(c.Node); n != nil && n.Partition != c.Asked {
		s.fact("Label", "asked for %s, on %s", v.partitionName(c.Asked), v.partitionName(n.Partition))
	}
	s.fact("Made", "at %s, %s ago", clock(c.Created), span(v.now-c.Created))
}
