package hadoop

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"yarnbox/sched/conf"
)

type xmlProperty struct {
	// Hadoop takes an empty value only as an attribute.
	Empty *string `xml:"value,attr"`
	Name  string  `xml:"name"`
	Value string  `xml:"value,omitempty"`
}

// Export writes every scheduler key, modelled or not, as a capacity-scheduler.xml. The other
// Hadoop keys belong in other files, so a comment lists them. Switches are left out.
func Export(w io.Writer, settings conf.Settings) error {
	var document struct {
		XMLName    xml.Name      `xml:"configuration"`
		Comment    string        `xml:",comment"`
		Properties []xmlProperty `xml:"property"`
	}
	var others strings.Builder
	for _, name := range settings.Names() {
		switch value := settings[name]; {
		case isSchedulerKey(name):
			p := xmlProperty{Name: name, Value: value}
			if value == "" {
				p.Empty = &value
			}
			document.Properties = append(document.Properties, p)
		case used(name):
			fmt.Fprintf(&others, "    %s=%s\n", name, value)
		}
	}
	if others.Len() > 0 {
		document.Comment = " The run also had these keys, which belong in Hadoop's other files:\n" + strings.ReplaceAll(others.String(), "--", "- - ") + "  "
	}
	text, err := xml.MarshalIndent(document, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}
