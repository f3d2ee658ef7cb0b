package hadoop

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/golden"
)

// transcript reads sources and returns the commands, then the notes; or the error.
func transcript(options Options, sources ...string) string {
	imported, err := Read(context.Background(), sources, options)
	if err != nil {
		return fmt.Sprintln("error:", err)
	}
	var text strings.Builder
	for _, line := range imported.Lines {
		fmt.Fprintln(&text, command.Format(line.Command))
	}
	for _, c := range imported.Cluster {
		fmt.Fprintln(&text, "implied:", command.Format(c))
	}
	for _, note := range imported.Notes {
		fmt.Fprintln(&text, "note:", note)
	}
	return text.String()
}

func write(t testing.TB, name, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func archives(t testing.TB) map[string]*txtar.Archive {
	paths, _ := filepath.Glob("testdata/*.txtar")
	all := map[string]*txtar.Archive{}
	for _, path := range paths {
		path, _ = filepath.Abs(path)
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[path] = archive
	}
	return all
}

// encodings are ways of saving a text that must not change what it means.
var encodings = map[string]func(string) string{
	"plain": func(s string) string { return s },
	"crlf":  func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") },
	"utf-16": func(s string) string {
		s = strings.Replace(s, `encoding="UTF-8"`, `encoding="UTF-16"`, 1)
		s, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(s, "\n", "\r\n"))
		return s
	},
}

// TestTranscripts writes out each archive's files. A section "read SOURCE..." holds
// what reading those sources gives. UPDATE=1 rewrites these sections.
func TestTranscripts(t *testing.T) {
	t.Setenv("SHARE", "1")
	for path, archive := range archives(t) {
		for name, encode := range encodings {
			t.Run(filepath.Base(path)+"/"+name, func(t *testing.T) {
				t.Chdir(t.TempDir())
				for i, file := range archive.Files {
					sources, isRead := strings.CutPrefix(file.Name, "read ")
					if !isRead {
						write(t, file.Name, encode(string(file.Data)))
					} else if got := transcript(Options{}, strings.Fields(sources)...); golden.Updating() {
						archive.Files[i].Data = []byte(got)
						write(t, path, string(txtar.Format(archive)))
					} else if got != string(file.Data) {
						t.Errorf("%s gave\n%swant\n%s", sources, got, file.Data)
					}
				}
			})
		}
	}
}

func configuration(pairs ...string) string {
	text := "<configuration>"
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		text += fmt.Sprintf("<property><name>%s</name><value>%s</value></property>", conf.FullKey(name), value)
	}
	return text + "</configuration>"
}

func TestOddFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	const include = `<include href="more.xml"/>`
	write(t, "more.xml", "<a/>")
	for _, test := range []struct{ name, text, want string }{
		{"a.xml", `<?xml version="1.0" encoding="ISO-8859-1"?>` + configuration("root.queues=caf\xe9"), "root.queues=café"},
		{"a.xml", configuration("root.queues=caf\xe9"), "declares no other encoding"},
		{"a.txt", "root.queues=caf\xe9", "not in UTF-8"},
		{"a.json", `{"yarn.scheduler.capacity.root.queues": "a\u001b[2Jb"}`, `[2Jb`},
		{"a.xml", "<\x00a\x00/\x00>\x00", "byte order mark"},
		{"a.log.gz", "\x1f\x8b\x08", "compressed"},
		{"a.xml", " \n", "empty"},
		{"a.xml", "hello", "text outside"},
		{"a.xml", "<!-- nothing -->", "no <configuration>"},
		{"a.xml", "<configuration/><property/>", "lies outside"},
		{"a.xml", "<configuration><name></value>", "<name> closed by </value>"},
		{"a.xml", `<!DOCTYPE a [<!ENTITY n "4">]><a>&n;</a>`, "DOCTYPE"},
		{"a.log", strings.Repeat("2024-03-01 10:00:00 INFO\r", 3), "carriage return"},
		{"a.json", "[" + strings.Repeat("{},", maxEntries), "more than 1000000 entries"},
		{"a.xml", strings.Repeat("<a>", maxNesting+1), "nested more than"},
		{"a.xml", `<a><include href="a.xml"/></a>`, "include itself"},
		{"a.xml", "<a>" + strings.Repeat(include, maxIncludes+1) + "</a>", "included files"},
		{"a.xml", `<a><include href="."/></a>`, "not an ordinary file"},
		{"a.xml", configuration("b="+strings.Repeat("x", maxExpansion/10), "cs.maximum-applications="+strings.Repeat("${b}", 11)), "expand to more than"},
		{"a.xml", configuration("b=" + strings.Repeat("x", maxValue+headSize)), "longer than the limit"},
		{"a.txt", "root.queues=" + strings.Repeat("x", maxValue+1), "longer than the limit"},
		{"a.json", `{"scheduler": [` + strings.Repeat(`"queueName",`, conf.MaxQueues+1) + "0]}", "more than 100000 queues"},
		{"a.json", `{"a":` + strings.Repeat("[", maxNesting), "nested more than"},
		{"a.yaml", "Classification: " + strings.Repeat("[", megabyte), "nested more than"},
		{"a.yaml", "Classification:\n" + strings.Repeat("- ", maxNesting+1), "nested more than"},
		{"a.yaml", "Classification: caf\xe9\n", "UTF-8"},
		{"a.json", `{"nodes": {"node": [{"id": "a:1", "state": "Running "}]}}`, "node add a"},
		{"a.json", `{"nodes": {"node": [{"id": "a:1", "state": "UP"}]}}`, "not one of Hadoop's"},
		{"a.json", `{"num.nodes": 1e12}`, "more than 100000 nodes"},
		{"a.json", `{"job.count": 1e6, "job.tasks": [{"count": 1e15, "duration.ms": 1}]}`, "tasks"},
		{"a.json", `{"job.start.ms": 1371222054499, "job.tasks": [{"duration.ms": 1}]}`, "counts from the start"},
	} {
		write(t, test.name, test.text)
		if got := transcript(Options{}, test.name); !strings.Contains(got, test.want) || strings.Contains(got, "\x1b") {
			t.Errorf("%.60q gave %.200q, want %q", test.text, got, test.want)
		}
	}
	if err := os.Truncate("a.xml", xmlFormat.limit+1); err != nil {
		t.Fatal(err)
	}
	if got := transcript(Options{}, "a.xml"); !strings.Contains(got, "the limit for XML") {
		t.Errorf("a huge file gave %.200q", got)
	}
}

// Each of these stopped a real ResourceManager.
func TestFaultsWithAPlainMeaningFailOnlyACheck(t *testing.T) {
	t.Chdir(t.TempDir())
	file := configuration("root.queues=a")
	for _, text := range []string{
		"\n" + `<?xml version="1.0"?>` + file,
		`<?xml version="1.0" encoding="UTF-16"?>` + file,
		"<!-- caf\xe9 -->" + file,
		`<a><xi:include href="no.xml"><xi:fallback/></xi:include>` + file + "</a>",
	} {
		write(t, "a.xml", text)
		if got := transcript(Options{}, "a.xml"); !strings.Contains(got, "set root.queues=a") || !strings.Contains(got, "Hadoop could not read") {
			t.Errorf("%q gave %s", text, got)
		}
		if got := transcript(Options{Strict: true}, "a.xml"); !strings.Contains(got, "malformed XML") {
			t.Errorf("a check of %q gave %s", text, got)
		}
	}
}

func TestBrokenFilesKeepTheirSecrets(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, password := range []string{"ZZ<ZZ", "ZZ<ZZ>", "<ZZ ZZ>", "ZZ</ZZ>", "ZZ&ZZ", `ZZ"ZZ`, `ZZ\ZZ`, "ZZ\nZZ", "*ZZ", "|ZZ", "@ZZ", "!ZZ ZZ: ZZ", "${ZZ}"} {
		for name, layout := range map[string]string{
			"a.xml":        configuration("db.password=%s"),
			"a.json":       `{"properties": {"db.password": "%s"}}`,
			"a.properties": "db.password=%s",
			"a.yaml":       "Classification: hive-site\nProperties:\n  db.password: %s",
			"b.yaml":       "Classification: hive-site\nProperties:\n  db.password: \"%s\"",
		} {
			write(t, name, fmt.Sprintf(layout, password))
			if got := transcript(Options{}, name); strings.Contains(got, "Z") {
				t.Errorf("%q in %s gave %s", password, name, got)
			}
		}
	}
}

func TestLoadingIntoAStartedRunIsOneRefresh(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.xml", configuration("root.queues=default", "root.default.capacity=100", "root.default.user-limit-factor=2"))
	const want = "set root.default.user-limit-factor=2 unset=root.default.acl_administer_queue,root.default.acl_submit_applications\n"
	if got := transcript(Options{Started: true}, "a.xml"); got != want {
		t.Errorf("got %s", got)
	}
}

func TestProgressAndCancelling(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "rm.log", busyLog(4*megabyte))
	ctx, cancel := context.WithCancel(context.Background())
	var read int64
	_, err := Read(ctx, []string{"rm.log"}, Options{Progress: func(done, total int64) {
		read = done * 100 / total
		cancel()
	}})
	if !errors.Is(err, context.Canceled) || read < 20 || read > 30 {
		t.Errorf("stopped at %d%% with %v", read, err)
	}
}

func TestExportReadsBack(t *testing.T) {
	t.Chdir(t.TempDir())
	settings := conf.Stock()
	settings.Set("root.acl_submit_applications", " ")
	settings.Set("root.default.accessible-node-labels", "")
	settings.Set("cs.vendor-key", `<a> & "é"`)
	want := settings.Clone()
	settings.Set("skip-stale-nodes", "off")
	settings.Set("mapreduce.job.queuename", "a---b-")
	var text strings.Builder
	if err := Export(&text, settings); err != nil {
		t.Fatal(err)
	}
	write(t, "out.xml", text.String())
	imported, err := Read(context.Background(), []string{"out.xml"}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	got := conf.Settings{}
	for _, line := range imported.Lines {
		if set, ok := line.Command.(command.Set); ok {
			for _, s := range set.Settings {
				got.Set(s.Key, s.Value)
			}
		}
	}
	if fmt.Sprint(got) != fmt.Sprint(want) || !strings.Contains(text.String(), "mapreduce.job.queuename=") {
		t.Errorf("got %q from\n%s", got, &text)
	}
}
