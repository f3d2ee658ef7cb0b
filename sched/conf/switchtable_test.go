package conf

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// Run with UPDATE=1 to rewrite the table.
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
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, _ := strings.Cut(string(page), begin)
	got, after, _ := strings.Cut(rest, end)
	if os.Getenv("UPDATE") != "" {
		err = os.WriteFile(path, []byte(before+begin+table+end+after), 0o644)
	} else if got != table {
		err = fmt.Errorf("%s is out of date; run this test with UPDATE=1", path)
	}
	if err != nil {
		t.Error(err)
	}
}
