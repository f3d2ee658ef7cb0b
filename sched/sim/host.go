package sim

import (
	"slices"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/resource"
	"yarnbox/sched/rm"
)

// HostState is the truth about a NodeManager, whatever the ResourceManager believes.
type HostState uint8

// The states of a host.
const (
	Up      HostState = iota
	Stopped           // the host runs, and its NodeManager does not
	Dead
)

func (s HostState) String() string { return [...]string{"up", "stopped", "dead"}[s] }

// A Host is a machine and the one NodeManager that it may run.
type Host struct {
	// The fields that every heartbeat touches come first, to share cache lines.
	Node     sched.NodeID // as of its latest registration
	index    int32
	State    HostState
	Isolated bool // cut off from the network
	Sick     bool // its health check fails

	registered bool
	changed    bool          // running is out of date
	NextBeat   time.Duration // when a NodeManager that is Up next calls the ResourceManager
	beatSeq    uint64        // of that event
	running    []sched.ContainerID
	completed  []rm.ContainerStatus // not yet reported
	failures   int                  // calls in a row that did not reach the ResourceManager

	Name           string
	Rack           string
	Port, HTTPPort int
	Capability     resource.Vector // as configured, which a restart goes back to
	offered        resource.Vector // as the ResourceManager last resized it
	phase          time.Duration

	processes []process
	apps      []sched.AppID // unfinished, and have run here
	wipedAt   time.Duration // when map output was last lost for good
}

// The exit statuses that the ResourceManager has no name for.
const (
	exitError                 int32 = 1
	exitLost                  int32 = 154 // a recovered NodeManager cannot find the process
	exitKilledByAM            int32 = -105
	exitKilledByNodeScheduler int32 = -108
)

// A process is a container as its host runs it.
type process struct {
	id                sched.ContainerID
	startedAt, endsAt time.Duration
}

// Reachable reports whether its NodeManager answers calls.
func (h *Host) Reachable() bool { return h.State == Up && !h.Isolated }

// Runs reports whether a container really is running on the host.
func (h *Host) Runs(id sched.ContainerID) bool { return h.process(id) != nil }

func (h *Host) process(id sched.ContainerID) *process {
	for i := range h.processes {
		if h.processes[i].id == id {
			return &h.processes[i]
		}
	}
	return nil
}

// report lists the running containers. The ResourceManager keeps the list,
// so a change makes a new one.
func (h *Host) report() []sched.ContainerID {
	if h.changed {
		h.running, h.changed = make([]sched.ContainerID, len(h.processes)), false
		for i, p := range h.processes {
			h.running[i] = p.id
		}
	}
	return h.running
}

func (h *Host) unshare() {
	h.completed, h.processes, h.apps = slices.Clone(h.completed), slices.Clone(h.processes), slices.Clone(h.apps)
}

// Hosts lists the hosts in the order in which they were added, for reading only.
func (w *World) Hosts() []Host { return w.hosts }

// Host returns the host of that name, or nil.
func (w *World) Host(name string) *Host {
	if i, ok := w.hostByName[name]; ok {
		return &w.hosts[i]
	}
	return nil
}

// HostOf returns the host of a node. Its Node differs if the NodeManager has since moved to another port.
func (w *World) HostOf(node sched.NodeID) *Host { return &w.hosts[w.hostByNode[node]] }

// startProcess runs a container for a time, which may be Never.
func (w *World) startProcess(h *Host, id sched.ContainerID, runs time.Duration) {
	h.processes, h.changed = append(h.processes, process{id: id, startedAt: w.now, endsAt: Never}), true
	if !slices.Contains(h.apps, id.App) {
		h.apps = append(h.apps, id.App)
	}
	if runs != Never {
		w.endProcessIn(h, id, runs)
	}
}

// endProcessIn gives an end to a process that had none, and counts its progress from now.
func (w *World) endProcessIn(h *Host, id sched.ContainerID, runs time.Duration) {
	if p := h.process(id); p != nil {
		p.startedAt, p.endsAt = w.now, w.now+runs
		w.schedule(ContainerExit, p.endsAt, h, id)
	}
}

// exit ends a container's process, if it is running.
func (w *World) exit(h *Host, id sched.ContainerID, status int32) {
	i := slices.IndexFunc(h.processes, func(p process) bool { return p.id == id })
	if i < 0 {
		return
	}
	h.processes, h.changed = slices.Delete(h.processes, i, i+1), true
	h.completed = append(h.completed, rm.ContainerStatus{ID: id, Exit: status})
	w.noteExit(h, id, status)
	if h.Reachable() && h.NextBeat > w.now && w.config().Switches.HeartbeatOnFinish {
		w.beatAt(h, w.now)
	}
}

// exitAll ends every process of one app, or with app 0 of every app.
func (w *World) exitAll(h *Host, app sched.AppID, status int32) {
	for _, id := range h.report() {
		if app == 0 || id.App == app {
			w.exit(h, id, status)
		}
	}
}
