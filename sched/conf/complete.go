package conf

import (
	"slices"
	"strings"
)

// Complete returns, in order, the keys that start with prefix. Scheduler keys come in their
// short form unless prefix is spelled out. A queue's keys appear once its path is typed.
func (s Settings) Complete(prefix string) []string {
	var found []string
	offer := func(name string) {
		if short := ShortKey(name); strings.HasPrefix(short, prefix) {
			found = append(found, short)
		} else if strings.HasPrefix(name, prefix) {
			found = append(found, name)
		}
	}
	for name := range s {
		if path, ok := strings.CutSuffix(name, ".queues"); ok {
			for _, child := range split(s[name], ",") {
				offer(path + "." + child + ".")
			}
		}
	}
	found = slices.DeleteFunc(found, func(name string) bool { return name == prefix })
	queue := s.typedQueue(FullKey(prefix))
	for _, key := range theTable().all {
		if name := strings.Replace(key.Name, "<queue>", queue, 1); !strings.Contains(name, "<") {
			offer(name)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// typedQueue returns the path of the deepest queue that a partly typed key has named.
func (s Settings) typedQueue(key string) string {
	path := "root"
	parts := strings.Split(strings.TrimPrefix(key, cs+"root."), ".")
	for _, name := range parts[:len(parts)-1] {
		if !slices.Contains(split(s[cs+path+".queues"], ","), name) {
			break
		}
		path += "." + name
	}
	return path
}
