package scenario

import (
	"fmt"
	"slices"
	"strings"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
)

// fixesOf lets a later line replace an earlier one of the same name.
func fixesOf(lines []command.Line) (fixes []command.Fix) {
	for _, line := range lines {
		if fix, ok := line.Command.(command.Fix); ok {
			fixes = append(slices.DeleteFunc(fixes, func(f command.Fix) bool { return f.Name == fix.Name }), fix)
		}
	}
	return fixes
}

func fixNames(fixes []command.Fix) (names []string) {
	for _, f := range fixes {
		names = append(names, f.Name)
	}
	return names
}

func findFix(fixes []command.Fix, name string) (command.Fix, error) {
	if len(fixes) == 0 {
		return command.Fix{}, fmt.Errorf("there is no fix %q: this scenario has no fix lines", name)
	}
	if i := slices.Index(fixNames(fixes), name); i >= 0 {
		return fixes[i], nil
	}
	return command.Fix{}, command.Unknown("fix", name, fixNames(fixes))
}

func sides(fixes []command.Fix) []string {
	return append([]string{command.SideBug, command.SideFixed}, fixNames(fixes)...)
}

// Fixes lists the remedies that the run's lines offer.
func (r *Run) Fixes() []command.Fix { return r.outline.fixes }

// Applied names the fixes that are on, however their settings were made. One that is only a part of another is left out.
func (r *Run) Applied() (names []string) {
	on := slices.DeleteFunc(slices.Clone(r.Fixes()), func(f command.Fix) bool { return !holdsAll(r.settings, f.Settings) })
	for _, part := range on {
		if !slices.ContainsFunc(on, func(whole command.Fix) bool { return includes(whole, part) }) {
			names = append(names, part.Name)
		}
	}
	return names
}

func holdsAll(settings conf.Settings, wanted []command.Setting) bool {
	return !slices.ContainsFunc(wanted, func(s command.Setting) bool {
		value, set := settings[conf.FullKey(s.Key)]
		return !set || !strings.EqualFold(value, s.Value)
	})
}

func includes(whole, part command.Fix) bool {
	return len(whole.Settings) > len(part.Settings) &&
		!slices.ContainsFunc(part.Settings, func(s command.Setting) bool { return !slices.Contains(whole.Settings, s) })
}

// tells reports whether a caption is meant for this run. The bug's story is not told over a side with other settings.
func (r *Run) tells(say command.Say) bool {
	if len(say.Sides) == 0 {
		return true
	}
	names := r.Applied()
	switch {
	case len(names) > 0:
		names = append(names, command.SideFixed)
	case len(r.variant.Settings) == 0:
		names = append(names, command.SideBug)
	}
	return slices.ContainsFunc(say.Sides, func(side string) bool { return slices.Contains(names, side) })
}
