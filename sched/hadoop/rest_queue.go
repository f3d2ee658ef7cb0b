package hadoop

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// schedulerReply is the reply for /ws/v1/cluster/scheduler.
type schedulerReply struct {
	Scheduler struct{ SchedulerInfo restQueue }
}

type restQueue struct {
	restShare
	Type, QueueName, State string
	Queues                 *struct{ Queue list[*restQueue] }
	Capacities             struct{ QueueCapacitiesByPartition list[restShare] }

	NodeLabels                 *list[string]
	DefaultNodeLabelExpression string
	MaximumAllocation          restResource
	QueueAcls                  struct {
		QueueACL list[struct{ AccessType, AccessControlList string }]
	}

	OrderingPolicyInfo                                 string
	UserLimit, UserLimitFactor                         scalar
	QueuePriority, DefaultPriority, MaxParallelApps    scalar
	MaxApplicationLifetime, DefaultApplicationLifetime scalar
	MaxApplications                                    number
	PreemptionDisabled, IntraQueuePreemptionDisabled   scalar
	NumActiveApplications, NumPendingApplications      int

	CreationMethod, AutoCreationEligibility             string
	IsAutoCreatedLeafQueue, AutoCreateChildQueueEnabled bool

	LeafQueueTemplate, AutoQueueTemplateProperties                     restTemplate
	AutoQueueLeafTemplateProperties, AutoQueueParentTemplateProperties restTemplate
}

type restTemplate struct{ Property properties }

type restShare struct {
	PartitionName                                string
	Capacity, MaxCapacity, AbsoluteCapacity      percent
	MaxAMLimitPercentage                         percent
	Weight                                       *percent
	ConfiguredMinResource, ConfiguredMaxResource restResource
	EffectiveMinResource                         restResource
}

// percent is a Java float. Hadoop writes one that is not a number as a string, which counts as 0.
type percent float32

func (p *percent) UnmarshalJSON(data []byte) error {
	if f, err := strconv.ParseFloat(strings.Trim(string(data), `"`), 32); err == nil && !math.IsNaN(f) && !math.IsInf(f, 0) {
		*p = percent(f)
	}
	return nil
}

// shortest returns the shortest number that Hadoop would have reported as p. It
// divides what it reads by 100 and multiplies again, which turns 30 into 30.000002.
func (p percent) shortest() float64 {
	for digits := 1; digits < 9; digits++ {
		f, _ := strconv.ParseFloat(strconv.FormatFloat(float64(p), 'g', digits, 32), 64)
		if float32(f) == float32(p) || float32(float32(f)/100)*100 == float32(p) {
			return f
		}
	}
	return float64(p)
}

func (p percent) String() string { return strconv.FormatFloat(p.shortest(), 'f', -1, 32) }

func (p percent) fraction() string { return strconv.FormatFloat(p.shortest()/100, 'f', -1, 32) }

func (s restShare) weighted() bool { return s.Weight != nil && *s.Weight >= 0 }

func (s restShare) absolute() bool { return s.ConfiguredMinResource.Memory > 0 }

// shares returns the partitions that the queue is configured for. Early releases list none.
func (q *restQueue) shares() []restShare {
	if len(q.Capacities.QueueCapacitiesByPartition) == 0 {
		return []restShare{q.restShare}
	}
	return slices.DeleteFunc(slices.Clone(q.Capacities.QueueCapacitiesByPartition), func(s restShare) bool {
		return s.PartitionName != "" && s.Capacity == 0 && s.MaxCapacity == 0 && !s.weighted() && !s.absolute()
	})
}

func (q *restQueue) dynamic() bool {
	return q.IsAutoCreatedLeafQueue || strings.HasPrefix(q.CreationMethod, "dynamic")
}
