package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/scenario"
	"yarnbox/views"
)

// Recording says how a run is to be filmed.
type Recording struct {
	Width, Height int
	Theme         views.Theme
	Present       bool
	// Speed is in cluster seconds to a second. With 0 the captions set the pace.
	Speed float64
	// Length, unless 0, stretches or squeezes the whole to about that time.
	Length time.Duration
}

const (
	recordedFrameTime = time.Second / 10
	// lastFrameTime is how long the end stays up, and so does the outcome of a comparison.
	lastFrameTime = 4 * time.Second
	// uncaptionedTime is the most that a run with no captions takes to play.
	uncaptionedTime  = 30 * time.Second
	longestRecording = time.Hour
)

// Record plays a new run with history to its last line, and writes the screen as an
// asciicast. It reads no clock, so the bytes are the same every time.
func Record(ctx context.Context, w io.Writer, run *scenario.Run, o Recording) error {
	if o.Width < 40 || o.Height < 12 || o.Width > 500 || o.Height > 200 {
		return fmt.Errorf("a recording can be from 40x12 to 500x200, and not %dx%d", o.Width, o.Height)
	}
	if !(o.Speed >= 0) || math.IsInf(o.Speed, 1) {
		return fmt.Errorf("a recording cannot have the speed %v", o.Speed)
	}
	if o.Length < 0 || o.Length > longestRecording {
		return fmt.Errorf("a recording can last at most %s", clock(longestRecording))
	}
	shots, err := rehearse(ctx, run, o.Speed)
	if err != nil {
		return err
	}
	if o.Length > 0 {
		stretch(shots, o.Length)
	}
	c := camera{
		run: run, screen: views.NewScreen(o.Theme), cast: newCast(w, run.Title(), o.Width, o.Height),
		ui: views.UI{Width: o.Width, Height: o.Height, Present: o.Present},
	}
	for i, s := range shots {
		if err := c.film(ctx, s); err != nil {
			return err
		}
		if i < len(shots)-1 {
			c.cast.marker(c.at-recordedFrameTime, command.Printable(run.Caption())) // late, so that a player moves on as soon as it resumes
		}
	}
	if run.Other() != nil {
		c.ui.Dialog = &views.Dialog{Title: "Outcome", Outcome: true}
		c.frame(lastFrameTime)
	}
	return c.cast.end(c.at)
}

// A shot plays up to a caption or to the end, and stays there for a while.
type shot struct {
	from  time.Duration
	to    scenario.Position
	speed float64
	stay  time.Duration
}

func (s shot) seconds() float64 { return (s.to.Time-s.from).Seconds()/s.speed + s.stay.Seconds() }

func stretch(shots []shot, length time.Duration) {
	var seconds float64
	for _, s := range shots {
		seconds += s.seconds()
	}
	factor := length.Seconds() / seconds
	for i := range shots {
		s := &shots[i]
		s.speed, s.stay = s.speed/factor, max(time.Duration(float64(s.stay)*factor), recordedFrameTime)
	}
}

// rehearse plays the run once to plan its shots, as only playing tells how long an until line takes.
func rehearse(ctx context.Context, run *scenario.Run, speed float64) (shots []shot, err error) {
	var from time.Duration
	var seconds float64
	shootToHere := func(stay time.Duration) {
		s := shot{from, run.Position(), cmp.Or(speed, pace(run, run.Now()-from)), stay}
		seconds += s.seconds()
		shots, from = append(shots, s), s.to.Time
	}
	// It goes by captions, since the end mark of a saved run tells only where its author stood.
	for over := false; !over && ctx.Err() == nil; {
		before, total := run.Captions()
		run.Aim(scenario.ToCaption(1), scenario.OnCaption|scenario.OnRefusal)
		stop := scenario.Busy
		for stop == scenario.Busy && ctx.Err() == nil {
			stop = run.Advance(sliceEvents)
		}
		switch seen, _ := run.Captions(); {
		case stop == scenario.AtRefusal:
			refusal := run.Notices()[len(run.Notices())-1]
			return nil, refusal.Place.Wrap(errors.New(refusal.Text))
		case seen > before:
			shootToHere(captionTime(run))
		case stop == scenario.Arrived && before == total:
			shootToHere(lastFrameTime)
			over = true
		}
		if seconds > longestRecording.Seconds() {
			return nil, fmt.Errorf("a recording can last at most %s; give it a higher --speed, or fewer captions", clock(longestRecording))
		}
	}
	return shots, cmp.Or(ctx.Err(), run.StartupFault())
}

func pace(run *scenario.Run, gap time.Duration) float64 {
	if _, captions := run.Captions(); captions > 0 {
		return talkSpeed(gap)
	}
	return max(1, math.Ceil(float64(gap)/float64(uncaptionedTime)))
}

// captionTime is how long the captions that have just come up take to read.
func captionTime(run *scenario.Run) time.Duration {
	text := run.Caption()
	if other := run.Other(); other != nil && other.Caption() != text {
		text += " " + other.Caption()
	}
	return readingTime(text)
}

// camera draws a run into a cast.
type camera struct {
	run    *scenario.Run
	screen *views.Screen
	ui     views.UI
	cast   *cast
	at     time.Duration // in the recording
}

func (c *camera) film(ctx context.Context, s shot) error {
	c.ui.Playback = views.Playback{Playing: true, Speed: max(math.Round(s.speed*100)/100, 0.01)}
	step := s.speed * float64(recordedFrameTime)
	for n := 0.0; n*step < float64(s.to.Time-s.from); n++ {
		if err := c.move(ctx, scenario.ToTime((s.from + time.Duration(n*step)).Truncate(time.Millisecond))); err != nil {
			return err
		}
		c.frame(recordedFrameTime)
	}
	if err := c.move(ctx, scenario.ToPosition(s.to)); err != nil {
		return err
	}
	c.ui.Playback.Playing = false
	c.frame(s.stay)
	return nil
}

func (c *camera) move(ctx context.Context, goal scenario.Goal) error {
	c.run.Aim(goal, 0)
	return c.run.Arrive(ctx)
}

func (c *camera) frame(lasts time.Duration) {
	c.ui.Echo = lastAction(c.run)
	c.cast.frame(c.at, c.screen.Frame(views.Scene{Run: c.run}, c.ui))
	c.at += lasts
}

// lastAction echoes the latest command, as the sandbox does for one done by hand.
func lastAction(run *scenario.Run) views.Echo {
	for _, m := range slices.Backward(run.Marks()) {
		if m.Kind == scenario.ActionMark && m.Position.Line <= run.Position().Line {
			return views.Echo{Kind: views.EchoCommand, Text: m.Text}
		}
	}
	return views.Echo{}
}
