package conf

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// rule is a queue mapping.
type rule struct {
	subject subject
	matches string

	action   action
	target   string // a path whose parts may be variables such as %user
	create   bool
	fallback action // when the target will not do
}

// subject is what a rule compares.
type subject uint8

const (
	everyone subject = iota
	byUser
	byGroup
	byAppName
)

type action uint8

const (
	skip action = iota
	place
	placeInDefault
	setDefault
	reject
)

var variables = []string{"%secondary_group", "%primary_group", "%application", "%specified", "%default", "%user"}

func (c *Config) readRules() error {
	if c.raw.jsonRules {
		return c.addRules(cs+"mapping-rule-json", c.raw.json, parseJSONRules)
	}
	if err := c.addRules(cs+"queue-mappings", c.raw.userRules, parseUserRules); err != nil {
		return err
	}
	return c.addRules("yarn.scheduler.queue-placement-rules.app-name", c.raw.appRules, parseAppRules)
}

func (c *Config) addRules(key, text string, parse func(string) ([]rule, error)) error {
	rules, err := parse(text)
	if err != nil {
		return refuse(key, "%v", err)
	}
	for i := range rules {
		r := &rules[i]
		r.target = strings.TrimRight(r.target, ".") // Java's split drops empty parts at the end
		if r.action != place {
			continue
		}
		if err := checkTarget(&c.queues, r.target); err != nil {
			return refuse(key, "the target %q is no good: %v", r.target, err)
		}
	}
	c.rules = append(c.rules, rules...)
	return nil
}

func legacyRule(s subject, matches, target string) rule {
	return rule{subject: s, matches: matches, action: place, target: target, create: true, fallback: placeInDefault}
}

func parseUserRules(text string) (rules []rule, err error) {
	for _, entry := range split(text, ",") {
		parts := split(entry, ":")
		switch {
		case len(parts) != 3 || parts[0] != "u" && parts[0] != "g":
			return nil, fmt.Errorf("%q is neither u:user:queue nor g:group:queue", entry)
		case parts[0] == "g":
			rules = append(rules, legacyRule(byGroup, parts[1], parts[2]))
		case parts[1] == "%user":
			rules = append(rules, legacyRule(everyone, "", parts[2]))
		default:
			rules = append(rules, legacyRule(byUser, parts[1], parts[2]))
		}
	}
	return rules, nil
}

func parseAppRules(text string) (rules []rule, err error) {
	for _, entry := range split(text, ",") {
		parts := split(entry, ":")
		if len(parts) != 2 {
			return nil, fmt.Errorf("%q is not name:queue", entry)
		}
		rules = append(rules, legacyRule(byAppName, parts[0], parts[1]))
	}
	return rules, nil
}

type jsonRule struct {
	Type, Matches, Policy, FallbackResult string
	ParentQueue, Value, CustomPlacement   string
	Create                                json.RawMessage // true or "true"
}

func parseJSONRules(text string) ([]rule, error) {
	if text == "" {
		return nil, nil
	}
	var document struct{ Rules []jsonRule }
	if err := json.Unmarshal([]byte(text), &document); err != nil {
		return nil, err
	}
	rules := make([]rule, len(document.Rules))
	for i, j := range document.Rules {
		if err := errors.Join(j.readMatch(&rules[i]), j.readAction(&rules[i])); err != nil {
			return nil, fmt.Errorf("rule %d: %s", i+1, strings.ReplaceAll(err.Error(), "\n", "; "))
		}
	}
	return rules, nil
}

var (
	ruleSubject  = oneOf([]string{"user", "group", "application"}, byUser, byGroup, byAppName)
	ruleFallback = oneOf([]string{"skip", "reject", "placeDefault"}, skip, reject, placeInDefault)
	rulePolicy   = oneOf(
		[]string{"user", "primaryGroup", "secondaryGroup", "primaryGroupUser", "secondaryGroupUser", "applicationName",
			"specified", "defaultQueue", "custom", "setDefaultQueue", "reject"},
		"%user", "%primary_group", "%secondary_group", "%primary_group.%user", "%secondary_group.%user", "%application",
		"%specified", "%default", "", "", "")
)

func (j jsonRule) readMatch(r *rule) (err error) {
	r.matches = j.Matches
	if r.subject, err = ruleSubject.parse(j.Type); err != nil {
		return fmt.Errorf("the type %w", err)
	}
	switch {
	case j.Matches == "":
		return errors.New("matches is missing")
	case j.Matches == "*" && r.subject == byGroup:
		return errors.New("a group rule cannot match *")
	case j.Matches == "*" && r.subject == byUser:
		r.subject = everyone
	}
	return nil
}

func (j jsonRule) readAction(r *rule) (err error) {
	if j.FallbackResult != "" {
		if r.fallback, err = ruleFallback.parse(j.FallbackResult); err != nil {
			return fmt.Errorf("the fallbackResult %w", err)
		}
	}
	if r.target, err = rulePolicy.parse(j.Policy); err != nil {
		return fmt.Errorf("the policy %w", err)
	}
	r.action, r.create = place, strings.Trim(string(j.Create), `"`) != "false"
	switch j.Policy {
	case "specified":
	case "defaultQueue":
		r.create = false
	case "reject":
		r.action = reject
	case "custom":
		r.target = j.CustomPlacement
	case "setDefaultQueue":
		r.action, r.target = setDefault, j.Value
	default:
		if j.ParentQueue != "" {
			r.target = j.ParentQueue + "." + r.target
		}
	}
	if r.target == "" && r.action != reject {
		return fmt.Errorf("the policy %s is given no queue", j.Policy)
	}
	return nil
}

// checkTarget checks as much of a target as is known before an app is submitted.
func checkTarget(tree QueueTree, target string) error {
	parts := strings.Split(target, ".")
	fixed := slices.IndexFunc(parts, func(part string) bool { return slices.Contains(variables, part) })
	switch fixed {
	case -1:
		_, err := resolve(tree, target, true)
		return err
	case 0:
		return nil
	}
	path, err := fullPath(tree, strings.Join(parts[:fixed], "."))
	if err != nil {
		return err
	}
	switch q := find(tree, path); {
	case q != nil && q.Leaf:
		return fmt.Errorf("%s is a leaf, so nothing can lie below it", path)
	case q == nil && autoCreation(tree, parentOf(path)) == NoAutoCreate:
		return fmt.Errorf("there is no queue %s", path)
	}
	return nil
}

// parseGroups reads ann=staff,ops;bob=ops.
func parseGroups(text string) (map[string][]string, error) {
	groups := map[string][]string{}
	for _, entry := range split(text, ";") {
		user, names, _ := strings.Cut(entry, "=")
		if user == "" || strings.Contains(names, "=") {
			return nil, fmt.Errorf("%q is not user=group,group", entry)
		}
		groups[user] = split(names, ",")
	}
	return groups, nil
}
