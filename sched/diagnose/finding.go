package diagnose

import (
	"time"

	"yarnbox/sched"
)

// Kind names the detector that made a Finding.
type Kind string

// The detectors.
const (
	Conservation  Kind = "conservation"
	LivePlacement Kind = "live-placement"
	Progress      Kind = "progress"
	Churn         Kind = "churn"
	Proposal      Kind = "proposal"
	WaitCycle     Kind = "wait-cycle"
	OverLimit     Kind = "over-limit"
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
	// Ended is when a stalled or deadlocked ask was served after all, or withdrawn. Until then it is 0.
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
