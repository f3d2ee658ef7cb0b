package hadoop

import (
	"strings"
	"unicode/utf8"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// readKeyValues reads the text that Ambari shows and Hadoop's manual prints.
// It is not a Java properties file: a backslash is itself.
func (r *reader) readKeyValues(path, text string) error {
	var properties []property
	at := command.Place{File: path}
	for line := range strings.Lines(lineEnds.Replace(text)) {
		at.Line++
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' || line[0] == '!' {
			continue
		}
		name, value, found := strings.Cut(line, "=")
		name, value = conf.FullKey(strings.TrimSpace(name)), strings.TrimSpace(value)
		switch {
		case !found || name == "":
			return fail(at, "this line is not key=value")
		case !utf8.ValidString(line) && used(name):
			return fail(at, "this line is not in UTF-8; save the file as UTF-8")
		case len(properties) == maxProperties:
			return fail(at, "there are more than %d properties", maxProperties)
		case value == "" && strings.Contains(name, ".acl_"):
			value = " " // nobody, which editors trim away
		}
		properties = append(properties, property{name: name, value: value, given: value != "", at: at})
	}
	r.addProperties("", properties)
	return nil
}
