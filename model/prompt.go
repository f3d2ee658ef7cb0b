package model

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"yarnbox/sched/command"
	"yarnbox/views"
)

// prompt is the line where any command can be typed.
type prompt struct {
	input
	completions []string // whole lines
	chosen      int      // the completion that Tab put in the line, or -1
	recalled    int      // the place in the history; past its end while a new line is typed
	draft       string   // that new line, while history is shown
	problem     string
}

func (s *sandbox) openPrompt() { s.promptWith("") }

func (s *sandbox) openSetting() { s.promptWith("set ") }

func (s *sandbox) promptWith(line string) {
	p := &prompt{input: newInput(line), recalled: len(s.history)}
	p.complete(s)
	s.dialog = p
}

func (p *prompt) complete(s *sandbox) {
	p.completions, p.chosen = s.completions(p.Value()), -1
}

func (p *prompt) press(s *sandbox, k tea.KeyMsg) {
	p.problem = ""
	switch {
	case key.Matches(k, confirmKey):
		p.confirm(s)
	case k.Type == tea.KeyTab:
		p.tab(s, 1)
	case k.Type == tea.KeyShiftTab:
		p.tab(s, -1)
	case k.Type == tea.KeyUp:
		p.recall(s, -1)
	case k.Type == tea.KeyDown:
		p.recall(s, 1)
	case k.Type == tea.KeyRight && p.ghost() != "":
		p.set(p.completions[0])
		p.complete(s)
	case k.Type == tea.KeyBackspace && p.Value() == "":
		s.dialog = nil
	case k.Paste && severalLines(string(k.Runes)):
		s.dialog = nil
		s.paste(p.Value() + string(k.Runes))
	case p.edit(k):
		p.complete(s)
	}
}

func (p *prompt) confirm(s *sandbox) {
	line := strings.TrimSpace(p.Value())
	s.dialog = nil
	c, err := command.Parse(line)
	if c != nil {
		err = s.execute(c)
	}
	if err != nil {
		s.dialog, p.problem, p.completions = p, err.Error(), nil
	}
}

// tab takes the only completion and goes on to the next word, or cycles through several.
func (p *prompt) tab(s *sandbox, delta int) {
	switch len(p.completions) {
	case 0:
	case 1:
		line := p.completions[0]
		if !strings.HasSuffix(line, "=") && !strings.HasSuffix(line, ".") {
			line += " "
		}
		p.set(line)
		p.complete(s)
	default:
		p.click(s, cycle(max(p.chosen, min(0, -delta)), delta, len(p.completions)))
	}
}

func (p *prompt) click(_ *sandbox, i int) {
	if i < len(p.completions) {
		p.chosen = i
		p.set(p.completions[i])
	}
}

func (p *prompt) recall(s *sandbox, delta int) {
	if p.recalled == len(s.history) {
		p.draft = p.Value()
	}
	p.recalled = max(0, min(p.recalled+delta, len(s.history)))
	if p.recalled < len(s.history) {
		p.set(s.history[p.recalled])
	} else {
		p.set(p.draft)
	}
	p.completions = nil
}

func (p *prompt) ghost() string {
	if p.chosen >= 0 || p.Value() == "" || p.Position() < len([]rune(p.Value())) {
		return ""
	}
	return remainder(p.Value(), p.completions)
}

func (p *prompt) show(s *sandbox, ui *views.UI) {
	shown := &views.Prompt{Sign: ":", Input: p.view(p.ghost()), Chosen: p.chosen, Problem: p.problem}
	shown.Usage = "tab completes, ↑ recalls, esc cancels"
	if spec := command.SpecOfLine(p.Value()); spec != nil {
		shown.Usage = spec.Usage() + "   " + spec.Help
	}
	for _, line := range p.completions {
		shown.Choices = append(shown.Choices, s.describeCompletion(line))
	}
	ui.Prompt = shown
}

// remember adds a line to the history. Keys and forms add theirs too, which teaches the language.
func (s *sandbox) remember(line string) {
	s.history = append(slices.DeleteFunc(s.history, func(old string) bool { return old == line }), line)
}

func severalLines(text string) bool { return strings.ContainsAny(strings.TrimSpace(text), "\r\n") }
