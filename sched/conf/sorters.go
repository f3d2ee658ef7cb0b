package conf

import (
	"slices"
)

func (c *Config) readSorters() error {
	for _, name := range c.raw.sorterNames {
		var s Sorter
		if name == "default" {
			s.Policy = SortByUsage
		}
		keys := sorterKeys(name, &s.Policy, &s.Interval)
		if err := store(keys, c.settings, ""); err != nil {
			return err
		}
		switch {
		case s.Policy == NoSorting:
			return refuse(keys[0].Name, "the policy %q is registered and has no class", name)
		case s.Interval < 0:
			return refuse(keys[1].Name, "the interval is negative")
		}
		// Hadoop keeps one sorter for each class.
		if !slices.ContainsFunc(c.Scheduler.Sorters, func(other Sorter) bool { return other.Policy == s.Policy }) {
			c.Scheduler.Sorters = append(c.Scheduler.Sorters, s)
		}
	}
	return nil
}

// sortingOf returns the policy of that name, which needs its class key even if it is called default.
func (c *Config) sortingOf(name string) (policy NodeSorting, err error) {
	if name == "" {
		return NoSorting, nil
	}
	class := sorterKeys(name, &policy, nil)[:1]
	if err = store(class, c.settings, ""); err == nil && policy == NoSorting {
		err = refuse(class[0].Name, "the policy %q is selected and has no class", name)
	}
	return policy, err
}
