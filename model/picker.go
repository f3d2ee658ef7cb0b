package model

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"yarnbox/views"
)

// option is one thing to pick, and what picking it does.
type option struct {
	views.Choice
	pick func()
}

// picker is a list that typing narrows.
type picker struct {
	title, text string
	options     []option
	typed       func(string) (option, bool) // makes an option of the search itself; may be nil
	matching    []option
	search      input
	cursor      int
}

// mostOptions keeps a frame quick when there are thousands to pick from.
const mostOptions = 300

func (s *sandbox) pick(title string, options []option) *picker {
	p := &picker{title: title, options: options, search: newInput("")}
	p.narrow()
	s.dialog = p
	return p
}

// narrow keeps the options that hold the search: first by name, else in their descriptions.
func (p *picker) narrow() {
	text := strings.TrimSpace(p.search.Value())
	var named, described []option
	if p.typed != nil {
		if o, ok := p.typed(text); ok {
			named = append(named, o)
		}
	}
	for _, o := range p.options {
		switch {
		case containsFold(o.Name, text):
			named = append(named, o)
		case containsFold(o.Heading+" "+o.About, text):
			described = append(described, o)
		}
	}
	p.matching, p.cursor = slices.Concat(named, described), 0
}

func (p *picker) press(s *sandbox, k tea.KeyMsg) {
	options := p.matching
	switch {
	case p.search.edit(k):
		p.narrow()
	case len(options) == 0:
	case key.Matches(k, nextKey):
		p.cursor = cycle(p.cursor, 1, len(options))
	case key.Matches(k, previousKey):
		p.cursor = cycle(p.cursor, -1, len(options))
	case key.Matches(k, confirmKey):
		p.click(s, p.cursor-p.first())
	}
}

func (p *picker) click(s *sandbox, i int) {
	if i += p.first(); i < len(p.matching) {
		s.dialog = nil
		p.matching[i].pick()
	}
}

// first is the first option that the screen is given.
func (p *picker) first() int { return max(0, p.cursor-mostOptions/2) }

func (p *picker) show(_ *sandbox, ui *views.UI) {
	d := &views.Dialog{Title: p.title, Text: p.text, Cursor: p.cursor - p.first()}
	d.Hints = append([]views.Hint{{Key: "↑↓", Does: "choose"}}, hintsOf(confirmKey, cancelKey)...)
	search := p.search.view("")
	if search.Value == "" {
		search.Ghost = "type to search"
	}
	d.Search = &search
	heading := ""
	for _, o := range p.matching[p.first():min(len(p.matching), p.first()+mostOptions)] {
		if o.Heading == heading {
			o.Heading = ""
		} else {
			heading = o.Heading
		}
		d.Choices = append(d.Choices, o.Choice)
	}
	if len(d.Choices) == 0 {
		d.Problem = "Nothing matches."
	}
	ui.Dialog = d
}
