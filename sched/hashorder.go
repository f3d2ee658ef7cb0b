package sched

import (
	"cmp"
	"slices"
	"unicode/utf16"
)

// Hadoop breaks several ties by the order in which a Java hash map yields its entries.
// That order is reproducible: by bucket, and by insertion within a bucket.

// sortByHash puts items, given in insertion order, into the order of a HashMap that
// has held up to peak entries. Its table doubles when three quarters full and never shrinks.
func sortByHash[T any](items []T, peak int, hash func(T) uint32) {
	buckets := uint32(16)
	for uint32(peak) > buckets/4*3 {
		buckets *= 2
	}
	bucket := func(item T) uint32 {
		h := hash(item)
		return (h ^ h>>16) % buckets
	}
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(bucket(a), bucket(b)) })
}

// sortByConcurrentHash is for a ConcurrentHashMap, which doubles one entry sooner.
func sortByConcurrentHash[T any](items []T, peak int, hash func(T) uint32) {
	sortByHash(items, peak+1, hash)
}

func stringHash(text string) (h uint32) {
	for _, unit := range utf16.Encode([]rune(text)) {
		h = 31*h + uint32(unit)
	}
	return h
}

// AddressHash is Java's hash code of the node id host:port.
func AddressHash(host string, port int) uint32 {
	h := uint32(8501)
	h = 493217*h + stringHash(host)
	return 493217*h + uint32(port)
}

// Hash is Java's hash code of the id.
func (id AttemptID) Hash() uint32 {
	started := uint64(ClusterTimestamp)
	app := uint32(6521)
	app = 371237*app + uint32(started^started>>32)
	app = 371237*app + uint32(id.App)
	h := uint32(5501)
	h = 347671*h + app
	return 347671*h + uint32(id.Attempt)
}

// Hash is Java's hash code of the id.
func (id ContainerID) Hash() uint32 { return 31*uint32(id.Seq) + id.AttemptID().Hash() }
