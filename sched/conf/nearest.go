package conf

import (
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the candidate that word is most likely a misspelling of, or "" if none is close.
func Nearest(word string, candidates []string) string {
	length := utf8.RuneCountInString(word)
	return nearestWithin(word, candidates, max(2, length/3))
}

// nearestWithin returns the first of the candidates closest to word, if it takes at most so many edits.
func nearestWithin(word string, candidates []string, edits int) string {
	best := ""
	word = strings.ToLower(word)
	length := utf8.RuneCountInString(word)
	for _, candidate := range candidates {
		if gap := utf8.RuneCountInString(candidate) - length; max(gap, -gap) > edits {
			continue
		}
		if d := levenshtein.ComputeDistance(word, strings.ToLower(candidate)); d <= edits {
			best, edits = candidate, d-1
		}
	}
	return best
}
