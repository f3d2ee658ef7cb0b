package conf

import (
	"maps"
	"slices"
	"strings"
)

// SchedulerPrefix starts every key of capacity-scheduler.xml.
const SchedulerPrefix = "yarn.scheduler.capacity."

// Settings is a set of Hadoop keys and switches, by full name, with their raw values.
type Settings map[string]string

// Stock returns the keys in which Hadoop's own capacity-scheduler.xml differs from the defaults in its code.
func Stock() Settings {
	return Settings{
		SchedulerPrefix + "root.queues":                          "default",
		SchedulerPrefix + "root.default.capacity":                "100",
		SchedulerPrefix + "root.default.acl_submit_applications": "*",
		SchedulerPrefix + "root.default.acl_administer_queue":    "*",
	}
}

// Set gives a value to a key, which may be written in any form that FullKey takes.
// Naming a release forgets the switches set before it.
func (s Settings) Set(key, value string) {
	if key == ReleaseKey {
		s.clearSwitches()
	}
	s[FullKey(key)] = value
}

// Unset removes a key or, if it ends in *, every key that starts with the rest. It returns those that the * stood for.
func (s Settings) Unset(key string) (matched []string) {
	prefix, all := strings.CutSuffix(FullKey(key), "*")
	if !all {
		delete(s, prefix)
		return nil
	}
	for name := range s {
		if strings.HasPrefix(name, prefix) {
			matched = append(matched, name)
			delete(s, name)
		}
	}
	slices.Sort(matched)
	return matched
}

// Clone returns a copy that can be changed.
func (s Settings) Clone() Settings {
	c := make(Settings, len(s))
	maps.Copy(c, s)
	return c
}

// Names returns the keys in order.
func (s Settings) Names() []string { return slices.Sorted(maps.Keys(s)) }

// FullKey returns the name by which Hadoop reads a key: root. and cs. keys get
// the scheduler's prefix, and a deprecated key becomes its successor.
func FullKey(key string) string {
	if strings.HasPrefix(key, "root.") {
		return SchedulerPrefix + key
	}
	if rest, ok := strings.CutPrefix(key, "cs."); ok {
		return SchedulerPrefix + rest
	}
	if successor, ok := deprecated[key]; ok {
		return successor
	}
	return key
}

// ShortKey returns the shortest name that FullKey turns into key.
func ShortKey(key string) string {
	rest, ok := strings.CutPrefix(key, SchedulerPrefix)
	switch {
	case !ok:
		return key
	case strings.HasPrefix(rest, "root."):
		return rest
	}
	return "cs." + rest
}

var deprecated = map[string]string{
	"mapred.job.queue.name":                  "mapreduce.job.queuename",
	"mapred.reduce.tasks":                    "mapreduce.job.reduces",
	"mapred.job.map.memory.mb":               "mapreduce.map.memory.mb",
	"mapred.job.reduce.memory.mb":            "mapreduce.reduce.memory.mb",
	"mapred.map.child.java.opts":             "mapreduce.map.java.opts",
	"mapred.reduce.child.java.opts":          "mapreduce.reduce.java.opts",
	"mapred.task.timeout":                    "mapreduce.task.timeout",
	"mapred.map.max.attempts":                "mapreduce.map.maxattempts",
	"mapred.reduce.max.attempts":             "mapreduce.reduce.maxattempts",
	"mapred.max.tracker.failures":            "mapreduce.job.maxtaskfailures.per.tracker",
	"mapred.max.map.failures.percent":        "mapreduce.map.failures.maxpercent",
	"mapred.max.reduce.failures.percent":     "mapreduce.reduce.failures.maxpercent",
	"mapred.reduce.slowstart.completed.maps": "mapreduce.job.reduce.slowstart.completedmaps",
}
