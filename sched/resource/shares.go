package resource

import "math"

// share is amount/total. A type that the total lacks sorts last and decides nothing.
func share(amount, total int64) float64 {
	if total == 0 {
		return math.Inf(-1)
	}
	return float64(amount) / float64(total)
}

func largestShare(total, v Vector) float64 {
	first, _, _, _ := sortedShares(total, v)
	if first > 0 {
		return first
	}
	return 0
}

func ordered(a, b float64) (high, low float64) {
	if a < b {
		return b, a
	}
	return a, b
}

// sortedShares gives v's shares of total, largest first.
func sortedShares(total, v Vector) (a, b, c, d float64) {
	a, b = ordered(share(v.MemoryMB, total.MemoryMB), share(v.VCores, total.VCores))
	c, d = ordered(share(v.Custom1, total.Custom1), share(v.Custom2, total.Custom2))
	a, c = ordered(a, c)
	b, d = ordered(b, d)
	b, c = ordered(b, c)
	return a, b, c, d
}

// compareShares compares the largest shares, then the next largest, and so on.
func compareShares(total, v, w Vector) int {
	// Amounts that all point one way need no division, provided that one of them counts.
	// With no total at all, nothing else decides.
	plain := v.MemoryMB != w.MemoryMB && total.MemoryMB > 0 && total.VCores >= 0 || total.IsZero()
	switch {
	case v == w:
		return 0
	case plain && v.Within(w):
		return -1
	case plain && w.Within(v):
		return 1
	}
	v1, v2, v3, v4 := sortedShares(total, v)
	w1, w2, w3, w4 := sortedShares(total, w)
	switch {
	case v1 != w1:
		return sign(v1, w1)
	case v2 != w2:
		return sign(v2, w2)
	case v3 != w3:
		return sign(v3, w3)
	case v4 != w4:
		return sign(v4, w4)
	}
	return 0
}

func sign(a, b float64) int {
	if a < b {
		return -1
	}
	return 1
}
