package sched

import (
	"cmp"
	"maps"
	"slices"

	"yarnbox/sched/resource"
)

// Entry is what an ask wants at one place: a host, a rack, or anywhere.
type Entry struct {
	Size  resource.Vector
	Count int
	// Relax allows containers at this level. False on a rack or on * pins the ask to closer places.
	Relax bool
}

// Request is the state of one ask of an attempt. Its own Entry is the one for *.
type Request struct {
	Key Key
	Entry
	Partition Partition
	// Tries counts the nodes passed up since the last local container, for delay scheduling.
	Tries int
	// Missed counts the nodes passed up since the last container on an unlabelled node, for borrowing.
	Missed int
	// ReReservations counts the retries since the ask last gained or lost a reservation.
	ReReservations int

	places map[placeID]Entry
	// placeSize is that of every entry in places, unless mixed: one has had another size, or no relaxing.
	placeSize    resource.Vector
	mixed        bool
	reserved     []slot // in the order made
	peakReserved int
}

// Reservations is how many nodes are held for the ask.
func (r *Request) Reservations() int { return len(r.reserved) }

// PlaceNames lists the hosts and racks where the ask still wants something.
func (s *Scheduler) PlaceNames(r *Request) (names []string) {
	for _, id := range slices.Sorted(maps.Keys(r.places)) {
		if r.places[id].Count > 0 {
			names = append(names, s.places.places[id].name)
		}
	}
	return names
}

// Request returns nil for an ask that the attempt has never made.
func (a *Attempt) Request(key Key) *Request {
	if i, found := a.findRequest(key); found {
		return a.Requests[i]
	}
	return nil
}

func (a *Attempt) findRequest(key Key) (int, bool) {
	return slices.BinarySearchFunc(a.Requests, key, func(r *Request, key Key) int { return r.Key.Compare(key) })
}

func (a *Attempt) requestFor(key Key) *Request {
	i, found := a.findRequest(key)
	if !found {
		a.Requests = slices.Insert(a.Requests, i, &Request{Key: key})
	}
	return a.Requests[i]
}

func (r *Request) setPlace(id placeID, entry Entry) {
	if r.places == nil {
		r.places, r.placeSize, r.mixed = map[placeID]Entry{}, entry.Size, false
	}
	r.places[id], r.mixed = entry, r.mixed || !entry.Relax || entry.Size != r.placeSize
}

// unevenPlaces reports whether a host or a rack may differ from * in more than its count.
func (r *Request) unevenPlaces() bool { return len(r.places) > 0 && (r.mixed || r.placeSize != r.Size) }

// place is the node's host or rack.
func (n *Node) place(l Locality) placeID {
	if l == NodeLocal {
		return n.name
	}
	return n.rack
}

// setAnywhere replaces the * entry, which alone feeds the pending totals.
func (s *Scheduler) setAnywhere(a *App, r *Request, entry Entry, p Partition) {
	had := r.Count > 0
	a.addPending(r.Partition, r.Size.Times(-int64(r.Count)))
	entry.Count = max(entry.Count, 0)
	r.Entry, r.Partition = entry, p
	a.addPending(p, r.Size.Times(int64(r.Count)))
	if !slices.Contains(a.askedPartitions, p) {
		a.askedPartitions = append(a.askedPartitions, p)
	}
	switch {
	case r.Count == 0:
		r.places = nil
		a.satisfied(had)
	case !had:
		a.outstanding++
		s.startAsking(a)
	}
}

func (a *App) satisfied(wasOutstanding bool) {
	if wasOutstanding {
		a.outstanding--
	}
	if a.outstanding == 0 {
		a.Queue.stopAsking(a)
	}
}

func (a *App) addPending(p Partition, amount resource.Vector) {
	usage := a.in(p)
	usage.Pending = usage.Pending.Add(amount)
	a.Queue.addPending(p, amount)
}

// consumeAsk counts a container off every entry from its locality outward. Host and rack
// entries that are left over when * runs out stay, and bear on the next ask under the key.
func (a *App) consumeAsk(r *Request, c *Container, n *Node) {
	for l := c.Locality; l < OffSwitch; l++ {
		entry := r.places[n.place(l)]
		a.noteUsed(c, l, entry)
		if entry.Count--; entry.Count == 0 {
			delete(r.places, n.place(l))
		} else {
			r.places[n.place(l)] = entry
		}
	}
	a.noteUsed(c, OffSwitch, r.Entry)
	a.addPending(r.Partition, r.Size.Times(-1))
	if r.Count--; r.Count == 0 {
		a.satisfied(true)
	}
}

// usedEntry names the entry at one level that an unclaimed container was counted off.
type usedEntry struct {
	seq   int32
	level Locality
}

// noteUsed keeps what restoreAsk needs. A container is seldom of another size than its entries, as when it was reserved for an earlier ask.
func (a *App) noteUsed(c *Container, l Locality, entry Entry) {
	if c.relaxed[l] = entry.Relax; entry.Size != c.Size {
		put(&a.oddSizes, usedEntry{c.ID.Seq, l}, entry.Size)
	}
}

// restoreAsk undoes consumeAsk for a container that ended before its ApplicationMaster saw it.
func (s *Scheduler) restoreAsk(a *App, c *Container, n *Node) {
	r := a.requestFor(c.Key)
	restored := func(l Locality, count int) Entry {
		return Entry{cmp.Or(a.oddSizes[usedEntry{c.ID.Seq, l}], c.Size), count + 1, c.relaxed[l]}
	}
	for l := c.Locality; l < OffSwitch; l++ {
		r.setPlace(n.place(l), restored(l, r.places[n.place(l)].Count))
	}
	s.setAnywhere(a, r, restored(OffSwitch, r.Count), c.Asked)
}
