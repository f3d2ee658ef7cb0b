// Package resource holds YARN's resource vectors and its two calculators.
package resource

import (
	"cmp"
	"fmt"
)

// Vector is an amount of each resource type. It has four plain fields because
// the compiler keeps such a struct in registers, which it does not do for arrays.
type Vector struct {
	MemoryMB int64
	VCores   int64
	Custom1  int64
	Custom2  int64
}

// Type is a position in a Vector.
type Type uint8

// The resource types. The configuration gives the custom ones their names.
const (
	Memory Type = iota
	VCores
	Custom1
	Custom2
	Types // how many there are
)

// Get returns the amount of one type.
func (v Vector) Get(t Type) int64 {
	return [Types]int64{v.MemoryMB, v.VCores, v.Custom1, v.Custom2}[t]
}

// With returns v with the amount of one type replaced.
func (v Vector) With(t Type, amount int64) Vector {
	all := [Types]int64{v.MemoryMB, v.VCores, v.Custom1, v.Custom2}
	all[t] = amount
	return Vector{all[0], all[1], all[2], all[3]}
}

// IsZero reports whether every amount is zero.
func (v Vector) IsZero() bool { return v.MemoryMB|v.VCores|v.Custom1|v.Custom2 == 0 }

// Add returns v + w.
func (v Vector) Add(w Vector) Vector {
	return Vector{v.MemoryMB + w.MemoryMB, v.VCores + w.VCores, v.Custom1 + w.Custom1, v.Custom2 + w.Custom2}
}

// Sub returns v - w, which may be negative.
func (v Vector) Sub(w Vector) Vector {
	return Vector{v.MemoryMB - w.MemoryMB, v.VCores - w.VCores, v.Custom1 - w.Custom1, v.Custom2 - w.Custom2}
}

// SubNonNegative is Sub with memory and vcores raised to zero. As in Hadoop, custom types may stay negative.
func (v Vector) SubNonNegative(w Vector) Vector {
	v = v.Sub(w)
	v.MemoryMB, v.VCores = max(v.MemoryMB, 0), max(v.VCores, 0)
	return v
}

// Times returns n times v.
func (v Vector) Times(n int64) Vector {
	return Vector{v.MemoryMB * n, v.VCores * n, v.Custom1 * n, v.Custom2 * n}
}

// Scale multiplies by k in float64 and drops the fractions.
func (v Vector) Scale(k float64) Vector {
	return Vector{scale(v.MemoryMB, k), scale(v.VCores, k), scale(v.Custom1, k), scale(v.Custom2, k)}
}

// Min takes the smaller amount of each type.
func (v Vector) Min(w Vector) Vector {
	return Vector{min(v.MemoryMB, w.MemoryMB), min(v.VCores, w.VCores), min(v.Custom1, w.Custom1), min(v.Custom2, w.Custom2)}
}

// Max takes the larger amount of each type.
func (v Vector) Max(w Vector) Vector {
	return Vector{max(v.MemoryMB, w.MemoryMB), max(v.VCores, w.VCores), max(v.Custom1, w.Custom1), max(v.Custom2, w.Custom2)}
}

// Positive raises negative amounts to zero.
func (v Vector) Positive() Vector { return v.Max(Vector{}) }

// Within reports whether v is at most w in every type, whatever the calculator.
func (v Vector) Within(w Vector) bool {
	return v.MemoryMB <= w.MemoryMB && v.VCores <= w.VCores && v.Custom1 <= w.Custom1 && v.Custom2 <= w.Custom2
}

// Compare orders vectors by memory, then vcores, then the custom types.
func (v Vector) Compare(w Vector) int {
	switch {
	case v.MemoryMB != w.MemoryMB:
		return cmp.Compare(v.MemoryMB, w.MemoryMB)
	case v.VCores != w.VCores:
		return cmp.Compare(v.VCores, w.VCores)
	case v.Custom1 != w.Custom1:
		return cmp.Compare(v.Custom1, w.Custom1)
	}
	return cmp.Compare(v.Custom2, w.Custom2)
}

// String gives memory and vcores as Hadoop logs them.
func (v Vector) String() string {
	return fmt.Sprintf("<memory:%d, vCores:%d>", v.MemoryMB, v.VCores)
}
