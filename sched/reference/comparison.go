package reference

import (
	"fmt"
	"io"
	"maps"
	"slices"
)

// A Comparison plays streams to yarnbox and to Hadoop, and keeps the score.
type Comparison struct {
	// Verbose prints every input with Hadoop's answer.
	Verbose bool
	// Recording keeps Hadoop's answers for Save.
	Recording bool

	hadoop     *Hadoop
	out        io.Writer
	recordings []recording

	compared, agreed, inputs int
	reached                  map[string]int
}

// NewComparison prints each difference to out as it is found.
func NewComparison(h *Hadoop, out io.Writer) *Comparison {
	return &Comparison{hadoop: h, out: out, reached: map[string]int{}}
}

// Add compares one stream, and returns it with Hadoop's answers.
func (c *Comparison) Add(name string, s Stream) (theirs Trace, agree bool, err error) {
	answers, err := c.hadoop.Play(s, Pinned)
	if err != nil {
		return Trace{}, false, err
	}
	theirs = Trace{s, answers}
	if c.Recording {
		c.recordings = append(c.recordings, recording{name, c.hadoop.Version, theirs})
	}
	c.compared++
	ours, reached := Replay(s)
	d := ours.FirstDifference(answers)
	if c.Verbose {
		theirs.print(c.out, d)
	}
	if d != nil {
		fmt.Fprintf(c.out, "%s differs: %v\n", name, d)
		return theirs, false, nil
	}
	c.agreed++
	c.inputs += len(s.Steps)
	for what := range reached {
		c.reached[what]++
	}
	return theirs, true, nil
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
	fmt.Fprintf(c.out, "%d of %d agree\n", c.agreed, c.compared)
	return c.agreed == c.compared
}

// A recording is Hadoop's answers to one stream, kept so that tests need no Java.
type recording struct {
	Name, Version string
	Trace
}

// Save writes the recordings to one compressed file.
func (c *Comparison) Save(path string) error { return writePacked(path, c.recordings) }
