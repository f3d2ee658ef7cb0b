package reference

import (
	"yarnbox/sched"
	"yarnbox/sched/conf"
	"yarnbox/sched/rm"
)

// Reached is the set of things that really happened in a run, so that
// agreement on nothing cannot pass for agreement.
type Reached map[string]bool

func (r Reached) note(what string, happened bool) {
	if happened {
		r[what] = true
	}
}

// Reach plays a stream to see what happens in it. Replay does not, because the scheduler takes
// no short cuts while it is traced, and those have to be compared too.
func Reach(s Stream) Reached {
	r, err := start(s.Settings)
	if err != nil {
		return nil
	}
	r.Scheduler().Trace(true)
	o := &witness{r, Reached{}}
	for _, step := range s.Steps {
		reply, err := play(r, step)
		if halt := r.Scheduler().Halt; halt != sched.NoHalt {
			o.reached.note("Hadoop halts, as foreseen: "+halt.String(), true)
			break
		}
		o.noteInput(step.Input, reply, err)
		for _, c := range r.TakeChanges() {
			o.noteChange(c)
		}
		o.noteSteps(r.Scheduler().TakeSteps())
	}
	return o.reached
}

type witness struct {
	rm      *rm.ResourceManager
	reached Reached
}

func (o *witness) noteInput(input rm.Input, reply rm.Reply, err error) {
	done, note := err == nil, o.reached.note
	switch in := input.(type) {
	case rm.Submit:
		note("app refused at submission", !done)
	case rm.Allocate:
		note("ask refused", !done)
		note("host blacklisted", done && len(in.BlacklistAdd) > 0)
		note("container marked for preemption", done && len(reply.(rm.AllocateReply).Preempt) > 0)
	case rm.LaunchResult:
		note("AM launch failed", in.Failed)
	case rm.SetPriority:
		note("app priority changed", done)
	case rm.RefreshQueues:
		note("refresh taken", done)
		note("refresh refused", !done)
	case rm.Resize:
		note("node resized", done)
	case rm.Relabel:
		note("node relabelled", done && in.Label == "" || done && o.rm.AppCount() > 0)
	case rm.HoldEvents:
		note("scheduler events held", in.Hold)
	case rm.ExpireAM:
		note("AM expired", done)
	}
	o.noteStates()
}

func (o *witness) noteStates() {
	s, note := o.rm.Scheduler(), o.reached.note
	for id := range sched.NodeID(o.rm.NodeCount()) {
		state := o.rm.Node(id).State
		note("node "+state.String(), state > rm.NodeRunning)
	}
	for i := range o.rm.AppCount() {
		if a := o.rm.App(sched.AppID(i + 1)); a != nil {
			note("app rejected by the scheduler", a.State == rm.AppStateFailed && len(a.Attempts) == 0)
			note("app "+a.State.String(), a.State.Final())
			note("app retried", len(a.Attempts) > 1)
			note("app placed by a mapping", a.Mapped() && len(a.Attempts) > 0)
		}
	}
	for q := range s.Queues() {
		note("queue "+q.State.String(), q.State != sched.Running)
		note("app held by an AM limit", len(q.Waiting) > 0 && len(q.Activated) > 0)
		note("app held by max-parallel-apps", len(q.Parked) > 0)
	}
}

func (o *witness) noteChange(c sched.Change) {
	note, state := o.reached.note, c.Container.State
	note("proposal rejected at commit", c.Kind == sched.ProposalRefused)
	note("app moved", c.Kind == sched.AppMoved)
	if c.Kind != sched.ContainerChanged {
		return
	}
	note("reservation made", state == sched.ContainerReserved)
	note("container expired", state == sched.ContainerExpired)
	note("container released", state == sched.ContainerReleased)
	note("container lost with its node", state.Ended() && c.Container.Cause == sched.NodeLost)
	if state.Ended() && c.Container.Cause == sched.Preempted {
		config := o.rm.Scheduler().Config
		note("container preempted", config.Preemption.Enabled)
		note("container preempted lazily", c.Container.Killable)
		note("container preempted with intra-queue on", config.Preemption.Intra.Enabled)
	}
	if state == sched.ContainerAllocated {
		o.noteAllocation(c)
	}
}

func (o *witness) noteAllocation(c sched.Change) {
	s, note := o.rm.Scheduler(), o.reached.note
	q, config := s.Queue(c.Queue), s.Config.Scheduler
	note("allocated "+c.Container.Locality.String(), true)
	note("allocated on a label", c.Container.Asked != sched.DefaultPartition)
	note("allocated on a borrowed label", c.Container.Asked != c.Partition)
	note("allocated with multi-node placement", config.MultiNode)
	note("allocated with a GPU", c.Container.Size.Custom1 > 0)
	note("allocated under dominant resources", c.Container.Size.VCores > 1)
	note("allocated in a weighted queue", q.Shares[c.Partition].Weight >= 0)
	note("allocated in an absolute queue", q.Config.Absolute)
	note("allocated in an auto-created queue", q.Dynamic)
	note("allocated in a fair queue with rivals", q.Config.AppOrdering != conf.FIFO && len(q.Activated) > 1)
	note("allocated under queue priorities", q.Parent.Config.ByPriority && q.Config.Priority > 0)
}

func (o *witness) noteSteps(steps []sched.Step) {
	note := o.reached.note
	for i, step := range steps {
		note("reservation swapped", step.Rule == sched.ProposeAllocation && !step.Reserved.IsZero())
		note("reservation fulfilled", step.Rule == sched.ProposeAllocation && i > 0 && steps[i-1].Rule == sched.RetryReservation)
		note("refused: queue at its maximum", step.Rule == sched.QueueFull || step.Rule == sched.AskOverHeadroom)
		note("refused: user over the limit", step.Rule == sched.UserOverLimit)
		note("refused: waiting for locality", step.Rule == sched.LocalityDelay)
	}
}
