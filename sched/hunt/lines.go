package hunt

import (
	"slices"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
)

// bare keeps the lines that act on the cluster, with no try, and sets the fixes apart.
// A fix that is turned on becomes its settings.
func bare(commands []command.Command) (lines []command.Command, fixes []command.Fix) {
	for _, c := range commands {
		if fix, ok := c.(command.Fix); ok {
			fixes = append(slices.DeleteFunc(fixes, func(f command.Fix) bool { return f.Name == fix.Name }), fix)
		}
	}
	for _, c := range commands {
		c = command.Untried(c)
		if apply, ok := c.(command.Apply); ok {
			if i := slices.IndexFunc(fixes, func(f command.Fix) bool { return f.Name == apply.Fix }); i >= 0 {
				lines = append(lines, command.Set{Settings: fixes[i].Settings})
			}
		} else if c.Role() != command.Story && c.Role() != command.Layout {
			lines = append(lines, c)
		}
	}
	return lines, fixes
}

// startOf is the place of the first node or job, which ends the start-up configuration.
func startOf(lines []command.Command) int {
	if i := slices.IndexFunc(lines, command.Starts); i >= 0 {
		return i
	}
	return len(lines)
}

func is[C command.Command](c command.Command) bool {
	_, ok := c.(C)
	return ok
}

// setting is the line that sets one key, even one of a Hadoop file that set does not know.
func setting(s command.Setting) command.Command {
	set := command.Set{Settings: []command.Setting{s}}
	if _, known := conf.Lookup(s.Key); !known && isHadoopKey(s.Key) {
		return command.Keep(set)
	}
	return set
}

// atStartup adds settings that win over the other start-up settings.
func atStartup(lines []command.Command, settings ...command.Command) []command.Command {
	start := startOf(lines)
	return slices.Concat(lines[:start], settings, lines[start:])
}

// splitStartup sets the start-up configuration apart, with one key to a line.
func splitStartup(lines []command.Command) (startup, rest []command.Command) {
	start := startOf(lines)
	for _, c := range lines[:start] {
		if set, ok := command.AsSet(c); ok {
			if len(set.Remove) > 0 {
				startup = append(startup, command.Unset{Keys: set.Remove})
			}
			for _, s := range set.Settings {
				startup = append(startup, setting(s))
			}
		} else if c.Role() == command.Config {
			startup = append(startup, c)
		} else {
			rest = append(rest, c)
		}
	}
	return startup, append(rest, lines[start:]...)
}

// startupSettings adds up the keys that are set before the start, without their base.
func startupSettings(lines []command.Command) conf.Settings {
	settings := conf.Settings{}
	for _, c := range lines[:startOf(lines)] {
		set, _ := command.AsSet(c)
		for _, key := range set.Remove {
			settings.Unset(key)
		}
		for _, s := range set.Settings {
			settings.Set(s.Key, s.Value)
		}
	}
	return settings
}

// rewrite returns c with its fields changed, each given as it is written; a blank one is left out.
// It returns nil if that leaves no valid line.
func rewrite(c command.Command, change func(f command.Field, value string) string) command.Command {
	if c.Role() != command.Action {
		return c
	}
	spec, values := command.SpecOf(c), command.Values(c)
	changed := false
	for _, f := range spec.Fields {
		if old, given := values[f.Name]; given {
			values[f.Name] = change(f, old)
			changed = changed || values[f.Name] != old
		}
	}
	if !changed {
		return c
	}
	rewritten, err := spec.Build(values)
	if err != nil {
		return nil
	}
	return rewritten
}

// rewriteAll rewrites every line, and drops those that are then invalid.
func rewriteAll(lines []command.Command, change func(f command.Field, value string) string) (all []command.Command) {
	for _, c := range lines {
		if c = rewrite(c, change); c != nil {
			all = append(all, c)
		}
	}
	return all
}

// replaced returns a copy of the lines with others in place of line i.
func replaced(lines []command.Command, i int, others ...command.Command) []command.Command {
	return slices.Concat(lines[:i], others, lines[i+1:])
}
