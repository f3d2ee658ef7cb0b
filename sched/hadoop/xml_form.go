package hadoop

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"yarnbox/sched/conf"
)

// xmlForm holds what it takes to find the faults that stop Hadoop's parser, and that encoding/xml lets pass.
type xmlForm struct {
	utf16, begun, rooted, entities bool
	namespaces                     map[string]bool
}

var declaredEncoding = regexp.MustCompile(`encoding\s*=\s*["']([^"']+)`)

func isUTF16(label string) bool { return strings.HasPrefix(strings.ToLower(label), "utf-16") }

func (p *xmlParser) checkForm(token xml.Token) error {
	first := !p.begun
	p.begun = true
	switch t := token.(type) {
	case xml.ProcInst:
		if t.Target == "xml" && !first {
			return p.tolerate("nothing may come before <?xml, not even a blank line")
		}
		if m := declaredEncoding.FindSubmatch(t.Inst); t.Target == "xml" && m != nil && isUTF16(string(m[1])) != p.utf16 {
			return p.tolerate("the file is not saved in the encoding that it declares; save it as UTF-8, and declare that")
		}
	case xml.Directive:
		p.entities = p.entities || bytes.Contains(t, []byte("<!ENTITY"))
	case xml.Comment:
		if !utf8.Valid(t) {
			return p.tolerate(notUTF8)
		}
	case xml.CharData:
		if p.nesting == 0 && len(bytes.TrimSpace(t)) > 0 {
			return p.refuse("there is text outside <configuration>")
		}
	case xml.StartElement:
		return p.checkElement(t)
	}
	return nil
}

func (p *xmlParser) checkElement(e xml.StartElement) error {
	if p.nesting == 0 && p.rooted {
		return p.refuse("this element lies outside <configuration>")
	}
	p.rooted = true
	for _, a := range e.Attr {
		if a.Name.Space == "xmlns" || a.Name.Local == "xmlns" {
			p.namespaces[a.Value] = true
		}
	}
	if e.Name.Space != "" && !p.namespaces[e.Name.Space] {
		return p.tolerate(`this element's prefix is not declared; an include needs xmlns:xi="http://www.w3.org/2001/XInclude" on <configuration>`)
	}
	return nil
}

func (p *xmlParser) refuse(fault string) error {
	return p.place().Wrap(&conf.Refusal{Reason: "malformed XML: " + fault})
}

// tolerate is for a fault that leaves the meaning plain.
func (p *xmlParser) tolerate(fault string) error {
	if p.Strict {
		return p.refuse(fault)
	}
	p.note(p.place(), "Hadoop could not read this file: %s", fault)
	return nil
}

const notUTF8 = "this line is not UTF-8, and the file declares no other encoding"

// knownTag matches a complaint that quotes only Hadoop's own names of elements.
var knownTag = regexp.MustCompile(`^(unexpected end element|element <` + tags + `> closed by) </` + tags + `>$`)

const tags = `(configuration|property|name|value|description|final|source|include|fallback)`

// malformed passes on no message that could quote a value, since a stray < or & is often part of a password.
func (p *xmlParser) malformed(err error) error {
	syntax, ok := errors.AsType[*xml.SyntaxError](err)
	switch {
	case errors.Is(err, io.EOF):
		return p.refuse("there is no <configuration>")
	case !ok:
		return p.place().Wrap(err)
	case strings.HasPrefix(syntax.Msg, "invalid character entity") && p.entities:
		return fail(p.place(), "entities that a DOCTYPE declares are not read; expand them first, as `xmllint --noent` does")
	case strings.HasPrefix(syntax.Msg, "invalid character entity"):
		return p.refuse("an & starts no standard entity; write it as &amp;")
	case syntax.Msg == "invalid UTF-8":
		return p.refuse(notUTF8)
	case strings.HasPrefix(syntax.Msg, "unexpected EOF"):
		return p.refuse("the file ends before all its elements are closed")
	case strings.HasPrefix(syntax.Msg, "illegal character code"):
		return p.refuse("this line holds a control character")
	case knownTag.MatchString(syntax.Msg) || strings.HasSuffix(syntax.Msg, "not allowed in comments"):
		return p.refuse(syntax.Msg)
	}
	return p.refuse("a tag here is misspelt or not closed; in a value, write < as &lt;")
}
