package sim

import (
	"cmp"
	"math"
	"slices"
	"time"

	"yarnbox/sched/resource"
)

// This file decides how many reduces a MapReduce job asks for, and when it
// kills some for the sake of its maps (RMContainerAllocator). Sizes are as
// configured, not as the ResourceManager rounds them.

// fit is how many of size go into v, which may be negative.
func (m *mapReduce) fit(v, size resource.Vector) int {
	n := v.MemoryMB / size.MemoryMB
	if m.countsVCores {
		n = min(n, v.VCores/size.VCores)
	}
	return int(n)
}

// cover is how many of size it takes to make up v.
func (m *mapReduce) cover(v, size resource.Vector) int {
	n := (v.MemoryMB + size.MemoryMB - 1) / size.MemoryMB
	if m.countsVCores {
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
	modern := config.Switches.MapsBeforeReducers
	watchful := modern || config.MapReduce.UnconditionalPreemptDelay >= 0
	if m.reduces.tally.Total == 0 || !m.changed && (!watchful || m.maps.tally.In[Asked] == 0) {
		return
	}
	m.changed = false
	if hanging := m.hangingMaps(w); hanging > 0 {
		m.preemptReduces(w, hanging)
		if modern {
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
	if w.config().Switches.MapsBeforeReducers {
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
			Held: len(m.held), Started: m.reducesStarted(), Done: m.mapsDone(), Maps: m.maps.tally.Total,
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
		Reduces: m.reduces.tally.In[Shuffling], Maps: m.maps.tally.In[Asked], Disabled: !config.Switches.ReducerPreemption,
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
