package hunt

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"yarnbox/sched"
	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/phrase"
)

// cites reports whether an explanation of the wait names the key.
func (c chart) cites(key string) bool {
	return slices.ContainsFunc(c.reasons, func(r diagnose.Reason) bool { return slices.Contains(r.Keys, key) })
}

func setKeys(keysAndValues ...string) command.Command {
	var set command.Set
	for pair := range slices.Chunk(keysAndValues, 2) {
		set.Settings = append(set.Settings, command.Setting{Key: pair[0], Value: pair[1]})
	}
	return set
}

func plainNumber(x float64) string { return strconv.FormatFloat(math.Round(x*1e4)/1e4, 'f', -1, 64) }

// dial turns a numeric key through those of the values that lie beyond its present one.
// The values run away from it, up or down.
func dial(key string, now float64, values ...float64) lever {
	l, verb, direction := lever{name: key}, "raise", 1.0
	if values[0] > values[len(values)-1] {
		verb, direction = "lower", -1
	}
	for _, value := range values {
		if (value-now)*direction > 1e-4 {
			l.notches = append(l.notches, notch{
				fmt.Sprintf("%s %s from %s to %s", verb, conf.ShortKey(key), plainNumber(now), plainNumber(value)),
				[]command.Command{setKeys(key, plainNumber(value))},
			})
		}
	}
	return l
}

// multiples are the round values of a key: step, twice that, and so on.
func multiples(step float64, count int) []float64 {
	values := make([]float64, count)
	for i := range values {
		values[i] = step * float64(i+1)
	}
	return values
}

// limits raises the limits that the explanation cites, for the job's leaf and the queues above it.
func (c chart) limits() (levers []lever) {
	leaf := c.app.Queue.Config
	levers = append(levers,
		c.userLimitFactor(), dial(leaf.Key("minimum-user-limit-percent"), float64(leaf.UserLimitPercent), multiples(10, 10)...))
	for p := range sched.Partition(len(c.s.Partitions)) {
		key := leaf.ShareKey(c.s.Partitions[p].Label, "maximum-am-resource-percent")
		levers = slices.Insert(levers, 0, dial(key, float64(c.app.Queue.Shares[p].AMPercent), multiples(0.05, 20)...))
		for q := c.app.Queue; q.Parent != nil; q = q.Parent {
			levers = append(levers, c.maximum(q, p), c.guarantee(q, p))
		}
	}
	for _, r := range c.reasons {
		if r.Rule == diagnose.ParallelApps {
			running := float64(r.Step.Count)
			levers = append(levers, dial(r.Keys[0], float64(r.Step.Threshold), running+1, running+2, running+5, running+10, running+100))
		}
	}
	return slices.DeleteFunc(levers, func(l lever) bool { return !c.cites(l.name) })
}

// userLimitFactor starts where the user could have all that the job asks for, or the queue's maximum.
// Less would give one more container and then bind again.
func (c chart) userLimitFactor() lever {
	leaf, share := c.app.Queue.Config, &c.app.Queue.Shares[c.partition]
	values := []float64{0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3, 4, 5, 10, 20, 50, 100, 1000}
	if user := c.app.UserOf(); user != nil && c.has(diagnose.UserLimit) {
		wanted := user.Usage(c.partition).Used.Add(c.app.Usage(c.partition).Pending).Min(share.Maximum)
		const slack = 0.05 // a guarantee may be a megabyte short of a round number
		enough := math.Ceil(10*float64(c.s.Calculator().Ratio(wanted, share.Guaranteed))-slack) / 10
		if i := slices.IndexFunc(values, func(v float64) bool { return v > enough }); i >= 0 {
			values = append([]float64{enough}, values[i:]...)
		}
	}
	return dial(leaf.Key("user-limit-factor"), float64(leaf.UserLimitFactor), values...)
}

func (c chart) maximum(q *sched.Queue, p sched.Partition) lever {
	key, share := q.Config.ShareKey(c.s.Partitions[p].Label, "maximum-capacity"), &q.Shares[p]
	if !q.Config.Absolute {
		return dial(key, 100*float64(share.MaxCapacity), multiples(5, 20)...)
	}
	l := lever{name: key}
	for _, part := range multiples(0.1, 10) {
		most := c.s.Calculator().ScaleDown(q.Parent.Shares[p].Maximum, part, c.s.Config.Scheduler.MinAllocation).Max(share.ConfiguredMax)
		if most != share.ConfiguredMax {
			l.notches = append(l.notches, notch{
				fmt.Sprintf("raise %s from %s to %s", conf.ShortKey(key), diagnose.Size(share.Maximum.MemoryMB), diagnose.Size(most.MemoryMB)),
				[]command.Command{setKeys(key, fmt.Sprintf("[memory=%d,vcores=%d]", most.MemoryMB, most.VCores))},
			})
		}
	}
	return l
}

// richestSibling is the one to take from, as percentages must add up to 100. It is nil for an only child.
func richestSibling(q *sched.Queue, p sched.Partition) (donor *sched.Queue) {
	if q.Parent == nil {
		return nil
	}
	for _, sibling := range q.Parent.Children {
		if sibling != q && (donor == nil || sibling.Shares[p].Capacity > donor.Shares[p].Capacity) {
			donor = sibling
		}
	}
	return donor
}

// labelShare gives the job's leaf its first share of a label, which every queue above it needs too.
func (c chart) labelShare() []lever {
	leaf, p := c.app.Queue, c.partition
	if p == sched.DefaultPartition || leaf.Shares[p].AbsoluteCapacity > 0 || leaf.Config.Absolute {
		return nil
	}
	var settings []string
	for q := leaf; q != nil; q = q.Parent {
		key := q.Config.ShareKey(c.label(), "capacity")
		switch donor := richestSibling(q, p); {
		case q.Shares[p].Capacity > 0 || q.Shares[p].Weight > 0:
		case q.Parent != nil && q.Shares[sched.DefaultPartition].Weight >= 0:
			settings = append(settings, key, "1w")
		case donor == nil || donor.Shares[p].Capacity == 0:
			settings = append(settings, key, "100")
		default:
			half := plainNumber(50 * float64(donor.Shares[p].Capacity))
			settings = append(settings, key, half, donor.Config.ShareKey(c.label(), "capacity"), half)
		}
	}
	text := fmt.Sprintf("give %s a share of label %s", leaf.Path(), c.label())
	return []lever{single(leaf.Config.ShareKey(c.label(), "capacity"), text, setKeys(settings...))}
}

func (c chart) guarantee(q *sched.Queue, p sched.Partition) lever {
	label := c.s.Partitions[p].Label
	key, share := q.Config.ShareKey(label, "capacity"), &q.Shares[p]
	l, donor := lever{name: key}, richestSibling(q, p)
	if donor == nil || q.Config.Absolute || share.Weight >= 0 {
		return l
	}
	ours, theirs := 100*float64(share.Capacity), 100*float64(donor.Shares[p].Capacity)
	for _, points := range multiples(5, int(theirs+0.01)/5) {
		text := fmt.Sprintf("move %s%% of capacity from %s to %s", plainNumber(points), donor.Path(), q.Path())
		if label != "" {
			text += " in label " + label
		}
		l.notches = append(l.notches, notch{text, []command.Command{
			setKeys(key, plainNumber(ours+points), donor.Config.ShareKey(label, "capacity"), plainNumber(theirs-points)),
		}})
	}
	return l
}

// flips gives the keys that are simply on or off, by how they end, the value that holds nobody back.
var flips = []struct{ suffix, value, text string }{
	{"reservations-continue-look-all-nodes", "true", "let a node with room take a reservation over"},
	{"skip-allocate-on-nodes-with-reserved-containers", "true", "let multi-node placement pass over reserved nodes"},
	{"monitor.enable", "true", "turn preemption on"},
	{"observe_only", "false", "let preemption act"},
	{"disable_preemption", "false", "end the borrower's exemption from preemption"},
	{"after-satisfied.enabled", "true", "let preemption even out what is borrowed"},
	{"max_ignored_over_capacity", "0", "let preemption take from a queue that is only just over its guarantee"},
	{"total_preemption_per_round", "1", "lift the limit on one round of preemption"},
}

// policies changes how the scheduler chooses, where limits only says how much.
func (c chart) policies() (levers []lever) {
	for _, r := range c.reasons {
		for _, key := range r.Keys {
			for _, flip := range flips {
				if strings.HasSuffix(key, flip.suffix) {
					levers = append(levers, single(key, flip.text, setKeys(key, flip.value)))
				}
			}
			if wait := c.s.Config.Preemption.WaitBeforeKill; strings.HasSuffix(key, "after-satisfied.max-wait-before-kill") {
				levers = append(levers, single(key, "cut the wait before a balancing kill to "+phrase.Duration(wait),
					setKeys(key, strconv.FormatInt(wait.Milliseconds(), 10))))
			}
		}
	}
	if q := c.s.StallsPreemption(); q != nil && c.has(diagnose.PreemptionBarred) {
		levers = append(levers, single("stall", "exempt the childless "+q.Path()+" from preemption", setKeys(q.Config.Key("disable_preemption"), "true")))
	}
	leaf := c.app.Queue.Config
	if c.has(diagnose.AwaitingSweep) {
		levers = append(levers, single("refresh", "refresh the queues as they are",
			setKeys(leaf.Key("user-limit-factor"), plainNumber(float64(leaf.UserLimitFactor)))))
	}
	if c.has(diagnose.NoRoom, diagnose.InLine, diagnose.QueueMaximum) && len(c.app.Queue.Activated) > 1 {
		levers = append(levers, c.fairShares()...)
	}
	return levers
}

// fairShares lets the job have some of what older jobs of its leaf free.
func (c chart) fairShares() []lever {
	leaf := c.app.Queue.Config
	levers := []lever{dial(leaf.Key("minimum-user-limit-percent"), float64(leaf.UserLimitPercent), 75, 50, 33, 25, 10)}
	if leaf.AppOrdering == conf.FIFO {
		levers = append(levers, single("ordering", "let "+leaf.Path+" serve the job that holds least", setKeys(leaf.Key("ordering-policy"), "fair")))
	}
	return levers
}

// fixes are those that the scenario offers. One that sets a single key stands for that key.
func (c chart) fixes() (levers []lever) {
	for _, fix := range c.run.Fixes() {
		if slices.Contains(c.run.Applied(), fix.Name) {
			continue
		}
		l := single("fix "+fix.Name, fmt.Sprintf("apply the fix %q", fix.Name), command.Apply{Fix: fix.Name})
		if len(fix.Settings) == 1 {
			l.name = conf.FullKey(fix.Settings[0].Key)
		}
		levers = append(levers, l)
	}
	return levers
}

// modernSwitches puts every switch back to how Hadoop behaves today, in a scenario that offers no fixes of its own.
func (c chart) modernSwitches() (all plan) {
	if len(c.run.Fixes()) > 0 {
		return nil
	}
	settings := c.run.Settings()
	for _, s := range conf.SwitchTable() {
		if s.Value(settings) == s.Default {
			continue
		}
		text := fmt.Sprintf("set %s to %s", s.Name, s.Default)
		if s.Origin == conf.Merged {
			text += ", as since " + s.Ticket
		}
		all = append(all, single(conf.FullKey(s.Name), text, setKeys(conf.FullKey(s.Name), s.Default)))
	}
	return all
}
