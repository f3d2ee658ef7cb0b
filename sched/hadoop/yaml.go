package hadoop

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"yarnbox/sched/command"
)

// readYAML finds EMR classifications at any depth, so that a whole CloudFormation
// template will do. It walks the syntax tree, which expands no aliases.
func (r *reader) readYAML(path string, data []byte) error {
	y := yamlFile{reader: r, path: path}
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF) && y.found:
			return nil
		case errors.Is(err, io.EOF):
			return fail(command.Place{File: path}, "this YAML holds no EMR classification")
		case err != nil:
			return y.malformed(err)
		}
		if err := y.walk(&document, 0); err != nil {
			return err
		}
	}
}

type yamlFile struct {
	*reader
	path  string
	found bool
}

// yamlError takes a message apart. It stops at a quoted word, which may be a password that starts with *.
var yamlError = regexp.MustCompile(`^(?:yaml: )?(?:line (\d+): )?(unknown anchor|.*)`)

func (y *yamlFile) malformed(err error) error {
	m := yamlError.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(m[1])
	at := command.Place{File: y.path, Line: line}
	if strings.HasPrefix(m[2], "exceeded max depth") {
		return tooDeepYAML(at)
	}
	return fail(at, "malformed YAML: %s", strings.Replace(m[2], "cannot start any token", "cannot start any token, such as a tab in the indentation", 1))
}

func tooDeepYAML(at command.Place) error {
	return fail(at, "YAML is nested more than %d deep", maxNesting)
}

func (y *yamlFile) place(n *yaml.Node) command.Place {
	return command.Place{File: y.path, Line: n.Line}
}

func (y *yamlFile) walk(n *yaml.Node, depth int) error {
	if depth > maxNesting {
		return tooDeepYAML(y.place(n))
	}
	if n.Kind == yaml.MappingNode {
		y.readClassification(n)
	}
	for _, child := range n.Content {
		if err := y.walk(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (y *yamlFile) readClassification(mapping *yaml.Node) {
	var file string
	entries := &yaml.Node{Kind: yaml.MappingNode}
	for field := range slices.Chunk(mapping.Content, 2) {
		switch strings.ToLower(field[0].Value) {
		case "classification":
			file = field[1].Value
		case "properties", "configurationproperties":
			entries = field[1]
		}
	}
	if file == "" {
		return
	}
	y.found = true
	if entries.Kind != yaml.MappingNode {
		y.note(y.place(entries), "the properties of %s are left out, because they are not written out here", file)
		return
	}
	var properties []property
	for entry := range slices.Chunk(entries.Content, 2) {
		name, value, at := entry[0].Value, entry[1], y.place(entry[0])
		switch plain := value.Kind == yaml.ScalarNode && strings.HasPrefix(value.Tag, "!!"); {
		case plain:
			properties = append(properties, property{name: name, value: value.Value, given: value.Value != "" && value.Tag != "!!null", at: at})
		case used(name) || name == "<<":
			y.note(at, "%s is left out, because its value is not plain text", name)
		}
	}
	y.addClassification(file, properties, command.Place{File: y.path})
}
