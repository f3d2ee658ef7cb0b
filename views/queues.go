package views

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"yarnbox/sched"
	"yarnbox/sched/conf"
)

// A row of the queues pane is a queue's share of one partition.
const partitionBits = 16

func queueKey(q sched.QueueID, p sched.Partition) int { return int(p) | int(q)<<partitionBits }

func (v *view) share(key int) (*sched.Queue, sched.Partition) {
	return v.sched.Queue(sched.QueueID(key >> partitionBits)), sched.Partition(key & (1<<partitionBits - 1))
}

// listQueues gives one tree for each partition that matters. Those without nodes come last.
func (v *view) listQueues(f filter) listing {
	keys, nodeless, tree := []int{}, []int{}, subtree(nil, v.sched.Root)
	for i, info := range v.sched.Partitions {
		p := sched.Partition(i)
		asked := !v.sched.Root.Shares[p].Pending.IsZero()
		if info.Total.IsZero() && !asked && (p != sched.DefaultPartition || v.sched.NodeCount > 0) {
			continue
		}
		list := &keys
		if info.Total.IsZero() {
			list = &nodeless
		}
		for _, q := range tree {
			if s := &q.Shares[p]; p == sched.DefaultPartition || s.AbsoluteCapacity > 0 || !s.Used.IsZero() || !s.Pending.IsZero() {
				*list = append(*list, queueKey(q.ID, p))
			}
		}
	}
	if keys = append(keys, nodeless...); len(keys) == 0 {
		for _, q := range tree {
			keys = append(keys, queueKey(q.ID, sched.DefaultPartition))
		}
	}
	list := keyed(keys)
	list.natural = max(slices.IndexFunc(keys, func(key int) bool { return v.nameQueue(key).Name == v.show.Select }), 0)
	return list.filtered(f, func(key int) []string {
		q, p := v.share(key)
		return append(queueNotes(q), q.Path(), v.sched.Partitions[p].Label)
	})
}

func (v *view) nameQueue(key int) Row {
	q, _ := v.share(key)
	return Row{Name: q.Path()}
}

var queueColumns = []column{
	{title: "queue", most: 28},
	{least: 8, fills: true},
	{title: "used", least: 5, right: true},
	{title: "share", right: true, rank: 4},
	{title: "guar.", right: true, rank: 2},
	{title: "max", right: true, rank: 3},
	{title: "wants", least: 5, right: true, rank: 1},
}

func (w *window) drawQueues() {
	if w.empty("", "") {
		return
	}
	within, over := usedStretch(0).means("used"), w.inside.borrowedStretch(0).means("borrowed")
	guarantee := strong.of("│").and(faint, " guarantee")
	w.legend(joined("  ", within, over, reservedStretch(0).means("reserved"), guarantee), joined("  ", over, guarantee), guarantee)
	if height := min(w.inside.h/w.list.count, tallestQueue); height > 1 {
		w.drawQueueCards(height)
		return
	}
	w.table(queueColumns, func(key int) []entry {
		q, p := w.share(key)
		s := &q.Shares[p]
		return []entry{
			text(w.branch(q, p)),
			{picture: func(a area) { a.queueBar(s, w.sched.Partitions[p].Total.MemoryMB) }},
			text(normal.of(size(s.Used.MemoryMB))),
			text(faint.of(w.configured(q, p))),
			text(faint.of(size(s.Guaranteed.MemoryMB))),
			text(faint.of(size(s.Maximum.MemoryMB))),
			text(wanted(s.Pending.MemoryMB)),
		}
	})
}

const tallestQueue = 3

// drawQueueCards gives each queue a line of words over a bar as wide as the pane.
func (w *window) drawQueueCards(height int) {
	from, to := w.scroll(w.inside.h/height, 1)
	for i := from; i < to; i++ {
		q, p := w.share(w.list.key(i))
		a, name := w.enter(w.inside.rows((i-from)*height, height), i), w.branch(q, p)
		if q.Parent != nil {
			name = name.and(faint, " "+w.configured(q, p))
		}
		a.writeEnds(0, name, fitting(a.w-name.width()-1, queueFigures(&q.Shares[p])...))
		a.rows(1, 1).queueBar(&q.Shares[p], w.sched.Partitions[p].Total.MemoryMB)
	}
}

// queueFigures gives a queue's use against its limits, from long to short.
func queueFigures(s *sched.Share) []line {
	var wants line
	if !s.Pending.IsZero() {
		wants = warn.of("wants " + size(s.Pending.MemoryMB))
	}
	used, guarantee := strong.of(size(s.Used.MemoryMB)), faint.of("of "+size(s.Guaranteed.MemoryMB))
	most := faint.of(when(s.Maximum != s.Guaranteed, ", max "+size(s.Maximum.MemoryMB)))
	return []line{
		joined("  ", wants, append(joined(" ", used, guarantee, faint.of("guaranteed")), most...)),
		joined("  ", wants, append(joined(" ", used, guarantee), most...)),
		joined("  ", wants, joined(" ", used, guarantee)),
		joined("  ", wants, used),
		used,
	}
}

// branch is a queue's name at its place in the tree.
func (v *view) branch(q *sched.Queue, p sched.Partition) line {
	if q.Parent == nil {
		return joined(" ", strong.of(q.Config.Name), v.label(p))
	}
	limb := "├ "
	if lastChild(q) {
		limb = "└ "
	}
	for up := q.Parent; up.Parent != nil; up = up.Parent {
		if lastChild(up) {
			limb = "  " + limb
		} else {
			limb = "│ " + limb
		}
	}
	l := ruled.of(limb).and(style{bold: !q.IsLeaf()}, q.Config.Name)
	if notes := queueNotes(q); notes != nil {
		l = l.and(warn, " "+strings.Join(notes, " "))
	}
	return l
}

// subtree appends a queue and all below it. Siblings stand in the order in which they were made,
// since the scheduler's own order changes with a refresh.
func subtree(queues []*sched.Queue, q *sched.Queue) []*sched.Queue {
	queues = append(queues, q)
	for _, child := range slices.SortedFunc(slices.Values(q.Children), olderQueue) {
		queues = subtree(queues, child)
	}
	return queues
}

func olderQueue(a, b *sched.Queue) int { return cmp.Compare(a.ID, b.ID) }

func lastChild(q *sched.Queue) bool { return slices.MaxFunc(q.Parent.Children, olderQueue) == q }

func queueNotes(q *sched.Queue) (notes []string) {
	if q.State != sched.Running {
		notes = append(notes, q.State.String())
	}
	if q.Dynamic {
		notes = append(notes, "auto")
	}
	return notes
}

// configured is a queue's capacity as its key gives it: 25%, 2w or [8G].
func (v *view) configured(q *sched.Queue, p sched.Partition) string {
	s := &q.Shares[p]
	switch set := q.Config.Share(v.sched.Partitions[p].Label); {
	case q.Parent != nil && set.Weight >= 0:
		return tenths(float64(set.Weight)) + "w"
	case !s.ConfiguredMin.IsZero():
		return "[" + size(s.ConfiguredMin.MemoryMB) + "]"
	}
	return percent(float64(s.Capacity))
}

func usedStretch(mb int64) stretch     { return stretch{mb, style{fg: firstHeat + 2}, "▆"} }
func reservedStretch(mb int64) stretch { return stretch{mb, warn, "░"} }

func (a area) borrowedStretch(mb int64) stretch {
	if a.colourless() {
		return stretch{mb, normal, "▃"}
	}
	return stretch{mb, style{fg: amber}, "▆"}
}

// queueBar draws usage on the scale of the whole partition. The track ends at the queue's maximum.
func (a area) queueBar(s *sched.Share, totalMB int64) {
	running := s.Used.MemoryMB - s.Reserved.MemoryMB
	within := min(running, s.Guaranteed.MemoryMB)
	a.bar(totalMB, usedStretch(within), a.borrowedStretch(running-within), reservedStretch(s.Reserved.MemoryMB))
	cells := scale{totalMB, a.w}
	a.columns(cells.of(max(s.Maximum.MemoryMB, s.Used.MemoryMB)), a.w).erase()
	if x := cells.of(s.Guaranteed.MemoryMB); x < a.w {
		a.write(x, 0, strong.of("│"))
	}
}

func (v *view) queueDetails(key int, s *sheet) {
	q, p := v.share(key)
	share := &q.Shares[p]
	s.heading("Queue " + q.Path())
	s.fact("State", "%s%s", q.State, when(q.Dynamic, ", created on demand"))
	if len(v.sched.Partitions) > 1 {
		s.fact("Partition", "%s", v.partitionName(p))
	}
	s.fact("Used", "%s%s", v.amount(share.Used), when(!share.Reserved.IsZero(), ", of which "+size(share.Reserved.MemoryMB)+" is reserved"))
	s.fact("Pending", "%s", v.amount(share.Pending))
	if q.IsLeaf() {
		s.fact("Jobs", "%d active and %d waiting, of at most %d, in %s order", len(q.Activated), len(q.Waiting)+len(q.Parked), q.MaxApps,
			[...]string{conf.FIFO: "FIFO", conf.Fair: "fair", conf.FairBySize: "fair, size-based"}[q.Config.AppOrdering])
		s.fact("AMs hold", "%s", v.amount(share.AMUsed))
	}
	v.queueLimits(q, p, s)
	for user := range q.Users() {
		s.fact(fmt.Sprint("User ", user.Name), "holds %s", v.amount(user.Usage(p).Used))
	}
}
