package views

import (
	"slices"
	"strings"
)

// listing is the rows of a pane in the order shown. Each has a key that stays the same while the
// row exists.
type listing struct {
	count   int
	keys    []int // nil when the keys count up from first, so that a long list costs nothing
	first   int
	natural int // the index that the zero Row stands for
	total   int // before filtering
}

func sequence(count int) listing { return listing{count: count, total: count} }

func keyed(keys []int) listing { return listing{count: len(keys), keys: keys, total: len(keys)} }

func (l listing) key(index int) int {
	if l.keys == nil {
		return l.first + index
	}
	return l.keys[index]
}

// index is where a row is. If it has gone, it is where the row with the nearest key is.
func (l listing) index(row Row) int {
	if row.id == 0 {
		return l.natural
	}
	key := row.id - 1
	if l.keys == nil {
		return clamp(key-l.first, 0, l.count-1)
	}
	distance := func(k int) int { return max(k-key, key-k) }
	nearest := 0
	for i, k := range l.keys {
		if distance(k) < distance(l.keys[nearest]) {
			nearest = i
		}
	}
	return nearest
}

// startingAt makes a row the natural choice, if it is listed.
func (l listing) startingAt(key int) listing {
	if i := l.index(Row{id: key + 1}); l.count > 0 && l.key(i) == key {
		l.natural = i
	}
	return l
}

// where keeps the rows that pass a test.
func (l listing) where(keep func(key int) bool) listing {
	kept := listing{keys: make([]int, 0, l.count), total: l.total}
	for i := range l.count {
		if !keep(l.key(i)) {
			continue
		}
		if i == l.natural {
			kept.natural = len(kept.keys)
		}
		kept.keys = append(kept.keys, l.key(i))
	}
	kept.count = len(kept.keys)
	return kept
}

// filtered keeps the rows whose words pass a filter.
func (l listing) filtered(f filter, words func(key int) []string) listing {
	if len(f) == 0 {
		return l
	}
	return l.where(func(key int) bool { return f.passes(words(key)...) })
}

// filter is what the user typed after "/". A row passes if it holds every word, in any case.
type filter []string

func newFilter(typed string) filter { return strings.Fields(strings.ToLower(typed)) }

func (f filter) passes(facts ...string) bool {
	for _, word := range f {
		if !slices.ContainsFunc(facts, func(fact string) bool { return strings.Contains(strings.ToLower(fact), word) }) {
			return false
		}
	}
	return true
}
