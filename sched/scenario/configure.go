package scenario

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/rm"
)

// change applies a line to settings, and returns the keys that it names.
func change(settings conf.Settings, c command.Command) (keys []string) {
	if base, ok := c.(command.Base); ok {
		settings.Unset(conf.SchedulerPrefix + "*")
		if base.Name == command.BaseStock {
			maps.Copy(settings, conf.Stock())
		}
	}
	set, _ := command.AsSet(c)
	for _, key := range set.Remove {
		keys = append(append(keys, conf.FullKey(key)), settings.Unset(key)...)
	}
	for _, s := range set.Settings {
		settings.Set(s.Key, s.Value)
		keys = append(keys, conf.FullKey(s.Key))
	}
	return keys
}

func (r *Run) configure(c command.Command) error {
	switch c := c.(type) {
	case command.Seed:
		r.seed = c.Value
		r.world.Seed(c.Value)
		return nil
	case command.Apply:
		fix, err := findFix(r.Fixes(), c.Fix)
		if err != nil || r.variant.without == c.Fix {
			return err
		}
		return r.configure(command.Set{Settings: fix.Settings})
	case command.Base:
		if r.started {
			return errors.New("base must come before the first node or job")
		}
	case command.Unset:
		for _, key := range c.Keys {
			if _, set := r.settings[conf.FullKey(key)]; !set && !strings.HasSuffix(key, "*") {
				if _, known := conf.Lookup(key); !known {
					return conf.CheckSetting(key, "")
				}
			}
		}
	}
	if !r.started {
		change(r.settings, c)
		r.startup.stale = true
		return nil
	}
	settings := r.settings.Clone()
	keys := change(settings, c)
	for _, name := range keys {
		if key, _ := conf.Lookup(name); key.Read == conf.AtStart && settings[name] != r.settings[name] {
			return &StartupError{Key: name}
		}
	}
	return r.reconfigure(settings, keys)
}

// reconfigure is one refresh, unless only switches change. A release is more, as it implies some of Hadoop's own keys.
func (r *Run) reconfigure(settings conf.Settings, keys []string) error {
	if slices.ContainsFunc(keys, func(key string) bool { _, is := conf.LookupSwitch(key); return !is }) {
		if err := r.world.RM().RefreshQueues(rm.RefreshQueues{Settings: settings}); err != nil {
			return err
		}
		r.noteUnmodelled(keys)
	} else {
		switches, err := conf.ParseSwitches(settings)
		if err != nil {
			return err
		}
		r.world.RM().SetSwitches(rm.SetSwitches{Switches: switches})
	}
	r.settings = settings
	return nil
}

func (r *Run) refreshWith(key, value string) error {
	settings := r.settings.Clone()
	settings.Set(key, value)
	return r.reconfigure(settings, []string{conf.FullKey(key)})
}
