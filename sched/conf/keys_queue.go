package conf

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// rawQueue holds the values of a queue's keys that reach the exported fields only after more work.
type rawQueue struct {
	children       string
	maxAllocation  string
	maxMB, maxCore int64
	management     string
	sorter         string
	bySize         bool
	allowZeroSum   bool
	intraDisabled  bool // by this queue or an ancestor
	stopped        bool // at start-up, by this queue or an ancestor

	maxLifetime, lifetime time.Duration // only checked

	managed, flexible, reservable bool
	maxManaged, maxFlexible       int
}

const (
	labelsKey      = "accessible-node-labels"
	managedPrefix  = "leaf-queue-template."
	flexiblePrefix = "auto-queue-creation-v2."

	managementKey    = "auto-create-child-queue.management-policy"
	managementPolicy = rmPackage + "scheduler.capacity.queuemanagement.GuaranteedOrZeroCapacityOverTimePolicy"
)

var (
	state = kind[QueueState]{"choice", parseState, []string{"RUNNING", "STOPPED"}}

	appOrdering = oneOf([]string{"fifo", "fair"}, FIFO, Fair).after(func(policy string) string {
		switch strings.TrimPrefix(Trim(policy), rmPackage+"scheduler.policy.") {
		case "FairOrderingPolicy":
			return "fair"
		case "FifoOrderingPolicy", "fifo-with-partitions", "fifo-for-pending-apps":
			return "fifo"
		}
		return policy
	})
	queueOrdering = oneOf([]string{"utilization", "priority-utilization"}, false, true).
			because("this queue is a parent, since it lists children or creates them on demand")
)

var (
	priorityACL = kind[struct{}]{name: "text", parse: func(s string) (struct{}, error) { return struct{}{}, checkPriorityACL(s) }}
	aclGroup    = regexp.MustCompile(`\[([^\]]+)`)
	aclEntry    = regexp.MustCompile(`(?i)^((user|group)=.*|(max|default)_priority=[-+]?\d+|[^=]*=?)$`)
)

// checkPriorityACL checks groups such as [user=ann max_priority=5].
func checkPriorityACL(text string) error {
	for _, group := range aclGroup.FindAllStringSubmatch(text, -1) {
		entries := strings.Fields(group[1])
		capped := len(entries) == 0 || strings.Contains(strings.ToLower(group[1]), "max_priority=")
		if !capped || slices.ContainsFunc(entries, not(aclEntry.MatchString)) {
			return fmt.Errorf("[%s] is not like [user=ann group=staff max_priority=5 default_priority=1]", group[1])
		}
	}
	return nil
}

func parseState(text string) (QueueState, error) {
	switch strings.ToUpper(text) {
	case "RUNNING":
		return StateRunning, nil
	case "STOPPED":
		return StateStopped, nil
	}
	return StateUnset, fmt.Errorf("%q is neither RUNNING nor STOPPED", text)
}

// shapeKeys are the keys that decide whether a queue is a leaf. Like a queue's
// other keys, they are named by what follows its path.
func (q *Queue) shapeKeys() []Key {
	return []Key{
		verbatim.key(&q.raw.children, "queues", "", "The names of the queue's children."),
		boolean.key(&q.raw.managed, "auto-create-child-queue.enabled", "false", "Creates leaves on demand, from the keys under leaf-queue-template."),
		boolean.key(&q.raw.flexible, flexiblePrefix+"enabled", "false", "Creates weighted queues on demand, from the keys under "+flexiblePrefix+"template, .leaf-template and .parent-template."),
		boolean.key(&q.raw.reservable, "reservable", "false", "Makes a leaf a plan queue. Only its default child is modelled."),
	}
}

func (q *Queue) keys() []Key {
	return slices.Concat([]Key{
		state.key(&q.State, "state", "", "Whether the queue takes new apps; otherwise as its parent."),
		list.key(&q.Labels, labelsKey, "", "The labels that the queue may use, or *; otherwise its parent's."),
		word.key(&q.DefaultLabel, "default-node-label-expression", "", "The label of asks that name none."),
		verbatim.key(&q.raw.maxAllocation, "maximum-allocation", "", "The largest container, such as memory=4G,vcores=2; otherwise the next two keys."),
		amount.key(&q.raw.maxMB, "maximum-allocation-mb", "-1", "Its memory; -1 is the parent's."),
		amount.key(&q.raw.maxCore, "maximum-allocation-vcores", "-1", "Its vcores; -1 is the parent's."),
		bareInteger.key(&q.MaxParallelApps, "max-parallel-apps", "", "How many apps may run at once; otherwise the global key."),
		priority.key(&q.Priority, "priority", "0", "The queue's rank under priority-utilization; higher goes first."),
		word.key(&q.raw.sorter, "multi-node-sorting.policy", "", "The node-sorting policy; otherwise the global key."),
		boolean.key(&q.PreemptionDisabled, "disable_preemption", "", "Protects the queue from preemption; otherwise as its parent."),
		boolean.key(&q.raw.intraDisabled, "intra-queue-preemption.disable_preemption", "", "The same for preemption among its own apps."),
		onlyChecked(seconds.key(&q.raw.maxLifetime, "maximum-application-lifetime", "-1", "time limits on apps")),
		onlyChecked(seconds.key(&q.raw.lifetime, "default-application-lifetime", "-1", "time limits on apps")),
	}, only(leaves,
		float.key(&q.UserLimitPercent, "minimum-user-limit-percent", "", "The least percentage that a user is entitled to; otherwise the global key."),
		float.key(&q.UserLimitFactor, "user-limit-factor", "", "How many times the guarantee one user may take; otherwise the global key."),
		integer.key(&q.MaxApplications, "maximum-applications", "-1", "How many apps may be running or waiting; -1 is a share of the global key."),
		priority.key(&q.DefaultPriority, "default-application-priority", "0", "The priority of an app that gives none."),
		appOrdering.key(&q.AppOrdering, "ordering-policy", "fifo", "The order of a leaf's apps."),
		boolean.key(&q.raw.bySize, "ordering-policy.fair.enable-size-based-weight", "false", "Makes fair favour apps that want more."),
		onlyChecked(priorityACL.key(new(struct{}), "acl_application_max_priority", "", "access control")),
	), only(parents,
		queueOrdering.key(&q.ByPriority, "ordering-policy", "", "The order of a parent's children; otherwise as its parent, and utilization at root."),
		boolean.key(&q.raw.allowZeroSum, "allow-zero-capacity-sum", "false", "Lets the children's percentages add up to 0."),
		integer.key(&q.raw.maxManaged, "auto-create-child-queue.max-queues", "1000", "The most leaves that auto-create-child-queue makes."),
		boolean.key(&q.AutoCreate.FailOverGuarantee, "auto-create-child-queue.fail-on-exceeding-parent-capacity", "false", "Refuses a new leaf once the guarantee is handed out."),
		word.key(&q.raw.management, managementKey, managementPolicy, "How those leaves get their capacity. Hadoop has only this policy."),
		integer.key(&q.raw.maxFlexible, flexiblePrefix+"max-queues", "1000", "The most children under auto-queue-creation-v2."),
		integer.key(&q.AutoCreate.MaxDepth, flexiblePrefix+"maximum-queue-depth", "", "How many levels it creates; otherwise the global key."),
	))
}

// shareKeys are given once for the default partition, and again for each label.
func shareKeys(prefix string, capacity, maximum *string, amPercent *float32) []Key {
	return append([]Key{
		verbatim.key(capacity, prefix+"capacity", "0", "The guarantee: a percentage of the parent's, a weight such as 3w, or [memory=4096,vcores=4]."),
		verbatim.key(maximum, prefix+"maximum-capacity", "100", "The ceiling: a percentage of the parent's, or resources in brackets."),
	}, only(leaves,
		float.key(amPercent, prefix+"maximum-am-resource-percent", "", "The fraction that AMs may take; otherwise the queue's, or the global key."),
	)...)
}

func weightKey(user string, weight *float32) Key {
	return float.key(weight, "user-settings."+user+".weight", "", "Multiplies this user's limit; otherwise as in the parent, and 1 at root.")
}
