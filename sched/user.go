package sched

import (
	"iter"
	"slices"

	"yarnbox/sched/resource"
)

type userID int32

// account is a user across all queues.
type account struct {
	name     string
	runnable int
}

func (s *Scheduler) userNamed(name string) userID {
	id, known := s.userIDs[name]
	if !known {
		id = userID(len(s.accounts))
		s.userIDs[name] = id
		s.accounts = append(s.accounts, account{name: name})
	}
	return id
}

// User is a user within one leaf.
type User struct {
	Name   string
	Weight float32
	// Active users are those who share the queue in the user limit: they have something to ask for.
	Active                     bool
	WaitingApps, ActivatedApps int

	id     userID
	serial int // tells this record from the user's earlier ones in the leaf
	usage  []UserUsage
}

// UserUsage is what a user holds in one partition of a leaf.
type UserUsage struct {
	// Used includes reservations.
	Used   resource.Vector
	AMUsed resource.Vector
	ratio  float32
	// refusedAt is the version of the leaf's users at which the user was last over the limit.
	refusedAt byPass[int]
}

// Usage is what the user holds in a partition.
func (u *User) Usage(p Partition) UserUsage { return at(u.usage, p) }

func (u *User) in(p Partition) *UserUsage { return slotAt(&u.usage, p) }

// userTable is a leaf's users.
type userTable struct {
	byID    []*User // nil without an application in the leaf
	ordered []*User // in the order that Hadoop sums their weights and ratios
	peak    int
	serial  int
	// departed has the records that were removed while they held something. Apps may still look at them.
	departed []*User
	// shunned has the refusals that have outlived their user's record.
	shunned []shun
	// asking counts, by user, the apps with outstanding asks. It outlives the user's record.
	asking      []int
	askingUsers int
	// waitingUsers have no activated app. Hadoop counts them only when it works out a user limit.
	waitingUsers int
	activeWeight float32
	totalWeight  float32
	// version rises with whatever can change a user limit.
	version int
}

// userShare is what a leaf's user limits need to know of one partition.
type userShare struct {
	// ratio is a running float32 sum whose drift shows through the rounding, so it must drift as Hadoop's does.
	ratio      float32
	activeUsed resource.Vector
	limits     byPass[cachedLimit]
}

func (t *userTable) find(id userID) *User { return at(t.byID, id) }

// Users yields the users with an application in the leaf.
func (q *Queue) Users() iter.Seq[*User] { return slices.Values(q.users.ordered) }

// UserOf returns the record of an app's user in its leaf, or nil.
func (a *App) UserOf() *User { return a.Queue.users.find(a.user) }

func (s *Scheduler) userIn(q *Queue, id userID) *User {
	t := &q.users
	if u := t.find(id); u != nil {
		return u
	}
	t.serial++
	u := &User{Name: s.accounts[id].name, id: id, serial: t.serial}
	u.Weight = q.userWeight(u.Name)
	*slotAt(&t.byID, id) = u
	t.ordered = append(t.ordered, u)
	t.peak = max(t.peak, len(t.ordered))
	sortByConcurrentHash(t.ordered, t.peak, func(u *User) uint32 { return stringHash(u.Name) })
	t.sumWeights()
	q.changed()
	return u
}

// remove changes the weights without a new version, as in Hadoop.
func (t *userTable) remove(u *User) {
	t.byID[u.id] = nil
	t.ordered = without(t.ordered, u)
	t.sumWeights()
	t.remember(u)
}

func (t *userTable) sumWeights() {
	t.activeWeight, t.totalWeight = 0, 0
	for _, u := range t.ordered {
		t.totalWeight += u.Weight
		if u.Active {
			t.activeWeight += u.Weight
		}
	}
}

func (t *userTable) countWaitingUsers() (count int) {
	for _, u := range t.ordered {
		if u.WaitingApps > 0 && u.ActivatedApps <= 0 {
			count++
		}
	}
	return count
}

func (q *Queue) userWeight(name string) float32 {
	if weight, set := q.Config.UserWeights[name]; set {
		return weight
	}
	return 1
}

func (q *Queue) reweighUsers() {
	for _, u := range q.users.ordered {
		u.Weight = q.userWeight(u.Name)
	}
	q.users.sumWeights()
	q.users.version++
}

func (s *Scheduler) chargeUser(q *Queue, id userID, p Partition, amount resource.Vector) {
	u, share := s.userIn(q, id), &q.Shares[p].users
	usage := u.in(p)
	usage.Used = usage.Used.Add(amount)
	if u.Active {
		share.activeUsed = share.activeUsed.Add(amount)
	}
	before := usage.ratio
	usage.ratio = s.calc.Ratio(usage.Used, s.Partitions[p].Total)
	share.ratio += usage.ratio - before
	q.users.version++
}

func (s *Scheduler) resumUsageRatios(q *Queue) {
	for p := range Partition(len(q.Shares)) {
		var sum float32
		for _, u := range q.users.ordered {
			usage := u.in(p)
			usage.ratio = s.calc.Ratio(usage.Used, s.Partitions[p].Total)
			sum += usage.ratio
		}
		q.Shares[p].users.ratio = sum
	}
}

// startAsking makes the app's user active, unless all the user's apps still wait for activation (YARN-4606).
func (s *Scheduler) startAsking(a *App) {
	q := a.Queue
	if u := a.UserOf(); a.asking || u != nil && u.ActivatedApps <= 0 && s.Config.Switches.IgnoreWaitingUsers {
		return
	}
	a.asking = true
	apps := slotAt(&q.users.asking, a.user)
	if *apps++; *apps == 1 {
		q.users.askingUsers++
		q.setActive(s.userIn(q, a.user), true)
	}
}

func (q *Queue) stopAsking(a *App) {
	if !a.asking {
		return
	}
	a.asking = false
	if q.users.asking[a.user]--; q.users.asking[a.user] == 0 {
		q.users.askingUsers--
		q.setActive(q.users.find(a.user), false)
	}
}

// setActive takes nil for a user whose record is gone.
func (q *Queue) setActive(u *User, active bool) {
	q.users.version++
	q.changed()
	if u == nil || u.Active == active {
		return
	}
	u.Active = active
	q.users.sumWeights()
	for p, usage := range u.usage {
		share := &q.Shares[p].users
		if active {
			share.activeUsed = share.activeUsed.Add(usage.Used)
		} else {
			share.activeUsed = share.activeUsed.Sub(usage.Used)
		}
	}
}
