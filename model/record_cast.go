package model

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// cast writes frames as asciicast v2: a header, then one timed line for each change of the screen.
type cast struct {
	out   *json.Encoder
	shown []string
	err   error
}

// newCast writes the header. It holds no date, so that a recording has the same bytes every time.
func newCast(w io.Writer, title string, width, height int) *cast {
	c := &cast{out: json.NewEncoder(w), shown: make([]string, height)}
	c.out.SetEscapeHTML(false)
	c.err = c.out.Encode(struct {
		Version int               `json:"version"`
		Width   int               `json:"width"`
		Height  int               `json:"height"`
		Title   string            `json:"title,omitempty"`
		Env     map[string]string `json:"env"`
	}{2, width, height, title, map[string]string{"TERM": "xterm-256color"}})
	c.output(0, ansi.HideCursor+ansi.EraseEntireScreen)
	return c
}

// frame redraws the lines that differ from the last frame.
func (c *cast) frame(at time.Duration, frame string) {
	var text strings.Builder
	for y, line := range strings.Split(frame, "\n") {
		if line != c.shown[y] {
			// Erasing first spares the last column, which an erase after a full line would clear.
			text.WriteString(ansi.CursorPosition(1, y+1) + ansi.EraseLineRight + line)
			c.shown[y] = line
		}
	}
	if text.Len() > 0 {
		c.output(at, text.String())
	}
}

// marker names a moment, at which a player can pause or to which it can jump.
func (c *cast) marker(at time.Duration, label string) { c.event(at, "m", label) }

// end holds the last frame until the given time, and gives the viewer's cursor back on a clean line.
func (c *cast) end(at time.Duration) error {
	c.output(at, ansi.CursorPosition(1, len(c.shown))+ansi.EraseLineRight+ansi.ShowCursor)
	return c.err
}

func (c *cast) output(at time.Duration, text string) { c.event(at, "o", text) }

func (c *cast) event(at time.Duration, code, text string) {
	if c.err == nil {
		c.err = c.out.Encode([]any{json.Number(fmt.Sprintf("%.3f", at.Seconds())), code, text})
	}
}
