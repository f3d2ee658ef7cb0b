package conf

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"yarnbox/sched/phrase"
)

// Note says that a key is set and does less than one would think.
type Note struct {
	Key  string // its full name
	Kind NoteKind
	Text string
}

// NoteKind says whether a note is about Hadoop or about yarnbox.
type NoteKind uint8

// The kinds of notes.
const (
	Useless    NoteKind = iota // the key does nothing in Hadoop either
	Unmodelled                 // it has an effect that yarnbox leaves out
)

func (n Note) String() string { return ShortKey(n.Key) + ": " + n.Text }

// Summarise returns a line for each reason among the notes of one kind. It names a key once, however many queues have it.
func Summarise(notes []Note, kind NoteKind) (lines []string) {
	type group struct{ text, row string }
	keys, groups := map[group][]string{}, map[string][]group{}
	for _, note := range notes {
		if note.Kind != kind {
			continue
		}
		row, _ := Lookup(note.Key)
		s := group{note.Text, row.Name}
		if groups[s.text] == nil {
			lines = append(lines, s.text)
		}
		if keys[s] == nil {
			groups[s.text] = append(groups[s.text], s)
		}
		keys[s] = append(keys[s], ShortKey(note.Key))
	}
	for i, text := range lines {
		var names []string
		for _, s := range groups[text] {
			if n := len(keys[s]); n > 2 {
				keys[s] = []string{fmt.Sprintf("%s and %d more like it", keys[s][0], n-1)}
			}
			names = append(names, keys[s]...)
		}
		lines[i] = strings.Join(names, ", ") + ": " + text
	}
	return lines
}

// maxSuggestions bounds the search for nearest names, which is slow.
const maxSuggestions = 100

// Notes names, in order, the keys that are set and have no effect here.
func (c *Config) Notes() []Note {
	var notes []Note
	stock := Stock()
	for _, name := range c.names {
		if value, ok := stock[name]; ok && value == c.settings[name] {
			continue
		}
		if kind, text := c.note(name, len(notes) < maxSuggestions); text != "" {
			notes = append(notes, Note{Key: name, Kind: kind, Text: text})
		}
	}
	return notes
}

func (c *Config) note(name string, suggest bool) (NoteKind, string) {
	key, known := Lookup(name)
	if !known {
		if suggest {
			return Useless, "Hadoop has no such key" + suggestion(NearestKey(name))
		}
		return Useless, "Hadoop has no such key"
	}
	value := c.settings[name]
	if k, ok := splitQueueKey(name); ok {
		if text := c.uselessOnQueue(k, value, suggest); text != "" {
			return Useless, text
		}
	}
	if key.check != nil {
		if err := key.check(value); errors.Is(err, errIgnored) {
			return Useless, err.Error() + ", so the default holds"
		}
	}
	return Unmodelled, c.unmodelled(key, Trim(value))
}

func (c *Config) unmodelled(key Key, value string) string {
	switch name := strings.TrimPrefix(key.Name, cs); {
	case !key.Modelled && !harmless(name, value):
		return "not modelled: " + key.Help
	case name == SchedulerClassKey && value != capacityScheduler:
		return "this selects " + value[strings.LastIndex(value, ".")+1:] + ", so Hadoop would not use these queues; yarnbox runs the CapacityScheduler all the same"
	case name == "legacy-queue-mode.enabled" && !c.raw.legacyMode:
		return "not modelled: capacity vectors, and siblings that mix kinds of capacity; their shares here will differ from Hadoop's"
	case value == packingSorting:
		return "Hadoop 3.4 has no such class; a real ResourceManager needs one of your own that groups the fullest node first"
	case name == "<queue>.reservable" && strings.EqualFold(value, "true"):
		return "not modelled: the reservation system; apps go to the queue's default child"
	case name == "<queue>.ordering-policy" && strings.HasPrefix(value, "fifo-"):
		return "not modelled: " + value + " acts as fifo"
	case name == rm+"scheduler.monitor.policies" && slices.ContainsFunc(c.raw.policies, func(p string) bool { return p != preemptionPolicy }):
		return "not modelled: policies other than preemption"
	}
	return ""
}

// harmless reports whether an unmodelled key holds a value that asks for nothing, as in Hadoop's stock file.
func harmless(name, value string) bool {
	if strings.Contains(name, ".acl_") {
		return value == "*"
	}
	return slices.Contains([]string{"", "-1", "false", "disabled", "file", "user-group", "app-name"}, value)
}

// uselessOnQueue says why Hadoop does not act on a queue's key, if it does not.
func (c *Config) uselessOnQueue(k queueKey, value string, suggest bool) string {
	q := c.queues.byPath[k.path]
	switch {
	case q == nil && k.suffix == "state" && strings.EqualFold(Trim(value), "STOPPED"):
		return "" // this is how a refresh removes a queue
	case q == nil:
		return c.unlisted(k.path, suggest)
	case k.template == managedPrefix && q.AutoCreate.Mode != Managed:
		return "auto-create-child-queue.enabled is not true on " + q.Path
	case k.template != "" && k.template != managedPrefix && q.AutoCreate.Mode != Flexible:
		return flexiblePrefix + "enabled is not true on " + q.Path
	case k.template != "":
		return ""
	case len(k.rows) == 1 && q.ignores(k.rows[0]) && (!q.raw.reservable || !slices.Contains(planKeys, k.suffix)):
		if q.Leaf {
			return "only a parent reads it, and " + q.Path + " is a leaf"
		}
		return "only a leaf reads it, and " + q.Path + " does not hand it down"
	case !q.CanUse(k.label):
		return fmt.Sprintf("the label %q is not among the queue's %s", k.label, labelsKey)
	}
	return c.uselessValue(q, strings.TrimPrefix(k.suffix, labelPrefix(k.label)), value)
}

func (c *Config) uselessValue(q *Queue, suffix, value string) string {
	percent, notNumber := parseFloat32(value)
	switch {
	case suffix == labelsKey && q.isRoot() && Trim(value) != "*":
		return "root can always use every label"
	case suffix != "capacity" && suffix != "maximum-capacity":
		return ""
	case suffix == "capacity" && q.isRoot() && notNumber == nil && percent != 100:
		return "root's capacity is always 100"
	case suffix == "maximum-capacity" && q.Absolute && notNumber == nil && percent != 100 && percent != -1:
		return "a queue with absolute resources ignores a percentage here"
	case suffix == "maximum-capacity" && !q.Absolute && bracketed(value):
		return "resources here act as 100% unless the capacity is in resources too"
	case bracketed(value) && !absoluteForm.MatchString(value) && c.raw.legacyMode:
		return "a capacity vector counts as 0 unless cs.legacy-queue-mode.enabled is false"
	}
	if _, skipped, _ := c.parseAbsolute(value); skipped != nil && !weightVector.MatchString(value) {
		return fmt.Sprintf("Hadoop skips %s; the resources are %s, and units are like Mi and Gi",
			strings.Join(skipped, ","), strings.Join(append([]string{"memory", "vcores"}, c.CustomResources...), ", "))
	}
	return ""
}

// unlisted explains a path that names no queue, unless one may be created there.
func (c *Config) unlisted(path string, suggest bool) string {
	child, parent := path, parentOf(path)
	for c.queues.byPath[parent] == nil {
		child, parent = parent, parentOf(parent)
	}
	q, name := c.queues.byPath[parent], child[len(parent)+1:]
	if q.AutoCreate.Mode != NoAutoCreate || name == "*" {
		return ""
	}
	text := fmt.Sprintf("%s.queues does not list %s", parent, name)
	if suggest {
		if near := phrase.Nearest(name, split(q.raw.children, ",")); near != "" {
			text += "; did you mean " + near + "?"
		}
	}
	return text
}
