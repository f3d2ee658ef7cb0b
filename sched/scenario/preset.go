package scenario

import (
	"io/fs"
	"slices"
	"strings"

	"yarnbox/sched/command"
)

// Preset is a scenario that comes with yarnbox.
type Preset struct{ Name, Title string }

const extension = ".scenario"

// List returns the presets in the order of their names.
func (l Loader) List() (presets []Preset) {
	for _, name := range l.presetNames() {
		text, _ := l.preset(name)
		lines, _ := command.ParseFile(name, text) // a test plays them all
		presets = append(presets, Preset{Name: name, Title: titleOf(lines)})
	}
	return presets
}

func (l Loader) presetNames() (names []string) {
	if l.Presets == nil {
		return nil
	}
	files, _ := fs.Glob(l.Presets, "*"+extension)
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file, extension))
	}
	slices.Sort(names)
	return names
}

func (l Loader) preset(name string) ([]byte, error) {
	if l.Presets == nil {
		return nil, fs.ErrNotExist
	}
	return fs.ReadFile(l.Presets, strings.ToLower(name)+extension)
}
