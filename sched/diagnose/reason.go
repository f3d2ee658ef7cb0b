// Package diagnose says why a job waits, and notices when the scheduler goes wrong.
//
// It only looks: a run is the same with and without it. The scheduler makes every
// refusal, with its numbers, and this package puts those values into words.
package diagnose

import (
	"fmt"
	"strings"

	"yarnbox/sched"
)

// A Reason is one thing that keeps a job, or one of its asks, waiting.
type Reason struct {
	Rule Rule
	// Subject is what waits, such as "2 maps of 5G". It is empty if that is the whole job.
	Subject string
	// Text is one or two sentences, with the arithmetic.
	Text string
	// Keys are the full names of the Hadoop keys behind the rule.
	Keys []string
	// Nodes sorts the cluster by what each node means for the ask, largest group first.
	Nodes []NodeGroup

	// Ask is the ask that waits. It is nil if the reason is not about one.
	Ask *sched.Key
	// Step is the scheduler's own decision, if the reason rests on one.
	Step sched.Step
}

// A NodeGroup is the nodes that cannot take an ask for the same reason, or that can.
type NodeGroup struct {
	Label string
	Nodes []sched.NodeID
}

func (r Reason) String() string {
	if r.Subject == "" {
		return r.Text
	}
	return r.Subject + ": " + r.Text
}

// NodeSummary counts the groups of nodes: "38 too full, 2 reserved".
func (r Reason) NodeSummary() string {
	parts := make([]string, len(r.Nodes))
	for i, group := range r.Nodes {
		parts[i] = fmt.Sprintf("%d %s", len(group.Nodes), group.Label)
	}
	return strings.Join(parts, ", ")
}

// A clause is part of a sentence, with the keys behind what it says.
type clause struct {
	text string
	keys []string
}

func say(format string, args ...any) clause { return clause{text: fmt.Sprintf(format, args...)} }

func (c clause) by(keys ...string) clause {
	c.keys = withKeys(c.keys, keys)
	return c
}

// then goes on with the same sentence.
func (c clause) then(next clause) clause {
	c.text += next.text
	return c.by(next.keys...)
}

// sentence ends the clause. One that begins with a name keeps that name's spelling, so
// each is written with the capital that it needs.
func (c clause) sentence() clause {
	if c.text != "" {
		c.text += "."
	}
	return c
}

// because makes a reason of some sentences, leaving out the empty ones.
func because(rule Rule, sentences ...clause) Reason {
	var all clause
	for _, c := range sentences {
		if all.text != "" && c.text != "" {
			all.text += " "
		}
		all = all.then(c.sentence())
	}
	return Reason{Rule: rule, Text: all.text, Keys: all.keys}
}

func (r Reason) at(step sched.Step) Reason {
	r.Step = step
	return r
}
