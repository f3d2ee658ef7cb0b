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
	"yarnbox/sched/phrase"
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
	outlook := w.outlook(ctx)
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
	// The screen shows the finding itself when it comes, so the caption at that moment tells what follows.
	first := w.caption(fmt.Sprintf("Coming at %s: %s", phrase.Duration(w.finding.Time), w.finding.Text))
	last := w.caption(fmt.Sprintf("The %s detector has fired.%s", w.kind, outlook))
	found.Commands = slices.Concat(head, lead[:start], append(w.fixesToShow(), first), lead[start:], []command.Command{last, command.Open{}}, rest)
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

// lasting are the kinds of finding that go on until they end.
var lasting = []diagnose.Kind{diagnose.Progress, diagnose.WaitCycle, diagnose.Churn, diagnose.Proposal}

// outlook says whether a finding ever ends, which it learns by leaving it alone for ages, and what cures the finding.
func (w *witness) outlook(ctx context.Context) (text string) {
	if slices.Contains(lasting, w.kind) {
		later := playTrial(ctx, withWait(w.whole(w.lines), ages)).findings
		if i := slices.IndexFunc(later, func(f diagnose.Finding) bool { return f.Text == w.finding.Text && f.Time == w.finding.Time }); i >= 0 {
			w.finding, text = later[i], " Two hours later, it has not ended."
		}
	}
	if !w.hangs() {
		text = fmt.Sprintf(" It ends by itself at %s.", phrase.Duration(w.finding.Ended))
	}
	if w.isCurable() {
		text += fmt.Sprintf(" The fix %s prevents this.", w.fixes[w.cure].Name)
	}
	return text
}

// caption is silent in a run with a fix on, where it may not be true.
func (w *witness) caption(text string) command.Command {
	if len(w.fixesToShow()) > 0 {
		return command.Say{Text: text, Sides: []string{command.SideBug}}
	}
	return command.Say{Text: text}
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
			switch set, _ := command.AsSet(startup[0]); {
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
