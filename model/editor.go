package model

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/google/shlex"
)

// draft is the run's text in a file for the user's editor. The file stays for as long as it holds
// changes that have not become a run.
type draft struct {
	editor         []string
	path, original string
}

func (s *sandbox) editRun() {
	d, err := newDraft(s.run.Text())
	if s.report(err); err == nil {
		s.edit(d)
	}
}

func newDraft(text string) (draft, error) {
	usual := "vi"
	if runtime.GOOS == "windows" {
		usual = "notepad"
	}
	line := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), usual)
	editor, err := shlex.Split(line)
	if err != nil || len(editor) == 0 {
		return draft{}, fmt.Errorf("$EDITOR is not a command: %q", line)
	}
	file, err := os.CreateTemp("", "yarnbox-*.scenario")
	if err != nil {
		return draft{}, err
	}
	_, err = file.WriteString(text)
	return draft{editor, file.Name(), text}, errors.Join(err, file.Close())
}

func (s *sandbox) edit(d draft) {
	editor := exec.Command(d.editor[0], d.editor[1:]...)
	editor.Args = append(editor.Args, d.path)
	s.send(tea.ExecProcess(editor, func(err error) tea.Msg {
		return result(func(s *sandbox) {
			s.reclaimTerminal()
			s.replayDraft(d, err)
		})
	}))
}

func (s *sandbox) replayDraft(d draft, editorErr error) {
	text, err := os.ReadFile(d.path)
	changed := string(text) != d.original
	switch {
	case editorErr != nil:
		s.report(fmt.Errorf("$EDITOR failed: %w%s", editorErr, when(changed, "; your text is in "+d.path)))
	case err != nil:
		s.report(err)
	case !changed:
		s.note("The text is as it was.")
	default:
		s.openText("the edited text", text, func(err error) {
			if err == nil {
				os.Remove(d.path)
				return
			}
			s.note("Your text is in %s.", d.path)
			s.ask("Edit it again?", err.Error(), func() { s.edit(d) })
		})
	}
	if !changed {
		os.Remove(d.path)
	}
}
