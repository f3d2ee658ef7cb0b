package model

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"yarnbox/views"
)

// group is keys that work in the same circumstances.
type group struct {
	title   string
	pane    *views.Pane         // if set, the keys work while this pane has the focus
	when    func(*sandbox) bool // if set, they work while it holds
	actions []action
}

func only(p views.Pane) *views.Pane { return &p }

func (g *group) active(s *sandbox) bool {
	return (g.pane == nil || *g.pane == s.ui.Focus) && (g.when == nil || g.when(s))
}

// action is a key and what it does.
type action struct {
	key.Binding
	run func(*sandbox, tea.KeyMsg)
	// word is what the hint line says of the key now, if anything. Low ranks come first there.
	word func(*sandbox) string
	rank int
	verb string // of the command that it leads to, for a run by hand
}

// lastHint is the rank of the one hint that is shown however narrow the screen.
const lastHint = 10

var keyNames = strings.NewReplacer(" ", "space", "right", "→", "left", "←", "pgdown", "pgdn")

func bind(does string, keys ...string) key.Binding {
	names := make([]string, len(keys))
	for i, k := range keys {
		names[i] = keyNames.Replace(k)
	}
	return bindAs(strings.Join(names, " "), does, keys...)
}

func bindAs(name, does string, keys ...string) key.Binding {
	return key.NewBinding(key.WithKeys(keys...), key.WithHelp(name, does))
}

func do(b key.Binding, run func(*sandbox)) action {
	return keyed(b, func(s *sandbox, _ tea.KeyMsg) { run(s) })
}

func keyed(b key.Binding, run func(*sandbox, tea.KeyMsg)) action { return action{Binding: b, run: run} }

func (a action) makes(verb string) action {
	a.verb = verb
	return a
}

func (a action) hint(rank int, word string) action {
	return a.hintBy(rank, func(*sandbox) string { return word })
}

func (a action) hintBy(rank int, word func(*sandbox) string) action {
	a.rank, a.word = rank, word
	return a
}

// shortName is the first of a binding's keys, as people read it.
func shortName(b key.Binding) string {
	name, _, _ := strings.Cut(b.Help().Key, " ")
	return name
}

func hintsOf(bindings ...key.Binding) []views.Hint {
	hints := make([]views.Hint, len(bindings))
	for i, b := range bindings {
		hints[i] = views.Hint{Key: shortName(b), Does: b.Help().Desc}
	}
	return hints
}

// singleKeys splits keys that were typed too fast to arrive apart.
func singleKeys(k tea.KeyMsg) []tea.KeyMsg {
	if k.Type != tea.KeyRunes || k.Paste || k.Alt {
		return []tea.KeyMsg{k}
	}
	keys := make([]tea.KeyMsg, len(k.Runes))
	for i := range keys {
		keys[i] = tea.KeyMsg{Type: tea.KeyRunes, Runes: k.Runes[i : i+1]}
	}
	return keys
}

// press gives a key to whoever has the keyboard.
func (s *sandbox) press(k tea.KeyMsg) {
	switch {
	case k.Type == tea.KeyCtrlC:
		s.quit()
	case s.dialog != nil && key.Matches(k, cancelKey):
		s.closeDialog()
	case s.dialog != nil:
		s.dialog.press(s, k)
	case k.Paste:
		s.paste(string(k.Runes))
	default:
		s.dispatch(k)
	}
}

func (s *sandbox) dispatch(k tea.KeyMsg) {
	var elsewhere []string
	for _, g := range s.keys {
		for _, a := range g.actions {
			switch {
			case !key.Matches(k, a.Binding):
			case g.active(s):
				if s.ui.Echo.Kind != views.EchoCommand {
					s.ui.Echo = views.Echo{}
				}
				a.run(s, k)
				return
			case g.pane != nil:
				elsewhere = append(elsewhere, g.pane.Digit()+" for "+g.title+" ("+a.Help().Desc+")")
			}
		}
	}
	if len(elsewhere) > 0 {
		s.note("%s works in another pane. First press %s.", k, strings.Join(elsewhere, ", or "))
	}
}

// hints lists the keys worth showing now, the most useful first.
func (s *sandbox) hints() []views.Hint {
	var shown []action
	taken := map[string]bool{}
	for _, g := range s.keys {
		if !g.active(s) {
			continue
		}
		for _, a := range g.actions {
			if name := shortName(a.Binding); !taken[name] {
				taken[name] = true
				if a.word != nil && (!s.ui.Present || a.rank == 0) {
					shown = append(shown, a)
				}
			}
		}
	}
	slices.SortStableFunc(shown, func(a, b action) int { return cmp.Compare(a.rank, b.rank) })
	var hints []views.Hint
	for _, a := range shown {
		if word := a.word(s); word != "" {
			hints = append(hints, views.Hint{Key: shortName(a.Binding), Does: word})
		}
	}
	return hints
}

// showHelp lists the keys that work everywhere, then those of single panes and modes.
func (s *sandbox) showHelp() {
	s.dialog = &page{views.Dialog{Title: "Keys", Keys: helpGroups(s.keys)}}
}

func helpGroups(table []group) []views.KeyGroup {
	var everywhere, panes, modes []views.KeyGroup
	for _, g := range table {
		shown := views.KeyGroup{Title: g.title}
		for _, a := range g.actions {
			shown.Keys = append(shown.Keys, views.Hint{Key: a.Help().Key, Does: a.Help().Desc})
		}
		switch {
		case g.pane != nil:
			shown.Title += " pane (" + g.pane.Digit() + ")"
			panes = append(panes, shown)
		case g.when != nil:
			modes = append(modes, shown)
		default:
			everywhere = append(everywhere, shown)
		}
	}
	return slices.Concat(everywhere[:2], panes, everywhere[2:], modes)
}
