package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"yarnbox/sched/command"
	"yarnbox/sched/hunt"
	"yarnbox/sched/reference"
	"yarnbox/sched/scenario"
)

// A random scenario with fewer inputs is passed over.
const fewestInputs = 200

// seedName is how a random scenario is named, in the report and as a source.
const seedName = "seed-%d"

type compareCommand struct {
	Sources []string `arg:"" optional:"" name:"source" help:"Scenario files, presets, or random scenarios such as seed-7. Each is compared by itself."`
	Set     []string `sep:"none" placeholder:"KEY=VALUE" help:"A start-up setting that wins over each source's."`
	Fix     []string `help:"A fix to turn on in each source."`

	Random   int           `placeholder:"N" help:"Compare so many random scenarios."`
	Seed     uint64        `default:"1" help:"The seed of the first. The next has the next seed, and so on."`
	Features hunt.Features `default:"all" help:"What they may use, such as labels,multi-node or all,-preemption."`
	Keep     string        `type:"path" placeholder:"FOLDER" help:"Save the random scenarios that differ here."`

	Unpinned bool   `help:"Also run Hadoop with each source of chance set free, and count where it differs from itself."`
	Show     bool   `help:"Print every input with Hadoop's answer, up to the first difference."`
	Record   string `type:"path" placeholder:"FILE" help:"Save the inputs and Hadoop's answers, for the tests."`
	Presets  string `type:"path" env:"YARNBOX_PRESETS" default:"presets" hidden:""`

	loader     scenario.Loader
	comparison *reference.Comparison
}

func (c *compareCommand) Validate() error {
	if len(c.Sources) == 0 && c.Random <= 0 {
		return errors.New("give scenario files or presets, or --random N")
	}
	return nil
}

func (c *compareCommand) Run(r reference.Release) error {
	c.loader = scenario.Loader{Presets: os.DirFS(c.Presets), Fixes: c.Fix, AssumeNodes: true}
	for _, text := range c.Set {
		setting, err := command.ParseSetting(text)
		if err != nil {
			return err
		}
		c.loader.Settings = append(c.loader.Settings, setting)
	}
	return compareWith(r, func(comparison *reference.Comparison) error {
		c.comparison = comparison
		comparison.Verbose, comparison.Unpinned, comparison.Recording = c.Show, c.Unpinned, c.Record != ""
		if err := c.sources(); err != nil {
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

func (c *compareCommand) sources() error {
	for _, source := range c.Sources {
		stream, err := c.capture(source)
		if err != nil {
			return err
		}
		if _, _, err := c.comparison.Add(source, stream); err != nil {
			return err
		}
	}
	return nil
}

func (c *compareCommand) random() error {
	for seed, done := c.Seed, 0; done < c.Random; seed++ {
		name := fmt.Sprintf(seedName, seed)
		stream, err := c.capture(name)
		if err != nil {
			return errors.Join(err, c.keep(seed))
		}
		if len(stream.Steps) < fewestInputs {
			continue
		}
		done++
		_, agree, err := c.comparison.Add(name, stream)
		if err == nil && !agree {
			err = c.keep(seed)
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

func (c *compareCommand) capture(source string) (reference.Stream, error) {
	ctx := context.Background()
	script, err := c.load(ctx, source)
	if err != nil {
		return reference.Stream{}, err
	}
	return reference.Capture(ctx, script)
}

func (c *compareCommand) load(ctx context.Context, source string) (*scenario.Script, error) {
	var seed uint64
	if _, err := fmt.Sscanf(source, seedName, &seed); err == nil && source == fmt.Sprintf(seedName, seed) {
		return c.loader.Parse(ctx, source, c.generate(seed))
	}
	return c.loader.Load(ctx, source)
}

func (c *compareCommand) generate(seed uint64) []byte {
	return []byte(command.FormatAll(hunt.Generate(seed, hunt.Brief{Features: c.Features})))
}

func (c *compareCommand) keep(seed uint64) error {
	if c.Keep == "" {
		return nil
	}
	if err := os.MkdirAll(c.Keep, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(c.Keep, fmt.Sprintf(seedName+".scenario", seed)), c.generate(seed), 0o644)
}
