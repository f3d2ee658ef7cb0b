package views

import (
	"slices"
	"strings"
	"testing"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/hunt"
	"yarnbox/sched/scenario"
)

// twoNodes has room for two of a job's three executors.
const twoNodes = `node add nm count=2 mem=8G vcores=8
submit spark job executors=3 mem=5G
wait 10s
`

func TestADeadHostIsShownBesideWhatTheRMBelieves(t *testing.T) {
	s := written(t, twoNodes+"node kill nm2\nwait 30s").toEnd()
	s.shows("nm1 ●", "nm2 ○ 30s", "dead, but*RUNNING*LOST in")
	s.to(scenario.ToTime(20 * time.Minute)).shows("nm2 ✕*LOST")
}

func TestAFindingMarksItsNodesAndJobs(t *testing.T) {
	s := preset(t, "yarn-1662").toEnd()
	s.shows("2.2.0", "! WAIT-CYCLE*2G short", "!NM1", "! ■ sort", "c12*map*5G*NM1*2G short", "8G used + 5G reserved + 5G asked > 16G")
	s.lacks("! NM2")
}

func TestAWrongTotalStandsBesideTheRightOne(t *testing.T) {
	s := preset(t, "yarn-4344").toEnd()
	s.shows("total 15.5G*≠ nodes 20G")
	s.Width, s.Height = 80, 24
	s.shows("total 15.5G*≠ nodes 20G")
}

func TestContainersShowCountdownLocalityAndCustomResources(t *testing.T) {
	s := preset(t, "preemption").to(scenario.ToTime(15 * time.Second))
	s.shows("[*in 12s*]")
	s.to(scenario.ToTime(17 * time.Second)).shows("[*in 10s*]")
	written(t, "node add nm count=2\nsubmit mapreduce scan maps=7 map-mem=2G reduces=0 map-time=1m splits=nm1\nwait 20s").toEnd().shows("[*node-local*]", "[*rack-local*]")
	preset(t, "gpus").to(scenario.ToTime(20 * time.Second)).shows("gpu1*4/4 gpu")
}

func TestDetailsDeriveWhatWasGranted(t *testing.T) {
	s := written(t, "node add nm1\nsubmit spark job executors=1 mem=1100\nwait 5s").toEnd()
	row, _ := s.screen.Find(s.Scene, s.UI, Jobs, "job")
	s.Dialog = &Dialog{Details: &row}
	s.shows("Asked against granted", "2G*1100M")
	s.to(scenario.ToTime(0)).to(scenario.BySteps(-1000)).shows("It is no longer there.")
}

func TestWhyNumbersItsRemedies(t *testing.T) {
	s := written(t, twoNodes).toEnd()
	s.Remedies = []hunt.Remedy{{Text: "Add a node", After: time.Second}}
	s.shows("Why is job waiting?", " 1 *Add a node*1.0s")
}

func TestAWalkLightsItsRows(t *testing.T) {
	s := written(t, "node add nm count=2\nsubmit spark job executors=9 mem=1G\nuntil app job running_containers >= 2").toEnd()
	var err error
	if s.Walk, err = diagnose.Walk(s.Run.World(), "nm2"); err != nil {
		t.Fatal(err)
	}
	s.lacks("→ ■ job")
	s.WalkAt = slices.IndexFunc(s.Walk, func(d diagnose.Decision) bool { return d.App != 0 })
	s.shows("Inside a heartbeat", "→ nm2", "→ ■ job", "→ └ default")
}

func TestALessonHidesTheReasonUntilItIsRevealed(t *testing.T) {
	s := written(t, twoNodes+`task "Make room." app job running_containers >= 4
hint "First hint."
hint "Second hint."
reveal "The nodes were too small."`).toEnd()
	s.Hinted = 1
	s.shows("TASK 1/1*Make room.", "First hint.", "Press R")
	s.lacks("Second hint.")
	s.lacks("of 5G")
	s.Revealed = true
	s.shows("The nodes were too small.", "of 5G")
	s.UI = UI{Width: 80, Height: 24}
	s.do(parsed(t, "node add nm3"), command.Wait{Time: 5 * time.Second}).shows("✓ 1/1*The nodes were too small.")
}

func TestATurnNamesTheActionAndItsCommand(t *testing.T) {
	s := written(t, twoNodes+"hand \"Stop the first node.\"\nnode stop nm1").until(scenario.ToEnd(), scenario.OnHand)
	s.Turn = "Press t."
	s.shows("YOUR TURN*Stop the first node. Press t.", ": node stop nm1")
}

func TestAComparisonMarksOnlyWhatDiffers(t *testing.T) {
	s := preset(t, "yarn-1662").against("merged").to(scenario.ToTime(10 * time.Second))
	s.shows("no fix*merged", "alike so far")
	s.lacks("≠")
	s.toEnd().shows("parted at", "NM2*≠ NM2", "WAIT-CYCLE*0 of 1 job done*no findings*1 of 1 job done in")
	s.Dialog = &Dialog{Outcome: true}
	s.shows("≠ sort*RUNNING after*FINISHED in")
}

func TestALineThatOneSideSkipsIsShown(t *testing.T) {
	s := written(t, "fix small \"Refuse large containers\" yarn.scheduler.maximum-allocation-mb=2048\nnode add nm1\nsubmit manual job\nwait 3s\nask job count=1 mem=4G\nwait 3s\nfinish job 2\nwait 1s")
	s.against("small").toEnd().shows("small*SKIPPED")
	s.to(scenario.ToTime(time.Hour)).lacks("SKIPPED")
}

// A talk has no way to scroll, so a caption must never be cut.
func TestEveryFoundingCaptionFitsATalk(t *testing.T) {
	for _, name := range []string{"yarn-10352", "yarn-4344", "yarn-9449", "yarn-7494", "yarn-1662"} {
		s := preset(t, name).against("merged")
		s.UI = UI{Width: 80, Height: 24, Present: true}
		_, captions := s.Run.Captions()
		for range captions {
			s.to(scenario.ToCaption(1))
			s.shows("▌ *" + lastWord(s.Run.Caption()))
			s.shows("▌ *" + lastWord(s.Run.Other().Caption()))
			for _, p := range s.screen.view(s.Scene, s.UI).named() {
				s.shows("─ " + s.screen.view(s.Scene, s.UI).title(p))
			}
		}
	}
}

func lastWord(text string) string { return text[strings.LastIndex(text, " ")+1:] }

func TestOneStaleNodeIsFoundAmongTenThousand(t *testing.T) {
	s := written(t, "node add nm count=10000\nwait 1s\nnode kill nm7351\nwait 4s").toEnd()
	s.shows("1 stale*10000 nodes")
	found := 0
	for y, row := range strings.Split(s.frame(), "\n") {
		for x, r := range []rune(row) {
			if hit := s.screen.At(x, y); r == '○' && hit.Row.Name == "nm7351" {
				found++
			}
		}
	}
	if found != 1 {
		t.Errorf("%d dots of the map lead to the stale node", found)
	}
	s.Sort = ByAge
	s.shows("▸ nm7351 ○")
	s.Sort, s.Filter[Nodes] = AsAdded, "stale"
	s.shows("▸ nm7351 ○", "1 of 10000")
}

func TestTheLogIsSearchedWithoutHidingLines(t *testing.T) {
	s := written(t, twoNodes).toEnd()
	s.Focus, s.Zoom, s.Filter[Log] = Log, true, "added NODE"
	for _, want := range []string{"nm2", "nm1"} {
		s.Selected[Log], _ = s.screen.Match(s.Scene, s.UI, false)
		s.shows("▸*Added node "+want, "Node Transitioned")
	}
	if row, ok := s.screen.Match(s.Scene, s.UI, false); ok {
		t.Errorf("a third match at %v", row)
	}
}

func TestTheChartFollowsTheSelectedQueue(t *testing.T) {
	s := written(t, "set root.queues=a,b root.a.capacity=90 root.b.capacity=10 cs.queue-mappings=u:user:a\n"+twoNodes).toEnd()
	s.Focus, s.Zoom = Chart, true
	s.shows("Memory of the cluster", "████████")
	s.Selected[Queues], _ = s.screen.Find(s.Scene, s.UI, Queues, "root.b")
	s.shows("Memory of root.b")
	s.lacks("██")
}

func TestAClickOnTheTimelineGivesItsTime(t *testing.T) {
	axis := timeAxis{[]time.Duration{0, time.Second, time.Hour}, 100}
	for column, at := range map[int]time.Duration{0: 0, 25: time.Second / 2, 50: time.Second, 100: time.Hour} {
		if axis.time(column) != at || axis.column(at) != column {
			t.Errorf("column %d is at %v, and %v is in column %d", column, axis.time(column), at, axis.column(at))
		}
	}
}

func TestQueuesKeepTheirOrderThroughARefresh(t *testing.T) {
	s := written(t, "set root.queues=prod,dev root.prod.capacity=50 root.dev.capacity=50\nnode add nm1\nset root.prod.user-limit-factor=2").toEnd()
	s.shows("├ prod", "└ dev")
}

func TestATalkNarrowsTheLogToAWordButNotToAName(t *testing.T) {
	s := written(t, "node add nm count=2\nshow log select=nm1\nwait 2s\nshow log select=Added").to(scenario.ToTime(time.Second))
	s.Present = true
	s.shows("Added node nm2", "Node Transitioned")
	s.toEnd().shows("Added node nm2")
	s.lacks("Node Transitioned")
}

func TestBothSidesSumUpInTheSameWords(t *testing.T) {
	s := preset(t, "yarn-9449").against("merged").toEnd()
	for s.Width = 80; s.Width < 160; s.Width++ {
		if strings.Count(s.frame(), "idle while") == 1 {
			t.Fatalf("one side has a figure that the other lacks:\n%s", s.frame())
		}
	}
	s.shows("idle while*idle while")
}

func TestBorrowedRoomHasItsOwnShapeWithoutColour(t *testing.T) {
	preset(t, "busy").to(scenario.ToTime(18*time.Second)).shows("▆│▃", "▃ borrowed")
}

func TestTheItemsOfAListAreIndented(t *testing.T) {
	s := preset(t, "empty").toEnd()
	s.Dialog = &Dialog{Text: "- " + strings.Repeat("word ", 30) + "\n- next"}
	s.shows("║ - word", "║   word", "║ - next")
}

func TestJobsInQueuesOfOneNameAreToldApart(t *testing.T) {
	s := written(t, "set root.queues=a,b root.a.capacity=50 root.b.capacity=50 root.a.queues=x root.b.queues=x root.a.x.capacity=100 root.b.x.capacity=100\n"+
		"node add nm\nsubmit manual one queue=root.a.x\nsubmit manual two queue=root.b.x\nwait 1s").toEnd()
	s.shows("one* a.x ", "two* b.x ")
}
