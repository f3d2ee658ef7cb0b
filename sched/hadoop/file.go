package hadoop

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"yarnbox/sched/command"
)

// text is the content of a file in UTF-8, less any byte order mark.
type text struct {
	*bufio.Reader
	utf16 bool // it was saved so
}

func decode(in io.Reader) *text {
	raw := bufio.NewReaderSize(in, headSize)
	mark, _ := raw.Peek(2)
	utf16 := string(mark) == "\xff\xfe" || string(mark) == "\xfe\xff"
	return &text{bufio.NewReaderSize(transform.NewReader(raw, unicode.BOMOverride(transform.Nop)), headSize), utf16}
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

// open gives read the text of a file, if the file is within its format's limit.
func (r *reader) open(path string, read func(*format, *text) error) error {
	at := command.Place{File: path}
	file, err := openRegular(path)
	if err != nil {
		return at.Wrap(err)
	}
	defer file.Close()
	text := decode(&meter{r, file})
	head, err := text.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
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
	case f == logFormat && bytes.Count(head, []byte("\r")) > 1 && !bytes.Contains(head, []byte("\n")):
		return fail(at, "this log's lines end in a bare carriage return; save it with line feeds")
	case info != nil && info.Size() > f.limit:
		return fail(at, "this file has %d MB, and the limit for %s is %d MB", info.Size()/megabyte, f.name, f.limit/megabyte)
	}
	return read(f, text)
}

func (r *reader) readFile(path string) error {
	return r.open(path, func(f *format, text *text) error { return r.readText(path, f, text) })
}

func (r *reader) readText(path string, f *format, text *text) error {
	switch f {
	case xmlFormat:
		properties, err := r.parseXML(path, text, 0)
		r.addProperties(fileName(path), properties)
		return err
	case logFormat:
		r.putOffLog(path, text)
		return nil
	case jsonFormat:
		return r.readJSON(path, text)
	}
	data, err := io.ReadAll(text)
	if err != nil {
		return command.Place{File: path}.Wrap(withoutPath(err))
	}
	if f == yamlFormat {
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
