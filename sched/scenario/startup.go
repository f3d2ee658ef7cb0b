package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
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

// afterStartup is the index that follows the last line of start-up settings.
func afterStartup(lines []command.Line) (at int) {
	for i, line := range lines {
		c := command.Untried(line.Command)
		if command.Starts(c) {
			break
		}
		if _, label := c.(command.LabelAdd); label || c.Role() == command.Config {
			at = i + 1
		}
	}
	return at
}
