package sim

import (
	"errors"
	"slices"
	"strings"

	"yarnbox/sched"
)

// This file turns a manual job's asks into the table that the scheduler keeps.

// complete checks an ask and fills in its defaults.
func (a *Ask) complete(w *World, wanted []Ask) error {
	if a.Count < 1 {
		return errors.New("an ask needs a count of at least 1")
	}
	if a.Strict && len(a.Hosts)+len(a.Racks) == 0 {
		return errors.New("an ask that does not relax its locality needs a host or a rack")
	}
	a.Size, a.Racks = orElse(a.Size, smallest(w.config())), slices.Clone(a.Racks)
	for i, rack := range a.Racks {
		a.Racks[i] = rackPath(rack)
	}
	a.named = len(a.Racks)
	for _, name := range a.Hosts {
		h := w.Host(name)
		if h == nil {
			return unknown("node", name, w.hostByName)
		}
		if !slices.Contains(a.Racks, h.Rack) {
			a.Racks = append(a.Racks, h.Rack)
		}
	}
	if a.Priority == nil {
		a.Priority = new(int32(1))
		for slices.ContainsFunc(wanted, a.replaces) {
			*a.Priority++
		}
	}
	return nil
}

func rackPath(name string) string { return "/" + strings.TrimPrefix(name, "/") }

func (a *Ask) replaces(other Ask) bool {
	return *a.Priority == *other.Priority && (a.Size != other.Size || a.Label != other.Label || a.Strict != other.Strict)
}

func (a *Ask) localityOn(h *Host) Locality {
	switch {
	case len(a.Racks) == 0:
		return Anywhere
	case slices.Contains(a.Hosts, h.Name):
		return NodeLocal
	case slices.Contains(a.Racks, h.Rack):
		return RackLocal
	}
	return OffSwitch
}

func priorities(asks []Ask) []int32 {
	var all []int32
	for _, a := range asks {
		all = append(all, *a.Priority)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// entries gives the absolute counts of one priority. Places that only the asks before named go to 0.
func entries(priority int32, before, after []Ask) []sched.Ask {
	var table []sched.Ask
	add := func(entry sched.Ask) {
		i := slices.IndexFunc(table, func(e sched.Ask) bool { return e.Place == entry.Place })
		if i < 0 {
			table = append(table, entry)
			return
		}
		entry.Count += table[i].Count
		table[i] = entry
	}
	for i, a := range slices.Concat(before, after) {
		if *a.Priority != priority {
			continue
		}
		if i < len(before) {
			a = Ask{Hosts: a.Hosts, Racks: a.Racks} // with no size or label that could be refused
		}
		entry := newAsk(priority, sched.Anywhere, a.Count, a.Size, a.Label)
		entry.Relax = !a.Strict
		add(entry)
		for _, host := range a.Hosts {
			add(newAsk(priority, host, a.Count, a.Size, ""))
		}
		for r, rack := range a.Racks {
			entry = newAsk(priority, rack, a.Count, a.Size, "")
			entry.Relax = !a.Strict || r < a.named
			add(entry)
		}
	}
	return table
}
