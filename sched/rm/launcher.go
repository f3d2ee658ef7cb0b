package rm

import (
	"cmp"
	"slices"

	"yarnbox/sched"
)

// This file gets an attempt its AM container, and decides whose fault a failure was.

// The exit statuses of Hadoop's ContainerExitStatus that do not come from the scheduler.
const (
	ExitSuccess           int32 = 0
	ExitDisksFailed       int32 = -101
	ExitKilledByRM        int32 = -106
	ExitKilledAfterAppEnd int32 = -107
	ExitInvalid           int32 = -1000
)

func countsAsFailure(exit int32) bool {
	return exit != sched.ExitAborted && exit != sched.ExitPreempted && exit != ExitDisksFailed && exit != ExitKilledByRM
}

// blamesNode spares the statuses from -100 to -107, which have known causes elsewhere.
func blamesNode(exit int32) bool {
	return exit != ExitSuccess && (exit > sched.ExitAborted || exit < ExitKilledAfterAppEnd)
}

func (r *ResourceManager) blameNode(t *Attempt, exit int32) {
	if a := r.App(t.ID.App); r.config.RM.AMBlacklisting && blamesNode(exit) {
		a.blacklist = addOnce(a.blacklist, r.Node(t.Master.Node).Host)
	}
}

func askForMaster(r *ResourceManager, t *Attempt, _ Event) {
	a := r.App(t.ID.App)
	request := sched.AllocateRequest{Blacklist: r.masterBlacklist(a)}
	if a.queueWasUnknown {
		a.masterAsk.Label = cmp.Or(a.masterAsk.Label, defaultLabel(r.scheduler.App(a.ID).Queue))
		a.queueWasUnknown = false
	}
	request.Asks = []sched.Ask{a.masterAsk}
	r.callScheduler(t.ID, request)
}

// masterBlacklist is dropped whole once it would bar too much of the cluster.
func (r *ResourceManager) masterBlacklist(a *App) []string {
	if len(a.blacklist) == 0 {
		return nil
	}
	nodes, threshold := cmp.Or(r.nodesWith(a.masterAsk.Label), r.scheduler.NodeCount), r.config.RM.AMBlacklistThreshold
	if float64(len(a.blacklist)) < float64(threshold)*float64(nodes) {
		return slices.Clone(a.blacklist)
	}
	r.warn(onApp(a.ID), "Ignoring Blacklists, blacklist size %d is more than failure threshold ratio %v out of total usable nodes %d",
		len(a.blacklist), float64(threshold), nodes)
	return nil
}

// claimMaster collects the AM's container on its behalf, unless it is already gone.
func (r *ResourceManager) claimMaster(t *Attempt) {
	if granted := r.callScheduler(t.ID, sched.AllocateRequest{}).Allocated; len(granted) > 0 {
		t.Master = granted[0]
		r.scheduler.MarkAM(t.Master.ID)
	}
}

func (r *ResourceManager) hostsMaster(id sched.NodeID) bool {
	if node := r.scheduler.Node(id); node != nil {
		for c := range r.scheduler.NodeContainers(node) {
			if c.AM {
				return true
			}
		}
	}
	return false
}

func (r *ResourceManager) handleLauncherEvent(e *Event) {
	t := r.attempt(e.Subject.AttemptID())
	kind, format := LaunchAM, "Launching master%v"
	if e.Type == LauncherCleanup {
		kind, format = StopAM, "Cleaning master %v"
	}
	r.info(onContainer(t.Master.ID, t.Master.Node), format, t.ID)
	r.orders = append(r.orders, Order{Kind: kind, Container: t.Master})
}

// LaunchResult says whether the NodeManager took the AM's container.
func (r *ResourceManager) LaunchResult(in LaunchResult) {
	t := AttemptLaunched
	if in.Failed {
		t = AttemptLaunchFailed
	}
	r.send(attemptEvent(t, in.Attempt))
	r.show(in)
}
