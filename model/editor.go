package model

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/google/shlex"
)

func (s *sandbox) editRun() {
	text := []byte(s.run.Text())
	s.edit(text, text)
}

// edit opens a text in the user's editor, and replays it if it then differs from the original.
func (s *sandbox) edit(original, text []byte) {
	editor, path, err := editorOn(text)
	if err != nil {
		s.report(err)
		return
	}
	s.send(tea.ExecProcess(editor, func(err error) tea.Msg {
		return result(func(s *sandbox) {
			s.reclaimTerminal()
			s.edited(original, path, err)
		})
	}))
}

func (s *sandbox) edited(original []byte, path string, editorErr error) {
	text, err := os.ReadFile(path)
	unchanged := bytes.Equal(text, original)
	if unchanged || editorErr == nil {
		defer os.Remove(path)
	}
	switch {
	case editorErr != nil:
		s.report(fmt.Errorf("$EDITOR failed: %w%s", editorErr, when(!unchanged, "; your text is in "+path)))
	case err != nil:
		s.report(err)
	case unchanged:
		s.note("The text is as it was.")
	default:
		s.openText("the edited text", text, func(err error) {
			s.ask("Edit it again?", fmt.Sprintf("%v\n\nYes goes back to your text. No drops your changes.", err), func() { s.edit(original, text) })
		})
	}
}

// editorOn writes a text to a new file, and returns the command that edits it.
func editorOn(text []byte) (editor *exec.Cmd, path string, err error) {
	usual := "vi"
	if runtime.GOOS == "windows" {
		usual = "notepad"
	}
	line := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"), usual)
	words, err := shlex.Split(line)
	if err != nil || len(words) == 0 {
		return nil, "", fmt.Errorf("$EDITOR is not a command: %q", line)
	}
	file, err := os.CreateTemp("", "yarnbox-*.scenario")
	if err != nil {
		return nil, "", err
	}
	_, err = file.Write(text)
	return exec.Command(words[0], append(words[1:], file.Name())...), file.Name(), errors.Join(err, file.Close())
}
