package hadoop

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"yarnbox/sched/command"
)

// bundle is one configuration file as Ambari, EMR or the ResourceManager gives it in JSON, or a wrapper around several.
type bundle struct {
	Type           string // Ambari's name for the file
	Classification string // EMR's

	Properties              properties
	ConfigurationProperties properties // CloudFormation's
	Property                properties // the reply for scheduler-conf
	Attributes              struct {
		Final map[string]scalar
	} `json:"properties_attributes"`

	Items, Configurations list[json.RawMessage]
	Cluster               list[json.RawMessage] // from aws emr describe-cluster
}

// properties is an object of names and values, or a list of entries.
type properties []property

type entry struct {
	Name, Key string
	Value     scalar
	IsFinal   bool
}

func (ps *properties) UnmarshalJSON(data []byte) error {
	var values map[string]scalar
	if json.Unmarshal(data, &values) == nil && values["name"] == "" {
		for _, name := range slices.Sorted(maps.Keys(values)) {
			// Vendors write the value into XML, where an empty one sets nothing.
			*ps = append(*ps, property{name: strings.TrimSpace(name), value: string(values[name]), given: values[name] != ""})
		}
		return nil
	}
	var entries list[entry]
	err := json.Unmarshal(data, &entries)
	for _, e := range entries {
		*ps = append(*ps, property{name: cmp.Or(e.Name, e.Key), value: string(e.Value), given: true, final: e.IsFinal})
	}
	return err
}

// vendorFile reads the bundles in one JSON object.
type vendorFile struct {
	*reader
	places map[string]command.Place // where each key is last named
	depth  int
}

// maxWrappers is how deep bundles can lie inside each other. Each level is decoded anew.
const maxWrappers = 6

var quotedKey = regexp.MustCompile(`"(yarn|mapred|mapreduce|hadoop)\.[^"]*`)

func (r *reader) readVendor(raw []byte, at command.Place) error {
	v := &vendorFile{reader: r, places: map[string]command.Place{}}
	lines := lineCounter{data: raw, at: at}
	for _, m := range quotedKey.FindAllIndex(raw, maxProperties) {
		v.places[string(raw[m[0]+1:m[1]])] = lines.place(m[0])
	}
	return v.read(raw, at)
}

func (v *vendorFile) read(raw []byte, at command.Place) error {
	var o object
	if json.Unmarshal(raw, &o) == nil && v.depth < maxWrappers &&
		o.has("properties", "property", "ConfigurationProperties", "items", "configurations", "classification", "cluster") {
		return decodeInto(raw, at, v.readBundle)
	}
	found := false
	for _, name := range slices.Sorted(maps.Keys(o)) {
		switch {
		case strings.Contains(name, "."): // the keys themselves
			return decodeInto(raw, at, func(ps properties, at command.Place) error { return v.readBundle(bundle{Properties: ps}, at) })
		case strings.Contains(name, "-") && bytes.HasPrefix(o[name], []byte("{")): // a file in an Ambari blueprint
			found = true
			if err := v.readBlueprint(name, o[name], at); err != nil {
				return err
			}
		}
	}
	if found {
		return nil
	}
	return fail(at, "this JSON is not a REST reply (scheduler, scheduler-conf, nodes), a configuration from Ambari or EMR, "+
		"or a Scheduler Load Simulator trace or topology")
}

func (v *vendorFile) readBlueprint(file string, raw []byte, at command.Place) error {
	return decodeInto(raw, at, func(b bundle, at command.Place) error {
		b.Type = file
		if b.Properties == nil && json.Unmarshal(raw, &b.Properties) != nil {
			return fail(at, "%s holds no properties", file)
		}
		return v.readBundle(b, at)
	})
}

func (v *vendorFile) readBundle(b bundle, at command.Place) error {
	all := slices.Concat(b.Properties, b.ConfigurationProperties, b.Property)
	for i, p := range all {
		all[i].at, all[i].final = cmp.Or(v.places[p.name], at), p.final || b.Attributes.Final[p.name] == "true"
	}
	switch {
	case b.Classification != "":
		v.addClassification(b.Classification, all, at)
	case b.Type != "" && len(all) == 0:
		v.note(at, "Ambari's entry for %s has no properties; ask for it with both its type and its tag", b.Type)
	default:
		v.addProperties(b.Type, all)
	}
	inner := &vendorFile{v.reader, v.places, v.depth + 1}
	for _, raw := range slices.Concat(b.Cluster, b.Items, b.Configurations) {
		if err := inner.read(raw, at); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) addClassification(file string, properties []property, at command.Place) {
	r.note(command.Place{File: at.File}, "EMR lays these keys over files of its own; Hadoop's stock ones are assumed in their place")
	r.overlay(file, properties)
}
