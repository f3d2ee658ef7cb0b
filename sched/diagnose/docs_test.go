package diagnose_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"

	"yarnbox/sched/diagnose"
	"yarnbox/sched/golden"
)

// A constGroup is one block of named constants, with the comments that the docs are made of.
type constGroup struct {
	title           string
	names, meanings []string
}

func constGroups(t *testing.T, file string) (groups []constGroup) {
	parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	for _, decl := range parsed.Decls {
		block, ok := decl.(*ast.GenDecl)
		if !ok || block.Tok != token.CONST {
			continue
		}
		group := constGroup{title: strings.TrimSuffix(block.Doc.Text(), ".\n")}
		for _, spec := range block.Specs {
			value := spec.(*ast.ValueSpec)
			group.names = append(group.names, strings.Trim(value.Values[0].(*ast.BasicLit).Value, `"`))
			group.meanings = append(group.meanings, strings.Join(strings.Fields(value.Doc.Text()+value.Comment.Text()), " "))
		}
		groups = append(groups, group)
	}
	return groups
}

func TestExplainPage(t *testing.T) {
	const path, marker = "../../docs/explain.md", "<!-- The rest is written by UPDATE=1 go test ./sched/diagnose -->\n"
	want := ""
	for _, group := range slices.Concat(constGroups(t, "finding.go"), constGroups(t, "rule.go")) {
		want += fmt.Sprintf("\n### %s\n\n| Name | Meaning |\n| --- | --- |\n", group.title)
		for i, name := range group.names {
			want += fmt.Sprintf("| `%s` | %s |\n", name, group.meanings[i])
		}
	}
	golden.Part(t, path, marker, "", want)
}

func TestTranscriptsReachEveryRule(t *testing.T) {
	var asked []string
	for _, path := range transcripts(t) {
		for line := range strings.Lines(golden.Read(t, path)) {
			if strings.HasPrefix(line, "?") {
				asked = append(asked, strings.Fields(strings.ReplaceAll(line, "/", " "))...)
			}
		}
	}
	// An earlier check or another figure always speaks first, or no switch brings the fault back.
	unreachable := []diagnose.Rule{
		diagnose.RefusedUserLimit, diagnose.PartitionTotal, diagnose.NodeUsage, diagnose.QueuePending, diagnose.UsageAfterRelabel,
	}
	for _, group := range slices.Concat(constGroups(t, "finding.go"), constGroups(t, "rule.go")) {
		for _, name := range group.names {
			if !slices.Contains(diagnose.Rules(), diagnose.Rule(name)) && !slices.Contains(diagnose.Kinds(), diagnose.Kind(name)) {
				t.Errorf("%s is in neither Rules nor Kinds", name)
			}
			if slices.Contains(asked, name) == slices.Contains(unreachable, diagnose.Rule(name)) {
				t.Errorf("%s must be either in a transcript or listed as unreachable", name)
			}
		}
	}
}
