package diagnose_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/command"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/hunt"
	"yarnbox/sched/rm"
	"yarnbox/sched/scenario"
	"yarnbox/sched/sim"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed of the random runs")
	seeds     = flag.Uint64("seeds", 100, "how many random runs to explain")
)

func TestRandomRunsAreExplained(t *testing.T) {
	var total tally
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) { explainRandomRun(t, seed, &total) })
	}
	t.Logf("%d waiting asks, %d remedies", total.asks, total.remedies)
	if *seeds > 50 && (total.asks < int(*seeds) || total.remedies < int(*seeds)/2) {
		t.Error("the runs had too few waits to show anything")
	}
}

type tally struct{ asks, remedies int }

func explainRandomRun(t *testing.T, seed uint64, total *tally) {
	script := scenario.NewScript(hunt.Generate(seed, hunt.Brief{Features: hunt.AllFeatures}))
	var plainLog, log []rm.LogLine
	plain, err := scenario.Play(t.Context(), script, scenario.Options{Log: func(l rm.LogLine) { plainLog = append(plainLog, l) }})
	if err != nil {
		t.Fatal(err)
	}
	run := scenario.New(script, scenario.Options{Log: func(l rm.LogLine) { log = append(log, l) }})
	dice := rand.New(rand.NewPCG(seed, 1))
	for {
		next := run.Now() + time.Duration(1+dice.Int64N(int64(plain.Now()/4)))
		if next >= plain.Now() {
			break
		}
		reach(t, run, next)
		explainMoment(t, run, dice, total)
	}
	if err := run.Finish(t.Context()); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(run.Report(), plain.Report()) || !reflect.DeepEqual(log, plainLog) {
		t.Error("explaining has altered the run")
	}
}

func reach(t *testing.T, run *scenario.Run, at time.Duration) {
	run.Aim(scenario.ToTime(at), 0)
	if err := run.Arrive(t.Context()); err != nil {
		t.Fatal(err)
	}
}

func explainMoment(t *testing.T, run *scenario.Run, dice *rand.Rand, total *tally) {
	w := run.World()
	if w == nil || len(w.Jobs()) == 0 {
		return
	}
	s := w.RM().Scheduler()
	for _, job := range w.Jobs() {
		total.asks += checkReasons(t, w, job)
		checkFigures(t, diagnose.JobFigures(w, job.App))
	}
	for q := range s.Queues() {
		checkFigures(t, diagnose.QueueFigures(w, q, sched.Partition(dice.IntN(len(s.Partitions)))))
	}
	if hosts := w.Hosts(); len(hosts) > 0 {
		decisions, _ := diagnose.Walk(w, hosts[dice.IntN(len(hosts))].Name) // a host that is down has none
		for _, d := range decisions {
			checkWords(t, d.Text)
		}
	}
	job := w.Jobs()[dice.IntN(len(w.Jobs()))]
	for _, remedy := range hunt.Remedies(t.Context(), run.Copy(), job.App, nil) {
		total.remedies++
		checkRemedy(t, run, job.App, remedy)
	}
}

func checkReasons(t *testing.T, w *sim.World, job *sim.Job) (asks int) {
	reasons := diagnose.Why(w, job.App)
	for _, r := range reasons {
		if checkWords(t, r.Text); r.Rule == "" || !strings.HasSuffix(r.Text, ".") {
			t.Errorf("at %v %s has the reason %q: %s", w.Now(), job.Spec.Name, r.Rule, r)
		}
	}
	state, a := w.RM().App(job.App).Reported(), w.RM().Scheduler().App(job.App)
	if state == rm.AppStateAccepted && len(reasons) == 0 {
		t.Errorf("at %v %s is ACCEPTED for no reason", w.Now(), job.Spec.Name)
	}
	if a == nil || a.Stage != sched.Activated && !a.HasAM || state.Final() {
		return 0
	}
	for _, ask := range a.Requests {
		if ask.Count == 0 {
			continue
		}
		asks++
		if !slices.ContainsFunc(reasons, func(r diagnose.Reason) bool { return r.Ask != nil && *r.Ask == ask.Key }) {
			t.Errorf("at %v the ask %v of %s waits for no reason: %v", w.Now(), ask.Key, job.Spec.Name, reasons)
		}
	}
	return asks
}

func checkFigures(t *testing.T, figures []diagnose.Figure) {
	for _, f := range figures {
		checkWords(t, f.Value+" "+f.Text)
	}
}

func checkWords(t *testing.T, text string) {
	for _, slip := range []string{"%!", "NaN", "Inf", "  ", "..", " ."} {
		if text == "" || strings.Contains(text, slip) {
			t.Errorf("badly worded: %q", text)
		}
	}
}

// checkRemedy applies the remedy as a user would, from its text, and holds the result against doing nothing.
func checkRemedy(t *testing.T, run *scenario.Run, app sched.AppID, remedy hunt.Remedy) {
	treated, untreated := run.Copy(), run.Copy()
	for _, c := range remedy.Commands {
		typed, err := command.Parse(command.Format(c))
		if err == nil {
			err = treated.Do(typed)
		}
		if err != nil || treated.Arrive(t.Context()) != nil {
			t.Fatalf("at %v %q cannot be applied: %v", run.Now(), remedy.Text, err)
		}
	}
	reach(t, treated, run.Now()+remedy.After)
	reach(t, untreated, run.Now()+remedy.After)
	has, had := gains(treated.World(), app), gains(untreated.World(), app)
	for what, count := range has {
		if count > had[what] {
			return
		}
	}
	t.Errorf("at %v %q leaves job %d with %v, and it gets %v anyway", run.Now(), remedy.Text, app, has, had)
}

// gains counts, by name, all that a job can be better off in.
func gains(w *sim.World, app sched.AppID) map[string]int {
	has := map[string]int{}
	s, record := w.RM().Scheduler(), w.RM().App(app)
	if record.Reported() != rm.AppStateRunning && record.FinalStatus != rm.StatusSucceeded {
		return has
	}
	reasons := diagnose.Why(w, app)
	for _, fault := range []diagnose.Rule{
		diagnose.NoAnswer, diagnose.SilentAM, diagnose.SilentTasks, diagnose.LostOutput, diagnose.KeepsReduces, diagnose.InvalidAsk, diagnose.EventsHeld,
	} {
		if !slices.ContainsFunc(reasons, func(r diagnose.Reason) bool { return r.Rule == fault }) {
			has["free of "+string(fault)] = 1
		}
	}
	if a := s.App(app); a != nil {
		for c := range s.AppContainers(a) {
			if w.HostOf(c.Node).Reachable() {
				has[fmt.Sprint("containers of priority ", c.Key.Priority)]++
			}
		}
	}
	return has
}
