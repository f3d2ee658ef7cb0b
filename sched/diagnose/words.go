package diagnose

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/phrase"
	"yarnbox/sched/sim"
)

// An explainer puts one moment of a run into words.
type explainer struct {
	w *sim.World
	s *sched.Scheduler
	// outdated says that the steps come from later in a heartbeat, which has changed what is reserved.
	outdated bool
}

func explain(w *sim.World) explainer { return explainer{w: w, s: w.RM().Scheduler()} }

// Size writes an amount of memory exactly, so that sums add up: 5G, 2.5G, 7167M.
func Size(mb int64) string {
	const gigabyte, terabyte = 1 << 10, 1 << 20
	switch magnitude := max(mb, -mb); {
	case mb == 0:
		return "0"
	case magnitude >= terabyte && mb%(terabyte/4) == 0:
		return decimal(float64(mb)/terabyte) + "T"
	case magnitude >= gigabyte && mb%(gigabyte/4) == 0:
		return decimal(float64(mb)/gigabyte) + "G"
	}
	return fmt.Sprintf("%dM", mb)
}

// roughly is for amounts that come from a percentage and enter no sum: 90G, where Hadoop has 92159M.
func roughly(mb int64) string {
	if exact := Size(mb); mb < 1000 || !strings.HasSuffix(exact, "M") {
		return exact
	}
	return decimal(math.Round(float64(mb)/102.4)/10) + "G"
}

func decimal(x float64) string { return strconv.FormatFloat(math.Round(x*1000)/1000, 'f', -1, 64) }

func factor(x float32) string { return decimal(float64(x)) }

// span writes a length of time to a tenth of a second, and a long one to the second.
func span(d time.Duration) string {
	if d < time.Minute {
		return decimal(d.Round(100*time.Millisecond).Seconds()) + "s"
	}
	return phrase.Duration(d.Round(time.Second))
}

// until is what follows "in".
func (x explainer) until(t time.Duration) string {
	if left := t - x.w.Now(); left >= 50*time.Millisecond {
		return span(left)
	}
	return "a moment"
}

// listed names the first few of a list.
func listed(names []string) string {
	const few = 3
	if len(names) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:few-1], ", "), len(names)-few+1)
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}
