package conf

import (
	"fmt"
	"strings"

	"yarnbox/sched/phrase"
)

// nearestWithin is for keys, whose length says little about how many slips are likely.
func nearestWithin(word string, candidates []string, edits int) string {
	best, _ := phrase.NearestWithin(word, candidates, edits)
	return best
}

// unknownKeyError looks for the nearest key only when it is shown, since a file may bring thousands.
type unknownKeyError string

func (name unknownKeyError) Error() string {
	return fmt.Sprintf("unknown key %q%s", string(name), suggestion(NearestKey(string(name))))
}

func suggestion(key string) string {
	if key == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %s?", ShortKey(key))
}

// maxKeyLength is the length beyond which a name is nobody's misspelling, and the ending of one is no queue's key.
const maxKeyLength = 500

// NearestKey returns the key that an unknown name is most likely meant to be, or "".
func NearestKey(name string) string {
	name = FullKey(name)
	if len(name) > maxKeyLength {
		return ""
	}
	if strings.HasPrefix(name, cs+"root.") {
		return nearestQueueKey(name)
	}
	var names []string
	for _, key := range theTable().all {
		names = append(names, key.Name)
	}
	if near := nearestWithin(name, names, min(3, max(2, len(ShortKey(name))/5))); near != "" {
		return near
	}
	// The key may lack its prefix or the root of its path, or have a slip in its prefix.
	guesses := []string{cs + name}
	if rest, ok := strings.CutPrefix(name, cs); ok {
		guesses = append(guesses, cs+"root."+rest)
	}
	if prefix, rest, ok := strings.Cut(name, "root."); ok && nearestWithin(prefix, []string{cs}, len("capacity.")) != "" {
		guesses = []string{cs + "root." + rest}
	}
	for _, whole := range guesses {
		if _, ok := Lookup(whole); ok {
			return whole
		}
	}
	return ""
}

// nearestQueueKey tries each of the last few dots as the end of the path.
func nearestQueueKey(name string) string {
	parts := strings.Split(name[len(cs):], ".")
	var found []string
	for i := max(1, len(parts)-4); i < len(parts); i++ {
		middle := parts[min(i+1, len(parts)-1)]
		var suffixes []string
		for _, key := range theTable().ofQueue {
			suffixes = append(suffixes, strings.Replace(strings.Replace(key.Name, "<label>", middle, 1), "<user>", middle, 1))
		}
		edits := max(2, len(parts[len(parts)-1])/3)
		if near := nearestWithin(strings.Join(parts[i:], "."), suffixes, edits); near != "" {
			found = append(found, cs+strings.Join(parts[:i], ".")+"."+near)
		}
	}
	return nearestWithin(name, found, len(name))
}
