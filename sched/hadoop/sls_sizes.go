package hadoop

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"yarnbox/sched/command"
)

// slsSizes are the sizes of whatever the simulator's files give none.
type slsSizes struct{ node, task, am command.Size }

// slsSizes takes them from the files that were loaded, or else from an sls-runner.xml beside the first.
func (r *reader) slsSizes() (sizes slsSizes, err error) {
	if runner := filepath.Join(filepath.Dir(r.trace.at.File), slsRunner); !r.hasRunner() {
		if _, err := os.Stat(runner); err != nil {
			r.note(r.trace.at, "sizes that are not given are the simulator's defaults: 10240 MB and 10 vcores a node, 1024 MB and 1 vcore a container")
		} else if err := r.readRunner(runner); err != nil {
			return sizes, err
		}
	}
	get := func(key string, fallback int64) int64 {
		p := r.site.properties["yarn.sls."+key]
		n, notNumber := strconv.ParseInt(strings.TrimSpace(p.value), 10, 32)
		if p.given && notNumber != nil {
			err = fail(p.at, "%s is not a whole number", p.name)
		}
		return cmp.Or(n, fallback)
	}
	sizes.node = command.Size{MemoryMB: get("nm.memory.mb", 10240), VCores: get("nm.vcores", 10)}
	sizes.task = command.Size{MemoryMB: get("container.memory.mb", 1024), VCores: get("container.vcores", 1)}
	sizes.am = command.Size{MemoryMB: get("am.container.memory", 1024), VCores: get("am.container.vcores", 1)}
	return sizes, err
}

func isRunnerKey(name string) bool { return strings.HasPrefix(name, "yarn.sls.") }

func (r *reader) hasRunner() bool {
	for name := range r.site.properties {
		if isRunnerKey(name) {
			return true
		}
	}
	return false
}

func (r *reader) readRunner(file string) error {
	r.note(r.trace.at, "sizes that are not given come from %s", file)
	return r.open(file, func(_ *format, text *text) error {
		properties, err := r.parseXML(file, text, 0)
		r.overlay("", slices.DeleteFunc(properties, func(p property) bool { return !isRunnerKey(p.name) }))
		return err
	})
}

func orSize(size, fallback command.Size) command.Size {
	return command.Size{MemoryMB: cmp.Or(size.MemoryMB, fallback.MemoryMB), VCores: cmp.Or(size.VCores, fallback.VCores)}
}
