package hunt

import (
	"context"
	"fmt"
	"slices"
	"sort"
	"strings"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/diagnose"
)

// tell makes a scenario of the witness, which opens at the finding and says what it is.
func (w *witness) tell(ctx context.Context) Found {
	lines := append(joinSettings(w.whole(w.lines)), command.Wait{Time: linger})
	t := playTrial(ctx, lines)
	if t.err != nil {
		lines = loosened(lines)
		t = playTrial(ctx, lines)
	}
	head := []command.Command{command.Version{Number: command.FormatVersion}}
	if t.panicIn != "" {
		head = append(head, command.Title{Text: "yarnbox panics in " + t.panicIn})
		return Found{Panic: t.stack, After: countCommands(lines), Commands: append(head, lines...)}
	}

	found := Found{}
	found.Finding, _ = t.shows(w.symptom)
	if w.isCurable() {
		found.Cure = w.fixes[w.cure].Name
	}
	lead, rest := splitAt(ctx, lines, found.Finding.Time)
	title := command.Title{Text: fmt.Sprintf("%s: %s", titles[w.kind], w.rule)}
	start := startOf(lead)
	found.Commands = slices.Concat(append(head, title), lead[:start], w.fixesToShow(),
		[]command.Command{w.opening(found.Finding)}, lead[start:], w.closing(found.Finding), rest)
	found.After = countCommands(found.Commands)
	return found
}

var titles = map[diagnose.Kind]string{
	diagnose.Conservation:  "A total is wrong",
	diagnose.LivePlacement: "A container is placed where it cannot run",
	diagnose.Progress:      "An ask waits beside free room",
	diagnose.Churn:         "A reservation is made again and again",
	diagnose.Proposal:      "The scheduler refuses its own proposal",
	diagnose.WaitCycle:     "A job is deadlocked",
	diagnose.OverLimit:     "A queue passes its maximum",
}

// splitAt parts the lines once all of that instant has happened, and drops the waits at their end.
func splitAt(ctx context.Context, lines []command.Command, at time.Duration) (lead, rest []command.Command) {
	endOf := func(n int) time.Duration { return playTrial(ctx, lines[:n]).end }
	start := startOf(lines)
	n := start + sort.Search(len(lines)-start, func(i int) bool { return endOf(start+i+1) > at })
	lead, rest = slices.Clone(lines[:n]), slices.Clone(lines[n:])
	if len(rest) > 0 {
		wait, isWait := rest[0].(command.Wait)
		if left := at - endOf(n); !isWait {
			lead, rest = append(lead, rest[0]), rest[1:]
		} else if left > 0 {
			lead, rest[0] = append(lead, command.Wait{Time: left}), command.Wait{Time: wait.Time - left}
		}
	}
	for len(rest) > 0 && is[command.Wait](rest[len(rest)-1]) {
		rest = rest[:len(rest)-1]
	}
	return joinWaits(lead), rest
}

func joinWaits(lines []command.Command) (joined []command.Command) {
	for _, c := range lines {
		if last := len(joined) - 1; last >= 0 && is[command.Wait](c) && is[command.Wait](joined[last]) {
			joined[last] = command.Wait{Time: joined[last].(command.Wait).Time + c.(command.Wait).Time}
		} else {
			joined = append(joined, c)
		}
	}
	return joined
}

// fixesToShow keeps the source's first fix, which is its main one, and the cure.
func (w *witness) fixesToShow() (shown []command.Command) {
	for i, fix := range w.fixes {
		if i == w.cure || i == 0 && fix.Name != upgradeName {
			shown = append(shown, fix)
		}
	}
	return shown
}

func (w *witness) opening(f diagnose.Finding) command.Command {
	text := fmt.Sprintf("The %s detector fires at %s.", f.Kind, command.FormatDuration(f.Time))
	if f.Ended > 0 {
		text += fmt.Sprintf(" The wait ends by itself at %s.", command.FormatDuration(f.Ended))
	}
	if w.isCurable() {
		text += fmt.Sprintf(" With the fix %s, it does not.", w.fixes[w.cure].Name)
	}
	return command.Say{Text: text}
}

func (w *witness) closing(f diagnose.Finding) []command.Command {
	say := command.Say{Text: f.Text}
	if len(w.fixesToShow()) > 0 {
		say.Sides = []string{command.SideBug}
	}
	return []command.Command{say, command.Open{}}
}

// longestSet is about how many characters of keys go on one line.
const longestSet = 500

// joinSettings gathers the start-up keys on few lines, with those of queues apart from the others.
func joinSettings(lines []command.Command) []command.Command {
	startup, rest := splitStartup(lines)
	var joined []command.Command
	for len(startup) > 0 {
		var others, queues, unknown []command.Setting
		for ; len(startup) > 0 && (is[command.Set](startup[0]) || is[command.Keep](startup[0])); startup = startup[1:] {
			switch set, _ := asSet(startup[0]); {
			case is[command.Keep](startup[0]):
				unknown = append(unknown, set.Settings...)
			case strings.HasPrefix(set.Settings[0].Key, rootKey):
				queues = append(queues, set.Settings...)
			default:
				others = append(others, set.Settings...)
			}
		}
		joined = slices.Concat(joined, setLines(others), setLines(queues))
		if len(unknown) > 0 {
			joined = append(joined, command.Keep{Settings: unknown})
		}
		if len(startup) > 0 {
			joined, startup = append(joined, startup[0]), startup[1:]
		}
	}
	return append(joined, rest...)
}

func setLines(settings []command.Setting) (lines []command.Command) {
	from, length := 0, 0
	for i, s := range settings {
		length += len(command.ShortKey(s.Key)) + len(s.Value) + 2
		if length >= longestSet || i == len(settings)-1 {
			lines = append(lines, command.Set{Settings: settings[from : i+1]})
			from, length = i+1, 0
		}
	}
	return lines
}

// countCommands counts the lines that act on the cluster, as they would be written.
func countCommands(commands []command.Command) int {
	lines, _ := bare(commands)
	return len(joinSettings(lines))
}
