package views

// Pane is one framed part of the screen.
type Pane uint8

// The panes, in the order of their digits and of the Tab key.
const (
	Nodes Pane = iota
	Queues
	Jobs
	Reservations
	Why
	Log
	Events
	Switches
	Chart
	Containers // of the selected job
	PaneCount
)

func (p Pane) String() string {
	return [...]string{"Nodes", "Queues", "Jobs", "Reservations", "Why", "Log", "Events", "Switches", "Chart", "Containers"}[p]
}

// Digit is the key that focuses the pane, shown in its border. Past the tenth, only Tab reaches a pane.
func (p Pane) Digit() string {
	const digits = "1234567890"
	if int(p) >= len(digits) {
		return ""
	}
	return digits[p : p+1]
}

// Row names one row of a pane in a way that outlasts sorting, filtering and rewinding. The zero
// Row stands for the pane's natural choice: the first node, the job most worth explaining, the
// end of the log.
type Row struct {
	Pane Pane
	// Name is the word that commands use: the node, the queue's path, the switch, or the job,
	// also for a container or a reservation.
	Name string
	// Container is the N of "finish APP N", for a container or a reservation.
	Container int
	id        int // one more than the row's key in its pane
}
