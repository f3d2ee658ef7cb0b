package command

import (
	"slices"
	"strings"
)

// Vocabulary returns the words of a kind that exist at the moment: the nodes,
// the apps, the keys and so on.
type Vocabulary func(Kind) []string

// maxCompletions keeps the prompt quick among 10,000 nodes.
const maxCompletions = 200

// Complete returns the lines that finish the last word of line.
func Complete(line string, known Vocabulary) []string {
	start := strings.LastIndexByte(line, ' ') + 1
	before, err := split(line[:start])
	if err != nil {
		return nil
	}
	var lines []string
	for _, word := range nextWords(before, line[start:], known) {
		if strings.HasPrefix(word, line[start:]) && len(lines) < maxCompletions {
			lines = append(lines, line[:start]+word)
		}
	}
	return lines
}

// SpecOfLine returns the row for a line that is still being typed, or nil.
func SpecOfLine(line string) *Spec {
	words := strings.Fields(line)
	if len(words) == 0 {
		return nil
	}
	spec, _, _ := findVerb(words)
	return spec
}

// Words returns the values that the field can take, if they can be listed.
func (f Field) Words(known Vocabulary) []string {
	switch f.Kind {
	case KindChoice:
		return f.Choices
	case KindLabel:
		return slices.Concat(known(KindLabel), []string{noLabel})
	case KindSide:
		return slices.Concat([]string{SideBug, SideFixed}, known(KindFix))
	case KindSettings:
		return decorate("", known(KindKeys), "=")
	}
	return known(f.Kind)
}

func nextWords(before []string, partial string, known Vocabulary) []string {
	if len(before) == 0 {
		return firstWords()
	}
	spec, rest, err := findVerb(before)
	if err != nil {
		if len(before) == 1 {
			return verbsAfter(before[0])
		}
		return nil
	}
	if key, _, ok := strings.Cut(partial, "="); ok && spec.option(key) >= 0 {
		return decorate(key+"=", spec.Fields[spec.option(key)].Words(known), "")
	}
	given, err := spec.assign(rest)
	if err != nil {
		return nil
	}
	var words []string
	for i, f := range spec.Fields {
		switch {
		case f.Kind == KindCommand:
			return nextWords(given[i], partial, known)
		case f.Kind == KindCondition:
			if words = conditionWords(given[i], known); !slices.Contains(words, conjunction) {
				return words
			}
		case f.Positional && given[i] == nil:
			return f.Words(known)
		case f.Many:
			words = slices.Clone(f.Words(known))
		case given[i] == nil:
			words = append(words, f.Name+"=")
		}
	}
	return words
}

func conditionWords(before []string, known Vocabulary) []string {
	for i := slices.Index(before, conjunction); i >= 0; i = slices.Index(before, conjunction) {
		before = before[i+1:]
	}
	if len(before) == 0 {
		return slices.Concat(subject.choices, []string{negation})
	}
	last, kinds := before[len(before)-1], operands[Subject(before[0])]
	switch {
	case last == negation:
		return []string{string(OfFinding)}
	case last == string(OfFinding):
		return slices.Concat(known(KindFinding), []string{conjunction})
	case slices.Contains(before, string(OfFinding)) || len(before) > len(kinds)+2:
		return []string{conjunction}
	case len(before) <= len(kinds):
		return known(kinds[len(before)-1])
	case len(before) == len(kinds)+1:
		return operator.choices
	}
	return nil
}

func decorate(prefix string, words []string, suffix string) []string {
	decorated := make([]string, len(words))
	for i, word := range words {
		decorated[i] = prefix + word + suffix
	}
	return decorated
}
