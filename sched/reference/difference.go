package reference

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"
)

// A Difference is the first answer on which two ResourceManagers disagree.
type Difference struct {
	// Input counts from 1. The start-up is 0.
	Input int
	Step  Step
	// Ours and Theirs hold the facts that differ, those of the reply included.
	Ours, Theirs     Facts
	OurWhy, TheirWhy string
}

// FirstDifference compares a trace with other answers to its stream, and is nil if all agree.
func (t Trace) FirstDifference(theirs []Answer) *Difference {
	known := Facts{}
	for i := range min(len(t.Answers), len(theirs)) {
		our, their := t.Answers[i], theirs[i]
		if maps.Equal(our.Reply, their.Reply) && maps.Equal(our.Changes, their.Changes) {
			maps.Copy(known, our.Changes)
			continue
		}
		d := &Difference{Input: i, Ours: our.after(known), Theirs: their.after(known), OurWhy: our.Why, TheirWhy: their.Why}
		if i > 0 {
			d.Step = t.Steps[i-1]
		}
		return d
	}
	return nil
}

// after returns all the facts once the answer is given.
func (a Answer) after(known Facts) Facts {
	all := maps.Clone(known)
	maps.Copy(all, a.Changes)
	for name, value := range a.Reply {
		all["answer: "+name] = value
	}
	return all
}

// names lists the facts that differ.
func (d *Difference) names() []string {
	both := maps.Clone(d.Ours)
	maps.Copy(both, d.Theirs)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(both)), func(name string) bool { return d.Ours[name] == d.Theirs[name] })
}

func (d *Difference) String() string {
	text := "at start-up\n"
	if d.Input > 0 {
		text = fmt.Sprintf("input %d %v\n", d.Input, d.Step)
	}
	text += d.table()
	if d.OurWhy != "" {
		text += "  yarnbox says: " + d.OurWhy + "\n"
	}
	if d.TheirWhy != "" {
		text += "  Hadoop says: " + d.TheirWhy + "\n"
	}
	return text
}

// table sets the first few facts that differ side by side.
func (d *Difference) table() string {
	const shown = 12
	var text strings.Builder
	names := d.names()
	for _, name := range names[:min(shown, len(names))] {
		fmt.Fprintf(&text, "  %-44s yarnbox: %-24s Hadoop: %s\n", name, cmp.Or(d.Ours[name], "-"), cmp.Or(d.Theirs[name], "-"))
	}
	if len(names) > shown {
		fmt.Fprintf(&text, "  and %d more\n", len(names)-shown)
	}
	return text.String()
}

func (s Step) String() string {
	fields, _ := json.Marshal(s.Input) // inputs are plain data
	return fmt.Sprintf("at %v: %s %.400s", s.Time.Round(time.Millisecond), kindOf(s.Input), strings.ReplaceAll(string(fields), `"`, ""))
}

// print lists the inputs and their answers, as far as a difference if there is one.
func (t Trace) print(out io.Writer, upTo *Difference) {
	for i, a := range t.Answers {
		if i > 0 {
			fmt.Fprintf(out, "input %d %v\n", i, t.Steps[i-1])
		}
		facts := a.after(Facts{})
		for _, name := range slices.Sorted(maps.Keys(facts)) {
			fmt.Fprintf(out, "  %s: %s\n", name, cmp.Or(facts[name], "-"))
		}
		if upTo != nil && i == upTo.Input {
			return
		}
	}
}
