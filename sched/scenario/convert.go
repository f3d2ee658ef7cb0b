package scenario

import (
	"cmp"
	"fmt"
	"strconv"

	"yarnbox/sched/command"
	"yarnbox/sched/resource"
	"yarnbox/sched/rm"
	"yarnbox/sched/sim"
)

func vectorOf(w *sim.World, size command.Size) (resource.Vector, error) {
	v := resource.Vector{MemoryMB: size.MemoryMB, VCores: size.VCores}
	for _, amount := range size.Custom {
		t, ok := w.RM().Config().ResourceType(amount.Name)
		if !ok {
			return v, fmt.Errorf("%w (yarn.resource-types declares more)", command.Unknown("resource", amount.Name, w.RM().Config().ResourceNames()))
		}
		v = v.With(t, amount.Count)
	}
	return v, nil
}

func priorityOf(priority command.Optional[int]) *int32 {
	if !priority.Given {
		return nil
	}
	return new(int32(priority.Value))
}

func askedLabel(label command.Optional[string]) string {
	if label.Given {
		return cmp.Or(label.Value, rm.NoLabel)
	}
	return ""
}

func pointerTo[T any](o command.Optional[T]) *T {
	if !o.Given {
		return nil
	}
	return &o.Value
}

// numbered returns NAME1 to NAMEn or, with no count, the name itself.
func numbered(name string, count int) []string {
	if count == 0 {
		return []string{name}
	}
	names := make([]string, count)
	for i := range names {
		names[i] = name + strconv.Itoa(i+1)
	}
	return names
}
