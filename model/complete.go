package model

import (
	"slices"
	"strings"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/views"
)

// completions are the lines that finish the last word of a line.
func (s *sandbox) completions(line string) []string {
	start := strings.LastIndexByte(line, ' ') + 1
	spec := command.SpecOfLine(line[:start])
	if spec == nil || spec.Verb != "set" && spec.Verb != "unset" {
		return command.Complete(line, s.run.Vocabulary())
	}
	var lines []string
	for _, word := range s.settingWords(line[start:], when(spec.Verb == "set", "=")) {
		lines = append(lines, line[:start]+word)
	}
	return lines
}

// settingWords finishes a key or its value. Nobody remembers how Hadoop's keys begin, so any part of one will do.
func (s *sandbox) settingWords(part, suffix string) (words []string) {
	if name, value, ok := strings.Cut(part, "="); ok {
		key, _ := conf.Lookup(name)
		for _, choice := range key.Choices {
			if containsFold(choice, value) {
				words = append(words, name+"="+choice)
			}
		}
		return words
	}
	names := s.run.Settings().Complete(part)
	if len(names) == 0 {
		names = s.keysHolding(part)
	}
	for _, name := range names[:min(len(names), mostOptions)] {
		words = append(words, name+when(!strings.HasSuffix(name, "."), suffix))
	}
	return words
}

func (s *sandbox) keysHolding(part string) (names []string) {
	for _, name := range s.run.Settings().Complete("") {
		if containsFold(name, part) {
			names = append(names, name)
		}
	}
	for _, key := range conf.Keys() {
		_, property, ofQueue := strings.Cut(key.Name, "<queue>")
		if !ofQueue || strings.Contains(property, "<") || !containsFold(property, part) {
			continue
		}
		for q := range s.scheduler().Queues() {
			if q.Parent != nil {
				names = append(names, q.Path()+property)
			}
		}
	}
	return names
}

func containsFold(text, part string) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(part))
}

// describeCompletion explains the last word of a line.
func (s *sandbox) describeCompletion(line string) views.Choice {
	word := line[strings.LastIndexByte(line, ' ')+1:]
	choice := views.Choice{Name: word}
	spec := command.SpecOfLine(line)
	if spec == nil {
		return choice
	}
	name, value, isPair := strings.Cut(word, "=")
	option := slices.IndexFunc(spec.Fields, func(f command.Field) bool { return f.Name == name })
	switch {
	case spec.Verb == line:
		choice.About = spec.Help
	case value != "":
		choice.Name = value
	case isPair && option >= 0:
		choice.About = spec.Fields[option].Help
	case isPair:
		choice.About = s.keyHelp(name)
	}
	return choice
}

// keyHelp describes a key or a switch, and its value now.
func (s *sandbox) keyHelp(name string) string {
	if sw, ok := conf.LookupSwitch(name); ok {
		return "(" + sw.Value(s.run.Settings()) + ") " + sw.Text
	}
	key, _ := conf.Lookup(name)
	value, set := s.run.Settings()[conf.FullKey(name)]
	if !set {
		value = key.Default
	}
	return when(value != "", "("+value+") ") + key.Help
}
