package command

// Pane names a part of the screen.
type Pane string

// The panes that a scenario can ask for.
const (
	PaneNodes        Pane = "nodes"
	PaneQueues       Pane = "queues"
	PaneJobs         Pane = "jobs"
	PaneReservations Pane = "reservations"
	PaneWhy          Pane = "why"
	PaneEvents       Pane = "events"
	PaneLog          Pane = "log"
	PaneSwitches     Pane = "switches"
	PaneFindings     Pane = "findings"
	PaneChart        Pane = "chart"
	PaneMap          Pane = "map"
)

// The sides that a caption can name, beside the names of fixes.
const (
	SideBug   = "bug"   // a run with no fix on
	SideFixed = "fixed" // a run with any fix on
)

type (
	// Title names the run.
	Title struct {
		story
		Text string
	}
	// Say shows a caption, on every side or on those named.
	Say struct {
		story
		Text  string
		Sides []string
	}
	// Show names the panes to present from here on.
	Show struct {
		story
		Panes  []Pane
		Select string
	}
	// Hand marks the next action as one that the viewer does in a run by hand.
	Hand struct {
		story
		Text string
	}
	// Task sets the learner a task, which is done once its condition holds.
	Task struct {
		story
		Text      string
		Condition Condition
	}
	// Hint adds a hint to the last task.
	Hint struct {
		story
		Text string
	}
	// Solution adds a line to the last task's solution.
	Solution struct {
		story
		Command Command
	}
	// Reveal holds back a text, and the reasons for waiting, until asked for.
	Reveal struct {
		story
		Text string
	}
)

func storySpecs() []*Spec {
	panes := several(oneOf(PaneNodes, PaneQueues, PaneJobs, PaneReservations, PaneWhy, PaneEvents,
		PaneLog, PaneSwitches, PaneFindings, PaneChart, PaneMap))
	return []*Spec{
		define("title", "Names the run.", func(c *Title) []slot { return []slot{arg("text", &c.Text, sentence, "the title")} }),
		define("say", "Shows a caption.", func(c *Say) []slot {
			return []slot{
				arg("text", &c.Text, sentence, "the caption"),
				opt("side", &c.Sides, list(",", name(KindSide)), "all", "bug (no fix is on), fixed (any is), or names of fixes, with commas between"),
			}
		}),
		define("show", "Names the panes to present from here on.", func(c *Show) []slot {
			return []slot{
				arg("pane", &c.Panes, panes, "the panes, from top to bottom"),
				opt("select", &c.Select, name(KindName), "", "a job, node or queue to select, or a word that narrows the log in a talk"),
			}
		}),
		define("hand", "With --by-hand, the run pauses here for the viewer to do the next action.", func(c *Hand) []slot {
			return []slot{optionalArg("text", &c.Text, sentence, "", "what to press")}
		}),
		define("task", "Sets a learner's task. Tasks come one at a time, and each is done once its condition holds.", func(c *Task) []slot {
			return []slot{
				arg("text", &c.Text, word(KindText), "what to do, in quotes"),
				arg("condition", &c.Condition, condition, "what holds once it is done"),
			}
		}),
		define("hint", "Adds a hint to the last task, shown on request.", func(c *Hint) []slot {
			return []slot{arg("text", &c.Text, sentence, "the hint")}
		}),
		define("solution", "Adds a line to the last task's solution, which run --solve plays.", func(c *Solution) []slot {
			return []slot{arg("command", &c.Command, nested(Config, Action, Time), "an action, a setting or a wait")}
		}),
		define("reveal", "Holds back the last task's explanation, and the reasons for waiting, until the reveal key or the task is done.", func(c *Reveal) []slot {
			return []slot{optionalArg("text", &c.Text, sentence, "", "the explanation")}
		}),
	}
}
