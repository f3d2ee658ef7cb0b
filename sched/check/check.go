// Package check tells an operator whether Hadoop would accept a configuration, and what it means.
package check

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"yarnbox/sched"
	"yarnbox/sched/command"
	"yarnbox/sched/conf"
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
	out.WriteString("Hadoop 3.4 would accept this configuration.\n\n")
	writeSummary(&out, s.Scheduler)
	for p := range s.Scheduler.Partitions {
		writeTree(&out, s, sched.Partition(p))
	}
	notes := s.Scheduler.Config.Notes()
	writeList(&out, "Keys that do nothing", s.describe(notes, conf.Useless))
	writeList(&out, "Keys that yarnbox keeps and does not follow", s.describe(notes, conf.Unmodelled))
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

func (s Subject) describe(notes []conf.Note, kind conf.NoteKind) (lines []string) {
	for _, note := range notes {
		if note.Kind != kind {
			continue
		}
		line := note.String()
		if at, ok := s.Origins[note.Key]; ok {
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
	leaves := 0
	for q := range s.Queues() {
		if q.IsLeaf() {
			leaves++
		}
	}
	c := s.Config
	fmt.Fprintf(out, "%s, %v, preemption %s.\n", counted(leaves, "leaf", "leaves"), c.Scheduler.Calculator, onOff(c.Preemption.Enabled))
	fmt.Fprintf(out, "Containers range from %s to %s.\n", amount(c, c.Scheduler.MinAllocation), amount(c, c.Scheduler.MaxAllocation))
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}
