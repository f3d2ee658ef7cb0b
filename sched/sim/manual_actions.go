package sim

import (
	"fmt"
	"slices"

	"yarnbox/sched"
	"yarnbox/sched/rm"
)

// onManual runs an action on the manual job of that name.
func (w *World) onManual(name string, action func(*manual) error) error {
	j, err := w.FindJob(name)
	if err != nil {
		return err
	}
	m, ok := j.master.(*manual)
	switch app := w.rm.App(j.App); {
	case !ok:
		return fmt.Errorf("%s is a %s job, whose AM decides for itself; this needs a manual job", name, j.Spec.Work.Kind())
	case app.Reported().Final():
		return fmt.Errorf("job %s is already %v", name, app.Reported())
	}
	return action(m)
}

// onLiveManual is onManual for an action that needs the AM to be in touch.
func (w *World) onLiveManual(name string, action func(*manual) error) error {
	return w.onManual(name, func(m *manual) error {
		if !m.inTouch(w) {
			return fmt.Errorf("job %s has no AM that can reach the ResourceManager", name)
		}
		return action(m)
	})
}

func (m *manual) inTouch(w *World) bool {
	return m.job.phase == amRunning && !w.hosts[m.job.host].Isolated
}

// send is exchange for the user's own call, whose refusal goes to the user alone.
func (m *manual) send(w *World, request rm.Allocate) error {
	before := m.job.refused
	err := m.exchange(w, request)
	m.job.refused = before
	return err
}

// Ask sends a manual job's ask at once, or as soon as its AM has started.
func (w *World) Ask(name string, ask Ask) error {
	return w.onManual(name, func(m *manual) error {
		if err := ask.complete(w, m.wanted); err != nil {
			return err
		}
		return m.revise(w, []int32{*ask.Priority}, func(wanted []Ask) []Ask {
			return append(slices.DeleteFunc(wanted, ask.replaces), ask)
		})
	})
}

// Withdraw takes back what a manual job still asks for at a priority, or with nil at all.
func (w *World) Withdraw(name string, priority *int32) error {
	return w.onManual(name, func(m *manual) error {
		affected := priorities(m.wanted)
		if priority != nil {
			affected = []int32{*priority}
		}
		return m.revise(w, affected, func(wanted []Ask) []Ask {
			return slices.DeleteFunc(wanted, func(a Ask) bool { return slices.Contains(affected, *a.Priority) })
		})
	})
}

// revise changes what is wanted at some priorities. Counts are absolute, so if
// the reply brings containers that the first count did not allow for, a second
// call corrects it before the scheduler can act.
func (m *manual) revise(w *World, affected []int32, change func([]Ask) []Ask) error {
	before := slices.Clone(m.wanted)
	for granted := -1; m.inTouch(w) && granted < len(m.workers.tasks); {
		granted = len(m.workers.tasks)
		var request rm.Allocate
		for _, priority := range affected {
			request.Asks = append(request.Asks, entries(priority, before, change(slices.Clone(m.wanted)))...)
		}
		if err := m.send(w, request); err != nil {
			return err
		}
	}
	m.setWanted(change(m.wanted))
	m.unsent = m.unsent || !m.inTouch(w)
	return nil
}

// Release makes a manual job give a container back.
func (w *World) Release(name string, seq int) error {
	return w.onLiveManual(name, func(m *manual) error {
		id := m.job.container(seq)
		if t, _ := m.workers.in(id); t == nil {
			return fmt.Errorf("job %s holds no container %d besides its AM", name, seq)
		}
		return m.send(w, rm.Allocate{Releases: []sched.ContainerID{id}})
	})
}

// Blacklist makes a manual job refuse a host, or accept it again.
func (w *World) Blacklist(name, host string, refuse bool) error {
	return w.onLiveManual(name, func(m *manual) error {
		return w.onHost(host, func(*Host) error {
			if refuse {
				return m.send(w, rm.Allocate{BlacklistAdd: []string{host}})
			}
			return m.send(w, rm.Allocate{BlacklistRemove: []string{host}})
		})
	})
}

// FinishJob makes a manual job's AM unregister and exit.
func (w *World) FinishJob(name string) error {
	return w.onLiveManual(name, func(m *manual) error {
		m.setWanted(nil)
		w.finish(m.job, rm.StatusSucceeded, "", 0)
		return nil
	})
}
