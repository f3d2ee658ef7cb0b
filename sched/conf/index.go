package conf

// QueueTree finds queues by short name or by path.
type QueueTree interface {
	// FindQueueConf returns nil for a queue that does not exist or whose short name is ambiguous.
	FindQueueConf(name string) (q *Queue, ambiguous bool)
}

// queueIndex is the QueueTree of the configured queues.
type queueIndex struct {
	all    []*Queue // each parent before its children
	byPath map[string]*Queue
	byName map[string][]*Queue
}

func (x *queueIndex) add(q *Queue) {
	x.all = append(x.all, q)
	x.byPath[q.Path] = q
	x.byName[q.Name] = append(x.byName[q.Name], q)
}

func (x *queueIndex) FindQueueConf(name string) (q *Queue, ambiguous bool) {
	if q := x.byPath[name]; q != nil {
		return q, false
	}
	named := x.byName[name]
	if len(named) == 1 {
		return named[0], false
	}
	return nil, len(named) > 1
}
