package hadoop

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"yarnbox/sched/command"
	"yarnbox/sched/phrase"
)

// configurationFiles are in the order in which the ResourceManager reads them.
var configurationFiles = []string{"core-site.xml", "yarn-site.xml", "resource-types.xml", schedulerFile + ".xml", mapredFile + ".xml", slsRunner}

// list returns the files that a source stands for, and counts their bytes.
func (r *reader) list(path string, sources []string) ([]string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, command.Place{File: path}.Wrap(withoutPath(err))
	}
	files := []string{path}
	if info.IsDir() {
		if files, err = r.listFolder(path, sources); err != nil {
			return nil, command.Place{File: path}.Wrap(withoutPath(err))
		}
	}
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			r.total += info.Size()
		}
	}
	return files, nil
}

// listFolder returns a folder's configuration files or, if it has none, all that look readable.
func (r *reader) listFolder(path string, sources []string) ([]string, error) {
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	var names, data []string
	for _, entry := range entries {
		if f := extensionFormat(entry.Name()); f != nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
			if f == jsonFormat && !slices.Contains(sources, filepath.Join(path, entry.Name())) {
				data = append(data, entry.Name())
			}
		}
	}
	chosen := slices.DeleteFunc(slices.Clone(configurationFiles), func(name string) bool { return !slices.Contains(names, name) })
	switch {
	case len(names) == 0:
		return nil, fmt.Errorf("this folder has none of %s, and no saved REST reply", strings.Join(configurationFiles[:5], ", "))
	case len(chosen) == 0:
		chosen = names
	case len(data) > 0:
		r.note(command.Place{File: path}, "only the configuration is read from this folder; to load %s too, name each as a source", phrase.Few(data))
	}
	for i, name := range chosen {
		chosen[i] = filepath.Join(path, name)
	}
	return chosen, nil
}
