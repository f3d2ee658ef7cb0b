package sched

import "yarnbox/sched/resource"

// pass is one walk from root down to an ask and a node. It changes no usage: at most it
// ends in a proposal, which commit then checks and applies.
type pass struct {
	s *Scheduler
	candidates
	borrowing bool
	// noting says that steps are wanted, by a trace or by a probe.
	noting bool
	// probe is set when the pass only asks what would happen, and must leave no trace.
	probe *probe

	// failure gathers what to remember if nothing is proposed. It is nil once the outcome hangs on more, such as a delay.
	failure *fruitless
	// turnedAway says that the ask being offered did not fit at any level of locality, and might not reserve.
	turnedAway bool

	limits   leafLimits
	proposal proposal
	refusals int
	// unwanted is a reservation to give up if nothing is proposed.
	unwanted slot
}

// byPass has one value for the strict pass and one for the borrowing pass.
type byPass[T any] struct{ strict, borrowing T }

func (b *byPass[T]) of(borrowing bool) *T {
	if borrowing {
		return &b.borrowing
	}
	return &b.strict
}

// outcome is what became of an offer.
type outcome uint8

const (
	nextKey outcome = iota // try the app's next ask
	nextApp                // nothing more from this app, or from this queue
	blocked                // the queue waits for room, which its later siblings must leave it
	allocates
	reserves
)

func (o outcome) proposes() bool { return o >= allocates }

// leafLimits is what a leaf has worked out by the time an app is offered the node.
type leafLimits struct {
	limit    resource.Vector
	headroom resource.Vector
	// userExcess is how far the user is over the limit, to be made up by giving back a reservation.
	userExcess resource.Vector
	// blocked is the room kept back for earlier queues, for the steps only.
	blocked   resource.Vector
	published bool
}

func (s *Scheduler) newPass(set candidates) pass {
	return pass{s: s, candidates: set, noting: s.tracing}
}

// wanted is the partition that an ask must name to be served in this pass.
func (p *pass) wanted(nodes Partition) Partition {
	if p.borrowing {
		return DefaultPartition
	}
	return nodes
}

// continueLooking reports whether limits are tested as if reservations were given back.
// Before YARN-9903 that held only on unlabelled nodes.
func (p *pass) continueLooking(nodes Partition) bool {
	config := p.s.Config
	return config.Scheduler.ContinueLooking && (nodes == DefaultPartition || config.Switches.ContinueLookingOnLabels)
}

// note completes a step with where the pass is. a, r and n may be nil.
func (p *pass) note(step Step, a *App, r *Request, n *Node) {
	step.Borrowing, step.Partition, step.Node = p.borrowing, p.partition, NoNode
	if a != nil {
		step.App = a.ID
		if step.Rule != CommitOverMaximum {
			step.Queue = a.Queue.ID
		}
	}
	if r != nil {
		step.Key = r.Key
	}
	if n == nil {
		n = p.node
	}
	if n != nil {
		step.Node, step.Partition = n.ID, n.Partition
	}
	if p.probe != nil {
		p.probe.see(p.s, step)
	} else {
		p.s.steps = append(p.s.steps, step)
	}
}

// noteRule is for the steps that have no numbers.
func (p *pass) noteRule(rule Rule, a *App, r *Request, n *Node) {
	if p.noting {
		p.note(Step{Rule: rule}, a, r, n)
	}
}

func (p *pass) noteLimit(counted Locality, count int) {
	if p.noting {
		p.note(Step{Rule: HeartbeatLimit, Locality: counted, Count: count, Threshold: count}, nil, nil, nil)
	}
}
