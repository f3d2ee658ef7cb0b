package model

import (
	"strings"
	"testing"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
)

func TestEveryActionEchoesItsCommand(t *testing.T) {
	for _, c := range []struct{ keys, line string }{
		{"x", "node kill nm1"},
		{"down t", "node stop nm2"},
		{"end x u", "node start nm3"},
		{"r 4 G enter", "node reconnect nm1 mem=4G vcores=8"},
		{"e tab 2 enter", "node resize nm1 mem=8G vcores=2"},
		{"l enter", "node label nm1 red"},
		{"l n e w enter enter", "node label nm1 new"},
		{"h", "node beat nm1"},
		{"i", "node isolate nm1"},
		{"i i", "node heal nm1"},
		{"y y", "node well nm1"},
		{"d", "node decommission nm1"},
		{"d d", "node recommission nm1"},
		{"a enter", "node add nm4 mem=8G vcores=8"},
		{"L g p u enter", "label add gpu"},
		{"s s l enter enter", "submit sleep job3 queue=a"},
		{"3 home x", "app kill hand"},
		{"3 home m enter", "app move hand b"},
		{"3 home p enter", "app priority hand 1"},
		{"3 home A 2 G enter", "ask hand count=1 mem=2G"},
		{"3 end X enter", "finish etl 2"},
		{"3 end 0 end x", "finish etl 3"},
		{"2 end t", "queue stop root.b"},
		{"7 h", "events hold"},
		{"7 h h", "events resume"},
		{"8 / s k i p - s t a l e enter x", "set skip-stale-nodes=off"},
		{"8 r 2 . 8 . 5 enter", "set release=2.8.5"},
		{"l r enter", "node label nm1 red"},
		{"l r space enter enter", "node label nm1 r"},
		{"s s l enter enter 3 x", "app kill job3"},
		{`" H i enter`, "say Hi"},
		{"w enter", "node beat nm1"},
	} {
		t.Run(c.line, func(t *testing.T) {
			u := sit(t, twoQueues, Options{})
			u.keys(c.keys)
			u.echoed(c.line)
			if !strings.Contains(u.run.Text(), c.line+"\n") {
				t.Errorf("the saved run lacks the line:\n%s", u.run.Text())
			}
		})
	}
}

func TestEverySwitchFlipsFromItsPane(t *testing.T) {
	u := sit(t, twoQueues, Options{})
	u.keys("8 home")
	for _, sw := range conf.SwitchTable() {
		u.keys("e")
		if sw.Choices == nil {
			u.enters("7")
		}
		if _, asks := u.dialog.(*question); asks {
			u.keys("y")
		}
		if sw.Value(u.run.Settings()) == sw.Default {
			t.Fatalf("%s is still %s:\n%s", sw.Name, sw.Default, u.View())
		}
		u.keys("down")
	}
}

func TestARefusedFormStaysOpenAndChangesNothing(t *testing.T) {
	u := sit(t, twoQueues, Options{})
	before := u.run.Text()
	u.keys("a tab")
	u.enters("lots")
	u.sees(`✕ .*lots`)
	u.keys("esc a")
	u.enters("nm1")
	u.sees(`✕ .*nm1`)
	if u.dialog == nil || u.run.Text() != before {
		t.Errorf("the form closed or the run changed:\n%s", u.run.Text())
	}
}

func TestTheQueueEditorMakesOneRefresh(t *testing.T) {
	const cluster = "set root.queues=a,b root.a.capacity=60 root.b.capacity=40\nnode add nm mem=8G\nopen paused"
	for _, c := range []struct{ name, keys, line string }{
		{"rebalance", "tab 7 5", "set root.a.capacity=75 root.b.capacity=25"},
		{"maximum", "tab tab 8 0", "set root.a.maximum-capacity=80"},
		{"add", ", c up up up 5 0", "set root.queues=a,b,c root.a.capacity=30 root.b.capacity=20 root.c.capacity=50"},
		{"remove", "backspace", "set root.queues=a root.a.capacity=100 root.b.state=STOPPED"},
	} {
		t.Run(c.name, func(t *testing.T) {
			u := sit(t, cluster, Options{})
			u.keys("Q " + c.keys + " enter")
			u.echoed(c.line)
		})
	}
}

func TestNestingQueuesAndRemovingThemAgain(t *testing.T) {
	u := sit(t, "set root.queues=a,b root.a.capacity=60 root.b.capacity=40\nnode add nm mem=8G\nopen paused", Options{})
	u.keys("Q up r o o t . b tab x , y enter")
	u.enters(":submit sleep s queue=y")
	u.enters(":wait 3s")
	u.holds("app s state == RUNNING and queue root.b.x absolute_capacity > 0.19")
	u.enters(":wait 1m")
	u.keys("Q backspace enter")
	u.holds("queue root.a absolute_capacity == 1")
}

func TestThePromptCompletesAndRecalls(t *testing.T) {
	u := sit(t, twoQueues, Options{})
	u.keys(": n o tab k i tab tab tab enter")
	u.echoed("node kill nm2")
	u.keys(":")
	u.enters("node strat nm2")
	u.sees(`✕ .*start`)
	u.keys("ctrl+u")
	u.enters("wait 3s")
	u.isAt(8 * time.Second)
	u.keys(": up enter")
	u.isAt(11 * time.Second)
	u.keys(": up up")
	u.sees(`: ?node kill nm2`)
}

func TestKeysCompleteFromAnyPart(t *testing.T) {
	for keys, want := range map[string]string{
		"r o o t . b tab u s e r - l i m i t - f tab 2": "set root.b.user-limit-factor=2",
		"l i m i t - f a c tab 3":                       "set cs.user-limit-factor=3",
		"s t a l e - n tab f tab":                       "set skip-stale-nodes=off",
	} {
		u := sit(t, twoQueues, Options{})
		u.keys("= " + keys + " enter")
		u.echoed(want)
	}
}

func TestAStartupKeyOffersAReplay(t *testing.T) {
	u := sit(t, twoQueues, Options{})
	u.keys("=")
	u.enters("yarn.scheduler.minimum-allocation-mb=2048")
	u.sees("Replay the run")
	u.keys("y")
	u.isAt(5 * time.Second)
	u.holds("app hand used_mb == 2G")
	u.keys("b enter")
	u.holds("app hand used_mb == 1G")
}

func TestPastes(t *testing.T) {
	u := sit(t, twoQueues, Options{})
	u.pastes("node kill nm1\r")
	u.keys("enter")
	u.echoed("node kill nm1")

	u.pastes("wait 2s\rnode add extra mem=4G\rwait 1s\r")
	u.keys("down enter")
	u.isAt(8 * time.Second)
	u.holds("node extra memory_mb == 4G")

	u.pastes("title Pasted\r\nnode add only mem=2G\r\nwait 1s\r\n")
	u.keys("enter")
	u.holds("cluster memory_mb == 2G")

	u.pastes("wait 1s\rnode ad x\r")
	u.sees(`pasted text:2`)
}

func TestARemedyIsAppliedWithOneKey(t *testing.T) {
	u := sit(t, "node add nm mem=8G\nsubmit sleep one map-time=1h\nsubmit sleep two\nwait 5s\nopen paused", Options{})
	u.keys("3 end")
	u.holds("app two state == ACCEPTED")
	u.keys("f 1 :")
	u.enters("wait 5s")
	u.holds("app two state == RUNNING")
}

func TestWalkingAHeartbeatChangesNothing(t *testing.T) {
	u := sit(t, twoQueues+"ask hand mem=1G\n", Options{})
	u.keys("→")
	before := u.run.Position()
	u.keys("w → → ←")
	u.sees("decision 2 of")
	u.keys("esc")
	if u.walking() || u.run.Position() != before {
		t.Error("the walk is still on, or the run has moved")
	}
}

func TestAShowLineGivesItsPaneTheKeys(t *testing.T) {
	u := sit(t, twoQueues+"show jobs select=etl\n", Options{})
	u.keys("→ → x")
	u.echoed("app kill etl")
}

func TestALessonByItsKeys(t *testing.T) {
	u := sit(t, "lesson-01-heartbeat", Options{Paused: true})
	task := u.task()
	u.keys("H R")
	u.sees(task.Hints[0][:20])
	u.sees(task.Reveal[:20])
	u.keys("A enter space")
	u.watch()
	if u.run.Lesson().Done != 1 || u.ui.Hinted != 0 || u.ui.Revealed {
		t.Fatalf("the second task did not start afresh:\n%s", u.View())
	}
	u.keys("Z")
	u.sees(task.Text[:20])
	u.holds("app hello running_containers == 1")
}

func TestTheFoundingBugsByHand(t *testing.T) {
	for _, preset := range foundingBugs {
		t.Run(preset, func(t *testing.T) {
			u := sit(t, preset, Options{ByHand: true, Paused: true})
			u.chosen = 100
			turns := 0
			for u.watch(); len(u.run.Findings()) == 0; u.watch() {
				if !u.awaitingHand() {
					u.keys("space")
					continue
				}
				hand, _ := u.run.Hand()
				u.keys("enter enter")
				if turns++; !strings.Contains(u.ui.Echo.Text, command.Format(hand.Command)) && len(u.run.Findings()) == 0 {
					t.Fatalf("the form did not make the scripted action:\n%s", u.View())
				}
			}
			if turns == 0 {
				t.Error("the viewer had nothing to do")
			}
		})
	}
}

func TestAnArrowLeavesTheDefaultAtOnce(t *testing.T) {
	u := sit(t, "empty", Options{})
	u.keys("L b tab → enter")
	u.echoed("label add b exclusive=false")
}

func TestACountMakesTheOfferedNameAStem(t *testing.T) {
	u := sit(t, "empty", Options{})
	for _, step := range [][2]string{
		{"a tab tab tab 2 enter", "node add nm mem=8G vcores=8 count=2"},
		{"a tab tab tab 2 enter", "node add nm3- mem=8G vcores=8 count=2"},
		{"a tab tab tab 2 backspace enter", "node add nm5 mem=8G vcores=8"},
		{"a x tab tab tab 2 enter", "node add x mem=8G vcores=8 count=2"},
	} {
		u.keys(step[0])
		u.echoed(step[1])
	}
}

func TestRemovingAQueueRaisesNoNotice(t *testing.T) {
	u := sit(t, "node add nm\nopen paused", Options{})
	u.keys("Q ctrl+u a , b enter")
	if u.holds("queue a absolute_capacity == 0.5"); len(u.run.Notices()) > 0 {
		t.Errorf("the editor's own line gives %v", u.run.Notices())
	}
}
