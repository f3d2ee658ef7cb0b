package command

import (
	"fmt"
	"strings"

	"yarnbox/sched/conf"
)

// Setting gives a value to a Hadoop key, written in full, or to a switch.
type Setting struct{ Key, Value string }

type (
	// Seed is the source of all chance.
	Seed struct {
		config
		Value uint64
	}
	// Base chooses what the start-up settings are laid over. A reader of a
	// whole scheduler file puts Base{Name: BaseNone} before its keys.
	Base struct {
		config
		Name BaseName
	}
	// Set gives values to keys and switches, in order.
	Set struct {
		config
		Settings []Setting
		// Remove lists keys that go first, in the same refresh.
		Remove []string
	}
	// Keep is Set with no check of the keys' names, as in Hadoop's own files.
	Keep Set
	// Unset removes keys.
	Unset struct {
		config
		Keys []string
	}
	// Apply turns a Fix on.
	Apply struct {
		config
		Fix string
	}
	// Fix offers a named remedy, and changes nothing until it is applied.
	Fix struct {
		story
		Name, Text string
		Settings   []Setting
	}
)

// AsSet gives what a Set, a Keep or an Unset sets and removes.
func AsSet(c Command) (set Set, ok bool) {
	switch c := c.(type) {
	case Set:
		return c, true
	case Keep:
		return Set(c), true
	case Unset:
		return Set{Remove: c.Keys}, true
	}
	return set, false
}

// Starts reports whether a command, tried or not, needs a running ResourceManager, and so ends the start-up settings.
func Starts(c Command) bool {
	c = Untried(c)
	_, label := c.(LabelAdd)
	return c.Role() == Action && !label
}

// BaseName names what the start-up settings are laid over.
type BaseName string

// The bases.
const (
	BaseStock BaseName = "stock"
	BaseNone  BaseName = "none"
)

func configSpecs() []*Spec {
	return []*Spec{
		define("set", "Sets Hadoop keys and switches. After the first node or job, a line of scheduler keys is one refresh.", setSlots),
		define("keep", "Like set, but takes keys that yarnbox does not know. A saved run holds such keys of Hadoop's files this way.", func(c *Keep) []slot {
			return setSlots((*Set)(c))
		}),
		define("unset", "Removes keys, so that their defaults apply.", func(c *Unset) []slot {
			return []slot{arg("key", &c.Keys, several(key), "the keys")}
		}),
		define("base", "Chooses what the start-up settings are laid over: Hadoop's stock scheduler file, or nothing.", func(c *Base) []slot {
			return []slot{arg("base", &c.Name, oneOf(BaseStock, BaseNone), "loading a scheduler file implies none")}
		}),
		define("seed", "Sets the source of all chance.", func(c *Seed) []slot {
			return []slot{arg("n", &c.Value, seed, "any whole number")}
		}),
		define("fix", "Names some settings as a fix, which is off until it is applied.", func(c *Fix) []slot {
			return []slot{
				arg("name", &c.Name, name(KindName), "what --fix and --compare call it"),
				arg("text", &c.Text, word(KindText), "what it does, in quotes"),
				arg("key=value", &c.Settings, settings, "the settings that it changes"),
			}
		}),
		define("apply", "Turns a fix on, as --fix does at start-up.", func(c *Apply) []slot {
			return []slot{arg("fix", &c.Fix, name(KindFix), "the name of a fix line")}
		}),
	}
}

func setSlots(c *Set) []slot {
	return []slot{
		arg("key=value", &c.Settings, settings, "keys by their real names; root. and cs. keys get the scheduler's prefix"),
		opt("unset", &c.Remove, list(",", key), "", "keys to remove in the same refresh, with commas between"),
	}
}

// ParseSetting reads KEY=VALUE.
func ParseSetting(text string) (Setting, error) {
	key, value, ok := strings.Cut(Printable(text), "=")
	if !ok || key == "" {
		return Setting{}, fmt.Errorf("%q is not KEY=VALUE, with no space around the = sign", text)
	}
	return Setting{Key: conf.FullKey(key), Value: value}, nil
}

var (
	settings = several(single(KindSettings, ParseSetting, func(s Setting) string { return conf.ShortKey(s.Key) + "=" + s.Value }))
	key      = single(KindKeys, func(text string) (string, error) { return parseName(conf.FullKey(text)) }, conf.ShortKey)
)
