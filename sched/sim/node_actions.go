package sim

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"
	"time"

	"yarnbox/sched/conf"
	"yarnbox/sched/resource"
	"yarnbox/sched/rm"
)

const (
	// defaultPort replaces Hadoop's ephemeral one, so that a restarted NodeManager is the same node.
	defaultPort     = 8041
	defaultHTTPPort = 8042
)

// AddNode adds a host and starts its NodeManager.
func (w *World) AddNode(spec NodeSpec) error {
	if w.Host(spec.Name) != nil {
		return fmt.Errorf("there is already a node %q", spec.Name)
	}
	h := w.newHost(spec)
	if spec.Label != "" {
		if err := w.rm.Relabel(rm.Relabel{Host: h.Name, Label: spec.Label}); err != nil {
			return err
		}
	}
	if err := w.register(&h); err != nil {
		if spec.Label != "" {
			err = errors.Join(err, w.rm.Relabel(rm.Relabel{Host: h.Name}))
		}
		return err
	}
	w.startBeating(&h)
	w.hosts, w.hostByName[h.Name] = append(w.hosts, h), h.index
	return nil
}

func (w *World) newHost(spec NodeSpec) Host {
	settings := w.config()
	h := Host{
		Name:       spec.Name,
		Rack:       rackPath(cmp.Or(spec.Rack, conf.DefaultRack)),
		Port:       defaultPort,
		HTTPPort:   defaultHTTPPort,
		Capability: resource.Vector{MemoryMB: settings.NodeManager.MemoryMB, VCores: settings.NodeManager.VCores},
		index:      int32(len(w.hosts)),
		phase:      spreadPhase(len(w.hosts), settings.RM.HeartbeatInterval),
		wipedAt:    -1,
	}
	if spec.Beat != nil {
		h.phase = *spec.Beat
	}
	h.configure(spec)
	return h
}

// spreadPhase gives 0, 1/2, 1/4, 3/4, 1/8... of the interval, so that any number of nodes beat evenly.
func spreadPhase(index int, interval time.Duration) time.Duration {
	share := float64(bits.Reverse16(uint16(index))) / (1 << 16)
	return time.Duration(share * float64(interval)).Truncate(time.Millisecond)
}

func (h *Host) configure(spec NodeSpec) {
	h.Port, h.HTTPPort = cmp.Or(spec.Port, h.Port), cmp.Or(spec.HTTPPort, h.HTTPPort)
	h.Capability = orElse(spec.Capability, h.Capability)
	h.offered = h.Capability
}

// orElse fills the zero amounts of v from fallback.
func orElse(v, fallback resource.Vector) resource.Vector {
	for t := range resource.Types {
		v = v.With(t, cmp.Or(v.Get(t), fallback.Get(t)))
	}
	return v
}

func (w *World) startBeating(h *Host) {
	w.beatAt(h, nextPhase(w.now, h.phase, w.config().RM.HeartbeatInterval))
}

// onHost runs an action on the host of that name.
func (w *World) onHost(name string, action func(*Host) error) error {
	h := w.Host(name)
	if h == nil {
		return unknown("node", name, w.hostByName)
	}
	return action(h)
}

func (h *Host) is(what string) error { return fmt.Errorf("node %s is %s", h.Name, what) }

// KillNode makes a host die with everything on it. Nobody is told.
func (w *World) KillNode(name string) error {
	return w.onHost(name, func(h *Host) error {
		if h.State == Dead {
			return h.is("already dead")
		}
		w.kill(h)
		return nil
	})
}

// LoseNode makes a host die, and the ResourceManager give it up without waiting.
func (w *World) LoseNode(name string) error {
	return w.onHost(name, func(h *Host) error {
		if state := w.rm.Node(h.Node).State; !state.Active() {
			return h.is("already " + state.String())
		}
		w.kill(h)
		_, err := w.rm.Apply(rm.ExpireNode{Node: h.Node})
		return err
	})
}

func (w *World) kill(h *Host) {
	w.shutDown(h, true)
	w.exitAll(h, 0, exitLost)
	h.State = Dead
}

// StopNode stops a NodeManager in good order. It unregisters and kills its
// containers, unless it runs with recovery and under supervision.
func (w *World) StopNode(name string) error {
	return w.onHost(name, func(h *Host) error {
		if h.State != Up {
			return h.is("already " + h.State.String())
		}
		if h.registered && !h.Isolated {
			w.rm.Unregister(rm.Unregister{Node: h.Node, Supervised: w.isSupervised()})
		}
		w.shutDown(h, w.isSupervised())
		return nil
	})
}

// StartNode brings back a host that is dead or stopped.
func (w *World) StartNode(name string) error {
	return w.onHost(name, func(h *Host) error {
		if h.State == Up {
			return h.is("already up")
		}
		return w.restart(h, NodeSpec{})
	})
}

// ReconnectNode restarts a NodeManager, whatever its state, without
// unregistering it. Its containers survive only with recovery on.
func (w *World) ReconnectNode(spec NodeSpec) error {
	return w.onHost(spec.Name, func(h *Host) error { return w.restart(h, spec) })
}

func (w *World) restart(h *Host, spec NodeSpec) error {
	next := *h // the old NodeManager stands if the new one is refused
	next.configure(spec)
	next.State, next.registered, next.failures = Up, false, 0
	recovers := w.config().NodeManager.Recovery
	if !recovers {
		next.processes, next.completed, next.apps, next.changed, next.wipedAt = nil, nil, nil, true, w.now
	}
	if !next.Isolated {
		if err := w.register(&next); err != nil {
			return err
		}
	}
	w.shutDown(h, recovers)
	*h = next
	w.startBeating(h)
	return nil
}

// BeatNode makes a NodeManager heartbeat now, besides its regular heartbeats.
func (w *World) BeatNode(name string) error {
	return w.onHost(name, func(h *Host) error {
		switch {
		case h.State != Up:
			return h.is(h.State.String())
		case h.Isolated:
			return h.is("isolated")
		case h.failures > 0:
			w.startBeating(h) // it was waiting to retry
		}
		w.heartbeat(h)
		return nil
	})
}

// IsolateNode cuts a host off from the network. Its containers keep running.
func (w *World) IsolateNode(name string) error { return w.setIsolated(name, true, "already isolated") }

// HealNode ends a host's isolation. Its NodeManager notices at its next retry.
func (w *World) HealNode(name string) error { return w.setIsolated(name, false, "not isolated") }

func (w *World) setIsolated(name string, isolated bool, otherwise string) error {
	return w.onHost(name, func(h *Host) error {
		if h.Isolated == isolated {
			return h.is(otherwise)
		}
		h.Isolated = isolated
		w.faults++
		return nil
	})
}

// SickenNode makes a host fail its health check, which its next heartbeat reports.
func (w *World) SickenNode(name string) error { return w.setSick(name, true, "already sick") }

// CureNode makes a host pass its health check again.
func (w *World) CureNode(name string) error { return w.setSick(name, false, "not sick") }

func (w *World) setSick(name string, sick bool, otherwise string) error {
	return w.onHost(name, func(h *Host) error {
		if h.Sick == sick {
			return h.is(otherwise)
		}
		h.Sick = sick
		return nil
	})
}

// DecommissionNode excludes a host: at once, or gracefully within the timeout.
func (w *World) DecommissionNode(name string, graceful bool, timeout time.Duration) error {
	return w.onHost(name, func(h *Host) error {
		w.rm.Decommission(h.Name, graceful, timeout)
		return nil
	})
}

// RecommissionNode admits a host again. One that has finished draining must also be started.
func (w *World) RecommissionNode(name string) error {
	return w.onHost(name, func(h *Host) error {
		w.rm.Recommission(h.Name)
		return nil
	})
}

// ResizeNode changes a node's size in the ResourceManager, until it restarts.
// Zero amounts stay as they are. See rm.Resize for overcommit.
func (w *World) ResizeNode(name string, size resource.Vector, overcommit time.Duration) error {
	return w.onHost(name, func(h *Host) error {
		size = orElse(size, w.rm.Node(h.Node).Capability)
		return w.rm.Resize(rm.Resize{Node: h.Node, Capability: size, OvercommitTimeout: overcommit})
	})
}

// LabelNode replaces a host's label. The empty label is none.
func (w *World) LabelNode(name, label string) error {
	return w.onHost(name, func(h *Host) error { return w.rm.Relabel(rm.Relabel{Host: h.Name, Label: label}) })
}
