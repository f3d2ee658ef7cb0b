package hunt

import (
	"math/bits"
	"slices"
	"strings"

	"yarnbox/sched/command"
)

// Features is a set of the things that a random run may use, beyond manual
// apps on a few nodes and one queue.
type Features uint32

// The features, in the order of featureNames.
const (
	Queues Features = 1 << iota
	Weights
	Absolute
	UserLimits
	Ordering
	AppLimits
	Priorities
	Mappings
	AutoQueues
	Labels
	Racks
	MultiNode
	Dominant
	GPUs
	Preemption
	IntraQueue
	Tuning
	Refresh
	Moves
	Frameworks
	Faults
	Admin
	Holds
	Awkward

	AllFeatures Features = 1<<iota - 1
)

var featureNames = []string{
	"queues", "weights", "absolute", "user-limits", "ordering", "app-limits", "priorities", "mappings",
	"auto-queues", "labels", "racks", "multi-node", "dominant", "gpus", "preemption", "intra-queue",
	"tuning", "refresh", "moves", "frameworks", "faults", "admin", "holds", "awkward",
}

// UnmarshalText reads names between commas. "all" is every feature, and a
// minus sign takes one away: "all,-labels".
func (f *Features) UnmarshalText(text []byte) error {
	*f = 0
	for word := range strings.SplitSeq(string(text), ",") {
		name, without := strings.CutPrefix(word, "-")
		named := AllFeatures
		if i := slices.Index(featureNames, name); i >= 0 {
			named = 1 << i
		} else if name != "all" {
			return command.Unknown("feature", name, featureNames)
		}
		if without {
			*f &^= named
		} else {
			*f |= named
		}
	}
	return nil
}

// chooseFeatures takes about ten of those allowed, or most of them if they are few.
func (g *generator) chooseFeatures(allowed Features) {
	percent := min(80, 1000/max(1, bits.OnesCount32(uint32(allowed))))
	for f := Features(1); f < AllFeatures; f <<= 1 {
		if g.chance(percent) {
			g.features |= f
		}
	}
	if g.has(Weights | Absolute | Preemption | Moves | Mappings | AutoQueues) {
		g.features |= Queues
	}
	if g.chance(40) {
		g.features |= Frameworks
	}
	g.features &= allowed
}
