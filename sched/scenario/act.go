package scenario

import (
	"cmp"
	"fmt"

	"yarnbox/sched"
	"yarnbox/sched/command"
	"yarnbox/sched/resource"
	"yarnbox/sched/rm"
	"yarnbox/sched/sim"
)

// act does an action to the world, or returns an error and changes nothing.
func (r *Run) act(c command.Command) error {
	if label, ok := c.(command.LabelAdd); ok {
		return r.addLabel(label)
	}
	if r.startup.stale {
		r.startAfresh()
	}
	if r.startup.fault != nil {
		return r.startup.fault
	}
	w := r.world
	if err := (&totals{nodes: len(w.Hosts()), jobs: len(w.Jobs())}).add(c); err != nil {
		return err
	}
	r.started = true
	switch c := c.(type) {
	case command.NodeAdd:
		return addNodes(w, c)
	case command.NodeKill:
		return w.KillNode(c.Name)
	case command.NodeLose:
		return w.LoseNode(c.Name)
	case command.NodeStop:
		return w.StopNode(c.Name)
	case command.NodeStart:
		return w.StartNode(c.Name)
	case command.NodeBeat:
		return w.BeatNode(c.Name)
	case command.NodeIsolate:
		return w.IsolateNode(c.Name)
	case command.NodeHeal:
		return w.HealNode(c.Name)
	case command.NodeSick:
		return w.SickenNode(c.Name)
	case command.NodeWell:
		return w.CureNode(c.Name)
	case command.NodeLabel:
		return w.LabelNode(c.Name, c.Label)
	case command.NodeDecommission:
		return w.DecommissionNode(c.Name, c.Graceful.Or(true), c.Timeout.Or(w.RM().Config().RM.DecommissionTimeout))
	case command.NodeRecommission:
		return w.RecommissionNode(c.Name)
	case command.NodeReconnect:
		return withSize(w, c.Size, func(size resource.Vector) error {
			return w.ReconnectNode(sim.NodeSpec{Name: c.Name, Capability: size, Port: c.Port, HTTPPort: c.HTTPPort})
		})
	case command.NodeResize:
		return withSize(w, c.Size, func(size resource.Vector) error { return w.ResizeNode(c.Name, size, c.Timeout.Or(rm.Forever)) })

	case command.Submission:
		if err := submit(w, c); err != nil {
			return err
		}
		r.noteUnknownSplits(c)
	case command.Ask:
		return withSize(w, c.Size, func(size resource.Vector) error {
			return w.Ask(c.App, sim.Ask{
				Count: cmp.Or(c.Count, 1), Size: size, Priority: priorityOf(c.Priority), Label: askedLabel(c.Label),
				Hosts: c.Hosts, Racks: c.Racks, Strict: !c.Relax.Or(true), Time: c.Time,
			})
		})
	case command.Withdraw:
		return w.Withdraw(c.App, priorityOf(c.Priority))
	case command.Finish:
		return w.EndContainer(c.App, c.Container, int32(c.Exit))
	case command.Release:
		return w.Release(c.App, c.Container)
	case command.AppFinish:
		return w.FinishJob(c.Name)
	case command.AppBlacklist:
		return w.Blacklist(c.Name, c.Host, true)
	case command.AppUnblacklist:
		return w.Blacklist(c.Name, c.Host, false)
	case command.AppKill:
		return withApp(w, c.Name, func(app sched.AppID) error {
			if state := w.RM().App(app).Reported(); state.Final() {
				return fmt.Errorf("%s is already %v", c.Name, state)
			}
			w.RM().KillApp(rm.KillApp{App: app})
			return nil
		})
	case command.AppMove:
		return withApp(w, c.Name, func(app sched.AppID) error { return w.RM().MoveApp(rm.MoveApp{App: app, Queue: c.Queue}) })
	case command.AppPriority:
		return withApp(w, c.Name, func(app sched.AppID) error {
			return w.RM().SetPriority(rm.SetPriority{App: app, Priority: int32(c.Priority)})
		})

	case command.QueueStop:
		return r.setQueueState(c.Queue, "STOPPED")
	case command.QueueStart:
		return r.setQueueState(c.Queue, "RUNNING")
	case command.EventsHold:
		w.RM().HoldEvents(rm.HoldEvents{Hold: true})
	case command.EventsResume:
		w.RM().HoldEvents(rm.HoldEvents{})
	default:
		return fmt.Errorf("%s cannot be played", command.Format(c))
	}
	return nil
}

func (r *Run) setQueueState(name, state string) error {
	q, err := findQueue(r.world, name)
	if err != nil {
		return err
	}
	return r.refreshWith(q.Path()+".state", state)
}

func findQueue(w *sim.World, name string) (*sched.Queue, error) {
	q, ambiguous := w.RM().Scheduler().FindQueue(name)
	switch {
	case ambiguous:
		return nil, fmt.Errorf("several queues are called %q; give its whole path", name)
	case q == nil:
		var known []string
		for q := range w.RM().Scheduler().Queues() {
			known = append(known, q.Path(), q.Config.Name)
		}
		return nil, command.Unknown("queue", name, known)
	}
	return q, nil
}

func withApp(w *sim.World, name string, do func(sched.AppID) error) error {
	job, err := w.FindJob(name)
	if err != nil {
		return err
	}
	return do(job.App)
}

func withSize(w *sim.World, size command.Size, do func(resource.Vector) error) error {
	v, err := vectorOf(w, size)
	if err != nil {
		return err
	}
	return do(v)
}

func addNodes(w *sim.World, c command.NodeAdd) error {
	size, err := vectorOf(w, c.Size)
	if err != nil {
		return err
	}
	names, racks := numbered(c.Name, c.Count), []string{c.Rack}
	if c.Racks > 0 {
		racks = numbered(cmp.Or(c.Rack, "rack"), c.Racks)
	}
	for _, name := range names {
		if w.Host(name) != nil {
			return fmt.Errorf("there is already a node %q", name)
		}
	}
	// The nodes are alike, so only the first can be refused.
	for i, name := range names {
		err := w.AddNode(sim.NodeSpec{
			Name: name, Capability: size, Port: c.Port, HTTPPort: c.HTTPPort,
			Rack: racks[i%len(racks)], Label: c.Label, Beat: pointerTo(c.Beat),
		})
		if err != nil {
			return err
		}
	}
	return nil
}
