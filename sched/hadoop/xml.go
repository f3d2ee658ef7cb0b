package hadoop

import (
	"bufio"
	"encoding/xml"
	"errors"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/net/html/charset"

	"yarnbox/sched/command"
)

// Limits on XML. Hadoop has none, and overflows its stack on a cycle of includes.
const (
	maxNesting      = 200
	maxIncludeDepth = 20
	maxIncludes     = 10_000
	maxProperties   = 1_000_000
)

// xmlParser follows Hadoop's Configuration: it matches elements by local name, at any depth.
type xmlParser struct {
	*reader
	decoder *xml.Decoder
	path    string
	depth   int // of includes
	nesting int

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

func (r *reader) parseXML(path string, text io.Reader, depth int) ([]property, error) {
	p := &xmlParser{reader: r, decoder: xml.NewDecoder(text), path: path, depth: depth}
	p.decoder.CharsetReader = func(label string, in io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return in, nil // decode has done it
		}
		return charset.NewReaderLabel(label, in)
	}
	for {
		token, err := p.decoder.Token()
		if err == io.EOF {
			return p.properties, nil
		}
		if err != nil {
			return nil, p.malformed(err)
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

func (p *xmlParser) malformed(err error) error {
	syntax, ok := errors.AsType[*xml.SyntaxError](err)
	switch {
	case !ok:
		return p.place().Wrap(err)
	case strings.Contains(syntax.Msg, "entity"): // the message would quote the value
		return fail(p.place(), "malformed XML: an & starts no standard entity; write it as &amp;")
	case strings.Contains(syntax.Msg, "UTF-8"):
		return fail(p.place(), "malformed XML: this line is not UTF-8, and the file declares no other encoding")
	}
	return fail(p.place(), "malformed XML: %s", syntax.Msg)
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
		p.set(element, strings.TrimSpace(text))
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

// include reads a file in place. One that is missing is an error only if no fallback follows.
func (p *xmlParser) include(e xml.StartElement) error {
	var href string
	for _, a := range e.Attr {
		if a.Name.Local == "href" {
			href = a.Value
		}
	}
	p.includes++
	switch {
	case href == "":
		return nil
	case p.depth >= maxIncludeDepth:
		return fail(p.place(), "includes are nested more than %d deep; does %s include itself?", maxIncludeDepth, href)
	case p.includes > maxIncludes || p.done > p.total+xmlFormat.limit:
		return fail(p.place(), "the limit is %d included files, of %d MB in all", maxIncludes, xmlFormat.limit/megabyte)
	}
	path, err := p.locate(href)
	if p.missing = err; err != nil {
		return nil
	}
	return p.open(path, func(f *format, text *bufio.Reader) error {
		if f != xmlFormat {
			return fail(p.place(), "the included file %s is not XML", href)
		}
		properties, err := p.parseXML(path, text, p.depth+1)
		if err != nil {
			return err
		}
		return p.add(properties...)
	})
}

func (p *xmlParser) locate(href string) (string, error) {
	path := href
	if u, err := url.Parse(href); err == nil && len(u.Scheme) > 1 { // one letter is a Windows drive
		if u.Scheme != "file" || u.Host != "" {
			return "", fail(p.place(), "this includes a URL, and nothing is fetched from a network; save it as a local file")
		}
		path = u.Path + u.Opaque
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(p.path), path)
	}
	if _, err := os.Stat(path); err != nil {
		return "", fail(p.place(), "cannot include %s, and there is no fallback: %v", href, withoutPath(err))
	}
	return path, nil
}
