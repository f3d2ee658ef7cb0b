// Package views turns a run into text: the frames of the screen, and the reports of a run without one.
//
// Drawing never changes a run. Every string given to this package is plain text, and is shown as
// text even if it holds escape sequences.
package views

// UI is all that a frame depends on besides the run itself. Its zero value, given a size, is a
// paused sandbox with the nodes in focus.
type UI struct {
	Width, Height int

	Focus    Pane // always on screen
	Zoom     bool // the focused pane takes the whole body
	Selected [PaneCount]Row
	Filter   [PaneCount]string // narrows a list; in the log it marks matches instead
	Sort     NodeSort
	Nodes    NodeStyle

	Playback Playback
	Present  bool // the quiet layout for a talk
	Revealed bool // a lesson's hidden explanation is shown
	Hinted   int  // how many of a lesson's hints are shown
	// Turn is what to press to do the scenario's next action by hand. It is set while the run waits for that.
	Turn string

	NoticesRead int // how many of the run's notices no longer show over the panes

	Dialog *Dialog
	Prompt *Prompt
	Echo   Echo
	Hints  []Hint // most important first; those that do not fit are dropped, but never the last
}

// Playback is how time is passing.
type Playback struct {
	Playing bool
	Reading bool    // the clock waits for a caption to be read
	Speed   float64 // cluster seconds to a second; 0 is flat out
	Busy    string  // long work that Esc cancels, such as "rewinding"
	Done    float64 // the share of that work that is done; negative when unknown
}

// Echo is the line that reports the last action.
type Echo struct {
	Kind EchoKind
	Text string
}

// EchoKind says how an Echo is drawn.
type EchoKind uint8

// The kinds of Echo.
const (
	EchoNote EchoKind = iota
	EchoCommand
	EchoError
)

// Hint is a key and what it does.
type Hint struct{ Key, Does string }

// Input is a line of text being edited. Cursor counts runes.
type Input struct {
	Value  string
	Cursor int
	Ghost  string // shown faintly after the value: a completion or a placeholder
}

// Prompt replaces the echo line while a command or a filter is typed.
type Prompt struct {
	Sign string // ":" or "/"
	Input
	Choices []Choice // completions, listed above the line
	Chosen  int      // index in Choices, or -1
	Usage   string   // the syntax of the command being typed
	Problem string
}

// Choice is one entry of a list to pick from. A Heading starts a group above it.
type Choice struct{ Heading, Name, About string }

// Field is one line of a form. The About of the focused field is shown below the form.
type Field struct {
	Label string
	Input
	About string
}

// KeyGroup is one titled block of the help.
type KeyGroup struct {
	Title string
	Keys  []Hint
}

// Dialog is a box over the panes. The parts that are set are drawn in this order, so a question
// is Text alone, a form is Fields, a picker is Search and Choices, and help is Keys.
type Dialog struct {
	Title   string
	Text    string // wrapped; may hold line breaks
	Details *Row   // everything known about this row, kept up to date
	Outcome bool   // how the two sides of a comparison have fared, kept up to date
	Search  *Input
	Fields  []Field
	Choices []Choice
	Keys    []KeyGroup
	Cursor  int    // the focused field or choice
	Scroll  int    // the first line shown, when there is no cursor; see Screen.MaxScroll
	Command string // the line that confirming will run
	Problem string
	Hints   []Hint
}

// NodeSort is the order of the nodes pane.
type NodeSort uint8

// The orders of nodes, in the order that a key cycles through them.
const (
	AsAdded NodeSort = iota
	ByAge
	ByUse
	ByFree
	ByLabel
	nodeSortCount
)

// Next is the order after s.
func (s NodeSort) Next() NodeSort { return (s + 1) % nodeSortCount }

func (s NodeSort) String() string {
	return [...]string{"as added", "stalest first", "fullest first", "emptiest first", "by label"}[s]
}

// NodeStyle is how the nodes pane draws a cluster.
type NodeStyle uint8

// The styles of the nodes pane, in the order that a key cycles through them.
const (
	AutoStyle NodeStyle = iota // bars, or the map of use once there are too many nodes for bars
	MapOfUse
	MapOfAge
	MapOfLabel
	Bars
	nodeStyleCount
)

// Next is the style after s.
func (s NodeStyle) Next() NodeStyle { return (s + 1) % nodeStyleCount }

func (s NodeStyle) String() string {
	return [...]string{"to fit", "map of use", "map of heartbeat age", "map of labels", "bars"}[s]
}
