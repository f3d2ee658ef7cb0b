package views

import (
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"yarnbox/sched/command"
)

// paper prints a report as plain text, which can be searched and pasted into a ticket.
type paper struct {
	out io.Writer
	// width is where lines wrap. With 0 they do not.
	width   int
	started bool
}

// section starts a part of the report, under a heading if it has one.
func (p *paper) section(heading string) {
	if p.started {
		fmt.Fprintln(p.out)
	}
	if heading != "" {
		p.say("", heading)
	}
}

// say prints a text that hangs to the right of its lead.
func (p *paper) say(lead, text string) {
	const leastRoom = 30
	lead, text = command.Printable(lead), command.Printable(text)
	indent := ansi.StringWidth(lead)
	if room := p.width - indent; room >= leastRoom {
		text = strings.ReplaceAll(ansi.Wrap(text, room, ""), "\n", "\n"+strings.Repeat(" ", indent))
	}
	fmt.Fprintln(p.out, lead+text)
	p.started = true
}

// table prints rows in columns, under any headings. It leaves out a column whose rows are all empty.
func (p *paper) table(headings []string, rows [][]string) {
	const widestColumn = 60
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], width(cell))
		}
	}
	if headings != nil {
		rows = append([][]string{headings}, rows...)
	}
	for i, heading := range headings {
		if widths[i] > 0 {
			widths[i] = max(widths[i], width(heading))
		}
	}
	for _, row := range rows {
		text := ""
		for i, cell := range row {
			if widths[i] > 0 {
				text += command.Printable(cell) + strings.Repeat(" ", max(min(widths[i], widestColumn)-width(cell), 0)+2)
			}
		}
		fmt.Fprintln(p.out, strings.TrimRight(text, " "))
	}
	p.started = true
}

// WriteError prints why a command could not be done.
func WriteError(out io.Writer, err error) {
	p, lead := paper{out: out}, "yarnbox: "
	for text := range strings.SplitSeq(err.Error(), "\n") {
		p.say(lead, text)
		lead = "  "
	}
}
