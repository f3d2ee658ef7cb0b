package model

import (
	"slices"
	"strings"

	"yarnbox/views"
)

// takeNotes shows what the readers of Hadoop's files had to assume. Several need a page.
func (s *sandbox) takeNotes(notes []string) {
	s.notes = slices.Concat(s.notes, notes)
	if len(notes) == 1 {
		s.note("%s", notes[0])
	} else if len(notes) > 1 && !s.ui.Present {
		s.dialog = &page{views.Dialog{Title: "Assumed or left out", Text: bullets(notes)}}
	}
}

// showNotices lists all that did not go as written. Having been read, it leaves the panes.
func (s *sandbox) showNotices() {
	all := slices.Clone(s.notes)
	for _, n := range s.run.Notices() {
		all = append(all, n.Text+" (at "+clock(n.Time)+")")
	}
	if len(all) == 0 {
		s.note("Nothing was assumed, left out or refused.")
		return
	}
	s.ui.NoticesRead = len(s.run.Notices())
	s.dialog = &page{views.Dialog{Title: "Assumptions and notices", Text: bullets(all)}}
}

func (s *sandbox) noticesHint() string {
	return when(len(s.run.Notices()) > s.ui.NoticesRead, "notices")
}

func bullets(items []string) string { return "- " + strings.Join(items, "\n- ") }
