package sim

import (
	"cmp"
	"slices"
	"time"

	"yarnbox/sched/resource"
)

// This file decides when a MapReduce job kills reduces for the sake of its maps.

// mapsAreStarved reports whether maps wait while none holds a container.
func (m *mapReduce) mapsAreStarved() bool {
	return m.maps.tally.In[Asked] > 0 && m.maps.holding == 0
}

// hangingMaps counts the maps for whose sake reduces must now go.
func (m *mapReduce) hangingMaps(w *World) int {
	if !m.mapsAreStarved() {
		return 0
	}
	config := w.config()
	if delay := config.MapReduce.UnconditionalPreemptDelay; delay >= 0 {
		if n := m.mapsWaiting(w, delay); n > 0 {
			return n
		}
	}
	if !config.Switches.ReducerPreemption || m.fit(m.roomForMaps(w), m.work.Maps.Size) > 0 {
		return 0
	}
	return m.mapsWaiting(w, config.MapReduce.PreemptDelay)
}

func (m *mapReduce) roomForMaps(w *World) resource.Vector {
	if w.config().Switches.CountAskedReducers {
		return m.headroom.Sub(m.reducesOf(m.reduces.tally.In[Asked]))
	}
	return m.headroom.Add(m.reducesOf(len(m.stillDying)))
}

// mapsWaiting counts the maps that have waited longer than delay, up to as many as would displace every reduce.
func (m *mapReduce) mapsWaiting(w *World, delay time.Duration) int {
	if delay <= 0 {
		return m.maps.tally.In[Asked]
	}
	n, enough := 0, m.cover(m.reducesOf(m.reduces.holding), m.work.Maps.Size)+1
	for _, e := range []int32{retriedMapEntry, mapEntry} {
		for _, t := range m.requests.entries[e].waiting {
			if !t.stands(&m.maps) {
				continue
			}
			if n >= enough || w.now-m.maps.tasks[t.task].since <= delay {
				break
			}
			n++
		}
	}
	return n
}

func (m *mapReduce) preemptReduces(w *World, hanging int) {
	m.holdReduces(w, m.reduces.tally.In[Asked], w.config().Switches.WithdrawReducerAsks)
	size := m.work.Reduces.Size
	most := max(m.cover(m.mapsOf(1), size), m.cover(m.limit().Scale(float64(w.config().MapReduce.PreemptionLimit)), size))
	// Those that are dying already have made the least progress, so they are chosen again.
	n := min(most, m.cover(m.mapsOf(hanging), size)) - len(m.stillDying)
	if n <= 0 || m.reduces.holding == 0 {
		return
	}
	victims := m.reducesByProgress()
	for _, index := range victims[:min(n, len(victims))] {
		m.stillDying = append(m.stillDying, m.reduces.tasks[index].container)
		m.stop(w, &m.reduces, index, false)
	}
}

// reducesByProgress lists the active reduces, the least advanced first.
func (m *mapReduce) reducesByProgress() []int32 {
	var active []int32
	for i := range m.reduces.tasks {
		if m.reduces.tasks[i].isActive() {
			active = append(active, int32(i))
		}
	}
	slices.SortStableFunc(active, func(a, b int32) int {
		x, y := &m.reduces.tasks[a], &m.reduces.tasks[b]
		return cmp.Or(cmp.Compare(x.state, y.state), cmp.Compare(y.since, x.since))
	})
	return active
}
