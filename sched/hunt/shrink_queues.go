package hunt

import (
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
	plain := without(s.lines, command.KindLabel, func(key string) bool { return strings.Contains(key, "node-label") })
	s.offer(slices.DeleteFunc(plain, is[command.LabelAdd]))

	if len(s.fixed) == 0 {
		flat := without(s.lines, command.KindQueue, func(key string) bool {
			return strings.HasPrefix(key, rootKey) || strings.Contains(key, "queue-mappings")
		})
		s.offer(slices.DeleteFunc(flat, is[command.Base]))
	}
}

// without leaves out the fields of a kind, and some keys.
func without(lines []command.Command, kind command.Kind, dropped func(key string) bool) []command.Command {
	return rewriteAll(withoutKeys(lines, dropped), func(f command.Field, value string) string {
		if f.Kind == kind {
			return ""
		}
		return value
	})
}

// withoutKeys drops the lines that set certain keys.
func withoutKeys(lines []command.Command, dropped func(key string) bool) (kept []command.Command) {
	for _, c := range lines {
		if set, _ := asSet(c); !slices.ContainsFunc(set.Settings, func(s command.Setting) bool { return dropped(s.Key) }) {
			kept = append(kept, c)
		}
	}
	return kept
}

// dropQueues takes out one queue at a time.
func (s *shrinker) dropQueues() {
	for _, key := range startupSettings(s.lines).Names() {
		parent, ok := strings.CutSuffix(key, ".queues")
		if !ok {
			continue
		}
		for _, child := range childrenIn(startupSettings(s.lines), parent) {
			s.offer(withoutQueue(s.lines, parent, child))
		}
	}
}

func childrenIn(settings conf.Settings, parent string) []string {
	return strings.FieldsFunc(settings[parent+".queues"], func(r rune) bool { return r == ',' || r == ' ' })
}

// withoutQueue gives a queue's percentages to its siblings, so that theirs still add up.
func withoutQueue(lines []command.Command, parent, child string) []command.Command {
	settings, prefix := startupSettings(lines), parent+"."+child+"."
	siblings := slices.DeleteFunc(childrenIn(settings, parent), func(name string) bool { return name == child })
	if len(siblings) == 0 {
		return withoutKeys(lines, func(key string) bool { return key == parent+".queues" || strings.HasPrefix(key, prefix) })
	}
	changed := conf.Settings{parent + ".queues": strings.Join(siblings, ",")}
	for _, key := range settings.Names() {
		own, _ := strings.CutPrefix(key, prefix)
		share, err := strconv.ParseFloat(settings[key], 32)
		if isLabelShare := strings.HasPrefix(own, "accessible-node-labels.") && strings.HasSuffix(own, ".capacity"); err != nil || own != "capacity" && !isLabelShare {
			continue
		}
		for _, sibling := range siblings {
			heir := parent + "." + sibling + "." + own
			if had, err := strconv.ParseFloat(settings[heir], 32); err == nil {
				changed[heir] = decimal(had + share)
				changed[strings.TrimSuffix(heir, "capacity")+"maximum-capacity"] = ""
				break
			}
		}
	}
	lines = withoutKeys(lines, func(key string) bool {
		_, replaced := changed[key]
		return replaced || strings.HasPrefix(key, prefix)
	})
	for _, key := range changed.Names() {
		if changed[key] != "" {
			lines = atStartup(lines, setting(command.Setting{Key: key, Value: changed[key]}))
		}
	}
	return lines
}
