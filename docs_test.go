package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/shlex"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	// An example's comment follows a # or a wide gap.
	exampleLine  = regexp.MustCompile(`(?m)^(?:\$ )?(?:yarnbox|go run \.)( .*?)?(?:  .*| [#>|].*)?$`)
	scenarioFile = regexp.MustCompile(`[\w-]+\.scenario`)
)

func readPage(t *testing.T, path string) string {
	t.Helper()
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func yarnbox(dir string, args ...string) (output string, status int) {
	program := exec.Command("yarnbox", args...)
	program.Dir, program.Env = dir, append(os.Environ(), "XDG_STATE_HOME="+dir)
	out, err := program.CombinedOutput()
	return string(out), statusOf(err)
}

// Every block marked scenario is played, and so is every command line in a block. A scenario
// file that a command names is the block before it.
func TestExamplesInTheDocs(t *testing.T) {
	pages, _ := filepath.Glob("docs/*.md")
	top, _ := filepath.Glob("*.md")
	for _, path := range append(pages, top...) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			dir, scenario := t.TempDir(), ""
			for _, block := range fencedBlock.FindAllStringSubmatch(readPage(t, path), -1) {
				if block[1] == "scenario" {
					scenario = block[2]
					tryExample(t, dir, "run example.scenario --solve", scenario)
					continue
				}
				for _, line := range exampleLine.FindAllStringSubmatch(block[2], -1) {
					tryExample(t, dir, line[1], scenario)
				}
			}
		})
	}
}

// excused are the answers to a right command that lacks a terminal, or the reader's own files.
var excused = regexp.MustCompile(`needs a terminal|nothing to resume|no file or preset "[^"]*[./]`)

func tryExample(t *testing.T, dir, line, scenario string) {
	args, err := shlex.Split(line)
	if name := scenarioFile.FindString(line); err == nil && name != "" && scenario != "" {
		err = os.WriteFile(filepath.Join(dir, name), []byte(scenario), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	hunts := len(args) > 0 && args[0] == "hunt"
	if hunts {
		args = append(args, "--runs=2")
	}
	output, status := yarnbox(dir, args...)
	if status != 0 && (!hunts || status != exitFound) && !excused.MatchString(output) || strings.Contains(output, "[ ] ") && strings.Contains(line, "--solve") {
		t.Errorf("yarnbox %s exits with %d:\n%s", strings.TrimSpace(line), status, output)
	}
}

func TestTheDocsNameEveryCommandAndFlag(t *testing.T) {
	docs := readPage(t, "docs/commands.md")
	for _, c := range newParser().Model.Children {
		if c.Name != "open" && !strings.Contains(docs, "`yarnbox "+c.Name) {
			t.Errorf("docs/commands.md lacks %s", c.Name)
		}
		for _, flag := range c.Flags {
			if !regexp.MustCompile("[` ](--(no-)?" + flag.Name + "|-" + string(flag.Short) + ")\\b").MatchString(docs) {
				t.Errorf("docs/commands.md lacks %s --%s", c.Name, flag.Name)
			}
		}
	}
}

func TestTheDocsNameEveryFieldOfTheJSON(t *testing.T) {
	docs := readPage(t, "docs/language.md")
	for _, args := range [][]string{{"yarn-9449", "--compare=merged"}, {"lesson-04-am-limit"}} {
		output, _ := yarnbox(t.TempDir(), append([]string{"run", "--json"}, args...)...)
		if !json.Valid([]byte(output)) {
			t.Fatalf("not JSON:\n%s", output)
		}
		for _, field := range regexp.MustCompile(`(?m)^ *"(\w+)":`).FindAllStringSubmatch(output, -1) {
			if !strings.Contains(docs, "`"+field[1]+"`") {
				t.Errorf("docs/language.md lacks %s", field[1])
			}
		}
	}
}
