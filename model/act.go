package model

import (
	"context"
	"errors"
	"fmt"

	"yarnbox/sched/command"
	"yarnbox/sched/phrase"
	"yarnbox/sched/scenario"
	"yarnbox/views"
)

// perform does a command that needs no form.
func (s *sandbox) perform(verb string, given values) {
	c, err := command.Lookup(verb).Build(given)
	if err == nil {
		err = s.execute(c)
	}
	s.report(err)
}

// execute does each command once all before it has played out. Every key, form and typed line comes
// through here. The error is that of the first command, if its turn is now.
func (s *sandbox) execute(commands ...command.Command) error {
	c, rest := commands[0], commands[1:]
	if s.seeking() {
		s.backlog = append(s.backlog, commands...)
		return nil
	}
	s.halt()
	if load, ok := c.(command.Load); ok {
		s.load(load.Path, rest)
		return nil
	}
	asked, branches := s.isScripted(c), len(s.run.Branches())
	if c.Role() == command.Time {
		s.leaveScript()
	} else if !asked && c.Role() != command.Story {
		s.spareScript()
	}
	err := s.run.Do(c)
	if _, ok := errors.AsType[*scenario.StartupError](err); ok {
		s.ask("Replay the run?", fmt.Sprintf("%v\n\nReplay the run from its start with this setting? The run as it is stays as a branch.", err),
			func() { s.replayWith(c) })
		return nil
	}
	if err != nil {
		return err
	}
	s.echo(c, branches)
	s.followed.submitted = jobSubmittedBy(c)
	s.motion, s.backlog = &motion{label: command.SpecOf(c).Verb}, rest
	if c.Role() == command.Time {
		s.playing = false
	} else if asked {
		s.play()
	}
	return nil
}

// echo shows the line behind an action, with a remark if it needs one.
func (s *sandbox) echo(c command.Command, branchesBefore int) {
	line := command.Format(c)
	s.remember(line)
	if len(s.run.Branches()) > branchesBefore {
		line += "  # starts a branch; b lists them"
	} else if s.inLesson() && !s.playing && c.Role() != command.Time {
		line += "  # space lets time run"
	}
	s.ui.Echo = views.Echo{Kind: views.EchoCommand, Text: line}
}

func (s *sandbox) replayWith(c command.Command) {
	s.pause()
	s.spareScript()
	branches := len(s.run.Branches())
	if err := s.run.DoAtStartup(c); err != nil {
		s.report(err)
		return
	}
	s.echo(c, branches)
	s.motion = &motion{label: "replaying"}
}

// load reads Hadoop files or a scenario into the run as it stands.
func (s *sandbox) load(path string, rest []command.Command) {
	s.pause()
	line := command.Format(command.Load{Path: path})
	s.remember(line)
	loader, settings, started := s.options.Loader, s.run.Settings().Clone(), s.run.Started()
	inBackground(s, "loading "+path, func(ctx context.Context, w *work) (*scenario.Script, error) {
		loader.Progress = w.progress
		return loader.LoadInto(ctx, settings, started, expandHome(path))
	}, func(script *scenario.Script) {
		s.halt()
		s.spareScript()
		err := s.run.DoAll(script)
		if _, ok := errors.AsType[*scenario.StartupError](err); ok {
			s.ask("Open it instead?", fmt.Sprintf("%v\n\nOpen %s as a run of its own? This one is kept.", err, path), func() { s.openSource(path) })
			return
		}
		if s.report(err); err != nil {
			return
		}
		s.ui.Echo = views.Echo{Kind: views.EchoCommand, Text: line}
		s.takeNotes(script.Notes)
		s.motion, s.backlog = &motion{label: "loading " + path}, rest
	})
}

// paste takes a line to the prompt. Several lines are a scenario, such as one from a ticket.
func (s *sandbox) paste(text string) {
	if !severalLines(text) {
		s.promptWith(command.Printable(text))
		return
	}
	const name = "the pasted text"
	data := []byte(text)
	lines, err := command.ParseFile(name, data)
	if s.report(err); err != nil || len(lines) == 0 {
		return
	}
	var commands []command.Command
	for _, line := range lines {
		commands = append(commands, line.Command)
	}
	s.pick("Pasted: "+phrase.Count(len(lines), "command"), []option{
		{views.Choice{Name: "open", About: "as a run of its own"}, func() { s.openText(name, data, s.report) }},
		{views.Choice{Name: "do", About: "here and now, in this run"}, func() { s.report(s.execute(commands...)) }},
	})
}
