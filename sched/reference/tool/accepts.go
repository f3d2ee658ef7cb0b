package main

import (
	"bufio"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/google/shlex"

	"yarnbox/sched/conf"
	"yarnbox/sched/reference"
	"yarnbox/sched/resource"
	"yarnbox/sched/rm"
)

type acceptsCommand struct {
	Settings []string `arg:"" optional:"" sep:"none" help:"KEY=VALUE, over the stock scheduler file. With none, each line of the input is a list of them."`
}

func (c acceptsCommand) Run(r reference.Release) error {
	return compareWith(r, func(comparison *reference.Comparison) error {
		if len(c.Settings) > 0 {
			return accepts(comparison, c.Settings)
		}
		lines := bufio.NewScanner(os.Stdin)
		for lines.Scan() {
			words, err := shlex.Split(lines.Text())
			if err == nil {
				err = accepts(comparison, words)
			}
			if err != nil {
				return err
			}
		}
		return lines.Err()
	})
}

// accepts starts both with the settings and one node, and prints what Hadoop made of the queues.
func accepts(c *reference.Comparison, words []string) error {
	settings := conf.Stock()
	for _, word := range words {
		key, value, _ := strings.Cut(word, "=")
		settings.Set(key, value)
	}
	node := rm.Register{Host: "node", Port: 8041, Rack: "/rack", Capability: resource.Vector{MemoryMB: 100 << 10, VCores: 100}, Healthy: true}
	stream := reference.NewStream(settings)
	stream.Steps = []reference.Step{{Input: node, Settle: true}}
	name := strings.Join(words, " ")
	theirs, _, err := c.Add(name, stream)
	if err != nil {
		return err
	}
	last := theirs.Answers[len(theirs.Answers)-1]
	if last.Why != "" {
		fmt.Printf("Hadoop refuses %s\n  %s\n", name, last.Why)
		return nil
	}
	fmt.Printf("Hadoop accepts %s\n", name)
	for _, fact := range slices.Sorted(maps.Keys(last.Changes)) {
		if strings.HasPrefix(fact, "queue ") {
			fmt.Printf("  %s: %s\n", fact, last.Changes[fact])
		}
	}
	return nil
}

// compareWith runs a comparison from its start to its score.
func compareWith(r reference.Release, feed func(*reference.Comparison) error) error {
	h, err := reference.Open(r)
	if err != nil {
		return err
	}
	defer h.Close()
	comparison := reference.NewComparison(h, os.Stdout)
	if err := feed(comparison); err != nil {
		return err
	}
	if !comparison.Conclude() {
		return errDiffer
	}
	return nil
}
