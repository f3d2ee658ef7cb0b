package views

// hintLine draws as many hints as fit, and always the last.
func (a area) hintLine(hints []Hint) {
	x := 0
	for i, hint := range hints {
		l, last := hint.line(), hints[len(hints)-1].line()
		if i < len(hints)-1 && x+l.width()+2+last.width() > a.w {
			continue
		}
		a.columns(x, l.width()).onClick(Hit{Kind: HitHint, Key: hint.Key})
		x = a.write(x, 0, l) + 2
	}
}

func (h Hint) line() line { return accent.of(h.Key).and(faint, " "+h.Does) }

// lines is the echo in full: an error is no use with its end cut off.
func (e Echo) lines(room int) []line {
	switch {
	case e.Text == "":
		return nil
	case e.Kind == EchoCommand:
		return hanging(faint.of(": "), good, e.Text, room)
	case e.Kind == EchoError:
		return hanging(bad.of("✕ "), style{fg: red}, e.Text, room)
	default:
		return wrap(normal, e.Text, room)
	}
}

// busyLine shows the progress of long work.
func (a area) busyLine(p Playback) {
	a.column(width(p.Busy)+1, warn.of(p.Busy+"…"))
	if p.Done >= 0 {
		a.cutLeft(min(a.w/2, 30)).gauge(p.Done, warn)
	}
	a.write(1, 0, Hint{"esc", "cancels"}.line())
}

// input draws text being edited, moved left if the cursor would be out of sight.
func (a area) input(in Input, focused bool) {
	if !focused {
		a.write(0, 0, normal.of(in.Value).and(faint, in.Ghost))
		return
	}
	runes := []rune(in.Value)
	cursor := clamp(in.Cursor, 0, len(runes))
	before := runes[max(cursor-a.w, 0):cursor]
	for len(before) > 0 && width(string(before)) > a.w-2 {
		before = before[1:]
	}
	x := a.write(0, 0, strong.of(string(before)))
	rest := strong.of(string(runes[cursor:])).and(faint, in.Ghost)
	if a.colourless() {
		a.write(x, 0, append(normal.of("▏"), rest...))
		return
	}
	a.write(x, 0, rest)
	a.part(x, 0, 1, 1).restyle(func(style) style { return badge(blue) })
}

// draw puts the line being typed in the two rows of foot, and its completions over the bottom of body.
func (p *Prompt) draw(foot, body area) {
	if p.Problem != "" {
		foot.write(0, 0, bad.of("✕ ").and(style{fg: red}, p.Problem))
	} else {
		foot.write(0, 0, faint.of(p.Usage))
	}
	typed := foot.rows(1, 1)
	typed.column(width(p.Sign), accent.of(p.Sign))
	typed.input(p.Input, true)
	if len(p.Choices) == 0 {
		return
	}
	const mostChoices = 8
	rows := choiceRows(p.Choices, p.Chosen)
	box := body.cutBottom(min(len(rows.draw), mostChoices)+2).columns(0, rows.width+4)
	box.clear()
	box.box(thinBorder, accent, nil)
	rows.show(box, box.inset(2, 1), 0)
}
