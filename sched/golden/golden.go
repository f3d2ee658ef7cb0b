// Package golden is for tests. It holds a file against what the code now gives or, under UPDATE=1, rewrites it.
package golden

import (
	"os"
	"strings"
	"testing"
)

// Updating reports whether files are to be rewritten.
func Updating() bool { return os.Getenv("UPDATE") != "" }

// File checks that a file holds text, and names the first line that differs.
func File(t testing.TB, path, text string) {
	t.Helper()
	if Updating() {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	const end = "(the end)"
	has, gives := strings.Split(Read(t, path)+end, "\n"), strings.Split(text+end, "\n")
	for i := range min(len(has), len(gives)) {
		if has[i] != gives[i] {
			t.Errorf("%s:%d differs; UPDATE=1 go test rewrites it\n  the file has %s\nthe code gives %s", path, i+1, has[i], gives[i])
			return
		}
	}
}

// Part is File for what lies between two marks. With no end mark, that is the rest of the file.
func Part(t testing.TB, path, begin, end, text string) {
	t.Helper()
	before, rest, found := strings.Cut(Read(t, path), begin)
	at := len(rest)
	if end != "" {
		at = strings.Index(rest, end)
	}
	if !found || at < 0 {
		t.Fatalf("%s has lost the part that starts with %q", path, begin)
	}
	File(t, path, before+begin+text+rest[at:])
}

// Read returns the text of a file.
func Read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
