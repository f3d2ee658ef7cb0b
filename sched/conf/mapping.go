package conf

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Placement is the queue that an app goes to.
type Placement struct {
	Queue  string // a full path if Mapped, and otherwise as it was submitted
	Mapped bool
}

// Place applies the queue mappings to an app. An error rejects it.
func (c *Config) Place(user, appName, queue string, tree QueueTree) (Placement, error) {
	if queue == "default" || c.raw.override {
		app := submission{tree: tree, user: user, name: appName, groups: c.raw.groups[user], fallback: "root.default"}
		if queue != "default" {
			app.queue = queue
		}
		for i, r := range c.rules {
			path, err := app.apply(r)
			if err != nil {
				return Placement{}, fmt.Errorf("mapping rule %d rejects the app: %w", i+1, err)
			}
			if path != "" {
				return Placement{Queue: path, Mapped: true}, nil
			}
		}
	}
	if q := find(tree, queue); q != nil && q.raw.reservable {
		return Placement{Queue: q.Children[0].Path, Mapped: true}, nil
	}
	return Placement{Queue: queue}, nil
}

// submission is what the rules can see of an app.
type submission struct {
	tree              QueueTree
	user, name, queue string
	groups            []string
	fallback          string // the value of %default
}

// apply returns the path that a rule places the app in, or "" to try the next rule.
func (s *submission) apply(r rule) (path string, err error) {
	if !s.matches(r) {
		return "", nil
	}
	act := r.action
	err = errors.New("its policy is reject")
	if act == place {
		if path, err = resolve(s.tree, s.expandPath(r.target), r.create); err == nil {
			return path, nil
		}
		act = r.fallback
	}
	switch act {
	case reject:
		return "", err
	case placeInDefault:
		return resolve(s.tree, s.fallback, false)
	case setDefault:
		s.fallback = s.expand(r.target)
	}
	return "", nil
}

func (s *submission) matches(r rule) bool {
	switch r.subject {
	case byUser:
		return s.expand(r.matches) == s.user
	case byGroup:
		return slices.Contains(s.groups, s.expand(r.matches))
	case byAppName:
		return s.expand(r.matches) == s.name
	}
	return true
}

// value returns what a variable stands for. %secondary_group has a value only inside a path.
func (s *submission) value(variable string) (string, bool) {
	switch variable {
	case "%user":
		return queueName(s.user), true
	case "%application":
		return s.name, true
	case "%specified":
		return s.queue, true
	case "%default":
		return s.fallback, true
	case "%primary_group":
		if len(s.groups) > 0 {
			return queueName(s.groups[0]), true
		}
	case "%secondary_group":
		return "", len(s.groups) == 1
	}
	return "", false
}

func queueName(name string) string { return strings.ReplaceAll(name, ".", "_dot_") }

// maxExpansion stops rules that feed %default into itself from doubling it without end.
const maxExpansion = 4096

func (s *submission) expand(text string) string {
	for _, variable := range variables {
		if value, ok := s.value(variable); ok && len(text) < maxExpansion && len(value) < maxExpansion {
			text = strings.ReplaceAll(text, variable, value)
		}
	}
	return text
}

// expandPath replaces the parts of a path that are variables.
func (s *submission) expandPath(path string) string {
	parts := strings.Split(path, ".")
	for i, part := range parts {
		if value, ok := s.value(part); ok {
			parts[i] = value
		} else if part == "%secondary_group" && len(s.groups) > 1 {
			parts[i] = s.secondaryGroup(parts[:i:i])
		}
	}
	return strings.Join(parts, ".")
}

// secondaryGroup returns the first of the user's other groups that names a queue under parent.
func (s *submission) secondaryGroup(parent []string) string {
	for _, group := range s.groups[1:] {
		if name := queueName(group); find(s.tree, strings.Join(append(parent, name), ".")) != nil {
			return name
		}
	}
	return ""
}

// resolve returns the full path of a leaf that exists or, if create is set, can be created.
func resolve(tree QueueTree, name string, create bool) (string, error) {
	path, err := fullPath(tree, name)
	if err != nil {
		return "", err
	}
	switch q := find(tree, path); {
	case q != nil && !q.Leaf:
		return "", fmt.Errorf("%s is not a leaf", path)
	case q == nil && (!create || !creatable(tree, path)):
		return "", fmt.Errorf("there is no queue %s, and it may not be created", path)
	}
	return path, nil
}

// fullPath completes a path whose first part is the short name of a queue.
func fullPath(tree QueueTree, name string) (string, error) {
	parts := strings.Split(name, ".")
	if slices.Contains(parts, "") {
		return "", fmt.Errorf("%q has an empty part", name)
	}
	first, ambiguous := tree.FindQueueConf(parts[0])
	switch {
	case ambiguous:
		return "", fmt.Errorf("more than one queue is called %q", parts[0])
	case first == nil:
		return "", fmt.Errorf("there is no queue %q", parts[0])
	}
	parts[0] = first.Path
	return strings.Join(parts, "."), nil
}

func creatable(tree QueueTree, path string) bool {
	parent := parentOf(path)
	if find(tree, parent) == nil {
		return autoCreation(tree, parentOf(parent)) == Flexible
	}
	return autoCreation(tree, parent) != NoAutoCreate
}

func autoCreation(tree QueueTree, path string) AutoCreateMode {
	if q := find(tree, path); q != nil {
		return q.AutoCreate.Mode
	}
	return NoAutoCreate
}

func find(tree QueueTree, name string) *Queue {
	q, _ := tree.FindQueueConf(name)
	return q
}

func parentOf(path string) string { return path[:max(0, strings.LastIndex(path, "."))] }
