package hunt

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
)

const rootKey = conf.SchedulerPrefix + "root."

// dropFeatures takes out all labels, or the whole queue tree. Hadoop would refuse
// a configuration that had lost only some of their lines.
func (s *shrinker) dropFeatures() {
	plain := without(s.lines, command.KindLabel, "", func(key string) bool { return strings.Contains(key, "node-label") })
	s.offer(slices.DeleteFunc(plain, is[command.LabelAdd]))

	flat := without(s.lines, command.KindQueue, "default", func(key string) bool {
		return strings.HasPrefix(key, rootKey) || strings.Contains(key, "queue-mappings")
	})
	s.offer(slices.DeleteFunc(flat, is[command.Base]))
}

// without drops some keys, and the fields of a kind. Those that a line must have get a stand-in.
func without(lines []command.Command, kind command.Kind, standIn string, dropped func(key string) bool) []command.Command {
	return rewriteAll(withoutKeys(lines, dropped), func(f command.Field, value string) string {
		switch {
		case f.Kind != kind:
			return value
		case f.Required:
			return standIn
		}
		return ""
	})
}

// withoutKeys drops the lines that set certain keys.
func withoutKeys(lines []command.Command, dropped func(key string) bool) (kept []command.Command) {
	for _, c := range lines {
		if set, _ := command.AsSet(c); !slices.ContainsFunc(set.Settings, func(s command.Setting) bool { return dropped(s.Key) }) {
			kept = append(kept, c)
		}
	}
	return kept
}

// manySettings is more than it pays to try one at a time.
const manySettings = 60

// fewerQueues thins a large tree from the top down, many siblings at a time.
func (s *shrinker) fewerQueues() {
	parents := []string{conf.SchedulerPrefix + "root"}
	for i := 0; i < len(parents) && startOf(s.lines) > manySettings; i++ {
		kept := thin(s.ctx, childrenIn(startupSettings(s.lines), parents[i]), func(rest []string) bool {
			return s.offer(withoutQueues(s.lines, parents[i], func(child string) bool { return !slices.Contains(rest, child) }))
		})
		for _, child := range kept {
			parents = append(parents, parents[i]+"."+child)
		}
	}
}

// simplerQueues takes out one queue at a time, and gives those that stay even shares.
func (s *shrinker) simplerQueues() {
	for _, key := range startupSettings(s.lines).Names() {
		parent, ok := strings.CutSuffix(key, ".queues")
		if !ok {
			continue
		}
		for _, child := range childrenIn(startupSettings(s.lines), parent) {
			s.offer(withoutQueues(s.lines, parent, func(name string) bool { return name == child }))
		}
		s.offer(evenShares(s.lines, parent))
	}
}

func childrenIn(settings conf.Settings, parent string) []string {
	return strings.FieldsFunc(settings[parent+".queues"], func(r rune) bool { return r == ',' || r == ' ' })
}

// shareKey matches the end of the key of a queue's capacity in any partition.
var shareKey = regexp.MustCompile(`^(accessible-node-labels\.[^.]+\.)?capacity$`)

// withoutQueues hands some queues' jobs to a sibling, and their percentages too, so that theirs still add up.
func withoutQueues(lines []command.Command, parent string, gone func(child string) bool) []command.Command {
	settings := startupSettings(lines)
	children := childrenIn(settings, parent)
	siblings := slices.DeleteFunc(slices.Clone(children), gone)
	isGone := func(child string) bool { return gone(child) && slices.Contains(children, child) }
	changed, heir := conf.Settings{parent + ".queues": strings.Join(siblings, ",")}, parent
	if len(siblings) > 0 {
		heir += "." + siblings[0]
	}
	for _, key := range settings.Names() {
		below, isBelow := strings.CutPrefix(key, parent+".")
		child, own, _ := strings.Cut(below, ".")
		if !isBelow || own == "" || !isGone(child) {
			continue
		}
		changed[key] = ""
		if share, err := strconv.ParseFloat(settings[key], 32); err == nil && heir != parent && shareKey.MatchString(own) {
			had, _ := strconv.ParseFloat(cmp.Or(changed[heir+"."+own], settings[heir+"."+own]), 32) // it may have had none
			changed[heir+"."+own] = decimal(had + share)
			changed[heir+"."+strings.TrimSuffix(own, "capacity")+"maximum-capacity"] = ""
		}
	}
	return rewriteAll(withSettings(lines, changed), func(f command.Field, queue string) string {
		if f.Kind == command.KindQueue && isGone(strings.TrimPrefix(queue, conf.ShortKey(parent)+".")) {
			return conf.ShortKey(heir)
		}
		return queue
	})
}

// evenShares gives a queue's children nearly equal percentages, in whole tens.
func evenShares(lines []command.Command, parent string) []command.Command {
	children, changed := childrenIn(startupSettings(lines), parent), conf.Settings{}
	for i, child := range children {
		changed[parent+"."+child+".capacity"] = strconv.Itoa((10 + i) / len(children) * 10)
	}
	return withSettings(lines, changed)
}

// withSettings changes start-up keys, and removes those whose new value is empty.
func withSettings(lines []command.Command, changed conf.Settings) []command.Command {
	old := startupSettings(lines)
	differs := func(key string) bool {
		value, given := changed[key]
		return given && value != old[key]
	}
	var added []command.Command
	for _, key := range changed.Names() {
		if differs(key) && changed[key] != "" {
			added = append(added, setting(command.Setting{Key: key, Value: changed[key]}))
		}
	}
	return atStartup(withoutKeys(lines, differs), added...)
}
