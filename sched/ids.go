package sched

import (
	"cmp"
	"fmt"
)

// ClusterTimestamp is the ResourceManager's start time as it appears in ids, in Unix
// milliseconds. It is fixed because the hash order of containers depends on it.
const ClusterTimestamp int64 = 1700000000000

type (
	// NodeID numbers a host:port. The ResourceManager hands these out densely.
	NodeID int32
	// AppID numbers an application, from 1.
	AppID int32
	// QueueID numbers a queue. Root is 0.
	QueueID int32
)

// AttemptID names one attempt of an application. Attempts count from 1.
type AttemptID struct {
	App     AppID
	Attempt int32
}

// ContainerID names a container. Seq counts from 1 in each attempt.
type ContainerID struct {
	App     AppID
	Attempt int32
	Seq     int32
}

// Key is an ask's identity within an application. Lower priorities are served first.
type Key struct {
	Priority  int32
	RequestID int64
}

func (id AppID) String() string {
	return fmt.Sprintf("application_%d_%04d", ClusterTimestamp, int32(id))
}

func (id AttemptID) String() string {
	return fmt.Sprintf("appattempt_%d_%04d_%06d", ClusterTimestamp, int32(id.App), id.Attempt)
}

func (id ContainerID) String() string {
	return fmt.Sprintf("container_%d_%04d_%02d_%06d", ClusterTimestamp, int32(id.App), id.Attempt, id.Seq)
}

// AttemptID is the attempt that the container belongs to.
func (id ContainerID) AttemptID() AttemptID { return AttemptID{id.App, id.Attempt} }

// Compare orders containers by application, attempt and sequence number.
func (id ContainerID) Compare(other ContainerID) int {
	return cmp.Or(cmp.Compare(id.App, other.App), cmp.Compare(id.Attempt, other.Attempt), cmp.Compare(id.Seq, other.Seq))
}

// Compare gives the order in which an application's asks are tried.
func (k Key) Compare(other Key) int {
	return cmp.Or(cmp.Compare(k.Priority, other.Priority), cmp.Compare(k.RequestID, other.RequestID))
}
