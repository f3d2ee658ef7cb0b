package conf

import (
	"fmt"
)

// Refusal is the reason why a configuration is not accepted.
type Refusal struct {
	Key    string // the full name of the key to look at first; empty if a whole file is at fault
	Reason string
	Ours   bool // the rule is yarnbox's own, and Hadoop might accept it
}

func (r *Refusal) Error() string {
	if r.Key == "" {
		return r.Reason
	}
	return ShortKey(r.Key) + ": " + r.Reason
}

func refuse(key, format string, args ...any) error {
	return &Refusal{Key: key, Reason: fmt.Sprintf(format, args...)}
}

func beyondLimit(key string, most int, what string) error {
	return &Refusal{Key: key, Reason: fmt.Sprintf("yarnbox takes at most %d %s", most, what), Ours: true}
}
