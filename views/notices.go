package views

import (
	"fmt"
	"strings"
	"time"

	"yarnbox/sched/scenario"
)

// noticeLife is how long a notice stays over the panes. The details of Why keep them all.
const noticeLife = time.Minute

// notice is the settings that Hadoop would not take yet, or else the latest notice while it is fresh.
func (v *view) notice(room int) []line {
	const most = 2
	if err := v.run.StartupFault(); err != nil && !v.follows {
		return shortened(flow(tag(amber, "NOT IN FORCE"), warn.of(err.Error()), room), most)
	}
	notices := v.run.Notices()
	if !v.follows {
		notices = notices[min(v.ui.NoticesRead, len(notices)):]
	}
	fresh := 0
	for fresh < len(notices) && v.now-notices[len(notices)-1-fresh].Time < noticeLife {
		fresh++
	}
	if fresh == 0 {
		return nil
	}
	count := when(fresh > 1, fmt.Sprintf(" +%d", fresh-1))
	return shortened(flow(nil, append(v.sideTag(), noticeLine(notices[len(notices)-1], count)...), room), most)
}

var noticeNames = map[scenario.NoticeKind]string{
	scenario.Refused: "REFUSED", scenario.Skipped: "SKIPPED", scenario.FailedExpect: "EXPECT FAILED",
	scenario.GaveUp: "GAVE UP", scenario.LoggedDiffers: "LOG DIFFERS", scenario.Unmodelled: "NO EFFECT",
	scenario.Halted: "HADOOP STOPS",
}

func noticeLine(n scenario.Notice, more string) line {
	return tag(amber, noticeNames[n.Kind]+more).and(warn, strings.TrimPrefix(n.Text, "skipped ")).and(faint, " ("+clock(n.Time)+")")
}
