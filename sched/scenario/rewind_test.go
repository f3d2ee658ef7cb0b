package scenario

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"yarnbox/sched/command"
)

const workload = `
set root.queues=a,b root.a.capacity=60 root.b.capacity=40 cs.maximum-am-resource-percent=0.5
set yarn.nm.liveness-monitor.expiry-interval-ms=20000
fix same "Changes nothing" root.a.state=RUNNING
fix more "Lets a borrow" root.a.user-limit-factor=3
node add nm count=12 mem=8G vcores=8
submit mapreduce sort count=8 every=40s queue=a maps=40 reduces=3 map-mem=3G jitter=5s
wait 20s
say "First"
submit spark etl queue=b executors=9 mem=2G time=3m
step 2
node kill nm2
until node nm2 state == LOST
say "Second"
node start nm2
wait 30s
say "Third"
wait 200s
`

// wander moves on by one of the ways that the screen has.
func wander(r *Run, random *rand.Rand) {
	goals := []Goal{
		BySteps(1), BySteps(1 + random.IntN(40)), ToChange(), ToCaption(1),
		ToTime(r.Now() + time.Duration(random.IntN(3000))*time.Millisecond), ToTime(r.Now().Truncate(time.Second) + 30*time.Second),
	}
	r.goTo(goals[random.IntN(len(goals))])
}

func meddle(r *Run, random *rand.Rand) {
	lines := []string{
		"node kill nm%d", "node start nm%d", "node beat nm%d", "node reconnect nm%d mem=6G", "submit sleep s%d queue=b maps=5",
		"set root.a.user-limit-factor=%d", "app kill sort%d", "say caption%d",
	}
	c, _ := command.Parse(fmt.Sprintf(lines[random.IntN(len(lines))], 1+random.IntN(8)))
	if r.Do(c) != nil {
		return
	}
	if random.IntN(4) == 0 {
		r.Cancel()
	}
	r.complete()
}

func forSeeds(t *testing.T, n uint64, test func(*testing.T, *Run, *rand.Rand)) {
	for seed := range n {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) { test(t, openText(t, workload), rand.New(rand.NewPCG(seed, 0))) })
	}
}

func TestGoingBackGivesTheStateFirstSeen(t *testing.T) {
	forSeeds(t, 12, func(t *testing.T, r *Run, random *rand.Rand) {
		var points []Position
		var seen []string
		for range 60 {
			if wander(r, random); random.IntN(6) == 0 {
				meddle(r, random)
			}
			points, seen = append(points, r.Position()), append(seen, r.picture())
		}
		for _, i := range append(random.Perm(len(points)), len(points)-1) {
			if r.goTo(ToPosition(points[i])); r.picture() != seen[i] {
				t.Fatalf("at %+v:\n%s\nfirst seen:\n%s\n%s", points[i], r.picture(), seen[i], r.Text())
			}
		}
	})
}

func TestStepsBackAndOnCancelOut(t *testing.T) {
	r := openText(t, workload)
	r.goTo(ToTime(10 * time.Minute))
	if len(r.history.checkpoints) == 0 {
		t.Fatal("the run is too short to have a checkpoint")
	}
	r.goTo(BySteps(-1))
	var seen []string
	for range 50 {
		seen = append(seen, r.picture())
		r.goTo(BySteps(-1))
	}
	for i, want := range slices.Backward(seen) {
		if r.goTo(BySteps(1)); r.picture() != want {
			t.Fatalf("%d steps back:\n%s\nwant:\n%s", i, r.picture(), want)
		}
	}
}

func TestSavedTextOpensAtTheSameStateAndHasTheSameFuture(t *testing.T) {
	forSeeds(t, 40, func(t *testing.T, r *Run, random *rand.Rand) {
		for range random.IntN(30) {
			switch wander(r, random); random.IntN(8) {
			case 0, 1, 2:
				meddle(r, random)
			case 3:
				r.goTo(BySteps(-random.IntN(300)))
			case 4:
				r.Undo()
				r.complete()
			case 5:
				r.SwitchBranch(random.IntN(len(r.Branches())))
				r.complete()
			}
		}
		saved := openText(t, r.Text())
		if saved.picture() != r.picture() || len(saved.Branches()) != len(r.Branches()) {
			t.Fatalf("opened:\n%s\nsaved:\n%s\n%s", saved.picture(), r.picture(), r.Text())
		}
		for name, script := range map[string]*Script{"text": saved.script, "commands": NewScript(r.Commands())} {
			headless, err := Play(t.Context(), script, Options{History: true})
			if err != nil || headless.picture() != r.picture() {
				t.Fatalf("%s: %v:\n%s\nsaved:\n%s\n%s", name, err, headless.picture(), r.picture(), r.Text())
			}
		}
		later := ToTime(r.Now() + 2*time.Minute)
		r.goTo(later)
		if saved.goTo(later); saved.picture() != r.picture() {
			t.Fatalf("later:\n%s\nwant:\n%s\n%s", saved.picture(), r.picture(), saved.Text())
		}
	})
}

func TestActingInThePastKeepsTheOldFuture(t *testing.T) {
	r := openText(t, "node add nm count=2")
	r.must(t, "wait 10s", "node stop nm1", "wait 5s")
	old := r.picture()
	r.goTo(ToTime(4 * time.Second))
	r.must(t, "node stop nm2", "wait 20s", "expect node nm1 state == RUNNING")
	branch := r.picture()
	if got := r.Branches(); len(got) != 2 || got[0].Fork != 4*time.Second || got[0].At != 15*time.Second || got[0].Text != "node stop nm1" {
		t.Errorf("branches: %+v", got)
	}
	for _, r := range []*Run{openText(t, r.Text()), r} {
		first := r.Branch()
		for i, want := range []string{old, branch} {
			r.SwitchBranch((first + 1 + i) % 2)
			if r.complete(); r.picture() != want {
				t.Errorf("got\n%swant\n%s", r.picture(), want)
			}
		}
	}
}

func TestUndoTakesBackOneAction(t *testing.T) {
	r := openText(t, workload)
	r.must(t, "wait 7s")
	before, text := r.picture(), r.Text()
	r.must(t, "node stop nm5", "wait 3s")
	if c, ok := r.Undo(); !ok || command.Format(c) != "node stop nm5" {
		t.Fatalf("undid %v", c)
	}
	if r.complete(); r.picture() != before || r.Text() != text {
		t.Errorf("got\n%s%s\nwant\n%s%s", r.picture(), r.Text(), before, text)
	}
	if c, ok := r.Undo(); ok {
		t.Errorf("undid the set-up: %v", c)
	}
}

func TestCancelledRewindReturns(t *testing.T) {
	r := openText(t, workload)
	r.goTo(ToTime(time.Minute))
	want := r.picture()
	r.Aim(ToTime(50*time.Second), 0)
	if r.Advance(10) != Busy {
		t.Fatal("the rewind is too short to cancel")
	}
	r.Cancel()
	if r.complete(); r.picture() != want {
		t.Errorf("got\n%swant\n%s", r.picture(), want)
	}
}

func TestCaptionsGoBothWays(t *testing.T) {
	r := openText(t, workload)
	var got []string
	for _, direction := range []int{1, 1, 1, 1, -1, -1, -1, -1} {
		r.goTo(ToCaption(direction))
		got = append(got, r.Caption())
	}
	if want := "First,Second,Third,Third,Third,Second,First,"; strings.Join(got, ",") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestASideThatChangesNothingStaysTheSame(t *testing.T) {
	forSeeds(t, 20, func(t *testing.T, r *Run, random *rand.Rand) {
		if err := r.Compare(Variant{Fix: "same"}); err != nil {
			t.Fatal(err)
		}
		for range 50 {
			switch wander(r, random); random.IntN(5) {
			case 0:
				meddle(r, random)
			case 1:
				r.goTo(BySteps(-random.IntN(300)))
			}
			if at, parted := r.Parting(); parted || r.Other().picture() != r.picture() {
				t.Fatalf("parted %v at %v; other side:\n%s\nwant:\n%s\n%s", parted, at, r.Other().picture(), r.picture(), r.Text())
			}
		}
	})
}

func TestSidesShareTheClockAndPart(t *testing.T) {
	forSeeds(t, 10, func(t *testing.T, r *Run, random *rand.Rand) {
		if err := r.Compare(Variant{Fix: "more"}); err != nil {
			t.Fatal(err)
		}
		r.goTo(ToParting())
		first, parted := r.Parting()
		if !parted || first != r.Now() {
			t.Fatalf("at %v, parting: %v, %v", r.Now(), first, parted)
		}
		for range 40 {
			switch wander(r, random); random.IntN(5) {
			case 0:
				meddle(r, random)
			case 1:
				r.goTo(BySteps(-random.IntN(30)))
			}
			if other := r.Other(); other.Now() != r.Now() || other.line != r.line {
				t.Fatalf("the sides are at %+v and %+v\n%s", r.Position(), other.Position(), r.Text())
			}
		}
	})
}

func TestARunSavedInTheLastInstantOfAnUntilLoads(t *testing.T) {
	r := openText(t, "node add nm beat=0s\nuntil finding within=2s\nwait 1s")
	for r.Now() < 2*time.Second {
		r.goTo(BySteps(1))
	}
	saved := openText(t, r.Text())
	for _, r := range []*Run{r, saved} {
		r.goTo(toLine(len(r.lines), true))
		r.must(t, "expect time_ms == 3s")
	}
}
