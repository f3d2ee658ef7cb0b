package hunt

import (
	"context"
	"slices"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/diagnose"
)

// A witness is a run that shows a symptom, with the traits that a smaller run must
// share. Without them, shrinking could slide into another bug that looks alike.
type witness struct {
	symptom
	// fixed are start-up settings that stay as they are.
	fixed []command.Command
	lines []command.Command
	// fixes are those on offer, and cure is the first that removes the finding, or len(fixes).
	fixes []command.Fix
	cure  int
	// played is what came of the lines, and finding is the one with the symptom.
	played  trial
	finding diagnose.Finding
}

func (w *witness) whole(lines []command.Command) []command.Command {
	return slices.Concat(w.fixed, lines)
}

func (w *witness) isCurable() bool { return w.cure < len(w.fixes) }

// hangs is false for a wait that ends by itself.
func (w *witness) hangs() bool { return w.finding.Ended == 0 }

// examine learns the traits, given what came of the lines.
func (w *witness) examine(ctx context.Context, played trial) {
	w.played = played
	w.finding, _ = played.shows(w.symptom)
	for w.cure = 0; w.isCurable() && !w.isCuredBy(ctx, w.lines, w.fixes[w.cure].Settings); {
		w.cure++
	}
}

// adopt takes other lines, if they show the same failure.
func (w *witness) adopt(ctx context.Context, lines []command.Command) bool {
	played := playTrial(ctx, w.whole(lines))
	f, shown := played.shows(w.symptom)
	if !shown || w.hangs() && f.Ended != 0 || w.isCurable() && !w.isCuredBy(ctx, lines, w.fixes[w.cure].Settings) {
		return false
	}
	w.lines, w.played, w.finding = lines, played, f
	return true
}

func (w *witness) isCuredBy(ctx context.Context, lines []command.Command, settings []command.Setting) bool {
	if w.panicIn != "" || len(settings) == 0 {
		return false
	}
	return playTrial(ctx, atStartup(w.whole(lines), command.Set{Settings: settings})).isFreeOf(w.kind)
}

// upgradeName names the fix that the hunt offers by itself.
const upgradeName = "upgrade"

func isUpgrade(f command.Fix) bool { return f.Name == upgradeName }

// fixesFor returns the source's first fix that is not on already, and one that puts the switches
// where Hadoop 3.4 has them. More would cure many a finding by luck, by changing its timing.
func fixesFor(lines []command.Command, fixes []command.Fix) []command.Fix {
	settings := startupSettings(lines)
	fixes = slices.DeleteFunc(slices.Clone(fixes), func(f command.Fix) bool {
		return !slices.ContainsFunc(f.Settings, func(s command.Setting) bool { return settings[s.Key] != s.Value })
	})
	fixes = fixes[:min(1, len(fixes))]
	upgrade := command.Fix{Name: upgradeName, Text: "As Hadoop 3.4 does it"}
	for _, s := range conf.SwitchTable() {
		_, chosen := settings[conf.FullKey(s.Name)]
		if s.Origin != conf.Ours && s.Value(settings) != s.Default && (!chosen || !s.IsHadoopKey()) {
			upgrade.Settings = append(upgrade.Settings, command.Setting{Key: conf.FullKey(s.Name), Value: s.Default})
		}
	}
	if slices.ContainsFunc(fixes, isUpgrade) || len(upgrade.Settings) == 0 {
		return fixes
	}
	return append(fixes, upgrade)
}

// settleCure looks again for a cure, which other findings of the long run may have
// hidden, and leaves only those switches in the upgrade that it needs.
func (w *witness) settleCure(ctx context.Context) {
	if !w.isCurable() {
		w.fixes = fixesFor(w.whole(w.lines), slices.DeleteFunc(slices.Clone(w.fixes), isUpgrade))
		w.examine(ctx, w.played)
	}
	if !w.isCurable() || !isUpgrade(w.fixes[w.cure]) {
		return
	}
	w.fixes = slices.Clone(w.fixes)
	fix := &w.fixes[w.cure]
	fix.Settings = thin(ctx, fix.Settings, func(some []command.Setting) bool { return w.isCuredBy(ctx, w.lines, some) })
}
