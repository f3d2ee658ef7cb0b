// Command tool is what the scripts in sched/reference run.
package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"

	"github.com/alecthomas/kong"

	"yarnbox/sched/reference"
)

type cli struct {
	reference.Release

	Compare compareCommand `cmd:"" help:"Play scenarios on yarnbox and on Hadoop, and print the first difference of each."`
	Accepts acceptsCommand `cmd:"" help:"Ask Hadoop and yarnbox whether they start with some settings, and what each queue gets."`
	Bench   benchCommand   `cmd:"" help:"Time yarnbox's scheduler against Hadoop's."`
}

// errDiffer ends a comparison whose differences have been printed.
var errDiffer = errors.New("not all agree")

func main() {
	var c cli
	command := kong.Parse(&c, kong.Name("sched/reference"))
	err := command.Run(c.Release)
	switch {
	case errors.Is(err, errDiffer):
		os.Exit(1)
	case err != nil:
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

type benchCommand struct {
	Only *regexp.Regexp `arg:"" default:"." help:"Only the workloads whose names match."`
}

func (c benchCommand) Run(r reference.Release) error { return reference.Bench(r, c.Only, os.Stdout) }
