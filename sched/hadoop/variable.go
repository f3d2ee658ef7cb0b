package hadoop

import (
	"regexp"
	"strings"

	"yarnbox/sched/conf"
)

// Limits on variables. The first is Hadoop's.
const (
	maxSubstitutions = 20
	maxExpansion     = 4 * megabyte // the growth of all values together
)

var (
	variable = regexp.MustCompile(`\$\{([^ $}]+)\}`)
	// secret is wider than Hadoop's own hadoop.security.sensitive-config-keys.
	secret = regexp.MustCompile(`(?i)secret|pass|pwd|credential|token|auth|key($|[._-])|keystore|keytab`)
	// plain matches numbers, names, lists of them and resources in brackets, and no address or login.
	plain = regexp.MustCompile(`^\s*(\[[\w=,./ ]*\]|[\pL\d_.,*\s-]*)\s*$`)
	// environment matches env.NAME with a default.
	environment = regexp.MustCompile(`^env\.[^-]*-(.*)$`)
)

// expand replaces ${name} as Configuration.get does on a machine with an empty environment.
func (r *reader) expand(p property) (string, error) {
	text := p.value
	for range maxSubstitutions {
		m := variable.FindStringSubmatchIndex(text)
		if m == nil {
			return text, nil
		}
		reference := text[m[0]:m[1]]
		value, ok := r.variable(text[m[2]:m[3]], p)
		if !ok {
			return text, nil
		}
		if strings.Contains(value, reference) {
			return p.value, nil
		}
		if r.site.expanded += len(value); r.site.expanded > maxExpansion {
			return "", fail(p.at, "variables expand to more than %d MB", maxExpansion/megabyte)
		}
		text = text[:m[0]] + value + text[m[1]:]
	}
	return "", fail(p.at, "%s needs %d substitutions or more, which Hadoop refuses; do its variables form a cycle?", conf.ShortKey(p.name), maxSubstitutions)
}

// variable returns the value of a name that p refers to. A value that would otherwise
// be dropped is given only to a key that the simulation reads, and never if its name or its form looks secret.
func (r *reader) variable(name string, p property) (string, bool) {
	if m := environment.FindStringSubmatch(name); m != nil {
		return m[1], true
	}
	key, _ := conf.Lookup(p.name)
	defined := r.site.properties[name]
	switch known, isKey := conf.Lookup(name); {
	case strings.HasSuffix(name, ".java.opts"):
		return tidy(name, defined.value), defined.given
	case defined.given && (used(name) || !secret.MatchString(name) && (defined.scheduler || key.Modelled && plain.MatchString(variable.ReplaceAllString(defined.value, "")))):
		return defined.value, true
	case defined.given:
		r.note(p.at, "${%s} is left as it is, because that value may be secret", name)
	case r.Settings[name] != "":
		return r.Settings[name], true
	case isKey && known.Default != "" && used(name) && !isSchedulerKey(name):
		return known.Default, true // from Hadoop's default files
	case strings.HasPrefix(name, "env."):
		r.note(p.at, "${%s} is left as it is, because this machine's environment is never read", name)
	case !strings.HasSuffix(p.name, ".java.opts"):
		r.note(p.at, "${%s} is left as it is, because no file defines it", name)
	}
	return "", false
}
