package views

import (
	"fmt"
	"path"
	"strings"

	"yarnbox/sched"
	"yarnbox/sched/phrase"
	"yarnbox/sched/resource"
)

// amount gives every type of resource in a vector: 8G, 4 vcores, 1 gpu.
func (v *view) amount(r resource.Vector) string {
	if r.IsZero() {
		return "nothing"
	}
	return strings.Join(append([]string{size(r.MemoryMB), phrase.Count(r.VCores, "vcore")}, v.customs(r)...), ", ")
}

// customs gives the custom resources that a vector has.
func (v *view) customs(r resource.Vector) (parts []string) {
	for t := resource.Custom1; t < resource.Types; t++ {
		if r.Get(t) != 0 {
			parts = append(parts, fmt.Sprintf("%d %s", r.Get(t), v.typeName(t)))
		}
	}
	return parts
}

// typeName is the short name of a type other than memory: gpu for yarn.io/gpu.
func (v *view) typeName(t resource.Type) string {
	if t == resource.VCores {
		return "vcores"
	}
	return path.Base(v.sched.Config.CustomResources[t-resource.Custom1])
}

// countsVCores reports whether anything but memory limits placement.
func (v *view) countsVCores() bool { return v.sched.Calculator() == resource.Dominant }

// otherUse is how much of each counted type besides memory is in use: 3/8 vcores, 1/2 gpu.
func (v *view) otherUse(used, total resource.Vector) (l line) {
	for t := resource.VCores; t < resource.Types && v.countsVCores(); t++ {
		if total.Get(t) == 0 {
			continue
		}
		st := faint
		if used.Get(t) >= total.Get(t) {
			st = warn
		}
		l = joined("  ", l, st.of(fmt.Sprintf("%d/%d %s", used.Get(t), total.Get(t), v.typeName(t))))
	}
	return l
}

// shortfall is what a size lacks of fitting in free room, or "" if it fits.
func (v *view) shortfall(need, free resource.Vector) string {
	switch short := need.Sub(free).Positive(); {
	case short.MemoryMB > 0:
		return size(short.MemoryMB)
	case !v.countsVCores():
		return ""
	case short.VCores > 0:
		return phrase.Count(short.VCores, "vcore")
	default:
		return strings.Join(v.customs(short), ", ")
	}
}

// label is a partition's name in its colour, and nothing for the default one.
func (v *view) label(p sched.Partition) line {
	if p == sched.DefaultPartition {
		return nil
	}
	return style{fg: labelHue(p)}.of(v.sched.Partitions[p].Label)
}

// labelHue counts down from the last hue, so that the first labels and the first jobs differ.
func labelHue(p sched.Partition) colour { return hue(hueCount - int(p-1)%hueCount) }

// partitionName names a partition in a sentence.
func (v *view) partitionName(p sched.Partition) string {
	switch info := v.sched.Partitions[p]; {
	case p == sched.DefaultPartition:
		return "no label"
	case info.Lent:
		return info.Label + " (non-exclusive)"
	default:
		return info.Label + " (exclusive)"
	}
}

// wanted is pending memory in a table. It is never empty, or its column would come and go.
func wanted(mb int64) line {
	if mb == 0 {
		return normal.of(" ")
	}
	return warn.of("+" + size(mb))
}
