package command

import (
	"strings"
	"unicode"
)

// Format returns the line that parses to c.
func Format(c Command) string { return strings.Join(wordsOf(c, quote), " ") }

func wordsOf(c Command, quote func(string) string) []string {
	spec := SpecOf(c)
	words := strings.Fields(spec.Verb)
	b := spec.bind(c)
	defer spec.bindings.Put(b)
	for _, slot := range b.slots {
		for _, word := range slot.write() {
			if slot.Positional {
				words = append(words, quote(word))
			} else {
				words = append(words, slot.Name+"="+quote(word))
			}
		}
	}
	return words
}

func joinQuoted(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func quote(word string) string {
	word = Printable(word)
	special := strings.IndexFunc(word, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`"'\#`, r) })
	if word != "" && special < 0 {
		return word
	}
	// KEY="some value" reads better than "KEY=some value".
	start := 0
	if key, _, ok := strings.Cut(word, "="); ok && len(key) < special {
		start = len(key) + 1
	}
	return word[:start] + `"` + escaper.Replace(word[start:]) + `"`
}

// noBreakSpace is what a space becomes in text copied from a web page or a ticket.
const noBreakSpace = '\u00a0'

// Printable makes text safe for one line of a terminal. Tabs and line ends
// become spaces, and other control characters become visible signs.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n' || r == '\r' || r == noBreakSpace:
			return ' '
		case r < ' ':
			return '␀' + r
		case r < 0x7f:
			return r
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
