package hadoop

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"yarnbox/sched/command"
)

const appsReply = "this is the REST reply for apps, which has totals but no containers to replay; " +
	"load the replies for scheduler and nodes, or a Scheduler Load Simulator job trace, instead"

// object is a JSON object whose fields are not yet decoded.
type object map[string]json.RawMessage

// has ignores letter case, as decoding does.
func (o object) has(names ...string) bool {
	for field := range o {
		for _, name := range names {
			if strings.EqualFold(field, name) {
				return true
			}
		}
	}
	return false
}

// readJSON reads objects that follow one another, or an array of them.
func (r *reader) readJSON(path string, data []byte) error {
	lines := lineCounter{data: data, at: command.Place{File: path, Line: 1}}
	if offset := tooDeep(data); offset >= 0 {
		return fail(lines.place(offset), "JSON is nested more than %d deep", maxNesting)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	inArray := bytes.HasPrefix(bytes.TrimSpace(data), []byte("["))
	if inArray {
		_, _ = decoder.Token() // the [
	}
	for decoder.More() {
		start := int(decoder.InputOffset())
		var raw json.RawMessage
		if err := decoder.Decode(&raw); err != nil {
			return malformedJSON(&lines, start, err)
		}
		if err := r.readObject(raw, lines.place(int(decoder.InputOffset())-len(raw))); err != nil {
			return err
		}
	}
	if rest := string(bytes.TrimSpace(data[decoder.InputOffset():])); inArray && rest != "]" || !inArray && rest != "" {
		return fail(lines.place(int(decoder.InputOffset())), "malformed JSON: the brackets do not match")
	}
	return nil
}

func malformedJSON(lines *lineCounter, start int, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fail(lines.place(len(lines.data)), "malformed JSON: the file ends too early")
	}
	// A Decoder's offsets leave out what lies between values, so the value is read again by itself.
	if e, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(bytes.TrimPrefix(lines.data[start:], []byte(",")), new(struct{}))); ok {
		start += int(e.Offset)
	}
	return fail(lines.place(start), "malformed JSON: %v", err)
}

// tooDeep returns the offset at which the nesting passes its limit, or -1.
func tooDeep(data []byte) int {
	depth, quoted := 0, false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case quoted:
		case c == '}' || c == ']':
			depth--
		case c == '{' || c == '[':
			if depth++; depth > maxNesting {
				return i
			}
		}
	}
	return -1
}

// lineCounter turns rising offsets into places.
type lineCounter struct {
	data   []byte
	offset int
	at     command.Place
}

func (c *lineCounter) place(offset int) command.Place {
	offset = max(c.offset, min(offset, len(c.data)))
	c.at.Line += bytes.Count(c.data[c.offset:offset], []byte("\n"))
	c.offset = offset
	return c.at
}

// readObject tells by its fields what an object is.
func (r *reader) readObject(raw []byte, at command.Place) error {
	var o object
	if err := json.Unmarshal(raw, &o); err != nil {
		return fail(at, "this is not a JSON object")
	}
	switch {
	case !utf8.Valid(raw):
		return fail(at, "this JSON is not in UTF-8; save the file as UTF-8")
	case o.has("scheduler"):
		return decodeInto(raw, at, r.readScheduler)
	case o.has("rack"):
		return decodeInto(raw, at, r.readRack)
	case o.has("nodes"):
		return decodeInto(raw, at, r.readNodes)
	case o.has("job.tasks", "job.start.ms", "am.type", "num.nodes"):
		return decodeInto(raw, at, r.readJob)
	case o.has("apps", "app"):
		return fail(at, appsReply)
	case o.has("workloads", "num_jobs"):
		return fail(at, "this is a synthetic workload of the Scheduler Load Simulator, which gives statistics and lists no jobs; "+
			"load a job trace such as inputsls.json, or a topology such as nodes.json, instead")
	case o.has("jobID", "mapTasks"):
		return fail(at, "this is a Rumen trace; convert it with Hadoop's rumen2sls.sh and load the files that it writes")
	case o.has("RemoteException"):
		return fail(at, "this is an error that the ResourceManager sent in place of a reply")
	}
	return r.readVendor(raw, o, at)
}

func decodeInto[T any](raw []byte, at command.Place, use func(T, command.Place) error) error {
	var value T
	err := json.Unmarshal(raw, &value)
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fail(at, "the field %s cannot be a JSON %s", e.Field, strings.Fields(e.Value)[0])
	}
	if err != nil {
		return fail(at, "%v", err)
	}
	return use(value, at)
}

// list is a JSON array. Hadoop also writes null or {} for none, and the bare element for one.
type list[T any] []T

func (l *list[T]) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if data[0] == '[' {
		_, _ = decoder.Token()
	} else if bare := string(bytes.Trim(data, "{} \t\r\n")); bare == "null" || bare == "" {
		return nil
	}
	for decoder.More() {
		if len(*l) == command.MaxTasks {
			return fmt.Errorf("a list has more than %d entries", command.MaxTasks)
		}
		var element T
		if err := decoder.Decode(&element); err != nil {
			return err
		}
		*l = append(*l, element)
	}
	return nil
}

// scalar is a JSON string, number or boolean, as text.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"':
		return json.Unmarshal(data, (*string)(s))
	case '{', '[', 'n':
		return nil
	}
	*s = scalar(data)
	return nil
}

// number is a whole number that may be missing, or be written as a string.
type number struct{ command.Optional[int64] }

func (n *number) UnmarshalJSON(data []byte) error {
	text := strings.Trim(string(data), `" `)
	if text == "null" {
		return nil
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil || f != math.Trunc(f) || math.Abs(f) > 1<<53 {
		return fmt.Errorf("%.40s is not a whole number", data)
	}
	n.Optional = command.Some(int64(f))
	return nil
}
