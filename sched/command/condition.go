package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Condition holds when all its terms do. Which fields and kinds of finding
// exist is for the player to say: this package knows only their grammar.
type Condition []Term

// Term compares one field of the state with a value, or looks for a finding.
type Term struct {
	Subject Subject
	// Name is the node, queue or app, or the kind of finding (empty for any).
	Name  string
	Field string
	// Operator is NotEqual in a term that wants no finding.
	Operator Operator
	Value    string
}

// Subject is what a term is about.
type Subject string

// The subjects.
const (
	OfFinding Subject = "finding"
	OfTime    Subject = "time_ms"
	OfCluster Subject = "cluster"
	OfNode    Subject = "node"
	OfQueue   Subject = "queue"
	OfApp     Subject = "app"
)

// Operator compares two values.
type Operator string

// The operators.
const (
	Equal    Operator = "=="
	NotEqual Operator = "!="
	Less     Operator = "<"
	AtMost   Operator = "<="
	Greater  Operator = ">"
	AtLeast  Operator = ">="
)

// Holds reports whether o accepts a result of cmp.Compare.
func (o Operator) Holds(order int) bool {
	switch o {
	case Equal:
		return order == 0
	case NotEqual:
		return order != 0
	case Less:
		return order < 0
	case AtMost:
		return order <= 0
	case Greater:
		return order > 0
	}
	return order >= 0
}

// String returns the condition as it is written.
func (c Condition) String() string { return joinQuoted(formatCondition(c)) }

const (
	conjunction = "and"
	negation    = "no"
)

var (
	condition = codec[Condition]{kind: KindCondition, many: true, parse: parseCondition, format: formatCondition}
	operator  = oneOf(Equal, NotEqual, Less, AtMost, Greater, AtLeast)
	subject   = oneOf(OfApp, OfNode, OfQueue, OfCluster, OfTime, OfFinding)
	// operands gives the kinds of the words between a subject and its operator.
	operands = map[Subject][]Kind{
		OfCluster: {KindClusterField},
		OfNode:    {KindNode, KindNodeField},
		OfQueue:   {KindQueue, KindQueueField},
		OfApp:     {KindApp, KindAppField},
	}
)

func parseCondition(words []string) (Condition, error) {
	var c Condition
	for {
		term, rest, err := parseTerm(words)
		if err != nil {
			return nil, err
		}
		c = append(c, term)
		switch {
		case len(rest) == 0:
			return c, nil
		case rest[0] != conjunction:
			return nil, fmt.Errorf("unexpected %q; terms are joined with %q", rest[0], conjunction)
		case len(rest) == 1:
			return nil, fmt.Errorf("nothing follows %q", conjunction)
		}
		words = rest[1:]
	}
}

func parseTerm(words []string) (term Term, rest []string, err error) {
	if words[0] == negation {
		if len(words) == 1 || words[1] != string(OfFinding) {
			return term, nil, errors.New(`"no" goes only before "finding"`)
		}
		term, rest, err = parseTerm(words[1:])
		term.Operator = NotEqual
		return term, rest, err
	}
	if term.Subject, err = subject.parse(words); err != nil {
		return term, nil, Unknown("subject", words[0], subject.choices)
	}
	if term.Subject != OfFinding {
		return parseComparison(term, words[1:])
	}
	term.Operator, rest = Equal, words[1:]
	if len(rest) > 0 && rest[0] != conjunction {
		term.Name, rest = rest[0], rest[1:]
	}
	return term, rest, nil
}

func parseComparison(term Term, words []string) (_ Term, rest []string, err error) {
	n := len(operands[term.Subject])
	if len(words) < n+2 {
		shape := slices.Concat([]string{string(term.Subject)}, []string{"NAME", "FIELD"}[2-n:], []string{"== VALUE"})
		return term, nil, fmt.Errorf("write it as %q, with spaces around the operator", strings.Join(shape, " "))
	}
	if n == 2 {
		term.Name = words[0]
	}
	if n > 0 {
		term.Field = words[n-1]
	}
	if term.Operator, err = operator.parse(words[n:]); err != nil {
		return term, nil, Unknown("operator", words[n], operator.choices)
	}
	term.Value = words[n+1]
	return term, words[n+2:], nil
}

func formatCondition(c Condition) []string {
	var words []string
	for i, term := range c {
		if i > 0 {
			words = append(words, conjunction)
		}
		words = append(words, term.words()...)
	}
	return words
}

func (t Term) words() []string {
	words := []string{string(t.Subject)}
	if t.Subject != OfFinding {
		operands := []string{t.Name, t.Field}[2-len(operands[t.Subject]):]
		return append(append(words, operands...), string(t.Operator), t.Value)
	}
	if t.Operator == NotEqual {
		words = []string{negation, string(t.Subject)}
	}
	if t.Name != "" {
		words = append(words, t.Name)
	}
	return words
}
