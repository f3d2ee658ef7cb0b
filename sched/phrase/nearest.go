package phrase

import (
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that word is most likely a misspelling of, or "" if none is close.
func Nearest(word string, candidates []string) string {
	best, _ := NearestWithin(word, candidates, max(2, utf8.RuneCountInString(word)/3))
	return best
}

// NearestWithin returns the first of the candidates closest to word, and how many edits away it is,
// or "" if all take more than most. Letter case does not count.
func NearestWithin(word string, candidates []string, most int) (best string, edits int) {
	word = strings.ToLower(word)
	length := utf8.RuneCountInString(word)
	for _, candidate := range candidates {
		if gap := utf8.RuneCountInString(candidate) - length; max(gap, -gap) > most {
			continue
		}
		if d := levenshtein.ComputeDistance(word, strings.ToLower(candidate)); d <= most {
			best, edits, most = candidate, d, d-1
		}
	}
	return best, edits
}
