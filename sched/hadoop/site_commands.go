package hadoop

import (
	"maps"
	"slices"
	"strings"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
)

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
