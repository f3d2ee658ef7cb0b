package command

import (
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const cleanFile = "title \"Größe\"\n\n# One node.\nnode add nm mem=8G\nwait 1s\n"

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	want, err := ParseFile("a", []byte(cleanFile))
	if err != nil || len(want) != 3 || want[2].Place != (Place{"a", 5}) {
		t.Fatalf("got %v, %v", want, err)
	}
	windows := strings.ReplaceAll(cleanFile, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(windows)
	for name, text := range map[string]string{
		"CRLF":               windows,
		"CR":                 strings.ReplaceAll(cleanFile, "\n", "\r"),
		"byte order mark":    "\ufeff" + cleanFile,
		"UTF-16LE":           little,
		"UTF-16BE":           big,
		"tabs":               strings.ReplaceAll(cleanFile, " ", "\t"),
		"indented":           strings.ReplaceAll(cleanFile, "\n", "  \n    "),
		"no last line end":   strings.TrimSpace(cleanFile),
		"a Latin-1 comment":  strings.Replace(cleanFile, "One", "\xdcn", 1),
		"from a web page":    strings.ReplaceAll(cleanFile, " ", "\u00a0"),
		"a comment's quotes": strings.Replace(cleanFile, "8G", "8G # it's small", 1),
	} {
		if got, err := ParseFile("a", []byte(text)); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestAFaultInAFileHasItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		"wait 1s\r\n\r\nwiat 1s":   `a:3: unknown command "wiat"; did you mean "wait"?`,
		"\ntitle Gr\xf6\xdfe":      "a:2: this line is not in UTF-8; save the file as UTF-8",
		"w\x00a\x00i\x00t\x00\x00": "a: this is not text in UTF-8, nor in UTF-16 with a byte order mark",
	} {
		if _, err := ParseFile("a", []byte(text)); err == nil || err.Error() != want {
			t.Errorf("%q\n got %v\nwant %s", text, err, want)
		}
	}
}

func BenchmarkParseAndFormat(b *testing.B) {
	text := []byte(strings.Repeat("node add nm mem=8G vcores=8\nsubmit mapreduce sort maps=10 queue=a\nwait 1s\nnode kill nm\n", 2500))
	for b.Loop() {
		lines, _ := ParseFile("a", text)
		for _, line := range lines {
			Format(line.Command)
		}
	}
}
