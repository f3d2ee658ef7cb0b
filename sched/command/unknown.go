package command

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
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
	best, distance := nearest(word, valid)
	switch {
	case distance <= len(word)/3+1:
		return fmt.Errorf("unknown %s %q; did you mean %q?", what, word, best)
	case len(valid) <= fewEnoughToList:
		return fmt.Errorf("unknown %s %q; choose from %s", what, word, strings.Join(valid, ", "))
	}
	return fmt.Errorf("unknown %s %q; the nearest is %q", what, word, best)
}

func nearest(word string, valid []string) (best string, distance int) {
	word = strings.ToLower(word)
	for i, candidate := range valid {
		lower := strings.ToLower(candidate)
		d := levenshtein.ComputeDistance(word, lower)
		// "memory" is nearer to "mem" than a count of edits would say.
		if min(len(word), len(lower)) >= 3 && (strings.HasPrefix(word, lower) || strings.HasPrefix(lower, word)) {
			d = min(d, 2)
		}
		if i == 0 || d < distance {
			best, distance = candidate, d
		}
	}
	return best, distance
}
