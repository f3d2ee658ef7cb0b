package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"yarnbox/sched/command"
	"yarnbox/sched/hunt"
	"yarnbox/sched/reference"
)

// A random scenario with fewer inputs is passed over.
const fewestInputs = 200

type compareCommand struct {
	Sources []string `arg:"" optional:"" name:"file" help:"Scenario files, each compared by itself."`
	Set     []string `sep:"none" placeholder:"KEY=VALUE" help:"A start-up setting that wins over each file's."`
	Fix     []string `help:"A fix to turn on in each file."`

	Random   int           `placeholder:"N" help:"Compare so many random scenarios."`
	Seed     uint64        `default:"1" help:"The seed of the first. The next has the next seed, and so on."`
	Features hunt.Features `default:"all" help:"What they may use, such as labels,multi-node or all,-preemption."`
	Keep     string        `type:"path" placeholder:"FOLDER" help:"Save the random scenarios that differ here."`

	Show   bool   `help:"Print every input with Hadoop's answer, up to the first difference."`
	Record string `type:"path" placeholder:"FILE" help:"Save the inputs and Hadoop's answers, for the tests."`

	comparison *reference.Comparison
}

func (c *compareCommand) Validate() error {
	if len(c.Sources) == 0 && c.Random == 0 {
		return errors.New("give scenario files, or --random N")
	}
	return nil
}

func (c *compareCommand) Run(r reference.Release) error {
	return compareWith(r, func(comparison *reference.Comparison) error {
		c.comparison = comparison
		comparison.Verbose, comparison.Recording = c.Show, c.Record != ""
		if err := c.files(); err != nil {
			return err
		}
		if err := c.random(); err != nil {
			return err
		}
		if c.Record != "" {
			return comparison.Save(c.Record)
		}
		return nil
	})
}

func (c *compareCommand) files() error {
	for _, path := range c.Sources {
		stream, err := reference.CaptureFile(path, c.Set, c.Fix)
		if err != nil {
			return err
		}
		if _, _, err := c.comparison.Add(path, stream); err != nil {
			return err
		}
	}
	return nil
}

func (c *compareCommand) random() error {
	for seed, done := c.Seed, 0; done < c.Random; seed++ {
		name := fmt.Sprintf("seed-%d", seed)
		commands := hunt.Generate(seed, hunt.Brief{Features: c.Features})
		stream, err := reference.Capture(commands)
		if err != nil {
			return errors.Join(fmt.Errorf("%s: %w", name, err), c.keep(name, commands))
		}
		if len(stream.Steps) < fewestInputs {
			continue
		}
		done++
		_, agree, err := c.comparison.Add(name, stream)
		if err == nil && !agree {
			err = c.keep(name, commands)
		}
		if err != nil {
			return err
		}
	}
	if c.Random > 1 {
		c.comparison.PrintReached()
	}
	return nil
}

func (c *compareCommand) keep(name string, commands []command.Command) error {
	if c.Keep == "" {
		return nil
	}
	if err := os.MkdirAll(c.Keep, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(c.Keep, name+".scenario"), []byte(command.FormatAll(commands)), 0o644)
}
