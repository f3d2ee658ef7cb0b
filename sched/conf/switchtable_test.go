package conf

import (
	"fmt"
	"strings"
	"testing"

	"yarnbox/sched/golden"
)

func TestDocsListEverySwitch(t *testing.T) {
	const path, begin, end = "../../docs/bugs.md", "<!-- switches -->\n", "<!-- /switches -->"
	table := "| Switch | Default | Origin | When on |\n| --- | --- | --- | --- |\n"
	for _, s := range SwitchTable() {
		origin := strings.TrimSpace(s.Ticket + " " + string(s.Origin))
		if len(s.Since) > 0 {
			origin += " in " + strings.Join(s.Since, ", ")
		}
		table += fmt.Sprintf("| `%s` | `%s` | %s | %s |\n", s.Name, s.Default, origin, s.Text)
	}
	golden.Part(t, path, begin, end, table)
}
