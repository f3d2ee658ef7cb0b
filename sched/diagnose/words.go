package diagnose

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/phrase"
	"yarnbox/sched/resource"
	"yarnbox/sched/sim"
)

// An explainer puts one moment of a run into words.
type explainer struct {
	w *sim.World
	s *sched.Scheduler
	// outdated says that the steps come from later in a heartbeat, which has changed what is reserved.
	outdated bool
}

func explain(w *sim.World) explainer { return explainer{w: w, s: w.RM().Scheduler()} }

// Size writes an amount of memory exactly, so that sums add up: 5G, 2.5G, 7167M.
func Size(mb int64) string {
	const gigabyte, terabyte = 1 << 10, 1 << 20
	switch magnitude := max(mb, -mb); {
	case mb == 0:
		return "0"
	case magnitude >= terabyte && mb%(terabyte/4) == 0:
		return decimal(float64(mb)/terabyte) + "T"
	case magnitude >= gigabyte && mb%(gigabyte/4) == 0:
		return decimal(float64(mb)/gigabyte) + "G"
	}
	return fmt.Sprintf("%dM", mb)
}

// roughly is for amounts that come from a percentage and enter no sum: 90G, where Hadoop has 92159M.
func roughly(mb int64) string {
	if exact := Size(mb); mb < 1000 || !strings.HasSuffix(exact, "M") {
		return exact
	}
	return decimal(math.Round(float64(mb)/102.4)/10) + "G"
}

func decimal(x float64) string { return strconv.FormatFloat(math.Round(x*1000)/1000, 'f', -1, 64) }

func factor(x float32) string { return decimal(float64(x)) }

// span writes a length of time to a tenth of a second, and a long one to the second.
func span(d time.Duration) string {
	if d < time.Minute {
		return decimal(d.Round(100*time.Millisecond).Seconds()) + "s"
	}
	return phrase.Duration(d.Round(time.Second))
}

// until is what follows "in".
func (x explainer) until(t time.Duration) string {
	if left := t - x.w.Now(); left >= 50*time.Millisecond {
		return span(left)
	}
	return "a moment"
}

// listed names the first few of a list.
func listed(names []string) string {
	const few = 3
	if len(names) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:few-1], ", "), len(names)-few+1)
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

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

func (x explainer) job(app sched.AppID) string { return x.w.JobOf(app).Spec.Name }

func (x explainer) node(id sched.NodeID) string {
	if id == sched.NoNode {
		return "the candidate nodes"
	}
	return x.w.RM().Node(id).Host
}

func (x explainer) queue(id sched.QueueID) string { return x.s.Queue(id).Path() }

func (x explainer) label(p sched.Partition) string { return x.s.Partitions[p].Label }

// partition names the nodes of a partition.
func (x explainer) partition(p sched.Partition) string {
	switch {
	case p != sched.DefaultPartition:
		return "label " + x.label(p)
	case len(x.s.Partitions) > 1:
		return "the default partition"
	}
	return "the cluster"
}

// within is for figures that are kept per partition. Those of the default one go without saying.
func (x explainer) within(p sched.Partition) string {
	if p == sched.DefaultPartition {
		return ""
	}
	return " in label " + x.label(p)
}

// role is what a job uses the containers of an ask for.
func (x explainer) role(app sched.AppID, key sched.Key) string {
	if kind := x.w.JobOf(app).KindAt(key.Priority); kind != sim.Worker {
		return kind.String()
	}
	return "container"
}

// asked names one container of an ask: "sort's 5G map".
func (x explainer) asked(app sched.AppID, key sched.Key, size resource.Vector) string {
	if a := x.s.App(app); size.IsZero() && a != nil && a.Request(key) != nil {
		size = a.Request(key).Size
	}
	return fmt.Sprintf("%s's %s %s", x.job(app), Size(size.MemoryMB), x.role(app, key))
}

func (x explainer) askIn(step sched.Step) string { return x.asked(step.App, step.Key, step.Size) }

func (x explainer) container(id sched.ContainerID) string {
	return fmt.Sprintf("c%d of %s", id.Seq, x.job(id.App))
}
