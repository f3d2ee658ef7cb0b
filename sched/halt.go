package sched

// Halt is a fault of Hadoop's own that would end a real ResourceManager. yarnbox carries on.
type Halt uint8

// The known halts.
const (
	NoHalt Halt = iota
	// EndlessHeartbeat is a heartbeat with no limit of its own whose proposal is refused again and again.
	EndlessHeartbeat
	// UnlistedNode is the removal or resizing of a node whose partition a relabelling left without a list.
	UnlistedNode
)

// endlessRefusals is how many refused proposals in one heartbeat count as no end.
const endlessRefusals = 1000

func (h Halt) String() string {
	return [...]string{
		NoHalt:           "",
		EndlessHeartbeat: "its scheduler repeats one refused proposal for ever",
		UnlistedNode:     "its scheduler throws a NullPointerException in ClusterNodeTracker.removeNode",
	}[h]
}

func (s *Scheduler) halt(h Halt) {
	if s.Halt == NoHalt {
		s.Halt = h
	}
}
