package hadoop

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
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
	yamlFormat     = &format{"YAML", regexp.MustCompile(`(?mi)^[ \t-]*"?Classification"?[ \t]*:`), 4 * megabyte}
	keyValueFormat = &format{"key=value text", regexp.MustCompile(`^(\s*[#!].*[\r\n])*\s*[\w-]+(\.[^\s=]+|-scheduler)[ \t]*=`), 64 * megabyte}
	logFormat      = &format{"a log", regexp.MustCompile(`(?m)^[> \t\[]*` + timePattern + `|INFO.*` + timePattern + `|` + timePattern + `.*INFO`), 16 << 10 * megabyte}

	formats    = []*format{xmlFormat, jsonFormat, keyValueFormat, yamlFormat, logFormat}
	extensions = map[string]*format{
		".xml": xmlFormat, ".json": jsonFormat, ".yaml": yamlFormat, ".yml": yamlFormat, ".properties": keyValueFormat, ".log": logFormat,
	}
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
