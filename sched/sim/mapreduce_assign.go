package sim

import (
	"slices"

	"yarnbox/sched/rm"
)

// assign matches new containers with tasks, and releases those that are left.
// Maps are matched in three rounds, so that no container takes a map that
// another could have run nearer to its input.
func (m *mapReduce) assign(w *World, grants []rm.Grant) {
	left := slices.Clone(grants)
	for _, locality := range []Locality{Anywhere, NodeLocal, RackLocal, OffSwitch} {
		left = slices.DeleteFunc(left, func(g rm.Grant) bool { return m.match(w, g, locality) })
	}
	for _, g := range left {
		m.releases = append(m.releases, g.ID)
		if m.blacklist.refuses(w.HostOf(g.Node).Name) {
			m.repeatAsks(m.setAt(g.Key.Priority))
		}
	}
}

// match launches the oldest task for which a container has the given locality.
func (m *mapReduce) match(w *World, g rm.Grant, locality Locality) bool {
	h, s := w.HostOf(g.Node), m.setAt(g.Key.Priority)
	e, ok := m.requests.entryAt(g.Key.Priority, h, locality)
	if spec, _ := m.specOf(w, s); !ok || m.fit(g.Size, spec.Size) < 1 || m.room(w, s) == 0 || m.blacklist.refuses(h.Name) {
		return false
	}
	index, ok := m.requests.entries[e].oldest(s)
	if !ok {
		return false
	}
	m.unask(s, index)
	if s == &m.maps {
		locality = m.requests.localityOf(index, h)
	}
	s.launch(w, index, g, locality)
	return true
}

func (r *requests) entryAt(priority int32, h *Host, locality Locality) (e int32, ok bool) {
	switch {
	case priority == reducePriority:
		return reduceEntry, locality == Anywhere
	case priority == retriedMapPriority:
		return retriedMapEntry, locality == Anywhere
	case locality == NodeLocal:
		e, ok = r.byName[h.Name]
	case locality == RackLocal:
		e, ok = r.byName[h.Rack]
	default:
		return mapEntry, locality == OffSwitch
	}
	return e, ok
}

func (r *requests) localityOf(index int32, h *Host) Locality {
	if r.inputs == nil || len(r.inputs[index]) == 0 {
		return Anywhere
	}
	locality := OffSwitch
	for _, e := range r.inputs[index] {
		switch r.entries[e].place {
		case h.Name:
			return NodeLocal
		case h.Rack:
			locality = RackLocal
		}
	}
	return locality
}
