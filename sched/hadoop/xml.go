package hadoop

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"golang.org/x/net/html/charset"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
)

// Limits on any format. Hadoop has none.
const (
	maxNesting    = 200
	maxProperties = 500_000
	maxValue      = 4 * megabyte
)

// xmlParser follows Hadoop's Configuration: it matches elements by local name, at any depth.
type xmlParser struct {
	*reader
	decoder *xml.Decoder
	path    string
	depth   int // of includes
	nesting int
	xmlForm

	properties []property
	current    property
	text       strings.Builder
	missing    error // why the open include could not be read
}

// otherDocuments holds advice for XML that is not a configuration, by root element.
var otherDocuments = map[string]string{
	"allocations": "this is a FairScheduler file; convert it with `yarn fs2cs` and load the capacity-scheduler.xml that it writes",
	"scheduler":   askForJSON,
	"nodes":       askForJSON,
	"apps":        appsReply,
	"html":        "this is a web page, perhaps an error or a login form saved in place of a reply",
}

const askForJSON = "this is a REST reply in XML; save it again with the header Accept: application/json"

func (r *reader) parseXML(path string, text *text, depth int) ([]property, error) {
	room := &io.LimitedReader{R: text}
	p := &xmlParser{reader: r, decoder: xml.NewDecoder(room), path: path, depth: depth, xmlForm: xmlForm{utf16: text.utf16, namespaces: map[string]bool{}}}
	p.decoder.CharsetReader = func(label string, in io.Reader) (io.Reader, error) {
		if p.utf16 || isUTF16(label) {
			return in, nil // decode has done it
		}
		return charset.NewReaderLabel(label, in)
	}
	for {
		room.N = maxValue
		token, err := p.decoder.Token()
		if room.N == 0 {
			return nil, fail(p.place(), "a value or tag is longer than the limit of %d MB", maxValue/megabyte)
		}
		if errors.Is(err, io.EOF) && p.rooted {
			return p.properties, nil
		}
		if err != nil {
			return nil, p.malformed(err)
		}
		if err := p.checkForm(token); err != nil {
			return nil, err
		}
		switch t := token.(type) {
		case xml.StartElement:
			err = p.start(t)
		case xml.CharData:
			p.text.Write(t)
		case xml.EndElement:
			err = p.end(t.Name.Local)
		}
		if err != nil {
			return nil, err
		}
	}
}

func (p *xmlParser) place() command.Place {
	line, _ := p.decoder.InputPos()
	return command.Place{File: p.path, Line: line}
}

func (p *xmlParser) start(e xml.StartElement) error {
	if advice, ok := otherDocuments[e.Name.Local]; ok && p.nesting == 0 {
		return fail(p.place(), "%s", advice)
	}
	if p.nesting++; p.nesting > maxNesting {
		return fail(p.place(), "elements are nested more than %d deep", maxNesting)
	}
	switch e.Name.Local {
	case "property":
		p.current = property{at: p.place()}
		for _, a := range e.Attr {
			p.set(a.Name.Local, a.Value)
		}
	case "name", "value", "final":
		p.text.Reset()
	case "include":
		return p.include(e)
	case "fallback":
		if p.missing == nil {
			p.nesting--
			if err := p.decoder.Skip(); err != nil {
				return p.malformed(err)
			}
		}
		p.missing = nil
	}
	return nil
}

func (p *xmlParser) set(field, text string) {
	switch field {
	case "name":
		p.current.name = text
	case "value":
		p.current.value, p.current.given = text, true
	case "final":
		p.current.final = text == "true"
	}
}

func (p *xmlParser) end(element string) error {
	p.nesting--
	switch text := p.text.String(); {
	case element == "name" && text != "":
		p.set(element, conf.Trim(text))
	case element == "value" && text != "" || element == "final":
		p.set(element, text)
	case element == "include":
		return p.missing
	case element == "property" && p.current.name != "":
		return p.add(p.current)
	}
	return nil
}

func (p *xmlParser) add(properties ...property) error {
	if p.properties = append(p.properties, properties...); len(p.properties) > maxProperties {
		return fail(p.place(), "there are more than %d properties", maxProperties)
	}
	return nil
}
