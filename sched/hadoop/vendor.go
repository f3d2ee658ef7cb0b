package hadoop

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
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

func (r *reader) readVendor(raw []byte, o object, at command.Place) error {
	if o.has("properties", "property", "ConfigurationProperties", "items", "configurations", "classification") {
		return decodeInto(raw, at, r.readBundle)
	}
	found := false
	for _, name := range slices.Sorted(maps.Keys(o)) {
		switch {
		case strings.Contains(name, "."): // the keys themselves
			return decodeInto(raw, at, func(ps properties, at command.Place) error { return r.readBundle(bundle{Properties: ps}, at) })
		case strings.Contains(name, "-") && bytes.HasPrefix(o[name], []byte("{")): // a file in an Ambari blueprint
			found = true
			if err := r.readBlueprint(name, o[name], at); err != nil {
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

func (r *reader) readBlueprint(file string, raw []byte, at command.Place) error {
	return decodeInto(raw, at, func(b bundle, at command.Place) error {
		b.Type = file
		if b.Properties == nil && json.Unmarshal(raw, &b.Properties) != nil {
			return fail(at, "%s holds no properties", file)
		}
		return r.readBundle(b, at)
	})
}

func (r *reader) readBundle(b bundle, at command.Place) error {
	all := slices.Concat(b.Properties, b.ConfigurationProperties, b.Property)
	for i, p := range all {
		all[i].at, all[i].final = at, p.final || b.Attributes.Final[p.name] == "true"
	}
	switch {
	case b.Classification != "":
		r.addClassification(b.Classification, all, at)
	case b.Type != "" && len(all) == 0:
		r.note(at, "Ambari's entry for %s has no properties; ask for it with both its type and its tag", b.Type)
	default:
		r.addProperties(b.Type, all)
	}
	for _, raw := range slices.Concat(b.Items, b.Configurations) {
		if err := decodeInto(raw, at, func(o object, at command.Place) error { return r.readVendor(raw, o, at) }); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) addClassification(file string, properties []property, at command.Place) {
	r.note(command.Place{File: at.File}, "EMR lays these keys over files of its own; Hadoop's stock ones are assumed in their place")
	r.overlay(file, properties)
}
