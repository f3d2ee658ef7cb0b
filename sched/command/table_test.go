package command

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"
)

// filledIn gives every field of a command a valid value that needs quotes, where one can.
func filledIn(spec *Spec) map[string]string {
	values := map[string]string{}
	for _, f := range spec.Fields {
		text, ok := map[Kind]string{
			KindNumber: "1", KindSize: "3G", KindDuration: "1m30s", KindKeys: "root.a.state", KindSettings: `root.a.x="b c"`,
			KindCommand: `node kill "n 1"`, KindCondition: `app "a b" used_mb > 1G and no finding`,
		}[f.Kind]
		switch {
		case f.Kind == KindChoice:
			text = f.Choices[0]
		case strings.HasSuffix(f.Name, "resources"):
			text = "yarn.io/gpu:2"
		case !ok:
			text = `it's "é" #\`
		}
		values[f.Name] = text
	}
	return values
}

func TestEveryCommandSurvivesAFormAndAFile(t *testing.T) {
	for _, spec := range table().specs {
		values := filledIn(spec)
		c, err := spec.Build(values)
		if err != nil {
			t.Fatalf("%s: %v", spec.Verb, err)
		}
		if got := Values(c); !reflect.DeepEqual(got, values) {
			t.Errorf("%s: the form holds %v, want %v", spec.Verb, got, values)
		}
		checkRoundTrip(t, c)
	}
}

func checkRoundTrip(t *testing.T, c Command) {
	t.Helper()
	line := Format(c)
	if strings.ContainsFunc(line, unicode.IsControl) {
		t.Errorf("%q holds a control character", line)
	}
	again, err := ParseFile("saved", []byte(line))
	if err != nil || len(again) != 1 || !reflect.DeepEqual(again[0].Command, c) {
		t.Errorf("%q reads back as %+v (%v), want %+v", line, again, err, c)
	}
}

func TestAFormNamesTheFieldAtFault(t *testing.T) {
	for field, values := range map[string]map[string]string{
		"mem":  {"name": "nm", "mem": "much"},
		"name": {"name": "port=1"},
	} {
		_, err := Lookup("node add").Build(values)
		if fault, ok := errors.AsType[*FieldError](err); !ok || fault.Field != field {
			t.Errorf("%v: got %v, want a fault in %s", values, err, field)
		}
	}
}

func someWords(kind Kind) []string {
	return map[Kind][]string{
		KindNode: {"nm1", "nm2"}, KindQueue: {"root.a"}, KindLabel: {"gpu"}, KindKeys: {"root.a.capacity"}, KindNodeField: {"state"},
	}[kind]
}

func TestComplete(t *testing.T) {
	for line, want := range map[string][]string{
		"sub":                      {"submit"},
		"node rec":                 {"node reconnect", "node recommission"},
		"node kill ":               {"node kill nm1", "node kill nm2"},
		"node label nm1 ":          {"node label nm1 gpu", "node label nm1 -"},
		"submit sleep a qu":        {"submit sleep a queue="},
		"submit sleep a queue=r":   {"submit sleep a queue=root.a"},
		"set root.":                {"set root.a.capacity="},
		"try node kill nm2":        {"try node kill nm2"},
		"until node nm1 s":         {"until node nm1 state"},
		"until node nm1 state !":   {"until node nm1 state !="},
		"until finding churn with": {"until finding churn within="},
		"nonsense ":                nil,
	} {
		if got := Complete(line, someWords); !slices.Equal(got, want) {
			t.Errorf("%q completes to %q, want %q", line, got, want)
		}
	}
}

// FuzzParse holds that no text panics, and that whatever is read can be saved and read again.
func FuzzParse(f *testing.F) {
	for _, spec := range table().specs {
		c, _ := spec.Build(filledIn(spec))
		f.Add(Format(c))
	}
	f.Add("\xff\xfew\x00a\x00i\x00t\x00 \x000\x00")
	f.Fuzz(func(t *testing.T, text string) {
		Complete(text, someWords)
		SpecOfLine(text)
		lines, err := ParseFile("fuzzed", []byte(text))
		if err != nil && strings.ContainsFunc(err.Error(), unicode.IsControl) {
			t.Errorf("the message %q holds a control character", err)
		}
		for _, line := range lines {
			checkRoundTrip(t, line.Command)
		}
	})
}

// FuzzForm holds the same for any text in any field of a form.
func FuzzForm(f *testing.F) {
	f.Add(uint8(0), uint8(0), "a b")
	f.Add(uint8(15), uint8(3), "9s,7:10s")
	f.Fuzz(func(t *testing.T, row, field uint8, text string) {
		spec := table().specs[int(row)%len(table().specs)]
		values := filledIn(spec)
		if len(spec.Fields) > 0 {
			values[spec.Fields[int(field)%len(spec.Fields)].Name] = text
		}
		if c, err := spec.Build(values); err == nil {
			checkRoundTrip(t, c)
		}
	})
}
