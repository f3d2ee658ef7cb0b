package reference

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// A Comparison plays streams to yarnbox and to Hadoop, and keeps the score.
type Comparison struct {
	// Verbose prints every input with Hadoop's answer.
	Verbose bool
	// Unpinned also plays each stream with one source of chance at a time set free.
	Unpinned bool
	// Recording keeps Hadoop's answers for Save.
	Recording bool

	hadoop     *Hadoop
	out        io.Writer
	recordings []recording

	compared, agreed, inputs int
	reached, wobbled         map[string]int
}

// NewComparison prints each difference to out as it is found.
func NewComparison(h *Hadoop, out io.Writer) *Comparison {
	return &Comparison{hadoop: h, out: out, reached: map[string]int{}, wobbled: map[string]int{}}
}

// Add compares one stream, and returns it with Hadoop's answers.
func (c *Comparison) Add(name string, s Stream) (theirs Trace, agree bool, err error) {
	answers, err := c.hadoop.Play(s, Pinned)
	if err != nil {
		return Trace{}, false, err
	}
	theirs = Trace{s, answers}
	if err := c.playUnpinned(name, theirs); err != nil {
		return Trace{}, false, err
	}
	c.record(name, Pinned, theirs)
	c.compared++
	d := c.hadoop.firstDifference(Replay(s), answers)
	if c.Verbose {
		theirs.print(c.out, d)
	}
	if d != nil {
		fmt.Fprintf(c.out, "%s differs: %v\n", name, d)
		return theirs, false, nil
	}
	c.agreed++
	c.inputs += len(s.Steps)
	for what := range Reach(s) {
		c.reached[what]++
	}
	return theirs, true, nil
}

// playUnpinned reports where other runs of Hadoop differ from the pinned one.
func (c *Comparison) playUnpinned(name string, pinned Trace) error {
	if !c.Unpinned {
		return nil
	}
	for _, chance := range unpinned {
		answers, err := c.hadoop.Play(pinned.Stream, chance)
		if err != nil {
			return err
		}
		if d := pinned.FirstDifference(answers); d != nil {
			fmt.Fprintf(c.out, "%s: Hadoop differs from itself with %v, at input %d in %s\n", name, chance, d.Input, strings.Join(d.names(), ", "))
			c.wobbled[chance.String()]++
			c.record(name, chance, Trace{pinned.Stream, answers})
		}
	}
	return nil
}

func (c *Comparison) record(name string, chance Chance, t Trace) {
	if c.Recording {
		c.recordings = append(c.recordings, recording{name, c.hadoop.Version, chance, t})
	}
}

// PrintReached says in how many of the agreeing scenarios each thing happened.
func (c *Comparison) PrintReached() {
	fmt.Fprintf(c.out, "The scenarios that agree have %d inputs. How many reached each feature:\n", c.inputs)
	for _, what := range slices.Sorted(maps.Keys(c.reached)) {
		fmt.Fprintf(c.out, "%6d  %s\n", c.reached[what], what)
	}
}

// Conclude prints the score, and reports whether all agree.
func (c *Comparison) Conclude() bool {
	for _, chance := range unpinned {
		if c.Unpinned {
			fmt.Fprintf(c.out, "Hadoop differs from itself in %d with %v\n", c.wobbled[chance.String()], chance)
		}
	}
	fmt.Fprintf(c.out, "%d of %d agree\n", c.agreed, c.compared)
	return c.agreed == c.compared
}

// A recording is Hadoop's answers to one stream, kept so that tests need no Java.
type recording struct {
	Name, Version string
	Chance        Chance
	Trace
}

// Save writes the recordings to one compressed file.
func (c *Comparison) Save(path string) error { return writePacked(path, c.recordings) }
