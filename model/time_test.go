package model

import (
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

var foundingBugs = []string{"yarn-10352", "yarn-4344", "yarn-9449", "yarn-7494", "yarn-1662"}

func TestClusterTimeFollowsTheWallClock(t *testing.T) {
	u := sit(t, twoQueues, Options{})
	u.keys("> > space")
	start := u.wall
	for range 100 {
		u.nextFrame()
	}
	if played, want := u.run.Now()-5*time.Second, 4*u.wall.Sub(start); (played - want).Abs() > want/50 {
		t.Errorf("%v was played at 4x, want %v", played, want)
	}
	if now := u.run.Now(); now%(100*time.Millisecond) != 0 {
		t.Errorf("an action at %v would make an ugly wait", now)
	}
}

func TestThereIsOneTickWhilePlayingAndNoneWhilePaused(t *testing.T) {
	u := sit(t, twoQueues, Options{})
	u.ticking = false
	asks := func(msg tea.Msg) bool {
		_, cmd := u.Update(msg)
		return cmd != nil
	}
	space := u.keyOf("space")
	for i, c := range []struct {
		msg  tea.Msg
		want bool
	}{{u.keyOf("down"), false}, {space, true}, {space, false}, {space, false}, {tick(u.wall), true}, {space, false}, {tick(u.wall), false}} {
		if got := asks(c.msg); got != c.want {
			t.Errorf("message %d asked for a tick: %v", i, got)
		}
	}
}

func TestEscCancelsLongWork(t *testing.T) {
	u := sit(t, twoQueues, Options{})
	u.types(":wait 1000h")
	u.deliver(u.keyOf("enter"))
	u.nextFrame()
	u.sees("esc cancels")
	u.keys("esc")
	if now := u.run.Now(); now <= 5*time.Second || now > time.Hour {
		t.Errorf("the wait stopped at %v", now)
	}

	u.types("obusy")
	u.deliver(u.keyOf("enter"))
	u.sees("loading busy")
	u.keys("esc")
	u.sees("Two queues")
}

func TestAnActionWaitsForLongWork(t *testing.T) {
	u := sit(t, twoQueues, Options{})
	u.types(":wait 10h")
	u.deliver(u.keyOf("enter"))
	u.types("t")
	u.sees("then 1 more command")
	u.settle()
	u.isAt(10*time.Hour + 5*time.Second)
	u.echoed("node stop nm1")
}

func TestAFindingPausesAtItsEvent(t *testing.T) {
	u := sit(t, "yarn-4344", Options{Paused: true})
	u.keys("space")
	u.watch()
	u.holds("finding conservation")
	u.keys("←")
	u.holds("no finding")
}

func TestRewindingAndBranching(t *testing.T) {
	u := sit(t, twoQueues, Options{})
	u.keys("x g")
	u.enters("15:00")
	u.holds("node nm1 state == LOST")
	u.keys("[")
	u.isAt(5 * time.Second)
	u.keys("g")
	u.enters("3")
	u.isAt(3 * time.Second)
	u.keys("down t")
	u.sees("starts a branch")
	u.holds("node nm2 state == SHUTDOWN")
	u.keys("b enter g")
	u.enters("15m")
	u.holds("node nm1 state == LOST and node nm2 state == RUNNING")
	u.keys("{")
	u.isAt(15*time.Minute - 18*time.Second)
}

func TestUndo(t *testing.T) {
	u := sit(t, twoQueues, Options{})
	u.keys("t down t z")
	u.holds("node nm1 state == SHUTDOWN and node nm2 state == RUNNING")
	u.keys("z z")
	u.holds("node nm1 state == RUNNING")
	u.sees("no action of yours")
}

func TestComparing(t *testing.T) {
	u := sit(t, "yarn-4344", Options{Paused: true})
	u.keys("c enter D")
	u.sees("first decide differently at 47.5s")
	u.keys("O")
	u.sees("findings +1 +0")
	u.keys("esc Z")
	if !u.comparing() {
		t.Error("a restart ended the comparison")
	}
	if u.keys("c"); u.comparing() {
		t.Error("c did not end the comparison")
	}
}

func TestTheFoundingBugsWithAClicker(t *testing.T) {
	for _, preset := range foundingBugs {
		t.Run(preset, func(t *testing.T) {
			u := sit(t, preset, Options{Present: true})
			u.keys("c enter")
			_, total := u.run.Captions()
			var captions []string
			for want := 1; want <= total; want++ {
				if seen, _ := u.run.Captions(); seen != want {
					t.Fatalf("at caption %d, want %d:\n%s", seen, want, u.View())
				}
				captions = append(captions, u.run.Caption())
				u.keys("pgdn")
				if took := u.watch(); took > 5*time.Second {
					t.Errorf("the stretch after caption %d took %v", want, took)
				}
			}
			if len(u.run.Findings()) == 0 || len(u.run.Other().Findings()) > 0 {
				t.Errorf("the talk does not end with the bug beside its cure:\n%s", u.View())
			}
			u.keys("pgdn")
			u.sees("Outcome")
			for range total + 1 {
				u.keys("pgup")
			}
			if u.run.Caption() != captions[0] {
				t.Errorf("going back ended at %q", u.run.Caption())
			}
		})
	}
}

func TestAClickerPassesOverTheCaptionsOfAnotherSide(t *testing.T) {
	u := sit(t, "fix f F skip-stale-nodes=off\nsay one\nwait 1s\nsay cured side=f\nwait 1s\nsay two\nwait 1s", Options{Present: true})
	u.keys("pgdn")
	u.watch()
	u.isAt(2 * time.Second)
}

func TestASpeakerBreaksOutAndReturns(t *testing.T) {
	u := sit(t, "yarn-4344", Options{Present: true})
	u.keys("pgdn pgdn")
	left := u.run.Position()
	u.keys("P t :")
	u.enters("wait 1m")
	u.holds("cluster memory_mb == 20G") // a node that has left comes back without the bug
	u.keys("pgdn")
	if !u.onScript() || u.run.Position() != left {
		t.Fatalf("the clicker did not return to the script:\n%s", u.View())
	}
	for u.captionsAhead() {
		u.keys("pgdn pgdn")
	}
	u.holds("cluster memory_mb == 15872")
	if len(u.run.Branches()) != 2 {
		t.Errorf("the answer to the question was not kept:\n%s", u.run.Text())
	}
}

func TestTimesAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"90": 90 * time.Second, "1m30s": 90 * time.Second, "01:30.500": 90500 * time.Millisecond, "1:02:03": 3723 * time.Second,
	} {
		if got, err := parseClock(text); got != want {
			t.Errorf("%q is %v (%v), want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "end", "-3", "1:2:3:4"} {
		if got, err := parseClock(text); err == nil {
			t.Errorf("%q was read as %v", text, got)
		}
	}
}

func TestATalkSavedAtItsEndIsPresentedFromItsStart(t *testing.T) {
	u := sit(t, "node add nm\nwait 1s\nsay one\nwait 3s\nnode kill nm\nsay two\nopen", Options{Present: true})
	u.isAt(time.Second)
	u.sees("▌ one")
	u.keys("pgdn pgdn")
	u.sees("▌ two")
}

func TestTheHeaderSaysWhyTheClockWaitsAtACaption(t *testing.T) {
	u := sit(t, "node add nm\nsay one\nwait 3s\nsay two", Options{})
	u.sees("▶ reading")
	for u.run.Now() == 0 {
		u.nextFrame()
	}
	u.sees("▶ 1x")
}
