package conf

import (
	"fmt"
	"strings"
	"testing"

	"yarnbox/sched/golden"
)

const settingsIntroduction = `# Hadoop's keys

These are the keys that yarnbox knows, with the defaults of Hadoop 3.4. ` + "`cs.`" + ` stands for
` + "`yarn.scheduler.capacity.`, and `<queue>` for a path such as `root.a`" + `. The switches are in [bugs](bugs.md).

The column "Read" says when a change takes effect: at a refresh of the queues, only at start-up, for the next job, or
when a node next starts. A running job keeps its sizes, but unlike in Hadoop its AM follows later changes of the other
MapReduce keys, so that a fix can be turned on while it hangs.

` + "This page is written by `UPDATE=1 go test ./sched/conf`.\n"

func TestSettingsPage(t *testing.T) {
	const path = "../../docs/settings.md"
	var modelled, kept strings.Builder
	for _, key := range Keys() {
		name, help := "`"+strings.Replace(ShortKey(key.Name), "cs.<queue>", "<queue>", 1)+"`", key.Help
		if key.Type == "choice" {
			help += " One of " + shortClass(strings.Join(key.Choices, ", ")) + "."
		}
		if !key.Modelled {
			fmt.Fprintf(&kept, "| %s | %s |\n", name, help)
		} else if strings.Contains(key.Name, ".") {
			fmt.Fprintf(&modelled, "| %s | %s | %s | %v | %s |\n", name, key.Type, shortClass(key.Default), key.Read, help)
		}
	}
	want := fmt.Sprintf("%s\n## Modelled\n\nClasses need their full names.\n\n| Key | Type | Default | Read | Meaning |\n| --- | --- | --- | --- | --- |\n%s"+
		"\n## Kept and not modelled\n\nLoading names any of these that is set to have an effect.\n\n| Key | What is left out |\n| --- | --- |\n%s",
		settingsIntroduction, &modelled, &kept)
	golden.File(t, path, want)
}

var shortClass = strings.NewReplacer(resourcePackage, "", rmPackage+"scheduler.capacity.", "",
	rmPackage+"scheduler.placement.", "", rmPackage+"monitor.capacity.", "").Replace
