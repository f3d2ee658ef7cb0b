package hadoop

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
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
func (r *reader) readJSON(path string, text io.Reader) error {
	guard := &jsonGuard{in: text, at: command.Place{File: path, Line: 1}}
	data, err := io.ReadAll(guard)
	if err != nil {
		return guard.at.Wrap(withoutPath(err))
	}
	lines := lineCounter{data: data, at: command.Place{File: path, Line: 1}}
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

// malformedJSON quotes nothing, since the fault may lie in a password.
func malformedJSON(lines *lineCounter, start int, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fail(lines.place(len(lines.data)), "malformed JSON: the file ends too early")
	}
	// A Decoder's offsets leave out what lies between values, so the value is read again by itself.
	if e, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(bytes.TrimPrefix(lines.data[start:], []byte(",")), new(struct{}))); ok {
		start += int(e.Offset)
	}
	return fail(lines.place(start), "malformed JSON: a character here is out of place; look for a missing or trailing comma, a comment, or a lone \" or \\")
}

// maxEntries bounds each array and object.
const maxEntries = 1_000_000

// jsonGuard stops the reading as soon as a limit is passed, before anything is decoded.
type jsonGuard struct {
	in              io.Reader
	at              command.Place
	commas          []int // of each open array or object
	quoted, escaped bool
}

func (g *jsonGuard) Read(p []byte) (int, error) {
	n, err := g.in.Read(p)
	for _, c := range p[:n] {
		switch last := len(g.commas) - 1; {
		case c == '\n':
			g.at.Line++
		case g.quoted:
			g.quoted, g.escaped = g.escaped || c != '"', !g.escaped && c == '\\'
		case c == '"':
			g.quoted = true
		case c == '{' || c == '[':
			if g.commas = append(g.commas, 0); len(g.commas) > maxNesting {
				return 0, fmt.Errorf("JSON is nested more than %d deep", maxNesting)
			}
		case last < 0:
		case c == '}' || c == ']':
			g.commas = g.commas[:last]
		case c == ',':
			if g.commas[last]++; g.commas[last] == maxEntries {
				return 0, fmt.Errorf("a list has more than %d entries", maxEntries)
			}
		}
	}
	return n, err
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
	case o.has("scheduler") && bytes.Count(raw, []byte(`"queueName"`)) > conf.MaxQueues:
		return fail(at, "there are more than %d queues", conf.MaxQueues)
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
	return r.readVendor(raw, at)
}

func decodeInto[T any](raw []byte, at command.Place, use func(T, command.Place) error) error {
	var value T
	err := json.Unmarshal(raw, &value)
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fail(at, "the field %s holds a kind of %s that Hadoop does not write there", e.Field[strings.LastIndex(e.Field, ".")+1:], strings.Fields(e.Value)[0])
	}
	if err != nil {
		return fail(at, "%v", err)
	}
	return use(value, at)
}
