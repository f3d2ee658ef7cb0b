package resource

import (
	"math"
	"math/rand/v2"
	"testing"
)

func mb(memory, vcores int64) Vector { return Vector{MemoryMB: memory, VCores: vcores} }

// The expected values follow DefaultResourceCalculator and DominantResourceCalculator.
func TestRounding(t *testing.T) {
	step, tenth := mb(1024, 1), float64(float32(0.1))
	for name, c := range map[string]struct{ got, want Vector }{
		"default drops vcores":        {Default.Normalize(mb(1161, 4), step, mb(8192, 4)), mb(2048, 1)},
		"dominant keeps vcores":       {Dominant.Normalize(mb(1161, 4), step, mb(8192, 4)), mb(2048, 4)},
		"zero becomes the minimum":    {Dominant.Normalize(Vector{}, step, mb(8192, 4)), step},
		"the maximum wins":            {Default.Normalize(mb(1500, 1), step, mb(1500, 4)), mb(1500, 1)},
		"70% loses its fraction":      {mb(10240, 10).Scale(float64(float32(70) / 100)), mb(7167, 6)},
		"a tenth passes by float32":   {Dominant.ScaleUp(mb(10240, 10), tenth, step), mb(1024, 1)},
		"a tenth adds a half":         {Default.ScaleUp(mb(10240, 10), tenth, step), mb(1024, 1)},
		"negatives round toward zero": {Default.RoundDown(mb(-1500, 0), step), mb(-1024, 0)},
		"dividing by zero gives zero": {Dominant.CeilDiv(mb(4096, 4), 0), Vector{}},
		"division rounds up":          {Dominant.CeilDiv(mb(4096, 4), 3), mb(1366, 2)},
		"percent rounds up":           {Dominant.Percent(mb(1001, 3), 25), mb(251, 1)},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}

func TestDominantCompare(t *testing.T) {
	total := mb(10240, 10)
	for name, c := range map[string]struct {
		total, a, b Vector
		want        int
	}{
		"largest share decides":        {total, mb(1024, 5), mb(4096, 1), 1},
		"then the next":                {total, mb(1024, 5), mb(5120, 2), -1},
		"mirrored shares tie":          {total, mb(1024, 5), mb(5120, 1), 0},
		"mixed signs are above zero":   {total, mb(-4096, 1), Vector{}, 1},
		"a missing type decides none":  {mb(10240, 0), mb(1024, 9), mb(2048, 1), -1},
		"no total: mixed is a tie":     {Vector{}, mb(1024, 9), mb(2048, 1), 0},
		"no total: higher everywhere":  {Vector{}, mb(2048, 9), mb(2048, 1), 1},
		"a custom type can be largest": {total.With(Custom1, 2), mb(1024, 1).With(Custom1, 2), mb(9216, 9), 1},
	} {
		if got := compareShares(c.total, c.a, c.b); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

func TestTruncateIsJavas(t *testing.T) {
	for x, want := range map[float64]int64{math.NaN(): 0, math.Inf(1): math.MaxInt64, math.Inf(-1): math.MinInt64, -1.9: -1} {
		if got := Truncate(x); got != want {
			t.Errorf("Truncate(%v) = %d, want %d", x, got, want)
		}
	}
}

func TestHoldsAgreesWithCount(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	amount := func(low int64) int64 { return low + random.Int64N(7) }
	for range 1000 {
		free, size := Vector{amount(-2), amount(-2), amount(-2), amount(-2)}, Vector{amount(1), amount(1), amount(0), amount(0)}
		for _, calc := range []Calculator{Default, Dominant} {
			if calc.Holds(free, size) != (calc.Count(free, size) >= 1) {
				t.Fatalf("%v: Holds and Count differ for %#v in %#v", calc, size, free)
			}
		}
	}
}
