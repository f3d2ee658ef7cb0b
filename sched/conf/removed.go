package conf

import "strings"

// Stops reports whether the state key of a path says STOPPED. A refresh reads it for queues
// that no parent lists any more.
func (c *Config) Stops(path string) bool {
	return strings.TrimSpace(c.settings[SchedulerPrefix+path+".state"]) == "STOPPED"
}
