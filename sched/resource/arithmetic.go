package resource

import "math"

// Truncate drops the fraction as Java does: NaN gives 0 and infinities saturate.
// Go leaves both to the processor.
func Truncate(x float64) int64 {
	switch {
	case math.Abs(x) < math.MaxInt64:
		return int64(x)
	case x > 0:
		return math.MaxInt64
	case x < 0:
		return math.MinInt64
	}
	return 0
}

// product is explicit about its rounding so that no processor fuses it with an addition.
func product(x int64, k float64) float64 { return float64(float64(x) * k) }

func scale(x int64, k float64) int64 { return Truncate(product(x, k)) }

// scaleCeil passes through float32, which is what makes a tenth of 10240 come to 1024.
func scaleCeil(x int64, k float64) int64 {
	return Truncate(math.Ceil(float64(float32(product(x, k)))))
}

func roundUp(x, step int64) int64 {
	if step == 0 {
		return x
	}
	return roundDown(x+step-1, step)
}

// roundDown moves negative amounts toward zero.
func roundDown(x, step int64) int64 {
	if step <= 1 {
		return x
	}
	return x - x%step
}

func hundredth(x int64) int64 { return (x + 99) / 100 }

func ceilDivFloat(x int64, d float32) int64 {
	if d == 0 {
		return 0
	}
	return Truncate(math.Ceil(float64(float32(x) / d)))
}

func ratio(a, b int64) float32 {
	if a == 0 {
		return 0
	}
	return float32(a) / float32(b)
}
