package main

import (
	"errors"
	"os/exec"
	"strconv"
	"testing"

	"yarnbox/sched/golden"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"yarnbox": main}) }

// TestTranscripts plays the scripts in .transcripts. UPDATE=1 rewrites the output that they expect.
func TestTranscripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           ".transcripts",
		UpdateScripts: golden.Updating(),
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			env.Setenv("XDG_STATE_HOME", env.WorkDir)
			return nil
		},
	})
}

// exits runs "exits STATUS PROGRAM ARGUMENT...".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	if status := statusOf(ts.Exec(args[1], args[2:]...)); strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, want %s", status, args[0])
	}
}

func statusOf(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}
