// Package hunt plays trial runs: random ones to find what the detectors object to,
// smaller ones to shrink it, and changed ones to see what would help a waiting job.
package hunt

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/scenario"
)

// linger is how long a trial goes on after its last line, so that a finding
// has time to appear, and a mere delay has time to end.
const linger = 2 * time.Minute

// A symptom is what makes two failures the same: a finding's kind and rule,
// or the function that panicked.
type symptom struct {
	kind    diagnose.Kind
	rule    diagnose.Rule
	panicIn string
}

func symptomOf(f diagnose.Finding) symptom { return symptom{kind: f.Kind, rule: f.Rule} }

// matches takes an empty kind or rule for any.
func (s symptom) matches(kind diagnose.Kind, rule diagnose.Rule) bool {
	return cmp.Or(kind, s.kind) == s.kind && cmp.Or(rule, s.rule) == s.rule
}

// A trial is what came of playing some lines.
type trial struct {
	findings []diagnose.Finding
	notices  []scenario.Notice
	// err is set if Hadoop would not start, or the trial was cancelled.
	err error

	panicIn, stack string
}

// playTrial passes over the lines that do not apply, lingers after the last, and survives a panic.
func playTrial(ctx context.Context, lines []command.Command) (t trial) {
	lines = append(loosened(lines), command.Wait{Time: linger})
	defer func() {
		if cause := recover(); cause != nil {
			t = panicked(cause)
		}
	}()
	run, err := scenario.Play(ctx, scenario.NewScript(lines), scenario.Options{})
	if err != nil {
		return trial{err: err}
	}
	return trial{findings: run.Findings(), notices: run.Notices()}
}

// loosened puts try before every line that a running cluster could refuse.
func loosened(lines []command.Command) []command.Command {
	loose := slices.Clone(lines)
	start := startOf(lines)
	for i, c := range loose {
		if c.Role() == command.Action || c.Role() == command.Config && i > start {
			loose[i] = command.Try{Command: c}
		}
	}
	return loose
}

// panicked describes a panic that is being recovered, in words that are the same in every run.
func panicked(cause any) trial {
	t := trial{stack: fmt.Sprintln("panic:", cause)}
	callers := make([]uintptr, 32)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for frame, more := frames.Next(); more && !strings.HasSuffix(frame.Function, ".playTrial"); frame, more = frames.Next() {
		if function, ours := strings.CutPrefix(frame.Function, "yarnbox/"); ours {
			t.panicIn = cmp.Or(t.panicIn, function)
			t.stack += fmt.Sprintf("in %s (%s:%d)\n", function, path.Base(frame.File), frame.Line)
		}
	}
	return t
}

// symptoms lists what went wrong, each once, oldest first.
func (t trial) symptoms() (all []symptom) {
	if t.panicIn != "" {
		return []symptom{{panicIn: t.panicIn}}
	}
	for _, f := range t.findings {
		if s := symptomOf(f); !slices.Contains(all, s) {
			all = append(all, s)
		}
	}
	return all
}

// shows returns the first finding with the symptom that never ended, or else the first.
func (t trial) shows(s symptom) (first diagnose.Finding, shown bool) {
	if s.panicIn != "" {
		return first, t.panicIn == s.panicIn
	}
	for _, f := range t.findings {
		if symptomOf(f) != s {
			continue
		}
		if f.Ended == 0 {
			return f, true
		}
		if !shown {
			first, shown = f, true
		}
	}
	return first, shown
}

// isFreeOf reports whether the trial ran to its end with nothing of that kind.
func (t trial) isFreeOf(kind diagnose.Kind) bool {
	return t.err == nil && t.panicIn == "" &&
		!slices.ContainsFunc(t.findings, func(f diagnose.Finding) bool { return f.Kind == kind })
}
