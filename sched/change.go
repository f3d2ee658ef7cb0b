package sched

import "yarnbox/sched/resource"

// ChangeKind says what a Change reports.
type ChangeKind uint8

// The kinds of change. The first four fill in every field of a Change.
const (
	// ContainerChanged is a move from From to Container.State. A fulfilled reservation
	// comes as Unreserved and then from New, and a repeated one from Reserved to Reserved.
	ContainerChanged ChangeKind = iota
	// Unreserved is a reservation leaving its node. Its container changes no state.
	Unreserved
	// ReservationTried comes before each retry of a reservation on its own node.
	ReservationTried
	// ProposalRefused names the commit Rule. Container is what was proposed, with a Seq
	// only if it used a reservation, which is then on Container.Node and not always on Node.
	ProposalRefused
	// AppActivated sets App and Queue.
	AppActivated
	// AppMoved sets App, and Queue to the queue that it left.
	AppMoved
	// NodeChanged sets Node, which was added, removed, resized or relabelled.
	NodeChanged
)

// Change is one thing that happened, with the figures of that moment that Hadoop logs.
type Change struct {
	Kind      ChangeKind
	From      ContainerState
	Rule      Rule
	App       AppID
	Queue     QueueID
	Node      NodeID
	Partition Partition // the node's
	Container Container

	NodeContainers int32
	// Reservations counts those of the container's ask.
	Reservations int32
	NodeUsed     resource.Vector
	// AppReserved and RootUsed cover the default partition only.
	AppReserved resource.Vector
	RootUsed    resource.Vector
}

// TakeChanges returns what has happened since the last call. The next change overwrites it.
func (s *Scheduler) TakeChanges() []Change {
	changes := s.changes
	s.changes = s.changes[:0]
	return changes
}

func (s *Scheduler) report(kind ChangeKind, c *Container, a *App, n *Node) *Change {
	s.changes = append(s.changes, Change{})
	change := &s.changes[len(s.changes)-1]
	change.Kind, change.Container = kind, *c
	change.App, change.Queue, change.Node, change.Partition = a.ID, a.Queue.ID, n.ID, n.Partition
	change.NodeContainers, change.NodeUsed = int32(len(n.containers)), n.Used
	change.AppReserved, change.RootUsed = a.usage[DefaultPartition].Reserved, s.Root.Shares[DefaultPartition].Used
	if r := a.Request(c.Key); r != nil {
		change.Reservations = int32(r.Reservations())
	}
	return change
}

func (s *Scheduler) setState(c *Container, state ContainerState, a *App, n *Node) {
	from := c.State
	c.State = state
	s.report(ContainerChanged, c, a, n).From = from
}

func (s *Scheduler) reportNode(id NodeID) {
	s.changes = append(s.changes, Change{Kind: NodeChanged, Node: id})
}
