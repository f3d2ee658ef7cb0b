// Package check tells an operator whether Hadoop would accept a configuration, and what it means.
package check

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"yarnbox/sched"
	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/phrase"
)

// Subject is a configuration that was accepted, on the cluster that came with it.
type Subject struct {
	Scheduler *sched.Scheduler
	// Assumed says that the sources brought no nodes.
	Assumed bool
	// Notes are what the readers of the files had to assume or leave out.
	Notes []string
	// Origins tells where keys, by their full names, got their values.
	Origins map[string]command.Place
}

// Write prints the verdict, each partition's queue tree, and the keys that have no effect.
func Write(w io.Writer, s Subject) error {
	var out strings.Builder
	out.WriteString("Hadoop 3.4 would accept this configuration.\n")
	notes := s.Scheduler.Config.Notes()
	if i := slices.IndexFunc(notes, func(n conf.Note) bool { return n.Key == conf.SchedulerClassKey }); i >= 0 {
		fmt.Fprintf(&out, "But see %s.\n", command.Printable(notes[i].String()))
		notes = slices.Delete(notes, i, i+1)
	}
	writeSummary(&out, s.Scheduler)
	for p := range s.Scheduler.Partitions {
		writeTree(&out, s, sched.Partition(p))
	}
	writeList(&out, "Warnings", s.warnings())
	writeList(&out, "Keys that do nothing", s.useless(notes))
	writeList(&out, "Keys that yarnbox keeps and does not follow", conf.Summarise(notes, conf.Unmodelled))
	writeList(&out, "Assumed or left out", s.Notes)
	_, err := io.WriteString(w, out.String())
	return err
}

// Verdict words an error from loading as the answer to the question, if it is Hadoop's refusal.
func Verdict(err error) error {
	if r, ok := errors.AsType[*conf.Refusal](err); ok && !r.Ours {
		return fmt.Errorf("Hadoop 3.4 would refuse this configuration.\n%w", err) //nolint:staticcheck // a whole sentence
	}
	return err
}

// useless gives each key a line of its own, since each is something to mend.
func (s Subject) useless(notes []conf.Note) (lines []string) {
	for _, note := range notes {
		if note.Kind != conf.Useless {
			continue
		}
		line := note.String()
		if at := s.Origins[note.Key]; at.File != "" {
			at.File = filepath.Base(at.File)
			line += " (" + at.String() + ")"
		}
		lines = append(lines, line)
	}
	return lines
}

func writeList(out *strings.Builder, title string, lines []string) {
	if len(lines) > 0 {
		fmt.Fprintf(out, "\n%s:\n", title)
	}
	for _, line := range lines {
		fmt.Fprintf(out, "  %s\n", command.Printable(line))
	}
}

func writeSummary(out *strings.Builder, s *sched.Scheduler) {
	c, leaves, preemption := s.Config, 0, "off"
	for q := range s.Queues() {
		if q.IsLeaf() {
			leaves++
		}
	}
	if c.Preemption.Enabled {
		preemption = "on"
	}
	fmt.Fprintf(out, "\n%d %s, %v, preemption %s.\n", leaves, phrase.Agree(leaves, "leaf", "leaves"), c.Scheduler.Calculator, preemption)
	fmt.Fprintf(out, "Containers range from %s to %s.\n", amount(c, c.Scheduler.MinAllocation), amount(c, c.Scheduler.MaxAllocation))
}
