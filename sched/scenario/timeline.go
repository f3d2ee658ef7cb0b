package scenario

import (
	"cmp"
	"slices"
	"time"

	"yarnbox/sched/command"
)

// A Mark is a point of interest on the timeline.
type Mark struct {
	Kind     MarkKind
	Position Position
	Text     string
}

// MarkKind says what happens at a Mark.
type MarkKind uint8

// The kinds of Mark.
const (
	ActionMark MarkKind = iota
	CaptionMark
	FindingMark
	BranchMark
)

// outline is what can be told of the lines without playing them.
type outline struct {
	title string
	fixes []command.Fix
	// captions holds the index after each say line, or after each run of them for different sides.
	captions []int
	// waited holds, for each index, the time of the wait lines before it, and uncertain the number of other lines that take time.
	waited    []time.Duration
	uncertain []int32
}

func outlineOf(lines []command.Line) outline {
	o := outline{title: titleOf(lines), fixes: fixesOf(lines), waited: make([]time.Duration, len(lines)+1), uncertain: make([]int32, len(lines)+1)}
	for i, line := range lines {
		o.waited[i+1], o.uncertain[i+1] = o.waited[i], o.uncertain[i]
		switch c := line.Command.(type) {
		case command.Wait:
			o.waited[i+1] += c.Time
		case command.Until, command.Step:
			o.uncertain[i+1]++
		case command.Say:
			if i > 0 && sided(line) && sided(lines[i-1]) {
				o.captions = o.captions[:len(o.captions)-1]
			}
			o.captions = append(o.captions, i+1)
		}
	}
	return o
}

func sided(line command.Line) bool {
	say, ok := line.Command.(command.Say)
	return ok && len(say.Sides) > 0
}

// timeOf is when a line to come will have its turn after the cursor's, if only waits lie between. If not, it is no earlier.
func (o *outline) timeOf(line int, from *cursor) (_ time.Duration, certain bool) {
	return from.lineTime + o.waited[line] - o.waited[from.line], o.uncertain[line] == o.uncertain[from.line]
}

func (r *Run) mark(kind MarkKind, text string) {
	if r.options.History {
		r.marks = append(r.marks, Mark{kind, r.position(), text})
	}
}

// captionStops leaves out the captions that neither side would be shown.
func (r *Run) captionStops() []int {
	return slices.DeleteFunc(slices.Clone(r.outline.captions), func(end int) bool { return r.captionAt(end) == "" })
}

func (r *Run) captionAt(end int) string {
	for i := end - 1; i == end-1 || i >= 0 && sided(r.lines[i]); i-- {
		if say := r.lines[i].Command.(command.Say); r.tells(say) || r.other != nil && r.other.tells(say) {
			return say.Text
		}
	}
	return ""
}

func countUpTo(sorted []int, limit int) int {
	n, _ := slices.BinarySearch(sorted, limit+1)
	return n
}

// Captions counts those shown up to here, and all.
func (r *Run) Captions() (seen, total int) {
	stops := r.captionStops()
	return countUpTo(stops, r.line), len(stops)
}

// NextCaption is the time of the next caption or, after the last, of the end of the lines, if only waits lie between.
func (r *Run) NextCaption() (time.Duration, bool) {
	stops := append(r.captionStops(), len(r.lines))
	return r.outline.timeOf(stops[min(countUpTo(stops, r.line), len(stops)-1)], &r.cursor)
}

// Horizon is the furthest that the run has been, or that its lines are known to go.
func (r *Run) Horizon() time.Duration {
	far := r.furthest()
	end, _ := r.outline.timeOf(len(r.lines), &far.cursor)
	return max(end, far.time)
}

// Marks lists in order those up to the furthest that the run has been, and the captions and forks whose times are known.
func (r *Run) Marks() []Mark {
	far := r.furthest()
	marks := slices.Clone(far.marks)
	for _, end := range r.outline.captions[countUpTo(r.outline.captions, far.line):] {
		if at, certain := r.outline.timeOf(end, &far.cursor); certain && r.captionAt(end) != "" {
			marks = append(marks, Mark{CaptionMark, Position{Line: end, Time: at}, r.captionAt(end)})
		}
	}
	for i, b := range r.Branches() {
		if i != r.branch {
			marks = append(marks, Mark{BranchMark, Position{Time: b.Fork}, b.Name})
		}
	}
	slices.SortStableFunc(marks, func(a, b Mark) int { return cmp.Compare(a.Position.Time, b.Position.Time) })
	return marks
}

// sourceLine finds an index of the script among the lines as they now are.
func (r *Run) sourceLine(index int) int {
	if r.edits == 0 || index == 0 {
		return index
	}
	last := r.script.Lines[index-1].Place
	for i, line := range slices.Backward(r.lines) {
		if line.Place == last {
			return i + 1
		}
	}
	return 0
}

func titleOf(lines []command.Line) (title string) {
	for _, line := range lines {
		if c, ok := line.Command.(command.Title); ok {
			title = c.Text
		}
	}
	return title
}
