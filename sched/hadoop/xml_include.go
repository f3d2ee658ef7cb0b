package hadoop

import (
	"encoding/xml"
	"net/url"
	"os"
	"path/filepath"
)

// Limits on includes. Hadoop has none, and overflows its stack on a cycle.
const (
	maxIncludeDepth = 20
	maxIncludes     = 10_000
)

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
	return p.open(path, func(f *format, text *text) error {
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
