package rm

// Apply performs any input, a timer's included, so that a stream caught by a
// Tap can be played again without FireTimer.
func (r *ResourceManager) Apply(input Input) (Reply, error) {
	switch in := input.(type) {
	case Heartbeat:
		var reply HeartbeatReply
		r.Heartbeat(&in, &reply)
		return reply, nil
	case Allocate:
		return r.Allocate(in)
	case Register:
		return r.Register(in)
	case Submit:
		return r.Submit(in)
	case RegisterAM:
		return r.RegisterAM(in)
	case FinishAM:
		return nil, r.FinishAM(in)
	case MoveApp:
		return nil, r.MoveApp(in)
	case SetPriority:
		return nil, r.SetPriority(in)
	case AddLabel:
		return nil, r.AddLabel(in)
	case Relabel:
		return nil, r.Relabel(in)
	case Resize:
		return nil, r.Resize(in)
	case RefreshQueues:
		return nil, r.RefreshQueues(in)
	}
	r.applyUnanswered(input)
	return nil, nil
}

func (r *ResourceManager) applyUnanswered(input Input) {
	switch in := input.(type) {
	case Unregister:
		r.Unregister(in)
	case LaunchResult:
		r.LaunchResult(in)
	case KillApp:
		r.KillApp(in)
	case RefreshNodes:
		r.refreshNodes(in)
	case SetSwitches:
		r.SetSwitches(in)
	case HoldEvents:
		r.HoldEvents(in)
	case ExpireNode:
		r.expireNode(in)
	case ExpireAM:
		r.expireMaster(in)
	case ExpireContainer:
		r.expireContainer(in)
	case NodeWentStale:
		r.nodeWentStale(in)
	case PollDecommissioning:
		r.pollDecommissioning()
	case SortNodes:
		r.sortNodes(in)
	case PreemptionRound:
		r.preempt()
	case AsyncRound:
		r.scheduleAsynchronously()
	}
}
