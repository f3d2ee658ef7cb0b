package sched

import (
	"cmp"
	"slices"
	"unicode/utf16"
)

// Hadoop breaks several ties by the order in which a Java hash map yields its entries.
// That order is reproducible: by bucket, and by insertion within a bucket.

// hashTable is the number of a HashMap's buckets.
type hashTable uint32

// tableFor is that of a map that has held up to peak entries. It doubles when three quarters full and never shrinks.
func tableFor(peak int) hashTable {
	buckets := hashTable(16)
	for hashTable(peak) > buckets/4*3 {
		buckets *= 2
	}
	return buckets
}

func (t hashTable) bucket(hash uint32) uint32 { return (hash ^ hash>>16) & uint32(t-1) }

// sortByHash puts items, given in insertion order, into the order of a HashMap.
func sortByHash[T any](items []T, peak int, hash func(T) uint32) {
	table := tableFor(peak)
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(table.bucket(hash(a)), table.bucket(hash(b))) })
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

// addressHash is Java's hash code of the node id host:port.
func addressHash(host string, port int) uint32 {
	h := uint32(8501)
	h = 493217*h + stringHash(host)
	return 493217*h + uint32(port)
}

// hash is Java's hash code of the id.
func (id AttemptID) hash() uint32 {
	started := uint64(ClusterTimestamp)
	app := uint32(6521)
	app = 371237*app + uint32(started^started>>32)
	app = 371237*app + uint32(id.App)
	h := uint32(5501)
	h = 347671*h + app
	return 347671*h + uint32(id.Attempt)
}

// hash is Java's hash code of the id.
func (id ContainerID) hash() uint32 { return 31*uint32(id.Seq) + id.AttemptID().hash() }

func (k Key) hash() uint32 {
	priority := uint32(9511)
	priority = 517861*priority + uint32(k.Priority)
	return 31 * (31*priority + uint32(k.RequestID^k.RequestID>>32))
}
