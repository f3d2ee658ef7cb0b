package hadoop

import (
	"maps"
	"slices"
	"strings"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
)

// Names of Hadoop's files, less their extension.
const (
	schedulerFile = "capacity-scheduler"
	mapredFile    = "mapred-site"
)

const rootQueues = conf.SchedulerPrefix + "root.queues"

// property is one entry of a configuration file.
type property struct {
	name, value string
	given       bool // false if the entry has no value
	final       bool
	at          command.Place
	scheduler   bool // it came from a scheduler file, which holds no secrets
}

// site is the sum of the configuration files.
type site struct {
	properties map[string]property
	// replaces says that a whole scheduler file was read, which takes the place of the run's.
	replaces bool
	expanded int // bytes that variables have put in
}

func newSite() site { return site{properties: map[string]property{}} }

func isSchedulerKey(name string) bool { return strings.HasPrefix(name, conf.SchedulerPrefix) }

// addProperties adds a file of that name. One that names root's children is a whole scheduler file, whatever it is called.
func (r *reader) addProperties(file string, properties []property) {
	listsQueues := slices.ContainsFunc(properties, func(p property) bool { return p.name == rootQueues })
	if file == schedulerFile || listsQueues && !strings.HasSuffix(file, "-site") {
		r.site.replaces = true
		maps.DeleteFunc(r.site.properties, func(name string, p property) bool { return p.scheduler && isSchedulerKey(name) })
		file = schedulerFile
	}
	r.overlay(file, properties)
}

// overlay lays properties over those read so far.
func (r *reader) overlay(file string, properties []property) {
	for _, p := range properties {
		if strings.HasPrefix(p.name, "mapred.") {
			p.name = conf.FullKey(p.name)
		}
		p.scheduler = file == schedulerFile
		if file == mapredFile && r.misplaced(p) {
			continue
		}
		switch old := r.site.properties[p.name]; {
		case old.final:
			if p.given && p.value != old.value && used(p.name) {
				r.note(p.at, "%s is ignored here, because %v made it final", conf.ShortKey(p.name), old.at)
			}
		case p.given:
			r.site.properties[p.name] = p
		case p.final:
			old.name, old.final, old.at = p.name, true, p.at
			r.site.properties[p.name] = old
		}
	}
}

// misplaced reports a key in mapred-site that only the daemons read.
func (r *reader) misplaced(p property) bool {
	key, _ := conf.Lookup(p.name)
	if !used(p.name) || key.Read == conf.PerJob {
		return false
	}
	r.note(p.at, "%s is ignored here, because the ResourceManager does not read mapred-site", conf.ShortKey(p.name))
	return true
}

// used reports whether a key is kept. All others are dropped, since their values may be secret.
func used(name string) bool {
	if isSchedulerKey(name) {
		return true
	}
	_, known := conf.Lookup(name)
	return known && conf.FullKey(name) == name && strings.Contains(name, ".")
}
