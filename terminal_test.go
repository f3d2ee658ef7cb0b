//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"golang.org/x/term"
)

func TestInATerminal(t *testing.T) {
	binary := buildBinary(t)
	for name, test := range map[string]func(*testing.T, *machine){
		"walk-through": walkThrough, "resume": resumeAfterEveryEnding, "editor": editTheRun,
	} {
		t.Run(name, func(t *testing.T) { test(t, newMachine(t, binary)) })
	}
}

const orchard = `<configuration>
  <property><name>yarn.scheduler.capacity.root.queues</name><value>field,orchard</value></property>
  <property><name>yarn.scheduler.capacity.root.field.capacity</name><value>30</value></property>
  <property><name>yarn.scheduler.capacity.root.orchard.capacity</name><value>70</value></property>
  <property><name>yarn.scheduler.capacity.root.orchard.queues</name><value>apples,pears</value></property>
  <property><name>yarn.scheduler.capacity.root.orchard.apples.capacity</name><value>80</value></property>
  <property><name>yarn.scheduler.capacity.root.orchard.pears.capacity</name><value>20</value></property>
</configuration>`

// walkThrough loses a node under a job, mends the cluster, and replays the saved run without a screen.
func walkThrough(t *testing.T, m *machine) {
	m.write(t, "conf/capacity-scheduler.xml", orchard)
	u := m.open(t, 140, 44, "conf", "--paused")
	u.see("assumed")
	u.press("s\rharvest\tapples\t12\t\t2m\r")
	u.see("submit mapreduce harvest .*queue=apples")
	u.press(":until app harvest running_containers >= 12\r")
	u.see(`(?s)harvest +RUNNING.*until app`)
	u.press("1/nm3\rx")
	u.see("node kill nm3")
	u.press(">>>>>>> ")
	u.see(`nm3 [^a-z]*LOST`)
	u.press(" r4G\r")
	u.see("node reconnect nm3 mem=4G")
	u.press("/\x15nm2\rlssd\r\r")
	u.see("node label nm2 ssd")
	u.press(" ")
	u.see("harvest +FINISHED")
	u.press(" Wsaved.scenario\r")
	u.see("Saved saved.scenario")
	shown := u.text()
	u.press("q")
	u.exited()

	out, err := m.command("run", "saved.scenario", "--json").Output()
	u.must(err)
	type node struct {
		Name, State, Label string
		MemoryMB           int `json:"memory_mb"`
	}
	var state struct {
		Nodes []node
		Apps  []struct{ State string }
	}
	u.must(json.Unmarshal(out, &state))
	if !slices.Contains(state.Nodes, node{"nm3", "RUNNING", "", 4096}) || state.Nodes[1].Label != "ssd" || state.Apps[0].State != "FINISHED" {
		t.Errorf("the saved run replays to another state:\n%s", out)
	}
	log, err := m.command("run", "saved.scenario", "--log").Output()
	u.must(err)
	if !regexp.MustCompile(`nm3\S* Node Transitioned from RUNNING to LOST`).Match(log) {
		t.Error("in the replay, the node is never lost")
	}
	const tasks = 1 + 12 + 2 // the AM, the maps and the reduces
	if started := bytes.Count(log, []byte("Container Transitioned from NEW to ALLOCATED")); started <= tasks {
		t.Errorf("the job had %d containers, so no map ran again", started)
	}
	clock := regexp.MustCompile(`[\d:]+:\d\d\.\d+`).FindString(shown)
	m.open(t, 140, 44, "saved.scenario").see(`(?s)` + clock + `.*harvest +FINISHED`)
}

func resumeAfterEveryEnding(t *testing.T, m *machine) {
	u := m.open(t, 120, 36, "empty")
	u.see("add node")
	for i, end := range []func(){
		func() { u.press("q"); u.exited() },
		func() { u.must(u.process.Process.Signal(syscall.SIGTERM)); u.exited() },
		func() { u.must(u.process.Process.Signal(syscall.SIGHUP)); u.exited() }, // what a closed terminal sends
		func() { u.must(u.process.Process.Kill()); _ = u.process.Wait() },
	} {
		name := "kept" + strconv.Itoa(i)
		u.press("a" + name + "\r ")
		u.see("(?s)" + name + ".*space pause")
		end()
		u = m.open(t, 120, 36, "--resume")
		u.see("(?s)" + name + ".*space play")
	}
}

func editTheRun(t *testing.T, m *machine) {
	// The editor makes a slip the first time, and mends it the second.
	m.write(t, "my editor", `#!/bin/sh
if grep -q "node ad " "$2"; then verb=add; else verb=ad; fi
echo "node $verb typed mem=3G" > "$2"
`)
	m.env = append(m.env, `EDITOR="./my editor" --wait`)
	u := m.open(t, 120, 36, "empty")
	u.see("add node")
	u.press("E")
	u.see("(?s)Edit it again.*edited text:1")
	u.press("y")
	u.see("typed.*3G")
	u.press("q")
	u.exited()
}

// patience only bounds a failing test: a passing one never waits it out.
const patience = 30 * time.Second

// machine is a user's computer: the built binary, and a home folder to work in.
type machine struct {
	binary, home string
	env          []string
}

func buildBinary(t *testing.T) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "yarnbox")
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	return binary
}

func newMachine(t *testing.T, binary string) *machine {
	home := t.TempDir()
	// With this TERM nothing asks the terminal for its colours.
	return &machine{binary, home, []string{"HOME=" + home, "TMPDIR=" + home, "TERM=screen-256color", "LANG=C.UTF-8", "PATH=" + os.Getenv("PATH")}}
}

func (m *machine) command(args ...string) *exec.Cmd {
	cmd := exec.Command(m.binary, args...)
	cmd.Dir, cmd.Env = m.home, m.env
	return cmd
}

func (m *machine) write(t *testing.T, name, text string) {
	t.Helper()
	path := filepath.Join(m.home, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
}

// terminal is the binary running in a pseudo-terminal, and an emulator of what it shows.
type terminal struct {
	t        *testing.T
	process  *exec.Cmd
	pty, tty *os.File
	modes    *term.State // before the program started

	mu     sync.Mutex
	screen *vt.Emulator
}

func (m *machine) open(t *testing.T, width, height uint16, args ...string) *terminal {
	t.Helper()
	u := &terminal{t: t, process: m.command(args...), screen: vt.NewEmulator(int(width), int(height))}
	var err error
	u.pty, u.tty, err = pty.Open()
	u.must(err)
	u.must(pty.Setsize(u.pty, &pty.Winsize{Cols: width, Rows: height}))
	u.modes, err = term.GetState(int(u.tty.Fd()))
	u.must(err)
	u.process.Stdin, u.process.Stdout, u.process.Stderr = u.tty, u.tty, u.tty
	u.process.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	u.must(u.process.Start())
	go io.Copy(u, u.pty) //nolint:errcheck // ends with an error when the terminal closes
	t.Cleanup(func() {
		_ = u.process.Process.Kill()
		_ = u.process.Wait()
		u.tty.Close()
		u.pty.Close()
	})
	return u
}

func (u *terminal) must(err error) {
	u.t.Helper()
	if err != nil {
		u.t.Fatalf("%v\n%s", err, u.text())
	}
}

func (u *terminal) Write(output []byte) (int, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	return u.screen.Write(output)
}

func (u *terminal) text() string {
	u.mu.Lock()
	defer u.mu.Unlock()
	return ansi.Strip(u.screen.String())
}

func (u *terminal) press(keys string) {
	u.t.Helper()
	_, err := u.pty.WriteString(keys)
	u.must(err)
}

// see waits until the screen matches a pattern.
func (u *terminal) see(pattern string) {
	u.t.Helper()
	wanted := regexp.MustCompile(pattern)
	u.await("the screen to show "+pattern, func() bool { return wanted.MatchString(u.text()) })
}

func (u *terminal) await(what string, holds func() bool) {
	u.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			u.t.Fatalf("gave up waiting for %s:\n%s", what, u.text())
		}
	}
}

// exited waits for the program to end, and checks that it left the terminal as it found it.
func (u *terminal) exited() {
	u.t.Helper()
	u.must(u.process.Wait())
	u.await("the normal screen and its cursor", func() bool {
		u.mu.Lock()
		defer u.mu.Unlock()
		return !u.screen.IsAltScreen() && !u.screen.CursorHidden()
	})
	modes, err := term.GetState(int(u.tty.Fd()))
	u.must(err)
	if *modes != *u.modes {
		u.t.Error("the terminal was left in raw mode")
	}
}
