package views

import (
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// Theme is what the terminal can show.
type Theme struct {
	Profile termenv.Profile // termenv.Ascii for NO_COLOR
	Light   bool            // the background is light
	Plain   bool            // ASCII symbols only
}

// colourless reports whether shapes alone must carry the meaning.
func (t Theme) colourless() bool { return t.Profile == termenv.Ascii }

// fewColours reports whether the terminal has only the basic 16.
func (t Theme) fewColours() bool { return t.Profile == termenv.ANSI }

// colour is a role in the palette.
type colour uint8

const (
	terminal colour = iota // whatever the terminal uses
	grey
	rule  // borders and tracks
	panel // behind the selected row, and the free part of a node
	glow  // behind a row that a traced step concerns
	alarm // the free part of a node that does not answer
	ink   // text on a coloured block
	blue
	green
	amber
	red
	firstHeat
	firstHue = firstHeat + heatCount

	heatCount = 5
	hueCount  = 8
)

// swatch is a colour on a dark and on a light background, and its stand-ins among the basic 16.
// Those have no tint that is faint enough to write on.
type swatch struct{ dark, light, dark16, light16 string }

// No hue is red or amber, which are kept for trouble.
var palette = [...]swatch{
	grey:  {"#9aa5b8", "#566070", "7", "8"},
	rule:  {"#566178", "#a3acba", "8", "8"},
	panel: {"#2a3140", "#e2e7ef", "", ""},
	glow:  {"#54421a", "#ffe9b3", "", ""},
	alarm: {"#47222a", "#fbdfe2", "", ""},
	ink:   {"#0d1017", "#ffffff", "0", "15"},
	blue:  {"#7cc4ff", "#0b5cad", "14", "4"},
	green: {"#7fdc8f", "#17743a", "10", "2"},
	amber: {"#ffc14d", "#9a5b00", "11", "3"},
	red:   {"#ff7070", "#c4192d", "9", "1"},

	firstHeat: {"#27496d", "#c3dcf3", "4", "14"},
	{"#2f6fa3", "#8dbde6", "4", "14"},
	{"#3b9ac7", "#5498d3", "12", "6"},
	{"#62c6dd", "#2a6db5", "6", "12"},
	{"#b0f0f0", "#123f7d", "14", "4"},

	firstHue: {"#62b0ff", "#1f6fd0", "12", "4"},
	{"#5fd7a7", "#0f805a", "10", "2"},
	{"#c99bff", "#7d48cc", "13", "5"},
	{"#e3dc7a", "#77700a", "11", "3"},
	{"#5fdbe8", "#087c90", "14", "6"},
	{"#ff9fd0", "#b8327f", "13", "5"},
	{"#a8d865", "#4c7d12", "10", "2"},
	{"#d9b99b", "#85603f", "15", "8"},
}

// hue is the colour of the nth job or label, counted from 1.
func hue(n int) colour { return firstHue + colour((n+hueCount-1)%hueCount) }

// style is how a cell looks.
type style struct {
	fg, bg colour
	bold   bool
}

var (
	normal = style{}
	strong = style{bold: true}
	faint  = style{fg: grey}
	ruled  = style{fg: rule}
	accent = style{fg: blue, bold: true}
	good   = style{fg: green}
	warn   = style{fg: amber}
	bad    = style{fg: red, bold: true}
)

// badge is the style of text on a block of colour.
func badge(c colour) style { return style{fg: ink, bg: c, bold: true} }

// styler turns styles into escape sequences. Lip Gloss is asked once for each style, as a call
// for every run of cells would take most of a frame's time.
type styler struct {
	theme    Theme
	renderer *lipgloss.Renderer
	known    map[style]brackets
}

// brackets are the sequences that start and end a style.
type brackets struct{ open, close string }

func newStyler(theme Theme) *styler {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(theme.Profile)
	return &styler{theme, renderer, map[style]brackets{}}
}

func (s *styler) brackets(st style) brackets {
	b, ok := s.known[st]
	if !ok {
		bold := st.bold && (st.fg != ink || !s.theme.fewColours()) // or terminals turn black into grey
		sample := s.renderer.NewStyle().Foreground(s.resolve(st.fg)).Background(s.resolve(st.bg)).Bold(bold)
		b.open, b.close, _ = strings.Cut(sample.Render("x"), "x")
		s.known[st] = b
	}
	return b
}

func (s *styler) resolve(c colour) lipgloss.TerminalColor {
	if c == terminal {
		return lipgloss.NoColor{}
	}
	full, basic := palette[c].dark, palette[c].dark16
	if s.theme.Light {
		full, basic = palette[c].light, palette[c].light16
	}
	if s.theme.fewColours() {
		return lipgloss.Color(basic)
	}
	return lipgloss.Color(full)
}

// plainSymbols gives the ASCII stand-in for every symbol that the screen draws.
var plainSymbols = pairs(
	"─-│|┌+┐+┘+├+└+┬+━=┃#┏#┓#┗#┛#═=║|╔+╗+╚+╝+┊:╌-",
	"█#▓%▒+░/·.▏|▎|▌|▐*▁_▂_▃-▄-▅=▆=▇#▀\"■#□o",
	"▸>▶>‖|●o◐%○O✕x✓v◆*◇o▲^▼v↑^↓v→>←<≠#…~×x−-≤<≥>÷/",
)

func pairs(lists ...string) map[string]string {
	table := map[string]string{}
	runes := []rune(strings.Join(lists, ""))
	for i := 0; i < len(runes); i += 2 {
		table[string(runes[i])] = string(runes[i+1])
	}
	return table
}
