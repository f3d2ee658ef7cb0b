package views

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"yarnbox/sched/hunt"
	"yarnbox/sched/phrase"
)

// A HuntReport prints what a hunt finds as it finds it, above a line of progress.
type HuntReport struct {
	paper   paper
	status  *Status
	options hunt.Options
	start   time.Time
}

// NewHuntReport starts the report of a hunt with these options.
func NewHuntReport(out io.Writer, width int, status *Status, o hunt.Options) *HuntReport {
	return &HuntReport{paper{out: out, width: width}, status, o, time.Now()}
}

// Progress shows how near the hunt is to the first of its limits.
func (h *HuntReport) Progress(p hunt.Progress) {
	if p.Shrinking {
		h.status.Show(-1, "%s played. Shrinking what they found.", phrase.Count(p.Runs, "run"))
		return
	}
	var share float64
	if h.options.Runs > 0 {
		share = float64(p.Runs) / float64(h.options.Runs)
	}
	if h.options.Time > 0 {
		share = max(share, time.Since(h.start).Seconds()/h.options.Time.Seconds())
	}
	h.status.Show(share, "%s, %s. Ctrl-C stops and keeps them.", phrase.Count(p.Runs, "run"), phrase.Count(p.Findings, "finding"))
}

// Found tells of a scenario and its file. One that could not be written is printed, so that it is not lost.
func (h *HuntReport) Found(found hunt.Found, path string) {
	h.status.Clear()
	h.paper.section(fmt.Sprintf("%s: run %d, %s", cmp.Or(path, found.Name()), found.Run, shrinkage(found)))
	h.paper.failure(found)
	if path == "" {
		fmt.Fprint(h.paper.out, "\n", found.Text())
	}
}

// End sums the hunt up, with what repeats it.
func (h *HuntReport) End(result hunt.Result) {
	h.status.Clear()
	h.paper.section(fmt.Sprintf("%s in %s of seed %d.", phrase.Count(len(result.Found), "distinct finding"), phrase.Count(result.Runs, "run"), h.options.Seed))
	for _, found := range result.Found {
		h.paper.say("  ", found.Name()+" in "+phrase.Count(found.Seen, "run"))
	}
}

// WriteShrunk tells how far a run has shrunk, and to what finding.
func WriteShrunk(out io.Writer, width int, found hunt.Found, path string) {
	p := paper{out: out, width: width}
	if path == "-" {
		path = "the scenario"
	}
	p.say("", path+": "+shrinkage(found))
	p.failure(found)
}

func shrinkage(found hunt.Found) string {
	return fmt.Sprintf("shrunk from %s to %d", phrase.Count(found.Before, "command"), found.After)
}

func (p *paper) failure(found hunt.Found) {
	if message, _, _ := strings.Cut(found.Panic, "\n"); message != "" {
		p.say("  ", "yarnbox itself failed: "+message)
		return
	}
	p.say("  ", string(found.Finding.Kind)+": "+found.Finding.Text)
	if found.Cure != "" {
		p.say("  ", "The fix "+found.Cure+" removes it.")
	}
}
