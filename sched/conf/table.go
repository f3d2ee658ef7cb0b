package conf

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// table is every key and switch, arranged for looking up.
type table struct {
	all      []Key
	exact    map[string]Key
	patterns []pattern // of the keys with a name in them, other than a queue's
	ofQueue  []Key     // named by what follows the path
	suffixes map[string][]Key
}

type pattern struct {
	*regexp.Regexp
	key Key
}

var placeholder = regexp.MustCompile(`<\w+>`)

var theTable = sync.OnceValue(func() *table {
	// The rows' fields are never filled, so they may point anywhere.
	c, q := new(Config), new(Queue)
	global := slices.Concat(c.globalKeys(), sorterKeys("<policy>", nil, nil), resourceKeys("<type>", nil, nil),
		[]Key{userKey("<user>", nil)}, unmodelledKeys, switchKeys())
	t := &table{exact: map[string]Key{}, suffixes: map[string][]Key{}}
	t.ofQueue = slices.Concat(q.shapeKeys(), shareKeys("", nil, nil, nil), shareKeys(labelPrefix("<label>"), nil, nil, nil),
		q.keys(), []Key{weightKey("<user>", nil)}, unmodelledQueueKeys)
	for _, key := range t.ofQueue {
		suffix := key.Name
		key.Name = cs + "<queue>." + suffix
		t.suffixes[suffix] = append(t.suffixes[suffix], key)
		t.all = append(t.all, key)
	}
	for _, key := range global {
		if placeholder.MatchString(key.Name) {
			expression := placeholder.ReplaceAllString(regexp.QuoteMeta(key.Name), ".+")
			t.patterns = append(t.patterns, pattern{regexp.MustCompile("^" + expression + "$"), key})
		}
		t.exact[key.Name] = key
	}
	t.all = append(t.all, global...)
	return t
})

// switchKeys returns the rows of the switches that are not Hadoop's own keys.
func switchKeys() []Key {
	keys := []Key{{
		Name: ReleaseKey, Type: "release", Choices: Releases(), Read: AtRefresh, Modelled: true, check: checkRelease,
		Help: "Sets every switch as that release of Hadoop had it.",
	}}
	for _, sw := range SwitchTable() {
		if !sw.IsHadoopKey() {
			keys = append(keys, Key{
				Name: sw.Name, Default: sw.Default, Help: sw.Text, Type: "switch", Choices: sw.Choices,
				Read: AtOnce, Modelled: true, check: sw.Check,
			})
		}
	}
	return keys
}

// Keys returns the table of keys and switches.
func Keys() []Key { return slices.Clone(theTable().all) }

// Lookup finds the row of a key or switch. For a queue's key it does not matter whether the queue exists.
func Lookup(name string) (Key, bool) {
	name = FullKey(name)
	if k, ok := splitQueueKey(name); ok {
		return k.rows[0], true
	}
	t := theTable()
	if key, ok := t.exact[name]; ok {
		return key, true
	}
	for _, p := range t.patterns {
		if p.MatchString(name) {
			return p.key, true
		}
	}
	return Key{}, false
}

// queueKey is the name of a queue's key, taken apart.
type queueKey struct {
	path     string
	template string // the part that makes it a key of auto-created children
	label    string
	suffix   string // all that follows the path and the template
	rows     []Key  // two where leaves and parents read the key differently
}

var templates = []string{managedPrefix, flexiblePrefix + "template.", flexiblePrefix + "leaf-template.", flexiblePrefix + "parent-template."}

// splitQueueKey finds the longest ending of name that is a key of queues.
func splitQueueKey(name string) (k queueKey, ok bool) {
	if !strings.HasPrefix(name, cs+"root.") {
		return k, false
	}
	name = name[len(cs):]
	for i := max(0, len(name)-maxKeyLength); i < len(name); i++ {
		if name[i] != '.' {
			continue
		}
		k = queueKey{path: name[:i], suffix: name[i+1:]}
		if k.rows, k.label = rowsOf(k.suffix); k.rows == nil {
			continue
		}
		for _, template := range templates {
			if path, found := strings.CutSuffix(name[:i+1], "."+template); found {
				k.path, k.template = path, template
			}
		}
		return k, true
	}
	return k, false
}

func rowsOf(suffix string) (rows []Key, label string) {
	if rest, ok := strings.CutPrefix(suffix, labelsKey+"."); ok {
		label, rest, _ = strings.Cut(rest, ".")
		suffix = labelPrefix("<label>") + rest
	} else if strings.HasPrefix(suffix, "user-settings.") && strings.HasSuffix(suffix, ".weight") {
		suffix = "user-settings.<user>.weight"
	}
	return theTable().suffixes[suffix], label
}

// CheckSetting checks a key and value that someone typed. A scheduler key that
// Hadoop does not know is an error here, though Parse, like Hadoop, ignores it.
func CheckSetting(name, value string) error {
	key, ok := Lookup(name)
	if !ok {
		return unknownKeyError(name)
	}
	if k, _ := splitQueueKey(FullKey(name)); key.check == nil || len(k.rows) > 1 {
		return nil
	}
	if err := key.check(value); err != nil {
		return refuse(FullKey(name), "%v", err)
	}
	return nil
}
