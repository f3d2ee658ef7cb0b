package sched

import "yarnbox/sched/resource"

// offerLeaf walks a leaf's activated apps. If it is blocked, it also returns the room it has left.
func (p *pass) offerLeaf(q *Queue, passed, kept resource.Vector) (outcome, resource.Vector) {
	if p.probe == nil {
		p.s.storeLimit(q, passed)
		q.reorderApps()
	}
	limits := &p.limits
	limits.blocked, limits.userExcess, limits.published = kept, resource.Vector{}, false
	// The queue's limit is checked anew for each app only while all so far had a reservation to offer.
	recheck := true
	for _, a := range p.s.offerOrder(q) {
		if recheck {
			returnable := a.usage[DefaultPartition].Reserved
			var open bool
			if limits.limit, open = p.underLimit(q, passed, returnable, kept); !open {
				break
			}
			limits.headroom = limits.limit.Sub(q.Shares[p.partition].Used)
			recheck = p.s.Config.Scheduler.ContinueLooking && !returnable.IsZero()
		}
		if u := p.lookAt(q, a); u != nil && p.wantsPartition(a) && p.userMayGrow(q, a, u) {
			if result := p.offerApp(a); result >= blocked {
				return result, limits.headroom
			}
		}
		if p.probe != nil && p.probe.app == a && a.Queue == q {
			break
		}
	}
	return nextApp, resource.Vector{}
}

// lookAt finds the app's user and, as Hadoop does on the way, publishes the leaf's limit.
func (p *pass) lookAt(q *Queue, a *App) *User {
	u := q.users.find(a.user)
	switch {
	case p.probe != nil:
	case u == nil:
		q.users.shun(a.user, p.partition, p.borrowing)
	case !p.limits.published:
		p.limits.published = true
		q.publishLimit()
		p.s.cacheUserLimit(q, p.partition, p.borrowing)
		fallthrough
	default:
		a.watchHeadroom(q, u)
	}
	if u == nil || len(q.users.shunned) > 0 && q.users.shuns(a.user, p.partition, p.borrowing) {
		p.noteRule(UserUnknown, a, nil, nil)
		return nil
	}
	return u
}

func (p *pass) wantsPartition(a *App) bool {
	wanted := p.wanted(p.partition)
	if int(wanted) < len(a.usage) && !a.usage[wanted].Pending.IsZero() {
		return true
	}
	p.noteRule(AppWantsNothing, a, nil, nil)
	return false
}

// userMayGrow is the user-limit check. It does not add the ask's size, so a user exactly at
// the limit gets one more container.
func (p *pass) userMayGrow(q *Queue, a *App, u *User) bool {
	s, used := p.s, u.Usage(p.partition).Used
	limit := s.peekUserLimit(q, u.Weight, p.partition, p.borrowing)
	if s.Config.Switches.ResetUnreserveAmount {
		p.limits.userExcess = resource.Vector{}
	}
	may := !s.less(limit, used)
	var returnable resource.Vector
	if !may && p.continueLooking(p.partition) {
		// Hadoop takes both figures from the default partition, whichever is being scheduled.
		returnable = a.usage[DefaultPartition].Reserved
		if may = !s.less(limit, u.Usage(DefaultPartition).Used.Sub(returnable)); may {
			p.limits.userExcess = used.Sub(limit)
		}
	}
	if !may && p.probe == nil {
		*u.in(p.partition).refusedAt.of(p.borrowing) = q.users.version
	}
	if p.noting {
		step := Step{Rule: UserOverLimit, Used: used, Limit: limit, Reserved: returnable}
		if may {
			step.Rule = UserWithinLimit
		}
		p.note(step, a, nil, nil)
	}
	return may
}

func (p *pass) userLimit(q *Queue, u *User, partition Partition) resource.Vector {
	if p.probe != nil {
		return p.s.peekUserLimit(q, u.Weight, partition, p.borrowing)
	}
	return p.s.userLimit(q, u, partition, p.borrowing)
}
