package diagnose

import (
	"slices"

	"yarnbox/sched"
)

// blame adds to a wrong figure the event that made it so.
func (x explainer) blame(f Finding, upheaval Rule, changes []sched.Change) Finding {
	if f.Rule == UserUsage && upheaval == "" {
		return f // a user's record is checked only at the next container, which is not the cause
	}
	if upheaval != "" {
		f.Rule = upheaval
	}
	for i := range slices.Backward(changes) {
		switch change := &changes[i]; change.Kind {
		case sched.AppMoved:
			f.Text += " It went wrong when " + x.job(change.App) + " was moved."
			return f.of(change.App)
		case sched.NodeChanged:
			f.Text += " It went wrong when " + x.node(change.Node) + " was " + x.nodeEvent(change.Node, upheaval) + "."
			return f.on(change.Node)
		case sched.Unreserved:
			what := " left "
			if fulfils(changes, i+1) {
				what = " was fulfilled on "
			}
			f.Text += " It went wrong when the reservation " + x.container(change.Container.ID) + what + x.node(change.Node) + "."
			return f.on(change.Node).of(change.App)
		}
	}
	return f
}

func (x explainer) nodeEvent(id sched.NodeID, upheaval Rule) string {
	switch {
	case x.s.Node(id) == nil:
		return "removed"
	case upheaval == UsageAfterRelabel:
		return "relabelled"
	}
	return "added or resized"
}
