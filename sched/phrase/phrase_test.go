package phrase

import (
	"strings"
	"testing"
	"time"
)

func TestPhrases(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Count(0, "node"), "0 nodes"},
		{Count(1, "node"), "1 node"},
		{Few(strings.Fields("a b c d e")), "a, b, c, d, e"},
		{Few(strings.Fields("a b c d e f g")), "a, b, c, d, e and 2 more"},
		{Percent(0.1), "10%"},
		{Percent(1.0 / 3), "33.33%"},
		{Duration(time.Hour), "1h"},
		{Duration(10 * time.Minute), "10m"},
		{Duration(time.Hour + 30*time.Second), "1h0m30s"},
		{Nearest("DEFALT", []string{"etl", "default"}), "default"},
		{Nearest("nm", []string{"nm12", "nm1", "nm2"}), "nm1"},
		{Nearest("adhoc", []string{"etl", "default"}), ""},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
