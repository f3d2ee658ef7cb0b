package sched

import (
	"maps"
	"slices"
)

// placeID numbers a host or rack name, so that matching an ask to a node compares no strings.
type placeID int32

// place is what is known under one name. Only hosts have a partition and nodes.
type place struct {
	name      string
	partition Partition
	nodes     []NodeID // replaced, never edited, as copies of the state share it
}

type placeTable struct {
	ids    map[string]placeID
	places []place
}

func newPlaceTable() placeTable {
	return placeTable{ids: map[string]placeID{"": 0}, places: []place{{}}}
}

func (t *placeTable) id(name string) placeID {
	id, known := t.ids[name]
	if !known {
		id = placeID(len(t.places))
		t.ids[name] = id
		t.places = append(t.places, place{name: name})
	}
	return id
}

func (t *placeTable) get(name string) place { return t.places[t.ids[name]] }

func (t *placeTable) edit(name string) *place {
	id := t.id(name)
	return &t.places[id]
}

func (t *placeTable) clone() placeTable {
	return placeTable{maps.Clone(t.ids), slices.Clone(t.places)}
}
