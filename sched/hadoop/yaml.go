package hadoop

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"yarnbox/sched/command"
)

// readYAML finds EMR classifications at any depth, so that a whole CloudFormation
// template will do. It walks the syntax tree, which expands no aliases.
func (r *reader) readYAML(path string, data []byte) error {
	at := command.Place{File: path}
	if !utf8.Valid(data) {
		return fail(at, "this YAML is not in UTF-8; save the file as UTF-8")
	}
	tokens := lexer.Tokenize(string(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))))
	if t := tooDeepYAML(tokens); t != nil {
		return fail(placeOf(path, t), "YAML is nested more than %d deep", maxNesting)
	}
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if e, ok := errors.AsType[yaml.Error](err); ok { // its own text would quote the lines around it
		return fail(placeOf(path, e.GetToken()), "malformed YAML: %s", e.GetMessage())
	} else if err != nil {
		return fail(at, "malformed YAML")
	}
	found := false
	for _, document := range file.Docs {
		ast.Walk(eachMapping(func(m *ast.MappingNode) { found = r.readClassification(path, m) || found }), document)
	}
	if !found {
		return fail(at, "this YAML holds no EMR classification")
	}
	return nil
}

// eachMapping stands in for ast.Filter, which panics on an empty node.
type eachMapping func(*ast.MappingNode)

func (f eachMapping) Visit(n ast.Node) ast.Visitor {
	if m, ok := n.(*ast.MappingNode); ok {
		f(m)
	}
	return f
}

// tooDeepYAML returns the token at which brackets or the dashes of one line pass the limit, or nil.
func tooDeepYAML(tokens token.Tokens) *token.Token {
	depth := 0
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			depth++
		case token.SequenceEndType, token.MappingEndType:
			depth--
		case token.SequenceEntryType, token.MappingKeyType:
			if t.Position.Column > 2*maxNesting {
				return t
			}
		}
		if depth > maxNesting {
			return t
		}
	}
	return nil
}

func placeOf(path string, t *token.Token) command.Place {
	if t == nil {
		return command.Place{File: path}
	}
	return command.Place{File: path, Line: t.Position.Line}
}

// readClassification reads a mapping, and reports whether it was a classification.
func (r *reader) readClassification(path string, mapping *ast.MappingNode) bool {
	var file string
	var entries []*ast.MappingValueNode
	for _, field := range mapping.Values {
		name, _ := yamlText(field.Key)
		switch strings.ToLower(name) {
		case "classification":
			file, _ = yamlText(field.Value)
		case "properties", "configurationproperties":
			if m, ok := field.Value.(*ast.MappingNode); ok {
				entries = m.Values
			}
		}
	}
	if file == "" {
		return false
	}
	var properties []property
	for _, e := range entries {
		name, _ := yamlText(e.Key)
		value, plain := yamlText(e.Value)
		at := placeOf(path, e.Key.GetToken())
		if !plain && used(name) {
			r.note(at, "%s is left out, because its value is not plain text", name)
		}
		properties = append(properties, property{name: name, value: value, given: value != "", at: at})
	}
	r.addClassification(file, properties, command.Place{File: path})
	return true
}

// yamlText returns a scalar as it was written.
func yamlText(n ast.Node) (text string, plain bool) {
	switch n := n.(type) {
	case *ast.NullNode:
		return "", true
	case *ast.LiteralNode:
		return n.Value.Value, true
	case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode:
		return n.GetToken().Value, true
	}
	return "", false
}
