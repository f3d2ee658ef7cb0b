package diagnose

import (
	"time"

	"yarnbox/sched"
)

// Kind names the detector that made a Finding.
type Kind string

// The detectors.
const (
	// A total of the cluster, a partition, a queue, a user or a node is not the sum that it stands for.
	Conservation Kind = "conservation"
	// A container is allocated or reserved on a node that is down or draining.
	LivePlacement Kind = "live-placement"
	// For five rounds of heartbeats an ask waits beside a live node that has room and places nothing,
	// though its limits would allow it if its own reservations were set aside. This can end by itself.
	Progress Kind = "progress"
	// An ask loses its reservation on a node and makes it again, three times running.
	Churn Kind = "churn"
	// A reservation is used on another node, or commit refuses the same proposal for five rounds.
	Proposal Kind = "proposal"
	// For fifteen rounds an ask waits for room held by containers that wait for it, and nothing under way can end that.
	WaitCycle Kind = "wait-cycle"
	// A new container takes a queue past its maximum. A move or a relabelling may lawfully do so.
	OverLimit Kind = "over-limit"
)

// Kinds lists the detectors.
func Kinds() []Kind {
	return []Kind{Conservation, LivePlacement, Progress, Churn, Proposal, WaitCycle, OverLimit}
}

// A Finding is something that a scheduler should not do, with the evidence.
type Finding struct {
	Kind Kind
	// Rule tells findings of one kind apart by their cause.
	Rule Rule
	Time time.Duration
	// Ended is when a stalled or deadlocked ask was served or withdrawn, or a loop stopped. Until then it is 0.
	Ended time.Duration
	Text  string

	Nodes  []sched.NodeID
	Apps   []sched.AppID
	Queues []sched.QueueID
}

func found(kind Kind, rule Rule, sentences ...clause) Finding {
	return Finding{Kind: kind, Rule: rule, Text: because(rule, sentences...).Text}
}

func (f Finding) on(nodes ...sched.NodeID) Finding {
	f.Nodes = append(f.Nodes, nodes...)
	return f
}

func (f Finding) of(apps ...sched.AppID) Finding {
	f.Apps = append(f.Apps, apps...)
	return f
}

func (f Finding) in(q *sched.Queue) Finding {
	f.Queues = append(f.Queues, q.ID)
	return f
}
