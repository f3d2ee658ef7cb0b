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

// maxMisspellings bounds the search for nearest keys, which is slow.
const maxMisspellings = 2000

// settings returns the keys that are kept, in order, with their variables expanded.
func (r *reader) settings() ([]command.Setting, error) {
	var settings []command.Setting
	r.Origins = map[string]command.Place{}
	dropped := 0
	for _, name := range slices.Sorted(maps.Keys(r.site.properties)) {
		switch p := r.site.properties[name]; {
		case !p.given:
		case !used(name):
			if dropped++; dropped <= maxMisspellings {
				r.noteMisspelling(p)
			}
		case len(p.value) > maxValue:
			return nil, fail(p.at, "a value is longer than the limit of %d MB", maxValue/megabyte)
		case strings.Contains(name, "="):
			r.note(p.at, "%q is left out, because a key's name cannot hold an = sign", name)
		default:
			value, err := r.expand(p)
			if err != nil {
				return nil, err
			}
			settings = append(settings, command.Setting{Key: oneLine.Replace(name), Value: tidy(name, value)})
			r.Origins[name] = p.at
		}
	}
	return settings, nil
}

// emrAMLabel is read only by Amazon's build of Hadoop.
const emrAMLabel = "yarn.node-labels.am.default-node-label-expression"

func (r *reader) noteMisspelling(p property) {
	if p.name == emrAMLabel {
		r.note(p.at, "%s is EMR's own, and Apache Hadoop does not read it; to keep AMs on that label, "+
			"set yarn.resourcemanager.node-labels.am.default-node-label-expression", p.name)
		return
	}
	near := conf.NearestKey(p.name)
	if full := conf.FullKey(p.name); full != p.name {
		near = full
	}
	if strings.Contains(near, ".") && strings.Contains(p.name, ".") {
		r.note(p.at, "%s is not read; did you mean %s?", p.name, near)
	}
}

// oneLine changes no value's meaning: wherever Hadoop trims, it trims spaces too.
var oneLine = strings.NewReplacer("\r", " ", "\n", " ", "\t", " ")

// tidy keeps only the heap size of JVM options, because the others may hold passwords.
func tidy(name, value string) string {
	if strings.HasSuffix(name, ".java.opts") && !isSchedulerKey(name) {
		return strings.TrimSpace(strings.Join(conf.HeapOption.FindAllString(oneLine.Replace(value), -1), ""))
	}
	return oneLine.Replace(value)
}

// emitSettings gives each queue a line of its own, unless the settings have to be a single refresh.
func (r *reader) emitSettings() error {
	settings, err := r.settings()
	if err != nil {
		return err
	}
	if r.Started {
		return r.emitRefresh(settings)
	}
	if r.site.replaces {
		if err := r.emit(r.Origins[rootQueues], command.Base{Name: command.BaseNone}); err != nil {
			return err
		}
	}
	for len(settings) > 0 {
		n := 1
		for n < len(settings) && stem(settings[n].Key) == stem(settings[0].Key) {
			n++
		}
		if err := r.emit(r.Origins[settings[0].Key], command.Set{Settings: settings[:n]}); err != nil {
			return err
		}
		settings = settings[n:]
	}
	return nil
}

func stem(key string) string { return key[:strings.LastIndex(key, ".")] }

// emitRefresh sets only what differs, so that an unchanged start-up key does not stop the refresh.
func (r *reader) emitRefresh(settings []command.Setting) error {
	var set command.Set
	for _, s := range settings {
		if old, ok := r.Settings[s.Key]; ok && old == s.Value {
			continue
		}
		if key, _ := conf.Lookup(s.Key); key.Read != conf.AtStart || strings.TrimSpace(s.Value) != key.Default || r.Settings[s.Key] != "" {
			set.Settings = append(set.Settings, s)
		}
	}
	for _, name := range r.Settings.Names() {
		if _, kept := r.Origins[name]; r.site.replaces && isSchedulerKey(name) && !kept {
			set.Remove = append(set.Remove, name)
		}
	}
	if set.Settings == nil && set.Remove == nil {
		return nil
	}
	return r.emit(command.Place{File: r.Origins[rootQueues].File}, set)
}
