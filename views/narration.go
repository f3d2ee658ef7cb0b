package views

import (
	"fmt"
	"slices"

	"yarnbox/sched/command"
	"yarnbox/sched/scenario"
)

// narration is the caption over what the viewer is asked to do, in at most so many lines. The
// caption gives way.
func (v *view) narration(room, most int) []line {
	asked := shortened(v.asked(room, most), most)
	return append(shortened(v.caption(room), most-len(asked)), asked...)
}

// asked is what the viewer is to do: a lesson's task, or the scenario's next action.
func (v *view) asked(room, most int) []line { return append(v.lesson(room, most), v.turn(room)...) }

func (v *view) caption(room int) []line {
	if v.run.Caption() == "" || v.run.Lesson().Done > 0 { // a lesson's caption tells of how it began
		return nil
	}
	bar := piece{accent, "▌ "}
	lines := hanging(line{bar}, strong, v.run.Caption(), room)
	for _, l := range lines {
		if l != nil {
			l[0] = bar
		}
	}
	return lines
}

// turn is the prompt to do the scenario's next action by hand.
func (v *view) turn(room int) []line {
	hand, ok := v.run.Hand()
	if !ok || v.ui.Turn == "" {
		return nil
	}
	lead := tag(green, "YOUR TURN")
	return append(flow(lead, strong.of(hand.Text+" ").and(accent, v.ui.Turn), room),
		flow(lead.blank().and(faint, ": "), good.of(command.Format(hand.Command)), room)...)
}

// tag is a word on a block of colour that leads a paragraph.
func tag(c colour, word string) line { return badge(c).of(" "+word+" ").and(normal, " ") }

// lesson is what the last task taught, over the current one and its help. When lines are short,
// the oldest go first.
func (v *view) lesson(room, most int) []line {
	lesson := v.run.Lesson()
	var taught []line
	if lesson.Done > 0 {
		lead := tag(green, fmt.Sprintf("✓ %d/%d", lesson.Done, len(lesson.Tasks)))
		taught = flow(lead, good.of(joinedText("Done.", lesson.Tasks[lesson.Done-1].Reveal)), room)
	}
	if lesson.Done == len(lesson.Tasks) {
		if lesson.Done > 0 {
			taught = append(taught, fitting(room, joined("  ", strong.of("That was the last task."), Hint{"o", "opens another lesson"}.line())))
		}
		return taught
	}
	task := lesson.Tasks[lesson.Done]
	lines := flow(tag(blue, fmt.Sprintf("TASK %d/%d", lesson.Done+1, len(lesson.Tasks))), strong.of(task.Text), room)
	help := v.help(task, room)
	for len(help) > 1 && len(lines)+len(slices.Concat(help...)) > most {
		help = help[1:]
	}
	lines = append(lines, slices.Concat(help...)...)
	return append(shortened(taught, most-len(lines)), lines...)
}

func joinedText(first, second string) string { return first + when(second != "", " "+second) }

// help is a paragraph for each hint asked for, and the explanation once it is revealed.
func (v *view) help(task scenario.Task, room int) (paragraphs [][]line) {
	for _, hint := range task.Hints[:clamp(v.ui.Hinted, 0, len(task.Hints))] {
		paragraphs = append(paragraphs, flow(tag(amber, "HINT"), normal.of(hint), room))
	}
	if v.ui.Revealed && task.Reveal != "" {
		paragraphs = append(paragraphs, flow(tag(green, "WHY"), normal.of(task.Reveal), room))
	}
	return paragraphs
}

// hidden reports whether a lesson keeps the reasons back, so that a class can guess.
func (v *view) hidden() bool {
	lesson := v.run.Lesson()
	return !v.ui.Revealed && lesson.Done < len(lesson.Tasks) && lesson.Tasks[lesson.Done].Hidden
}
