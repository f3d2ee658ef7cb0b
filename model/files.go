package model

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"yarnbox/sched/hadoop"
	"yarnbox/sched/scenario"
)

func (s *sandbox) save() {
	s.askForPath("Save the run", "One short text that replays to this very state, branches included.",
		cmp.Or(s.path, fileName(s.run.Title())), s.run.Text(), func(path string) {
			s.path = path
			s.note("Saved %s.", path)
		})
}

func (s *sandbox) saveHint() string { return when(s.holdsWork(), "save") }

func (s *sandbox) export() {
	var xml strings.Builder
	if err := hadoop.Export(&xml, s.run.Settings()); err != nil {
		s.report(err)
		return
	}
	s.askForPath("Export the configuration", "The scheduler's settings as they are now, in Hadoop's XML.",
		"capacity-scheduler.xml", xml.String(), func(path string) { s.note("Exported %s.", path) })
}

// askForPath writes a text where the user says, and asks before it overwrites.
func (s *sandbox) askForPath(title, about, path, text string, written func(path string)) {
	file := newField("file", path, "")
	f := &form{title: title, text: about, fields: []*field{file}}
	write := func(overwrite bool) error {
		if file.text() == "" {
			return errors.New("the file needs a name")
		}
		if name := file.text(); file.changed && filepath.Ext(name) == "" && !isFolder(expandHome(name)) {
			file.set(name + filepath.Ext(path)) // or a preset of that name would hide it, and o would not list it
		}
		err := scenario.Save(expandHome(file.text()), text, overwrite)
		if err == nil {
			written(file.text())
		}
		return err
	}
	f.confirm = func() error {
		err := write(false)
		if !errors.Is(err, fs.ErrExist) {
			return err
		}
		s.ask("Overwrite?", file.text()+" exists. Replace it?", func() {
			if err := write(true); err != nil {
				s.dialog, f.problem = f, err.Error()
			}
		}).no = func() { s.dialog = f }
		return nil
	}
	s.dialog = f
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

var nameWord = regexp.MustCompile(`[\pL\pN]+`)

// fileName makes a name from the first words of a title.
func fileName(title string) string {
	const mostWords = 5
	title, _, _ = strings.Cut(strings.ToLower(title), ":")
	return cmp.Or(strings.Join(nameWord.FindAllString(title, mostWords), "-"), "run") + ".scenario"
}

// expandHome reads ~/ as the shell would have.
func expandHome(path string) string {
	rest, short := strings.CutPrefix(path, "~/")
	if home, err := os.UserHomeDir(); short && err == nil {
		return filepath.Join(home, rest)
	}
	return path
}
