package check

import (
	"errors"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"yarnbox/sched"
	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/golden"
	"yarnbox/sched/resource"
)

// report checks key=value lines on one node of 100 GB.
func report(keys string) string {
	settings, origins := conf.Stock(), map[string]command.Place{}
	for i, line := range strings.Split(strings.TrimSpace(keys), "\n") {
		key, value, _ := strings.Cut(line, "=")
		settings.Set(key, value)
		origins[conf.FullKey(key)] = command.Place{File: "conf/site.xml", Line: i + 1}
	}
	config, err := conf.Parse(settings)
	if err != nil {
		return Verdict(err).Error() + "\n"
	}
	s := sched.New(config)
	s.AddNode(sched.NodeSpec{ID: 1, Host: "nm", Total: resource.Vector{MemoryMB: 100 << 10, VCores: 100}})
	var out strings.Builder
	if err := Write(&out, Subject{Scheduler: s, Origins: origins}); err != nil {
		return err.Error()
	}
	return out.String()
}

// The archive holds keys and their reports in turn. UPDATE=1 rewrites the reports.
func TestReports(t *testing.T) {
	const path = "testdata/reports.txtar"
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(archive.Files); i += 2 {
		archive.Files[i+1].Data = []byte(report(string(archive.Files[i].Data)))
	}
	golden.File(t, path, string(txtar.Format(archive)))
}

func TestEscapesShowAsText(t *testing.T) {
	const name = "\x1b[2Ja"
	got := report("root.queues=" + name + "\nroot." + name + ".capacity=100\nroot." + name + ".capacty=1\nroot.accessible-node-labels." + name + ".maximum-capacity=1\nroot.allow-zero-capacity-sum=true")
	if !strings.Contains(got, "would accept") || strings.Contains(got, "\x1b") {
		t.Errorf("got %q", got)
	}
}

func TestOnlyHadoopsRefusalsAreCalledSo(t *testing.T) {
	for _, err := range []error{errors.New("no such file"), &conf.Refusal{Reason: "too many queues", Ours: true}} {
		if got := Verdict(err).Error(); got != err.Error() {
			t.Errorf("got %q", got)
		}
	}
}
