package hunt

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/scenario"
)

// tell makes a scenario of the witness, which opens at the finding and says what it is.
func (w *witness) tell(ctx context.Context) Found {
	lines := w.whole(w.lines)
	head := []command.Command{command.Version{Number: command.FormatVersion}}
	if w.panicIn != "" {
		head = append(head, command.Title{Text: "yarnbox panics in " + w.panicIn})
		lines = withWait(loosened(joinSettings(lines)), linger)
		return Found{Panic: w.played.stack, After: countCommands(lines), Commands: append(head, lines...)}
	}
	opening := w.opening(ctx)
	// Only a shrinking that was cut short leaves lines that do not apply.
	for _, n := range w.played.notices {
		if i := n.Place.Line - 1; n.Kind == scenario.Skipped {
			lines[i] = command.Try{Command: lines[i]}
		}
	}
	lead, rest := w.splitAtFinding(context.WithoutCancel(ctx), joinSettings(lines))
	for len(rest) > 0 && is[command.Wait](rest[len(rest)-1]) {
		rest = rest[:len(rest)-1]
	}
	start := startOf(lead)
	head = append(head, command.Title{Text: fmt.Sprintf("%s (%s)", titles[w.kind], w.rule)})
	found := Found{Finding: w.finding}
	found.Commands = slices.Concat(head, lead[:start], w.fixesToShow(), opening, lead[start:], w.closing(), rest)
	found.After = countCommands(found.Commands)
	if w.isCurable() {
		found.Cure = w.fixes[w.cure].Name
	}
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

// fixesToShow keeps the source's first fix, which is its main one, and the cure.
func (w *witness) fixesToShow() (shown []command.Command) {
	for i, fix := range w.fixes {
		if i == w.cure || i == 0 && !isUpgrade(fix) {
			shown = append(shown, fix)
		}
	}
	return shown
}

// ages is longer than any of Hadoop's default timers.
const ages = 2 * time.Hour

// opening says what is to come. It leaves a wait alone for ages, to learn whether it ever ends.
func (w *witness) opening(ctx context.Context) []command.Command {
	text := fmt.Sprintf("The %s detector fires at %s.", w.kind, command.FormatDuration(w.finding.Time))
	if w.kind == diagnose.Progress || w.kind == diagnose.WaitCycle {
		for _, f := range playTrial(ctx, withWait(w.whole(w.lines), ages)).findings {
			if f.Time == w.finding.Time && f.Text == w.finding.Text {
				w.finding = f
				if w.hangs() {
					text += " Two hours later, the ask still waits."
				}
				break
			}
		}
	}
	if !w.hangs() {
		text += fmt.Sprintf(" The wait ends by itself at %s.", command.FormatDuration(w.finding.Ended))
	}
	if w.isCurable() {
		text += fmt.Sprintf(" The fix %s prevents it.", w.fixes[w.cure].Name)
	}
	return []command.Command{command.Say{Text: text}}
}

func (w *witness) closing() []command.Command {
	say := command.Say{Text: w.finding.Text}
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
		length += len(conf.ShortKey(s.Key)) + len(s.Value) + 2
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
