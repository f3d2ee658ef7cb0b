package sim

import "slices"

func (m *mapReduce) waits(w *World) []Wait {
	waits := slices.Concat(m.faultWaits(w), m.reduceWaits(w))
	for _, s := range m.sets() {
		_, settings := m.specOf(w, s)
		if held := s.tally.In[Asked] - m.room(w, s); held > 0 {
			waits = append(waits, RunningLimit{Kind: s.tally.Kind, Held: held, Limit: settings.RunningLimit})
		}
	}
	if m.requests.grew && m.job.refused == nil {
		waits = append(waits, UnsentAsks{At: m.job.beatAt})
	}
	return waits
}

func (m *mapReduce) faultWaits(w *World) []Wait {
	var waits []Wait
	silent := slices.DeleteFunc(slices.Clone(m.watch.silent), func(s silence) bool { return !m.stillSilent(w, s) })
	if len(silent) > 0 {
		first := silent[0]
		waits = append(waits, SilentTasks{
			Host: w.HostOf(m.setOf(first.task).tasks[first.task.index].node).Name, Count: len(silent),
			Since: first.since, Timeout: w.config().MapReduce.TaskTimeout,
		})
	}
	lost := slices.DeleteFunc(slices.Clone(m.watch.missing), func(o missingOutput) bool { return m.maps.tasks[o.task].state != Succeeded })
	if i := slices.IndexFunc(lost, func(o missingOutput) bool { return m.reducesLacking(o) > 0 }); i >= 0 {
		waits = append(waits, LostOutput{
			Host: w.HostOf(m.maps.tasks[lost[i].task].node).Name, Maps: len(lost), Reports: lost[i].reports, Needed: m.reportsNeeded(w),
		})
	}
	return waits
}

func (m *mapReduce) reduceWaits(w *World) []Wait {
	var waits []Wait
	shuffling := m.reduces.tally.In[Shuffling]
	if shuffling > 0 && m.mapsAreStarved() && m.hangingMaps(w) == 0 {
		waits = append(waits, m.keepsReduces(w))
	}
	if shuffling > 0 && m.maps.left() > 0 {
		waits = append(waits, Shuffle{Reduces: shuffling, MapsLeft: m.maps.left()})
	}
	switch {
	case len(m.held) == 0:
	case !m.rampStarted && m.mapsDone() < m.mapsToStart():
		waits = append(waits, SlowStart{
			Held: len(m.held), Done: m.mapsDone(), Needed: m.mapsToStart(), Maps: m.maps.tally.Total, Share: *m.work.SlowStart,
		})
	case m.maps.tally.In[Asked] > 0:
		waits = append(waits, RampUp{
			Held: len(m.held), Done: m.mapsDone(), Maps: m.maps.tally.Total,
			RampUpLimit: w.config().MapReduce.RampUpLimit, Limit: m.limit(), ForReduces: m.forReduces(w), Size: m.work.Reduces.Size,
		})
	case !m.requests.grew:
		waits = append(waits, UnsentAsks{At: m.job.beatAt + m.pause(w)})
	}
	return waits
}

func (m *mapReduce) keepsReduces(w *World) KeepsReduces {
	config := w.config()
	wait := KeepsReduces{
		Reduces: m.reduces.tally.In[Shuffling], Disabled: !config.Switches.ReducerPreemption,
		Headroom: m.headroom, MapSize: m.work.Maps.Size, Deadline: -1,
	}
	if delay := config.MapReduce.UnconditionalPreemptDelay; delay >= 0 {
		wait.Deadline = w.now + delay
		for _, e := range []int32{retriedMapEntry, mapEntry} {
			entry := m.requests.entries[e] // a copy, since looking changes nothing
			if index, ok := entry.oldest(&m.maps); ok {
				wait.Deadline = min(wait.Deadline, m.maps.tasks[index].since+delay)
			}
		}
	}
	return wait
}
