package command

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"yarnbox/sched/phrase"
)

// Unknown returns the error for a word that is not among the valid ones, with
// the nearest of them. what names the kind of word, such as "node".
func Unknown(what, word string, valid []string) error {
	const fewEnoughToList, longestShown = 8, 200
	if len(word) > longestShown {
		word = strings.ToValidUTF8(word[:longestShown], "") + "…"
	}
	if len(valid) == 0 {
		return fmt.Errorf("unknown %s %q; there is none yet", what, word)
	}
	best, edits := phrase.NearestWithin(word, valid, math.MaxInt)
	// "memory" is nearer to "mem" than a count of edits would say.
	if i := slices.IndexFunc(valid, func(other string) bool { return oneBeginsTheOther(word, other) }); i >= 0 && edits > 2 {
		best, edits = valid[i], 2
	}
	switch {
	case edits <= len(word)/3+1:
		return fmt.Errorf("unknown %s %q; did you mean %q?", what, word, best)
	case len(valid) <= fewEnoughToList:
		return fmt.Errorf("unknown %s %q; choose from %s", what, word, strings.Join(valid, ", "))
	}
	return fmt.Errorf("unknown %s %q; the nearest is %q", what, word, best)
}

func oneBeginsTheOther(a, b string) bool {
	n := min(len(a), len(b))
	return n >= 3 && strings.EqualFold(a[:n], b[:n])
}
