// Package reference checks yarnbox against real Hadoop. It records the inputs
// that a run sends across the ResourceManager's boundary, plays them to a real
// ResourceManager through the Java harness, and compares the answers.
package reference

import (
	"encoding/json"
	"fmt"
	"reflect"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/conf"
	"yarnbox/sched/rm"
)

// A Stream is all that a ResourceManager is told, from its start-up on.
type Stream struct {
	Settings        conf.Settings
	CustomResources []string
	Steps           []Step
}

// NewStream begins the stream of a ResourceManager that starts with these settings.
func NewStream(settings conf.Settings) Stream {
	s := Stream{Settings: settings.Clone()}
	if config, err := conf.Parse(settings); err == nil {
		s.CustomResources = config.CustomResources
	}
	return s
}

// A Step is one input.
type Step struct {
	Time  time.Duration
	Input rm.Input
	// Node is the id that a Register was given, by which later inputs name the node.
	Node sched.NodeID
	// Settle says that the event queues ran dry before the next input.
	Settle bool
}

func newStep(x rm.Exchange) Step {
	step := Step{Time: x.Time, Input: x.Input}
	if registered, ok := x.Reply.(rm.RegisterReply); ok {
		step.Node = registered.Node
	}
	return step
}

// Facts are named values. An empty value and a missing one are the same.
type Facts map[string]string

// An Answer is what came of one step. A stream's first answer is to the start-up.
type Answer struct {
	Reply Facts `json:",omitempty"`
	// Changes holds the facts about the cluster that differ from those at the last settled step.
	Changes Facts `json:",omitempty"`
	// Why is the text of a refusal, which is shown but not compared.
	Why string `json:",omitempty"`
}

// A Trace is a stream with the answers of one ResourceManager.
type Trace struct {
	Stream
	Answers []Answer
}

func kindOf(in rm.Input) string { return reflect.TypeOf(in).Name() }

// plainStep is a Step without its JSON methods.
type plainStep Step

// MarshalJSON adds the kind of the input.
func (s Step) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Kind string
		plainStep
	}{kindOf(s.Input), plainStep(s)})
}

// UnmarshalJSON reads what MarshalJSON writes.
func (s *Step) UnmarshalJSON(data []byte) error {
	wire := struct {
		Kind  string
		Input json.RawMessage
		*plainStep
	}{plainStep: (*plainStep)(s)}
	if err := json.Unmarshal(data, &wire); err != nil {
		return err
	}
	for _, example := range inputKinds {
		if kindOf(example) == wire.Kind {
			in := reflect.New(reflect.TypeOf(example))
			err := json.Unmarshal(wire.Input, in.Interface())
			s.Input = in.Elem().Interface().(rm.Input)
			return err
		}
	}
	return fmt.Errorf("unknown input %q", wire.Kind)
}

var inputKinds = []rm.Input{
	rm.Register{}, rm.Unregister{}, rm.Heartbeat{}, rm.Submit{}, rm.LaunchResult{}, rm.RegisterAM{},
	rm.Allocate{}, rm.FinishAM{}, rm.KillApp{}, rm.MoveApp{}, rm.SetPriority{}, rm.AddLabel{}, rm.Relabel{},
	rm.Resize{}, rm.RefreshNodes{}, rm.RefreshQueues{}, rm.SetSwitches{}, rm.HoldEvents{}, rm.ExpireNode{},
	rm.ExpireAM{}, rm.ExpireContainer{}, rm.PollDecommissioning{}, rm.SortNodes{}, rm.PreemptionRound{},
}
