package views

import (
	"fmt"
	"math"
	"strconv"
	"time"
)

// size is an amount of memory, exact when that is short: 512M, 8G, 5.5G, 1.2T.
func size(mb int64) string {
	switch magnitude := max(mb, -mb); {
	case mb == 0:
		return "0"
	case magnitude < 1<<10:
		return fmt.Sprintf("%dM", mb)
	case magnitude < 1<<20:
		return tenths(float64(mb)/(1<<10)) + "G"
	default:
		return tenths(float64(mb)/(1<<20)) + "T"
	}
}

func tenths(v float64) string { return strconv.FormatFloat(math.Round(v*10)/10, 'f', -1, 64) }

func percent(share float64) string { return tenths(share*100) + "%" }

// clock is a moment of a run: 00:43.500, or 1:02:03.000 after the first hour.
func clock(t time.Duration) string {
	ms := t.Milliseconds()
	text := fmt.Sprintf("%02d:%02d.%03d", ms/60_000%60, ms/1000%60, ms%1000)
	if t >= time.Hour {
		return fmt.Sprintf("%d:%s", ms/3_600_000, text)
	}
	return text
}

// span is a length of time, to the precision that matters: 0.5s, 42s, 1m30s, 2h05m.
func span(d time.Duration) string {
	switch seconds := int64(d / time.Second); {
	case seconds < 10:
		return fmt.Sprintf("%.1fs", d.Truncate(100*time.Millisecond).Seconds())
	case seconds < 60:
		return fmt.Sprintf("%ds", seconds)
	case seconds < 3600:
		return fmt.Sprintf("%dm%02ds", seconds/60, seconds%60)
	default:
		return fmt.Sprintf("%dh%02dm", seconds/3600, seconds/60%60)
	}
}
