package diagnose

import (
	"fmt"
	"math"
	"strings"

	"yarnbox/sched/phrase"
	"yarnbox/sched/resource"
)

// A unit is the one type of resource that a piece of arithmetic is about.
type unit struct {
	resource.Type
	name string
}

func (u unit) of(v resource.Vector) string {
	switch amount := v.Get(u.Type); u.Type {
	case resource.Memory:
		return Size(amount)
	case resource.VCores:
		return phrase.Count(amount, "vcore")
	default:
		if device, builtIn := strings.CutPrefix(u.name, "yarn.io/"); builtIn {
			return phrase.Count(amount, strings.ToUpper(device))
		}
		return fmt.Sprintf("%d %s", amount, u.name)
	}
}

// part writes "5G of 8G", or "6 of 8 vcores".
func (u unit) part(some, all resource.Vector) string {
	number, _, _ := strings.Cut(u.of(some), " ")
	return number + " of " + u.of(all)
}

func (u unit) about(v resource.Vector) string {
	if u.Type == resource.Memory {
		return roughly(v.MemoryMB)
	}
	return u.of(v)
}

func (x explainer) unit(t resource.Type) unit {
	if custom := int(t) - int(resource.Custom1); custom >= 0 {
		return unit{t, x.s.Config.CustomResources[custom]}
	}
	return unit{Type: t}
}

// tightest is the type to reckon in: memory if need exceeds have in that, and otherwise the type
// in which need is largest against have, among those that the calculator looks at.
func (x explainer) tightest(need, have resource.Vector) unit {
	tightest, most := resource.Memory, 0.0
	if x.s.Calculator() == resource.Default || need.MemoryMB > have.MemoryMB {
		return x.unit(tightest)
	}
	for t := range resource.Types {
		ratio := float64(need.Get(t)) / float64(have.Get(t))
		if have.Get(t) < 0 {
			ratio = math.Inf(1)
		}
		if ratio > most {
			tightest, most = t, ratio
		}
	}
	return x.unit(tightest)
}

// amount writes every type that the calculator looks at.
func (x explainer) amount(v resource.Vector) string {
	if x.s.Calculator() == resource.Default {
		return Size(v.MemoryMB)
	}
	return x.fullAmount(v)
}

func (x explainer) roughAmount(v resource.Vector) string {
	return roughly(v.MemoryMB) + strings.TrimPrefix(x.amount(v), Size(v.MemoryMB))
}

func (x explainer) fullAmount(v resource.Vector) string {
	parts := []string{Size(v.MemoryMB)}
	for t := resource.VCores; t < resource.Types; t++ {
		if v.Get(t) != 0 {
			parts = append(parts, x.unit(t).of(v))
		}
	}
	return strings.Join(parts, "/")
}
