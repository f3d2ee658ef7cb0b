package reference

import (
	"maps"
	"regexp"
	"strings"

	"yarnbox/sched/rm"
)

// isHadoop2 reports whether the harness, compiled for the modelled release, has to do with less: see Hadoop2.java.
func (r Release) isHadoop2() bool { return strings.HasPrefix(r.Version, "2.") }

// hadoop2Facts are those that Hadoop2.java reads, and the replies that have kept their meaning since.
var hadoop2Facts = regexp.MustCompile(`^(cluster total|node \S+ (total|used|reservation)|app \d+ state|container .*|queue root\.\S+( \[\S+\])? used|` +
	`refused|halted|allocated|completed|headroom)$`)

// firstDifference compares the facts that the harness can read in the release.
func (r Release) firstDifference(ours Trace, theirs []Answer) *Difference {
	if r.isHadoop2() {
		ours.Answers, theirs = ours.forHadoop2(ours.Answers), ours.forHadoop2(theirs)
	}
	return ours.FirstDifference(theirs)
}

// forHadoop2 narrows the answers to a stream. In 2.2 the headroom has no vcores, and does not yet
// count what the same call releases.
func (s Stream) forHadoop2(answers []Answer) (narrowed []Answer) {
	narrow := func(all Facts) Facts {
		some := maps.Clone(all)
		maps.DeleteFunc(some, func(name, _ string) bool { return !hadoop2Facts.MatchString(name) })
		return some
	}
	for i, a := range answers {
		a.Reply, a.Changes = narrow(a.Reply), narrow(a.Changes)
		memory, _, _ := strings.Cut(a.Reply["headroom"], "/")
		delete(a.Reply, "headroom")
		if memory != "" && memory != "0" && len(s.Steps[i-1].Input.(rm.Allocate).Releases) == 0 {
			a.Reply["headroom"] = memory
		}
		narrowed = append(narrowed, a)
	}
	return narrowed
}
