package check

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/clipperhouse/displaywidth"

	"yarnbox/sched"
	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/phrase"
	"yarnbox/sched/resource"
)

// tree is the table of one partition.
type tree struct {
	*sched.Scheduler
	partition sched.Partition
	total     resource.Vector
	rows      [][]string
}

func writeTree(out *strings.Builder, s Subject, p sched.Partition) {
	info := s.Scheduler.Partitions[p]
	t := tree{Scheduler: s.Scheduler, partition: p, total: info.Total}
	title, size := "Nodes without a label", amount(t.Config, t.total)
	if info.Label != "" {
		title = "Nodes with the label " + command.Printable(info.Label)
	}
	if t.total.IsZero() {
		size = "none, so only shares are shown"
	} else if s.Assumed {
		size += " (assumed, since the sources bring no nodes)"
	}
	fmt.Fprintf(out, "\n%s: %s\n", title, size)
	t.rows = [][]string{{"QUEUE", "GUARANTEE", "MAXIMUM", "USER LIMIT", "AM LIMIT", ""}}
	if t.Config.Scheduler.Calculator != resource.Default && !t.total.IsZero() {
		t.rows[0][5] = "(MB/vcores)"
	}
	t.add(t.Queue(0), "")
	writeColumns(out, t.rows)
}

func (t *tree) add(q *sched.Queue, indent string) {
	share := &q.Shares[t.partition]
	if !share.Accessible {
		return
	}
	row := []string{
		indent + command.Printable(q.Config.Name),
		t.figure(phrase.Percent(share.AbsoluteCapacity), share.Guaranteed),
		t.figure(phrase.Percent(share.AbsoluteMaxCapacity), share.Maximum),
		"", "", t.remarks(q),
	}
	if q.IsLeaf() && share.Configured {
		row[3], row[4] = t.userLimit(q), t.figure(phrase.Percent(share.AMPercent), share.AMLimit)
	}
	t.rows = append(t.rows, row)
	for _, child := range q.Children {
		t.add(child, indent+"  ")
	}
}

// userLimit shows the most that one user can reach: the factor times the guarantee, within the queue's maximum.
func (t *tree) userLimit(q *sched.Queue) string {
	s := &t.Config.Scheduler
	ceiling := s.Calculator.RoundUp(t.UserLimit(q, "", t.partition, false).Ceiling, s.MinAllocation)
	factor := fmt.Sprintf("x%v", q.Config.UserLimitFactor)
	if q.Config.UserLimitFactor == -1 {
		factor = "none"
	}
	return t.figure(factor, s.Calculator.Min(t.total, ceiling, q.Shares[t.partition].Maximum))
}

// figure puts a setting before what it comes to.
func (t *tree) figure(setting string, v resource.Vector) string {
	if t.total.IsZero() {
		return setting
	}
	if t.Config.Scheduler.Calculator == resource.Default {
		return fmt.Sprintf("%-6s %*d MB", setting, digits(t.total.MemoryMB), v.MemoryMB)
	}
	return fmt.Sprintf("%-6s %*d/%d", setting, digits(t.total.MemoryMB), v.MemoryMB, v.VCores)
}

func digits(n int64) int { return len(strconv.FormatInt(n, 10)) }

func (t *tree) remarks(q *sched.Queue) string {
	c, own := q.Config, q.Config.Share(t.Partitions[t.partition].Label)
	var remarks []string
	remark := func(holds bool, text string) {
		if holds {
			remarks = append(remarks, text)
		}
	}
	remark(q.State != sched.Running, q.State.String())
	remark(own.Weight >= 0, fmt.Sprint("weight ", own.Weight))
	remark(!own.Min.IsZero(), "configured "+everyAmount(t.Config, own.Min))
	remark(!own.Max.IsZero(), "at most "+everyAmount(t.Config, own.Max))
	remark(c.Leaf && c.UserLimitPercent != 100, fmt.Sprintf("each user at least %v%%", c.UserLimitPercent))
	remark(c.AppOrdering != conf.FIFO, "fair")
	remark(c.Leaf && c.DefaultLabel != "", "default label "+c.DefaultLabel)
	remark(c.Leaf && t.Config.Preemption.Enabled && c.PreemptionDisabled, "never preempted")
	remark(c.AutoCreate.Mode != conf.NoAutoCreate, "a parent that creates children on demand")
	return command.Printable(strings.Join(remarks, "; "))
}

// amount shows the types that the calculator looks at.
func amount(c *conf.Config, v resource.Vector) string {
	if c.Scheduler.Calculator == resource.Default {
		return fmt.Sprint(v.MemoryMB, " MB")
	}
	return everyAmount(c, v)
}

func everyAmount(c *conf.Config, v resource.Vector) string {
	text := fmt.Sprint(v.MemoryMB, " MB, ", phrase.Count(v.VCores, "vcore"))
	for i, name := range c.CustomResources {
		if n := v.Get(resource.Custom1 + resource.Type(i)); n > 0 && n < math.MaxInt64 {
			text += fmt.Sprintf(", %d %s", n, name)
		}
	}
	return text
}

// maxColumn keeps one very long name from widening every row.
const maxColumn = 60

func writeColumns(out *strings.Builder, rows [][]string) {
	var widths [6]int
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = min(max(widths[i], displaywidth.String(cell)), maxColumn)
		}
	}
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			line += "  " + cell + strings.Repeat(" ", max(0, widths[i]-displaywidth.String(cell)))
		}
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}
