package hadoop

import (
	"context"
	"strings"
	"testing"

	"yarnbox/sched/command"
)

// fuzz feeds one format's reader, starting from the files of the transcripts. Whatever
// it takes must come out as a scenario that parses, and no escape may reach any text.
func fuzz(f *testing.F, kind *format) {
	for _, archive := range archives(f) {
		for _, file := range archive.Files {
			if !strings.HasPrefix(file.Name, "read ") && extensionFormat(file.Name) == kind {
				f.Add(string(file.Data))
			}
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "href") {
			t.Skip("an include could name any file on this machine")
		}
		r := newReader(context.Background(), Options{})
		var err error
		if in := decode(strings.NewReader(text)); kind == logFormat {
			err = r.readLog("fuzzed", in)
		} else {
			err = r.readText("fuzzed", kind, in)
		}
		if err == nil {
			_, err = r.finish()
		}
		shown := strings.Join(r.Notes, " ")
		if err != nil {
			shown += err.Error()
		}
		for _, line := range r.Lines {
			saved := command.Format(line.Command)
			if c, err := command.Parse(saved); err != nil || command.Format(c) != saved {
				t.Fatalf("%q does not replay: %v", saved, err)
			}
			shown += saved
		}
		if strings.ContainsAny(shown, "\x1b\x07\u009b") {
			t.Fatalf("an escape reached %q", shown)
		}
	})
}

func FuzzXML(f *testing.F)       { fuzz(f, xmlFormat) }
func FuzzKeyValues(f *testing.F) { fuzz(f, keyValueFormat) }
func FuzzJSON(f *testing.F)      { fuzz(f, jsonFormat) }
func FuzzYAML(f *testing.F)      { fuzz(f, yamlFormat) }
func FuzzLog(f *testing.F)       { fuzz(f, logFormat) }
