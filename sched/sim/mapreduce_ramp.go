package sim

import (
	"math"

	"yarnbox/sched/resource"
)

// This file decides how many reduces a MapReduce job asks for
// (RMContainerAllocator). Sizes are as configured, not as the scheduler rounds them.

// fit is how many of size go into v, which may be negative.
func (m *mapReduce) fit(v, size resource.Vector) int {
	n := v.MemoryMB / size.MemoryMB
	if m.countsVCores && size.VCores != 0 {
		n = min(n, v.VCores/size.VCores)
	}
	return int(n)
}

// cover is how many of size it takes to make up v.
func (m *mapReduce) cover(v, size resource.Vector) int {
	n := (v.MemoryMB + size.MemoryMB - 1) / size.MemoryMB
	if m.countsVCores && size.VCores != 0 {
		n = max(n, (v.VCores+size.VCores-1)/size.VCores)
	}
	return int(n)
}

func (m *mapReduce) mapsOf(n int) resource.Vector    { return m.work.Maps.Size.Times(int64(n)) }
func (m *mapReduce) reducesOf(n int) resource.Vector { return m.work.Reduces.Size.Times(int64(n)) }

// limit is what the AM believes that its tasks may use in all.
func (m *mapReduce) limit() resource.Vector {
	return m.headroom.Add(m.mapsOf(m.maps.holding)).Add(m.reducesOf(m.reduces.holding))
}

func (m *mapReduce) mapsDone() int { return m.maps.tally.Total - m.maps.left() }

func (m *mapReduce) reconsiderReduces(w *World) {
	config := w.config()
	// The releases that look only after a change would repeat themselves without end if they looked more often.
	watchful := config.Switches.MapsBeforeReducers || config.MapReduce.UnconditionalPreemptDelay >= 0
	if m.reduces.tally.Total == 0 || !m.changed && (!watchful || m.maps.tally.In[Asked] == 0) {
		return
	}
	m.changed = false
	if hanging := m.hangingMaps(w); hanging > 0 {
		m.preemptReduces(w, hanging)
		if config.Switches.MapsBeforeReducers {
			return
		}
	}
	m.ramp(w)
}

func (m *mapReduce) mapsToStart() int {
	return int(math.Ceil(float64(*m.work.SlowStart * float32(m.maps.tally.Total))))
}

func (m *mapReduce) ramp(w *World) {
	if len(m.held) == 0 || !m.rampStarted && m.mapsDone() < m.mapsToStart() {
		return
	}
	m.rampStarted = true
	n := len(m.held)
	if m.maps.tally.In[Asked] > 0 {
		n = min(n, m.fit(m.forReduces(w).Sub(m.reducesOf(m.reducesStarted())), m.work.Reduces.Size))
	}
	for ; n > 0; n-- {
		m.ask(w, &m.reduces, m.held[0])
		m.held = m.held[1:]
	}
	m.holdReduces(w, -n, true)
}

func (m *mapReduce) reducesStarted() int { return m.reduces.tally.In[Asked] + m.reduces.holding }

// forReduces is the part of the limit that matches the share of maps done, and any that the maps cannot use.
func (m *mapReduce) forReduces(w *World) resource.Vector {
	limit, done := m.limit(), float32(m.mapsDone())/float32(m.maps.tally.Total)
	part := limit.Scale(float64(min(done, w.config().MapReduce.RampUpLimit)))
	if maps := m.maps.tally.In[Asked] + m.maps.holding; m.fit(limit.Sub(part), m.work.Maps.Size) >= maps {
		return limit.Sub(m.mapsOf(maps))
	}
	return part
}

// holdReduces takes back up to n of the reduces that were asked for, oldest first.
func (m *mapReduce) holdReduces(w *World, n int, withdraw bool) {
	for ; n > 0; n-- {
		index, ok := m.requests.entries[reduceEntry].oldest(&m.reduces)
		if !ok {
			return
		}
		if withdraw {
			m.unask(&m.reduces, index)
		}
		m.reduces.move(&m.reduces.tasks[index], Held, w.now)
		m.held = append(m.held, index)
	}
}
