package command

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"yarnbox/sched/golden"
)

// referenceMark starts the part of the page that comes from the table.
const referenceMark = "<!-- The rest is written by UPDATE=1 go test ./sched/command -->\n"

func TestLanguagePage(t *testing.T) {
	golden.Part(t, "../../docs/language.md", referenceMark, "", reference())
}

func reference() string {
	var out strings.Builder
	for _, section := range Sections() {
		fmt.Fprintf(&out, "\n### %s\n\n| Line | Meaning |\n| --- | --- |\n", section.Title)
		for _, spec := range section.Specs {
			fmt.Fprintf(&out, "| `%s` | %s%s |\n", spec.Usage(), spec.Help, argumentChoices(spec))
		}
		writeOptions(&out, section.Specs)
	}
	return out.String()
}

func argumentChoices(spec *Spec) (text string) {
	for _, f := range spec.Fields {
		if f.Positional && f.Choices != nil {
			text += fmt.Sprintf(" %s is one of `%s`.", strings.ToUpper(f.Name), strings.Join(f.Choices, "`, `"))
		}
	}
	return text
}

// writeOptions gives each option one row, with all the commands that share it.
func writeOptions(out *strings.Builder, specs []*Spec) {
	type row struct{ name, fallback, help string }
	var rows []row
	verbs := map[row][]string{}
	for _, spec := range specs {
		for _, f := range spec.Fields {
			if r := (row{f.Name, f.Default, f.Help}); !f.Positional {
				if verbs[r] == nil {
					rows = append(rows, r)
				}
				verbs[r] = append(verbs[r], spec.Verb)
			}
		}
	}
	if len(rows) > 0 {
		out.WriteString("\n| Command | Option | Default | Meaning |\n| --- | --- | --- | --- |\n")
	}
	for _, r := range rows {
		fmt.Fprintf(out, "| %s | `%s` | %s | %s |\n", shortVerbs(verbs[r]), r.name, r.fallback, r.help)
	}
}

func shortVerbs(verbs []string) string {
	first, _, _ := strings.Cut(verbs[0], " ")
	if len(verbs) > 1 && slices.Equal(verbs, decorate(first+" ", verbsAfter(first), "")) {
		return "every `" + first + "`"
	}
	return "`" + strings.Join(verbs, "`, `") + "`"
}
