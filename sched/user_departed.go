package sched

import (
	"slices"

	"yarnbox/sched/resource"
)

// Hadoop removes a user from a leaf when its count of their apps reaches zero. That count can
// be too low, since a parked app is counted off and never in. This file is what then lingers.

// A shun is a cached refusal of a user. It holds until the leaf's users next change.
type shun struct {
	user      userID
	partition Partition
	borrowing bool
	version   int
}

// remember replaces both lists and never edits them, as copies of the state share them.
func (t *userTable) remember(u *User) {
	if slices.ContainsFunc(u.usage, func(usage UserUsage) bool { return !usage.Used.IsZero() }) {
		t.departed = append(slices.Clip(t.departed), u)
	}
	for p, usage := range u.usage {
		for _, borrowing := range []bool{false, true} {
			if *usage.refusedAt.of(borrowing) == t.version {
				t.shun(u.id, Partition(p), borrowing)
			}
		}
	}
}

func (t *userTable) shun(id userID, p Partition, borrowing bool) {
	if t.shuns(id, p, borrowing) {
		return
	}
	t.shunned = slices.DeleteFunc(slices.Clone(t.shunned), func(s shun) bool { return s.version != t.version })
	t.shunned = append(t.shunned, shun{id, p, borrowing, t.version})
}

func (t *userTable) shuns(id userID, p Partition, borrowing bool) bool {
	return slices.Contains(t.shunned, shun{id, p, borrowing, t.version})
}

func (t *userTable) departedUsage(serial int, p Partition) resource.Vector {
	for _, u := range t.departed {
		if u.serial == serial {
			return u.Usage(p).Used
		}
	}
	return resource.Vector{}
}
