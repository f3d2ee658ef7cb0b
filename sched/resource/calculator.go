package resource

import (
	"math"
)

// Calculator decides which resource types count when amounts are compared and rounded.
type Calculator uint8

const (
	// Default looks at memory alone. Whatever it rounds comes out with one vcore.
	Default Calculator = iota
	// Dominant looks at each vector's largest share of the total.
	Dominant
)

// String is the short name of Hadoop's class.
func (c Calculator) String() string {
	if c == Dominant {
		return "DominantResourceCalculator"
	}
	return "DefaultResourceCalculator"
}

func memoryOnly(mb int64) Vector {
	if mb > 0 {
		return Vector{MemoryMB: mb, VCores: 1}
	}
	return Vector{MemoryMB: mb}
}

// Less reports whether a is a smaller share of total than b.
func (c Calculator) Less(total, a, b Vector) bool {
	if c == Default {
		return a.MemoryMB < b.MemoryMB
	}
	return compareShares(total, a, b) < 0
}

// Min picks one whole vector, a on a tie.
func (c Calculator) Min(total, a, b Vector) Vector {
	if c.Less(total, b, a) {
		return b
	}
	return a
}

// Max picks one whole vector, a on a tie.
func (c Calculator) Max(total, a, b Vector) Vector {
	if c.Less(total, a, b) {
		return b
	}
	return a
}

// Fits reports whether a fits in b.
func (c Calculator) Fits(a, b Vector) bool {
	if c == Default {
		return a.MemoryMB <= b.MemoryMB
	}
	return a.Within(b)
}

// AnyPositive reports whether a type that counts is above zero.
func (c Calculator) AnyPositive(v Vector) bool { return !c.Fits(v, Vector{}) }

// Holds reports whether Count is at least 1. Unlike Fits, it ignores types that size does not ask for.
func (c Calculator) Holds(free, size Vector) bool {
	return c.Fits(size, free.Positive())
}

// Count is how many containers of one size fit in free. It is negative on an overcommitted node.
func (c Calculator) Count(free, size Vector) int64 {
	if c == Default {
		return free.MemoryMB / size.MemoryMB
	}
	count := int64(math.MaxInt32)
	for t := range Types {
		if each := size.Get(t); each != 0 {
			count = min(count, free.Get(t)/each)
		}
	}
	return count
}

// Ratio is the largest of a/b over the types that count. 0/0 is 0.
func (c Calculator) Ratio(a, b Vector) float32 {
	memory := ratio(a.MemoryMB, b.MemoryMB)
	if c == Default {
		return memory
	}
	return max(0, memory, ratio(a.VCores, b.VCores), ratio(a.Custom1, b.Custom1), ratio(a.Custom2, b.Custom2))
}

// Divide is a's largest share of total over b's. Under Dominant, 0/0 is NaN.
func (c Calculator) Divide(total, a, b Vector) float32 {
	if c == Default {
		return ratio(a.MemoryMB, b.MemoryMB)
	}
	return float32(largestShare(total, a) / largestShare(total, b))
}

// RoundUp rounds to a multiple of step.
func (c Calculator) RoundUp(v, step Vector) Vector {
	if c == Default {
		return memoryOnly(roundUp(v.MemoryMB, step.MemoryMB))
	}
	return Vector{
		roundUp(v.MemoryMB, step.MemoryMB), roundUp(v.VCores, step.VCores),
		roundUp(v.Custom1, step.Custom1), roundUp(v.Custom2, step.Custom2),
	}
}

// RoundDown rounds toward zero to a multiple of step.
func (c Calculator) RoundDown(v, step Vector) Vector {
	if c == Default {
		return memoryOnly(roundDown(v.MemoryMB, step.MemoryMB))
	}
	return Vector{
		roundDown(v.MemoryMB, step.MemoryMB), roundDown(v.VCores, step.VCores),
		roundDown(v.Custom1, step.Custom1), roundDown(v.Custom2, step.Custom2),
	}
}

// ScaleUp multiplies by k and rounds up to a multiple of step.
func (c Calculator) ScaleUp(v Vector, k float64, step Vector) Vector {
	if c == Default {
		return c.RoundUp(Vector{MemoryMB: Truncate(product(v.MemoryMB, k) + 0.5)}, step)
	}
	scaled := Vector{scaleCeil(v.MemoryMB, k), scaleCeil(v.VCores, k), scaleCeil(v.Custom1, k), scaleCeil(v.Custom2, k)}
	return c.RoundUp(scaled, step)
}

// ScaleDown multiplies by k and rounds down to a multiple of step.
func (c Calculator) ScaleDown(v Vector, k float64, step Vector) Vector {
	return c.RoundDown(v.Scale(k), step)
}

// Percent is pct percent of v, rounded up after the product has lost its fraction.
func (c Calculator) Percent(v Vector, pct float32) Vector {
	v = v.Scale(float64(pct))
	if c == Default {
		return memoryOnly(hundredth(v.MemoryMB))
	}
	return Vector{hundredth(v.MemoryMB), hundredth(v.VCores), hundredth(v.Custom1), hundredth(v.Custom2)}
}

// CeilDiv divides in float32 and rounds up. Dividing by 0 gives 0.
func (c Calculator) CeilDiv(v Vector, d float32) Vector {
	if c == Default {
		return memoryOnly(ceilDivFloat(v.MemoryMB, d))
	}
	return Vector{ceilDivFloat(v.MemoryMB, d), ceilDivFloat(v.VCores, d), ceilDivFloat(v.Custom1, d), ceilDivFloat(v.Custom2, d)}
}

// Normalize turns an asked size into the granted one: at least minimum, a multiple
// of it, and at most maximum, which wins.
func (c Calculator) Normalize(asked, minimum, maximum Vector) Vector {
	size := c.RoundUp(asked.Max(minimum), minimum).Min(maximum)
	if c == Default {
		return memoryOnly(size.MemoryMB)
	}
	return size
}
