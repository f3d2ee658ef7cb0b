package hunt

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"yarnbox/sched/command"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/scenario"
)

// Found is a failure, and a small scenario that opens at it.
type Found struct {
	// Finding is as that scenario makes it. It is empty if there is a Panic.
	Finding diagnose.Finding
	// Panic has the message and the stack, if yarnbox itself panicked.
	Panic string
	// Cure names the fix in the scenario that removes the finding, if one does.
	Cure string

	// Run is the first run of a search that showed it, from 1, and Seen is how many did.
	Run, Seen int
	// Before and After count the commands, without captions and fixes, around the shrinking.
	Before, After int
	Commands      []command.Command
}

// Name tells the failure from the others of a search.
func (f Found) Name() string {
	if f.Panic != "" {
		return "panic"
	}
	return symptomOf(f.Finding).String()
}

func (s symptom) String() string {
	if s.panicIn != "" {
		return "panic"
	}
	return string(s.kind) + "-" + string(s.rule)
}

// Text is the scenario as a file.
func (f Found) Text() string {
	var text strings.Builder
	text.WriteString(command.FormatAll(f.Commands))
	for line := range strings.Lines(f.Panic) {
		text.WriteString("# " + command.Printable(strings.TrimSpace(line)) + "\n")
	}
	return text.String()
}

// Write saves the scenario in a folder, and returns its path. A file of
// the same name is left alone: the new one is numbered, unless both are the same.
func (f Found) Write(folder string) (string, error) {
	if err := os.MkdirAll(filepath.Clean(folder), 0o777); err != nil {
		return "", err
	}
	text, name := f.Text(), f.Name()
	for n := 2; ; n++ {
		path := filepath.Join(folder, name+".scenario")
		if _, err := os.Lstat(path); err != nil {
			return path, scenario.Save(path, text, false)
		}
		if holds(path, text) {
			return path, nil
		}
		name = fmt.Sprintf("%s-%d", f.Name(), n)
	}
}

func holds(path, text string) bool {
	if info, err := os.Stat(path); err != nil || info.Size() != int64(len(text)) {
		return false
	}
	old, err := os.ReadFile(path)
	return err == nil && string(old) == text
}
