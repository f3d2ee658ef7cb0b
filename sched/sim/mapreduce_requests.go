package sim

import (
	"math"
	"slices"

	"yarnbox/sched"
)

// requests is a MapReduce AM's table of asks, with the tasks that wait on each entry.
type requests struct {
	entries []entry // the three for "*", then hosts and racks
	unsent  []int32
	grew    bool // an unsent entry asks for more than before

	// These never change, so copies share them.
	byName map[string]int32
	inputs [][]int32 // for each map, the entries of its hosts and racks; nil if no map has any
}

const (
	retriedMapEntry int32 = iota
	reduceEntry
	mapEntry
)

type entry struct {
	priority int32
	place    string
	count    int
	isUnsent bool
	// waiting only grows at the back and shrinks at the front, so copies
	// share it. Tasks that have left are passed over when they reach the front.
	waiting []ticket
}

// A ticket is one occasion on which a task was asked for.
type ticket struct{ task, ask int32 }

func (t ticket) stands(s *taskSet) bool {
	return s.tasks[t.task].state == Asked && s.tasks[t.task].asks == t.ask
}

// oldest returns the task that has waited longest.
func (e *entry) oldest(s *taskSet) (int32, bool) {
	for ; len(e.waiting) > 0; e.waiting = e.waiting[1:] {
		if e.waiting[0].stands(s) {
			return e.waiting[0].task, true
		}
	}
	return 0, false
}

func newRequests(w *World, m *mapReduce) requests {
	r := requests{entries: []entry{
		{priority: retriedMapPriority, place: sched.Anywhere},
		{priority: reducePriority, place: sched.Anywhere},
		{priority: mapPriority, place: sched.Anywhere},
	}}
	if len(m.work.Splits)+m.work.Replicas == 0 {
		return r
	}
	r.byName, r.inputs = map[string]int32{}, make([][]int32, m.work.Maps.Count)
	for i := range r.inputs {
		for _, h := range m.inputHosts(w, i) {
			for _, place := range []string{h.Name, h.Rack} {
				if e := r.entryFor(place); !slices.Contains(r.inputs[i], e) {
					r.inputs[i] = append(r.inputs[i], e)
				}
			}
		}
	}
	return r
}

func (m *mapReduce) inputHosts(w *World, index int) []*Host {
	var hosts []*Host
	if splits := m.work.Splits; len(splits) > 0 {
		for _, name := range splits[index%len(splits)] {
			if h := w.Host(name); h != nil {
				hosts = append(hosts, h)
			}
		}
		return hosts
	}
	source := w.chance(m.job, AM, index) // apart from the map's own, which gives its time
	for len(hosts) < min(m.work.Replicas, len(w.hosts)) {
		if h := &w.hosts[source.Uint64()%uint64(len(w.hosts))]; !slices.Contains(hosts, h) {
			hosts = append(hosts, h)
		}
	}
	return hosts
}

func (r *requests) entryFor(place string) int32 {
	e, ok := r.byName[place]
	if !ok {
		e = int32(len(r.entries))
		r.entries, r.byName[place] = append(r.entries, entry{priority: mapPriority, place: place}), e
	}
	return e
}

// change adds to the count of an entry, and marks it to be sent.
func (r *requests) change(e int32, by int) {
	entry := &r.entries[e]
	entry.count += by
	if !entry.isUnsent {
		entry.isUnsent, r.unsent = true, append(r.unsent, e)
	}
}

func (r *requests) sent() {
	for _, e := range r.unsent {
		r.entries[e].isUnsent = false
	}
	r.unsent, r.grew = r.unsent[:0], false
}

func (r *requests) unshare() {
	r.entries, r.unsent = slices.Clone(r.entries), slices.Clone(r.unsent)
	for i := range r.entries {
		r.entries[i].waiting = slices.Clip(r.entries[i].waiting)
	}
}

// entriesOf returns the entry for "*" on which a task waits, and those for hosts and racks.
func (m *mapReduce) entriesOf(s *taskSet, index int32) (int32, []int32) {
	switch {
	case s == &m.reduces:
		return reduceEntry, nil
	case s.tasks[index].urgent:
		return retriedMapEntry, nil
	case m.requests.inputs == nil:
		return mapEntry, nil
	}
	return mapEntry, m.requests.inputs[index]
}

func (m *mapReduce) ask(w *World, s *taskSet, index int32) {
	t := &s.tasks[index]
	t.asks++
	s.move(t, Asked, w.now)
	join := func(e int32) {
		m.requests.change(e, 1)
		m.requests.entries[e].waiting = append(m.requests.entries[e].waiting, ticket{index, t.asks})
	}
	anywhere, places := m.entriesOf(s, index)
	join(anywhere)
	for _, e := range places {
		join(e)
	}
	m.requests.grew = true
}

func (m *mapReduce) unask(s *taskSet, index int32) {
	anywhere, places := m.entriesOf(s, index)
	m.requests.change(anywhere, -1)
	for _, e := range places {
		m.requests.change(e, -1)
	}
}

// room is how many more tasks the job's own limit lets run.
func (m *mapReduce) room(w *World, s *taskSet) int {
	if _, settings := m.specOf(w, s); settings.RunningLimit > 0 {
		return max(0, settings.RunningLimit-s.holding)
	}
	return math.MaxInt32
}

// unsentAsks gives the absolute count of each entry that has changed.
func (m *mapReduce) unsentAsks(w *World) []sched.Ask {
	var asks []sched.Ask
	slices.Sort(m.requests.unsent)
	for _, e := range m.requests.unsent {
		entry, s := &m.requests.entries[e], m.setAt(m.requests.entries[e].priority)
		spec, settings := m.specOf(w, s)
		ask := newAsk(entry.priority, entry.place, entry.count, spec.Size, "")
		switch {
		case e == mapEntry:
			room := max(0, m.room(w, s)-m.requests.entries[retriedMapEntry].count)
			ask.Label, ask.Count = settings.Label, min(ask.Count, room)
		case e < mapEntry:
			ask.Label, ask.Count = settings.Label, min(ask.Count, m.room(w, s))
		case m.blacklist.refuses(entry.place):
			ask.Count = 0
		}
		asks = append(asks, ask)
	}
	return asks
}

func (m *mapReduce) setAt(priority int32) *taskSet {
	if priority == reducePriority {
		return &m.reduces
	}
	return &m.maps
}

// repeatAsks sends the counts for "*" again, when the ResourceManager's may have fallen below them.
func (m *mapReduce) repeatAsks(s *taskSet) {
	for e := range mapEntry + 1 {
		if entry := &m.requests.entries[e]; entry.count > 0 && m.setAt(entry.priority) == s {
			m.requests.change(e, 0)
		}
	}
}
