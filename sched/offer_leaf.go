package sched

import "yarnbox/sched/resource"

// offerLeaf walks a leaf's activated apps. If it is blocked, it also returns the room it has left.
func (p *pass) offerLeaf(q *Queue, passed, kept resource.Vector) (outcome, resource.Vector) {
	if p.probe == nil {
		p.s.storeLimit(q, passed)
		q.reorderApps()
	}
	limits := &p.limits
	limits.blocked, limits.userExcess = kept, resource.Vector{}
	// The queue's limit is checked anew for each app only while all so far had a reservation to offer.
	recheck := true
	for _, a := range q.Activated {
		if recheck {
			returnable := a.usage[DefaultPartition].Reserved
			var open bool
			if limits.limit, open = p.underLimit(q, passed, returnable, kept); !open {
				break
			}
			limits.headroom = limits.limit.Sub(q.Shares[p.partition].Used)
			recheck = p.s.Config.Scheduler.ContinueLooking && !returnable.IsZero()
		}
		if p.userMayGrow(q, a) {
			if result := p.offerApp(a); result >= blocked {
				return result, limits.headroom
			}
		}
		if p.probe != nil && p.probe.app == a {
			break
		}
	}
	return nextApp, resource.Vector{}
}

// userMayGrow is the user-limit check. It does not add the ask's size, so a user exactly at
// the limit gets one more container.
func (p *pass) userMayGrow(q *Queue, a *App) bool {
	u := q.users.find(a.user)
	if u == nil {
		p.noteRule(UserUnknown, a, nil, nil)
		return false
	}
	verdict := p.judgeUser(q, a, u)
	if verdict.over && a.reservations == 0 && p.partition == DefaultPartition && !p.noting {
		return false
	}
	s, used := p.s, u.Usage(p.partition).Used
	if s.Config.Switches.ResetUnreserveAmount {
		p.limits.userExcess = resource.Vector{}
	}
	may := !verdict.over
	var returnable resource.Vector
	if verdict.over && p.continueLooking(p.partition) {
		// Hadoop takes both figures from the default partition, whichever is being scheduled.
		returnable = a.usage[DefaultPartition].Reserved
		if may = !s.less(verdict.limit, u.Usage(DefaultPartition).Used.Sub(returnable)); may {
			p.limits.userExcess = used.Sub(verdict.limit)
		}
	}
	if p.noting {
		step := Step{Rule: UserOverLimit, Used: used, Limit: verdict.limit, Reserved: returnable}
		if may {
			step.Rule = UserWithinLimit
		}
		p.note(step, a, nil, nil)
	}
	return may
}

// judgeUser compares the user with their limit, and publishes the leaf's limit on the way, as Hadoop does.
func (p *pass) judgeUser(q *Queue, a *App, u *User) *userVerdict {
	verdict := &u.verdict
	if p.probe != nil {
		verdict = &p.probe.verdict
		verdict.version = -1
	} else {
		q.Published = q.stored
		a.watchHeadroom(u)
	}
	if verdict.version != q.users.version || verdict.partition != p.partition || verdict.borrowing != p.borrowing {
		limit := p.userLimit(q, u, p.partition)
		*verdict = userVerdict{q.users.version, p.partition, p.borrowing, p.s.less(limit, u.Usage(p.partition).Used), limit}
	}
	return verdict
}

func (p *pass) userLimit(q *Queue, u *User, partition Partition) resource.Vector {
	if p.probe != nil {
		return p.s.peekUserLimit(q, u.Weight, partition, p.borrowing)
	}
	return p.s.userLimit(q, u, partition, p.borrowing)
}
