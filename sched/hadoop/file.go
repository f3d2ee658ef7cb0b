package hadoop

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
)

// format is a kind of file.
type format struct {
	name  string
	start *regexp.Regexp // matches the head of such a file
	limit int64          // in bytes
}

const (
	megabyte = 1 << 20
	headSize = 64 << 10
)

var (
	xmlFormat      = &format{"XML", regexp.MustCompile(`^\s*<`), 64 * megabyte}
	jsonFormat     = &format{"JSON", regexp.MustCompile(`^\s*(\[\s*)?(\{\s*["}]|\{?\s*$|\])`), 512 * megabyte}
	yamlFormat     = &format{"YAML", regexp.MustCompile(`(?mi)^[ \t-]*"?Classification"?[ \t]*:`), 8 * megabyte}
	keyValueFormat = &format{"key=value text", regexp.MustCompile(`^(\s*[#!].*[\r\n])*\s*[\w-]+(\.[^\s=]+|-scheduler)[ \t]*=`), 64 * megabyte}
	logFormat      = &format{"a log", regexp.MustCompile(`(?m)^[> \t\[]*\d\d(\d\d)?[-/]\d\d[-/]\d\d[ T]\d\d:\d\d:\d\d`), 16 << 10 * megabyte}

	formats    = []*format{xmlFormat, jsonFormat, keyValueFormat, yamlFormat, logFormat}
	extensions = map[string]*format{
		".xml": xmlFormat, ".json": jsonFormat, ".yaml": yamlFormat, ".yml": yamlFormat, ".properties": keyValueFormat, ".log": logFormat,
	}

	// configurationFiles are in the order in which the ResourceManager reads them.
	configurationFiles = []string{"core-site.xml", "yarn-site.xml", "resource-types.xml", schedulerFile + ".xml", mapredFile + ".xml", slsRunner}
)

// Recognise reports whether path is for Read, and not a scenario.
func Recognise(path string) bool {
	info, err := os.Stat(path)
	if err != nil || filepath.Ext(path) == ".scenario" {
		return false
	}
	if info.IsDir() || extensionFormat(path) != nil {
		return true
	}
	file, err := openRegular(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := decode(file).Peek(headSize)
	return strings.TrimSpace(string(head)) != "" && (formatOf(path, head) != nil || compressed(head))
}

func extensionFormat(path string) *format { return extensions[strings.ToLower(filepath.Ext(path))] }

// formatOf goes by a file's head, and failing that by its name.
func formatOf(path string, head []byte) *format {
	for _, f := range formats {
		if f.start.Match(head) {
			return f
		}
	}
	return extensionFormat(path)
}

func compressed(head []byte) bool { return strings.HasPrefix(string(head), "\x1f\x8b") }

// decode drops a byte order mark, and turns the UTF-16 that it announces into UTF-8.
func decode(in io.Reader) *bufio.Reader {
	return bufio.NewReaderSize(transform.NewReader(in, unicode.BOMOverride(transform.Nop)), headSize)
}

// openRegular refuses devices and pipes, which may never end.
func openRegular(path string) (*os.File, error) {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("this is not an ordinary file")
	}
	file, err := os.Open(path)
	return file, withoutPath(err)
}

func withoutPath(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}

// list returns the files that a source stands for, and counts their bytes.
func (r *reader) list(path string) ([]string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, command.Place{File: path}.Wrap(withoutPath(err))
	}
	files := []string{path}
	if info.IsDir() {
		if files, err = r.listFolder(path); err != nil {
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
func (r *reader) listFolder(path string) ([]string, error) {
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	var names, data []string
	for _, entry := range entries {
		if f := extensionFormat(entry.Name()); f != nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
			if f == jsonFormat {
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
		r.note(command.Place{File: path}, "only the configuration is read from this folder; to load %s too, name each as a source", conf.Some(data))
	}
	for i, name := range chosen {
		chosen[i] = filepath.Join(path, name)
	}
	return chosen, nil
}

// open gives read the text of a file, if the file is within its format's limit.
func (r *reader) open(path string, read func(*format, *bufio.Reader) error) error {
	at := command.Place{File: path}
	file, err := openRegular(path)
	if err != nil {
		return at.Wrap(err)
	}
	defer file.Close()
	text := decode(&meter{r, file})
	head, err := text.Peek(headSize)
	if err != nil && err != io.EOF {
		return at.Wrap(withoutPath(err))
	}
	f := formatOf(path, head)
	switch info, _ := file.Stat(); {
	case compressed(head):
		return fail(at, "this file is compressed; unpack it first")
	case strings.TrimSpace(string(head)) == "" && len(head) < headSize:
		return fail(at, "this file is empty")
	case slices.Contains(head[:min(len(head), 16)], 0):
		return fail(at, "this is not text in UTF-8, nor in UTF-16 with a byte order mark")
	case f == nil:
		return fail(at, "this is not Hadoop's XML, key=value text, JSON, EMR's YAML or a ResourceManager's log")
	case info != nil && info.Size() > f.limit:
		return fail(at, "this file has %d MB, and the limit for %s is %d MB", info.Size()/megabyte, f.name, f.limit/megabyte)
	}
	return read(f, text)
}

func (r *reader) readFile(path string) error {
	return r.open(path, func(f *format, text *bufio.Reader) error { return r.readText(path, f, text) })
}

func (r *reader) readText(path string, f *format, text *bufio.Reader) error {
	switch f {
	case xmlFormat:
		properties, err := r.parseXML(path, text, 0)
		r.addProperties(fileName(path), properties)
		return err
	case logFormat:
		return r.readLog(path, text)
	}
	data, err := io.ReadAll(text)
	if err != nil {
		return command.Place{File: path}.Wrap(withoutPath(err))
	}
	switch f {
	case jsonFormat:
		return r.readJSON(path, data)
	case yamlFormat:
		return r.readYAML(path, data)
	}
	return r.readKeyValues(path, string(data))
}

// fileName returns yarn-site for conf/yarn-site.xml.
func fileName(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

// meter reports progress, and gives up when the reading is cancelled.
type meter struct {
	*reader
	in io.Reader
}

func (m *meter) Read(p []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.in.Read(p)
	before := m.done / megabyte
	m.done += int64(n)
	if m.Progress != nil && m.done/megabyte != before {
		m.Progress(min(m.done, m.total), m.total)
	}
	return n, err
}
