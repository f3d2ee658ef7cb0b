package hunt

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"yarnbox/sched/resource"
)

// capacityMode is how siblings state their capacities.
type capacityMode uint8

const (
	byPercent capacityMode = iota
	byWeight
	byResources
)

// A family is a parent queue that is about to give its children their capacities.
type family struct {
	path     string
	children []string // their paths
	mode     capacityMode
	whole    resource.Vector // the parent's guarantee, for byResources
}

func (d *draft) queues() {
	var labels []string
	if d.has(Labels) {
		labels = []string{"x", "y"}[:d.between(1, 2)]
		d.set("yarn.node-labels.enabled", true)
		d.vary(15, "yarn.resourcemanager.node-labels.am.allow-non-exclusive-allocation", true)
	}
	root := family{path: "root", children: []string{"root.default"}}
	if d.has(Queues) {
		root.children = []string{"root.default", "root.a", "root.b", "root.c"}[:pick(d.dice, 2, 2, 3, 3, 4)]
		d.Shuffle(len(root.children), func(i, j int) { root.children[i], root.children[j] = root.children[j], root.children[i] })
	}
	if d.may(Absolute, 60) {
		root.mode = byResources
		root.whole = resource.Vector{MemoryMB: pick[int64](d.dice, 16384, 32768, 50000), VCores: pick[int64](d.dice, 16, 40)}
	}
	for _, label := range labels {
		if root.mode != byResources {
			d.set("root."+labelKey(label, "capacity"), 100)
		}
	}
	leaves := d.parent(root, labels)
	if d.has(Mappings) {
		d.mappings(leaves)
	}
}

// parent configures a subtree that may use the labels, and returns its leaves.
func (d *draft) parent(f family, labels []string) (leaves []string) {
	if f.mode != byResources {
		f.mode = byPercent
		if d.may(Weights, 70) {
			f.mode = byWeight
		}
	}
	d.listChildren(f)
	if d.may(Ordering, 40) {
		d.set(f.path+".ordering-policy", "priority-utilization")
	}
	if f.mode == byWeight && d.may(AutoQueues, 60) {
		d.flexible(f.path)
	}
	wholes := d.divide(f, "")
	access := d.grantLabels(f, labels)
	for i, path := range f.children {
		d.anyQueue(path)
		switch top := f.path == "root" && path != "root.default"; {
		case top && f.mode == byPercent && d.may(AutoQueues, 50):
			d.managed(path)
		case top && d.chance(30):
			children := []string{path + ".p", path + "." + path[len("root."):] + "1", path + ".q"}[:d.between(1, 3)]
			leaves = append(leaves, d.parent(family{path, children, f.mode, wholes[i]}, access[path])...)
		default:
			d.leaf(path)
			if len(access[path]) > 0 && d.chance(25) {
				d.set(path+".default-node-label-expression", pick(d.dice, access[path]...))
			}
			leaves = append(leaves, path)
		}
	}
	return leaves
}

func (d *draft) listChildren(f family) {
	d.set(f.path+".queues", strings.ReplaceAll(strings.Join(f.children, ","), f.path+".", ""))
}

// grantLabels shares each label among some of the children, and returns who got which.
func (d *draft) grantLabels(f family, labels []string) map[string][]string {
	access := map[string][]string{}
	for _, label := range labels {
		some := f
		sure := pick(d.dice, f.children...)
		some.children = slices.DeleteFunc(slices.Clone(f.children), func(path string) bool { return path != sure && d.chance(30) })
		d.divide(some, label)
		for _, path := range some.children {
			access[path] = append(access[path], label)
		}
	}
	for _, path := range f.children {
		if len(access[path]) > 0 && d.chance(70) {
			d.set(path+".accessible-node-labels", strings.Join(access[path], ","))
		}
	}
	return access
}

// divide gives the children their capacities in one partition, and returns them as resources.
func (d *draft) divide(f family, label string) []resource.Vector {
	parts := make([]resource.Vector, len(f.children))
	for i, percent := range d.percents(len(f.children)) {
		capacity, maximum := f.children[i]+"."+labelKey(label, "capacity"), f.children[i]+"."+labelKey(label, "maximum-capacity")
		ceiling := percent + float64(d.IntN(int(100-percent)+1))
		parts[i] = f.whole.Scale(percent / 100)
		switch f.mode {
		case byResources:
			d.set(capacity, bracketed(parts[i]))
			d.vary(35, maximum, bracketed(f.whole.Scale(ceiling/100)))
		case byWeight:
			d.set(capacity, decimal(percent/10)+"w")
			d.vary(35, maximum, decimal(ceiling))
		case byPercent:
			d.set(capacity, decimal(percent))
			d.vary(35, maximum, decimal(ceiling))
		}
	}
	return parts
}

// percents cuts 100 into n parts, which in awkward runs have decimals and may be 0.
func (d *draft) percents(n int) []float64 {
	const whole = 1000
	cuts := []int{0, whole}
	for len(cuts) <= n {
		cut := 50 * d.between(1, 19)
		if d.may(Awkward, 70) {
			cut = d.between(1, whole-1)
		}
		if !slices.Contains(cuts, cut) || d.has(Awkward) {
			cuts = append(cuts, cut)
		}
	}
	slices.Sort(cuts)
	parts := make([]float64, n)
	for i := range parts {
		parts[i] = float64(cuts[i+1]-cuts[i]) * 100 / whole
	}
	return parts
}

func (d *draft) anyQueue(path string) {
	if d.has(Ordering) {
		d.vary(50, path+".priority", 1, 2)
	}
	if d.has(AppLimits) {
		d.vary(20, path+".max-parallel-apps", 1, 2, 3)
	}
	if d.has(Preemption) {
		d.vary(10, path+".disable_preemption", true)
	}
}

// leaf sets the keys of a leaf, or of a template for leaves.
func (d *draft) leaf(path string) {
	d.vary(75, path+".user-limit-factor", 2, 10, 10, -1)
	if d.has(UserLimits | IntraQueue) {
		d.vary(70, path+".minimum-user-limit-percent", 10, 25, 33, 50)
		d.vary(25, path+".user-limit-factor", 0.3, 0.7, 1.5)
		d.vary(25, path+".user-settings."+pick(d.dice, users...)+".weight", 0.5, 0.7, 1.5, 2)
	}
	if d.may(Ordering, 50) {
		d.set(path+".ordering-policy", "fair")
		d.vary(35, path+".ordering-policy.fair.enable-size-based-weight", true)
	}
	if d.has(AppLimits) {
		d.vary(20, path+".maximum-applications", 1, 2, 4)
		d.vary(30, path+".maximum-am-resource-percent", 0.05, 0.2, 0.35)
		d.vary(15, path+".maximum-allocation-mb", 3072, 4500)
	}
	if d.has(Priorities) {
		d.vary(25, path+".default-application-priority", 1, 5)
	}
}

func (d *draft) managed(path string) {
	d.set(path+".auto-create-child-queue.enabled", true)
	d.set(path+".leaf-queue-template.capacity", pick(d.dice, 25, 40, 50, 100))
	d.vary(30, path+".leaf-queue-template.maximum-capacity", 100)
	d.vary(20, path+".auto-create-child-queue.max-queues", 2)
	d.vary(20, path+".auto-create-child-queue.fail-on-exceeding-parent-capacity", true)
	d.leaf(path + ".leaf-queue-template")
}

func (d *draft) flexible(path string) {
	d.set(path+".auto-queue-creation-v2.enabled", true)
	d.vary(20, path+".auto-queue-creation-v2.max-queues", 4)
	d.vary(40, path+".auto-queue-creation-v2.leaf-template.capacity", "2w", "0.5w")
	d.vary(30, path+".auto-queue-creation-v2.template.maximum-capacity", 60)
	if d.chance(40) {
		d.leaf(path + ".auto-queue-creation-v2.leaf-template")
	}
}

func (d *draft) mappings(leaves []string) {
	var rules []string
	for range d.between(1, 3) {
		who := pick(d.dice, "u:"+pick(d.dice, users...), "u:"+pick(d.dice, users...), "g:eng", "u:%user")
		where := pick(d.dice, leaves...)
		if d.may(AutoQueues, 50) {
			where = pick(d.dice, "root.a.%user", "root.b.%user", "root.a.%primary_group")
		}
		rules = append(rules, who+":"+where)
	}
	d.set("cs.queue-mappings", strings.Join(rules, ","))
	d.vary(30, "cs.queue-mappings-override.enable", true)
	d.set("hadoop.user.group.static.mapping.overrides", "ann=eng,ops;bob=eng;cy=ops;dee=ops")
}

func labelKey(label, key string) string {
	if label == "" {
		return key
	}
	return "accessible-node-labels." + label + "." + key
}

func bracketed(v resource.Vector) string {
	return fmt.Sprintf("[memory=%d,vcores=%d]", v.MemoryMB, v.VCores)
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 32) }
