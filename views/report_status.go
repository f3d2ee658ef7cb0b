package views

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/charmbracelet/bubbles/progress"
	"github.com/charmbracelet/x/ansi"

	"yarnbox/sched/command"
)

// Status is a line of a terminal that shows how far slow work has come. Quick work shows nothing.
type Status struct {
	out   io.Writer
	width int
	due   time.Time
	shown bool
}

const statusDelay, statusEvery = 300 * time.Millisecond, 100 * time.Millisecond

// NewStatus returns a status line for a terminal of that width. With a width of 0 it is silent.
func NewStatus(out io.Writer, width int) *Status {
	return &Status{out: out, width: width, due: time.Now().Add(statusDelay)}
}

// Loading shows how many bytes have been read.
func (s *Status) Loading(done, total int64) {
	s.Show(float64(done)/float64(max(total, 1)), "Loading: %d of %d MB", done>>20, total>>20)
}

// Show replaces the line with a bar and a text. A negative share draws no bar.
func (s *Status) Show(share float64, format string, args ...any) {
	if s.width == 0 || time.Now().Before(s.due) {
		return
	}
	text := fmt.Sprintf(format, args...)
	if share >= 0 {
		text = progress.New(progress.WithWidth(min(s.width/3, 30))).ViewAs(share) + "  " + text
	}
	fmt.Fprint(s.out, "\r", ansi.Truncate(text, s.width-1, "…"), ansi.EraseLineRight)
	s.due, s.shown = time.Now().Add(statusEvery), true
}

// Playing tells how far a run without a screen has come.
func (s *Status) Playing(now, end time.Duration) {
	if now == 0 {
		s.Show(-1, "Starting the cluster")
		return
	}
	s.Show(float64(now)/float64(end), "Playing: %s of %s", wholeSeconds(now), wholeSeconds(end))
}

// Clear removes the line, so that other text can be printed.
func (s *Status) Clear() {
	if s.shown {
		fmt.Fprint(s.out, "\r", ansi.EraseLineRight)
		s.shown = false
	}
}

// Confirm asks a question at the terminal. Anything but a yes, Ctrl-C included, is a no.
func Confirm(ctx context.Context, in io.Reader, out io.Writer, question string) bool {
	fmt.Fprint(out, command.Printable(question), " [y/N] ")
	yes := make(chan bool, 1)
	go func() {
		line, _ := bufio.NewReader(in).ReadString('\n')
		answer := strings.ToLower(strings.TrimSpace(line))
		yes <- answer == "y" || answer == "yes"
	}()
	select {
	case <-ctx.Done():
		return false
	case answer := <-yes:
		return answer
	}
}
