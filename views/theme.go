package views

import "github.com/muesli/termenv"

// Theme is what the terminal can show.
type Theme struct {
	Profile termenv.Profile // termenv.Ascii for NO_COLOR
	Light   bool            // the background is light
	Plain   bool            // ASCII symbols only
}
