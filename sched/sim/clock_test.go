package sim

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestClockKeepsTimeThenOrderOfMaking(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var c clock
		var want []Event
		for range 300 {
			if rapid.IntRange(0, 2).Draw(t, "op") > 0 || len(want) == 0 {
				e := Event{At: time.Duration(rapid.IntRange(0, 20).Draw(t, "at"))}
				e.seq = c.add(e, rapid.Bool().Draw(t, "regular"))
				want = append(want, e)
				slices.SortStableFunc(want, func(a, b Event) int { return cmp.Compare(a.At, b.At) })
				continue
			}
			if got := c.first(5, func(*Event) bool { return true }); !slices.Equal(got, want[:min(5, len(want))]) || *c.peek() != want[0] {
				t.Fatalf("next are %v, want %v", got, want)
			}
			c.drop()
			want = want[1:]
		}
	})
}

func TestNextPhaseIsStrictlyLater(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range [][3]time.Duration{{0, 0, 1000 * ms}, {0, 500 * ms, 500 * ms}, {15250 * ms, 500 * ms, 15500 * ms}, {100 * ms, 7750 * ms, 750 * ms}} {
		equal(t, "next phase", nextPhase(c[0], c[1], time.Second), c[2])
	}
}
