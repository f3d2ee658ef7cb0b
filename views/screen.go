package views

import "time"

// Scene is what a frame shows.
type Scene struct{}

// Screen draws frames. It remembers where the last frame put things, for scrolling and the mouse.
type Screen struct{ theme Theme }

// NewScreen returns a screen that draws in the given theme.
func NewScreen(theme Theme) *Screen { return &Screen{theme: theme} }

// Frame draws the scene in exactly ui.Height lines of at most ui.Width cells.
func (s *Screen) Frame(scene Scene, ui UI) string { return "" }

// Selected is the row under a pane's cursor, or false if the pane has no rows.
func (s *Screen) Selected(scene Scene, ui UI, p Pane) (Row, bool) { return Row{}, false }

// Move is the row that lies delta lines below the pane's cursor, stopping at either end. Store it
// in UI.Selected.
func (s *Screen) Move(scene Scene, ui UI, p Pane, delta int) Row { return Row{} }

// Match is the nearest line of the log, after the cursor or before it, that holds the log's filter.
func (s *Screen) Match(scene Scene, ui UI, forward bool) (Row, bool) { return Row{}, false }

// PageSize is how many rows of the pane the last frame showed.
func (s *Screen) PageSize(p Pane) int { return 1 }

// MaxScroll is the greatest useful Dialog.Scroll for the dialog of the last frame.
func (s *Screen) MaxScroll() int { return 0 }

// At tells what the last frame drew at a cell.
func (s *Screen) At(x, y int) Hit { return Hit{} }

// Hit is what lies under the mouse.
type Hit struct {
	Kind  HitKind
	Row   Row           // of HitRow; HitPane sets only Row.Pane
	Time  time.Duration // of HitTimeline
	Index int           // of HitChoice, the field or choice of a dialog
	Key   string        // of HitHint
}

// HitKind says which fields of a Hit are set.
type HitKind uint8

// The kinds of Hit.
const (
	HitNothing HitKind = iota
	HitPane
	HitRow
	HitTimeline
	HitChoice
	HitHint
)
