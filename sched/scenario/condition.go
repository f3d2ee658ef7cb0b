package scenario

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"yarnbox/sched/command"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/rm"
)

// condition is a command.Condition whose fields have been looked up, and whose values read.
type condition []term

type term struct {
	command.Term
	field  []int // in the subject's report
	number float64
	text   string
}

type timeReport struct {
	TimeMS int64 `json:"time_ms"`
}

// Going by the reports' JSON tags keeps conditions and JSON from drifting apart.
var reports = map[command.Subject]reflect.Type{
	command.OfTime: reflect.TypeFor[timeReport](), command.OfCluster: reflect.TypeFor[ClusterReport](),
	command.OfNode: reflect.TypeFor[NodeReport](), command.OfQueue: reflect.TypeFor[QueueReport](), command.OfApp: reflect.TypeFor[AppReport](),
}

// fieldsOf lists what a condition can compare.
func fieldsOf(subject command.Subject) (names []string, fields []reflect.StructField) {
	for _, f := range reflect.VisibleFields(reports[subject]) {
		if !f.Anonymous && f.Type.Kind() != reflect.Slice {
			names, fields = append(names, f.Tag.Get("json")), append(fields, f)
		}
	}
	return names, fields
}

func findingKinds() (names []string) {
	for _, kind := range diagnose.Kinds() {
		names = append(names, string(kind))
	}
	return names
}

func compile(c command.Condition) (compiled condition, err error) {
	for _, written := range c {
		t := term{Term: written}
		if t.Subject != command.OfFinding {
			err = t.lookUp()
		} else if t.Name != "" && !slices.Contains(findingKinds(), t.Name) {
			err = command.Unknown("kind of finding", t.Name, findingKinds())
		}
		if err != nil {
			return nil, err
		}
		compiled = append(compiled, t)
	}
	return compiled, nil
}

func (t *term) lookUp() (err error) {
	names, fields := fieldsOf(t.Subject)
	name := cmp.Or(t.Field, string(t.Subject))
	i := slices.Index(names, name)
	if i < 0 {
		return command.Unknown(string(t.Subject)+" field", name, names)
	}
	t.field = fields[i].Index
	if zero := reflect.Zero(fields[i].Type); zero.CanInt() || zero.CanFloat() {
		t.number, err = parseNumber(name, t.Value)
		return err
	}
	if t.Operator != command.Equal && t.Operator != command.NotEqual {
		return fmt.Errorf("%s is not a number, so it takes only == and !=", name)
	}
	t.text = t.Value
	if name == "label" && t.text == "-" {
		t.text = ""
	}
	if words := wordsOf(t.Subject, name); words != nil {
		i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, t.Value) })
		if i < 0 {
			return command.Unknown(name, t.Value, words)
		}
		t.text = words[i]
	}
	return nil
}

func parseNumber(field, text string) (float64, error) {
	if n, err := strconv.ParseFloat(text, 64); err == nil {
		return n, nil
	}
	switch {
	case strings.HasSuffix(field, "_mb"):
		mb, err := command.ParseSize(text)
		return float64(mb), err
	case strings.HasSuffix(field, "_ms"):
		d, err := command.ParseDuration(text)
		return float64(d.Milliseconds()), err
	}
	return 0, fmt.Errorf("%s is a number, and %q is not", field, text)
}

// wordsOf lists the values of a field that has only a few.
func wordsOf(subject command.Subject, field string) []string {
	switch {
	case field == "leaf":
		return []string{"true", "false"}
	case field == "state" && subject == command.OfNode:
		return upTo(rm.NodeShutDown)
	case field == "state":
		return upTo(rm.AppStateKilled)
	}
	return nil
}

func upTo[S interface {
	~uint8
	fmt.Stringer
}](last S) (names []string) {
	for s := S(0); s <= last; s++ {
		names = append(names, s.String())
	}
	return names
}

// Holds reports whether a condition is true now. A term about something that does not exist is false.
func (r *Run) Holds(c command.Condition) (bool, error) {
	test, err := compile(c)
	return err == nil && test.holds(r.state), err
}

func (c condition) holds(s *state) bool {
	for i := range c {
		if !c[i].holds(s) {
			return false
		}
	}
	return true
}

func (t *term) holds(s *state) bool {
	if t.Subject == command.OfFinding {
		return (t.finding(s) != nil) == (t.Operator == command.Equal)
	}
	switch value := t.value(s); {
	case value.CanInt():
		return t.Operator.Holds(cmp.Compare(float64(value.Int()), t.number))
	case value.CanFloat():
		return t.Operator.Holds(cmp.Compare(value.Float(), t.number))
	case value.Kind() == reflect.Bool:
		return t.Operator.Holds(strings.Compare(strconv.FormatBool(value.Bool()), t.text))
	case value.Kind() == reflect.String:
		// A queue goes by its path or by its own name.
		same := value.String() == t.text || t.Field == "queue" && strings.HasSuffix(value.String(), "."+t.text)
		return same == (t.Operator == command.Equal)
	}
	return false
}

func (t *term) finding(s *state) *diagnose.Finding {
	findings := s.detectors.Findings()
	for i := range findings {
		if t.Name == "" || t.Name == string(findings[i].Kind) {
			return &findings[i]
		}
	}
	return nil
}

// value is the zero Value if the subject does not exist.
func (t *term) value(s *state) (v reflect.Value) {
	switch w := s.world; t.Subject {
	case command.OfTime:
		v = reflect.ValueOf(timeReport{w.Now().Milliseconds()})
	case command.OfCluster:
		v = reflect.ValueOf(reportCluster(w))
	case command.OfNode:
		if h := w.Host(t.Name); h != nil {
			v = reflect.ValueOf(reportNode(w, h))
		}
	case command.OfQueue:
		if q, _ := w.RM().Scheduler().FindQueue(t.Name); q != nil {
			v = reflect.ValueOf(reportQueue(q))
		}
	case command.OfApp:
		if job := w.Job(t.Name); job != nil {
			v = reflect.ValueOf(reportApp(w, job))
		}
	}
	if !v.IsValid() {
		return v
	}
	return v.FieldByIndex(t.field)
}

// explain says what is so instead of the terms that are false.
func (c condition) explain(s *state) string {
	var facts []string
	for i := range c {
		if t := &c[i]; !t.holds(s) {
			facts = append(facts, t.explain(s))
		}
	}
	return strings.Join(facts, ", and ")
}

func (t *term) explain(s *state) string {
	if t.Subject == command.OfFinding {
		if f := t.finding(s); f != nil {
			return fmt.Sprintf("there is a %s finding: %s", f.Kind, f.Text)
		}
		return "there is no such finding"
	}
	if value := t.value(s); value.IsValid() {
		return fmt.Sprintf("%s is %v", strings.Join(strings.Fields(string(t.Subject)+" "+t.Name+" "+t.Field), " "), value)
	}
	kind := map[command.Subject]command.Kind{command.OfNode: command.KindNode, command.OfQueue: command.KindQueue, command.OfApp: command.KindApp}
	return command.Unknown(string(t.Subject), t.Name, s.names(kind[t.Subject])).Error()
}
