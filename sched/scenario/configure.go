package scenario

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/rm"
	"yarnbox/sched/sim"
)

// A StartupError refuses a change that Hadoop would heed only at start-up. Run.DoAtStartup can make it.
type StartupError struct{ Key string }

func (e *StartupError) Error() string {
	return fmt.Sprintf("Hadoop reads %s only at start-up; set it before the first node or job", conf.ShortKey(e.Key))
}

var stockConfig = sync.OnceValue(func() *conf.Config {
	config, err := conf.Parse(conf.Stock())
	if err != nil {
		panic(err)
	}
	return config
})

// settingsOf returns what a line sets.
func settingsOf(c command.Command) []command.Setting {
	switch c := c.(type) {
	case command.Set:
		return c.Settings
	case command.Keep:
		return c.Settings
	}
	return nil
}

// change applies a line to settings, and returns the keys that it names.
func change(settings conf.Settings, c command.Command) (keys []string) {
	switch c := c.(type) {
	case command.Base:
		settings.Unset(conf.SchedulerPrefix + "*")
		if c.Name == command.BaseStock {
			maps.Copy(settings, conf.Stock())
		}
	case command.Unset:
		return change(settings, command.Set{Remove: c.Keys})
	case command.Keep:
		return change(settings, command.Set(c))
	case command.Set:
		for _, key := range c.Remove {
			keys = append(append(keys, conf.FullKey(key)), settings.Unset(key)...)
		}
		for _, s := range c.Settings {
			settings.Set(s.Key, s.Value)
			keys = append(keys, conf.FullKey(s.Key))
		}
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

// startAfresh replaces the world, which has nothing in it but labels, by one with the settings so far.
// If Hadoop would refuse them, the old one stays.
func (r *Run) startAfresh() {
	change(r.settings, command.Set{Settings: r.variant.Settings})
	r.startup.stale = false
	r.version++
	config, err := conf.Parse(r.settings)
	if r.startup.fault = r.blame(err); err != nil {
		return
	}
	now := r.Now()
	r.world = sim.New(config, r.seed)
	if r.options.Tap != nil {
		r.world.RM().SetTap(r.options.Tap(r.settings.Clone()))
	}
	for _, label := range r.startup.labels {
		r.startup.fault = errors.Join(r.startup.fault, r.world.RM().AddLabel(labelOf(label)))
	}
	for now > 0 && r.world.Step(now) {
	}
	r.attach()
}

// blame puts a refusal of the start-up settings at the line that set its key, or else at the last that set a key near it, or any.
func (r *Run) blame(err error) error {
	refusal, ok := errors.AsType[*conf.Refusal](err)
	if !ok {
		return err
	}
	lines := r.lines[:min(r.line, afterStartup(r.lines))]
	if place, ok := r.script.Origins[refusal.Key]; ok && !slices.ContainsFunc(lines, byHand) {
		return place.Wrap(err)
	}
	for _, stem := range []string{refusal.Key[:strings.LastIndex(refusal.Key, ".")+1], ""} {
		for _, line := range slices.Backward(lines) {
			if slices.ContainsFunc(change(conf.Settings{}, line.Command), func(key string) bool { return strings.HasPrefix(key, stem) }) {
				return line.Place.Wrap(err)
			}
		}
	}
	if len(lines) > 0 {
		return lines[len(lines)-1].Place.Wrap(err)
	}
	return err
}

func labelOf(c command.LabelAdd) rm.AddLabel {
	return rm.AddLabel{Name: c.Name, Exclusive: c.Exclusive.Or(true)}
}

func (r *Run) addLabel(c command.LabelAdd) error {
	if r.started {
		if !r.world.RM().Config().Scheduler.LabelsEnabled {
			if err := tryLabels(c); err != nil {
				return err
			}
			if err := r.refreshWith(conf.LabelsEnabledKey, "true"); err != nil {
				return err
			}
		}
		return r.world.RM().AddLabel(labelOf(c))
	}
	labels := append(slices.Clip(r.startup.labels), c)
	if err := tryLabels(labels...); err != nil {
		return err
	}
	r.settings.Set(conf.LabelsEnabledKey, "true")
	r.startup.labels, r.startup.stale = labels, true
	return nil
}

// tryLabels asks a ResourceManager of no consequence whether it would take the labels.
func tryLabels(labels ...command.LabelAdd) error {
	config := *stockConfig()
	config.Scheduler.LabelsEnabled = true
	trial := rm.New(&config, 0)
	for _, label := range labels {
		if err := trial.AddLabel(labelOf(label)); err != nil {
			return err
		}
	}
	return nil
}
