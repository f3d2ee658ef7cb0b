// Yarnbox is a terminal sandbox for Hadoop YARN's CapacityScheduler.
package main

import (
	"bufio"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/adrg/xdg"
	"github.com/alecthomas/kong"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/term"
	"github.com/muesli/termenv"
	"github.com/posener/complete"
	"github.com/willabides/kongplete"

	"yarnbox/model"
	"yarnbox/sched/check"
	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/hadoop"
	"yarnbox/sched/hunt"
	"yarnbox/sched/phrase"
	"yarnbox/sched/scenario"
	"yarnbox/views"
)

//go:embed presets/*.scenario
var embedded embed.FS

var presets, _ = fs.Sub(embedded, "presets")

// defaultPreset is what opens when no source is named.
const defaultPreset = "busy"

// The exit statuses other than 0.
const (
	exitFound       = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

// errFound ends a command whose report has already told of a failed expect or a find.
var errFound = errors.New("found")

type commandLine struct {
	Version kong.VersionFlag `help:"Print the version."`

	Open       openCmd       `cmd:"" default:"withargs" help:"Open the sandbox. The word \"open\" can be left out."`
	Run        runCmd        `cmd:"" help:"Play a run with no screen, and print how it ends."`
	List       listCmd       `cmd:"" help:"List the presets."`
	Check      checkCmd      `cmd:"" help:"Say whether Hadoop would accept a configuration, and what it means."`
	Export     exportCmd     `cmd:"" help:"Write a run's settings as a capacity-scheduler.xml."`
	Record     recordCmd     `cmd:"" help:"Record a run for asciinema."`
	Hunt       huntCmd       `cmd:"" help:"Play random runs, and write each distinct finding as a short scenario."`
	Shrink     shrinkCmd     `cmd:"" help:"Cut a run down to the few lines that bring its finding."`
	Completion completionCmd `cmd:"" help:"Print the lines that make a shell complete yarnbox's arguments."`
}

func main() {
	switch err := execute(os.Args[1:]); {
	case errors.Is(err, errFound):
		os.Exit(exitFound)
	case errors.Is(err, context.Canceled):
		os.Exit(exitInterrupted)
	case err != nil:
		views.WriteError(os.Stderr, err)
		os.Exit(exitBadInput)
	}
}

func newParser() *kong.Kong {
	return kong.Must(&commandLine{},
		kong.Name("yarnbox"),
		kong.Description("A sandbox for Hadoop YARN's CapacityScheduler.\n\n"+
			"With no arguments it opens a small busy cluster. Sources are presets, scenario files and Hadoop's files or folders."),
		kong.Vars{"version": "yarnbox " + cmp.Or(version, commit())},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 120}),
		kong.Help(help))
}

// help adds the sandbox's flags to the top page, as they go with no command.
func help(options kong.HelpOptions, ctx *kong.Context) error {
	if err := kong.DefaultHelpPrinter(options, ctx); err != nil || ctx.Selected() != nil {
		return err
	}
	open, err := kong.Trace(ctx.Kong, []string{"open"})
	if err != nil {
		return err
	}
	fmt.Fprintln(ctx.Stdout)
	return kong.DefaultHelpPrinter(options, open)
}

// version is set in a release. Other builds take it from git.
var version string

func commit() string {
	info, _ := debug.ReadBuildInfo()
	for _, s := range info.Settings {
		if s.Key == "vcs.revision" {
			return fmt.Sprintf("0.0.0-%.12s", s.Value)
		}
	}
	return "0.0.0-dev"
}

func execute(args []string) error {
	parser := newParser()
	if os.Getenv("COMP_LINE") != "" {
		return completeLine(parser)
	}
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:], "--help")
	}
	chosen, err := parser.Parse(args)
	if err != nil {
		return fmt.Errorf("%w (see --help)", err)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C does not wait
	chosen.BindTo(ctx, (*context.Context)(nil))
	return chosen.Run()
}

// overrides are the flags of every command that takes a source.
type overrides struct {
	Set []setting `placeholder:"KEY=VALUE" predictor:"setting" sep:"none" help:"Set a Hadoop key or a switch at start-up, over what the sources say."`
	Fix []string  `placeholder:"NAME" predictor:"fix" help:"Turn on one of the sources' fixes."`
}

type setting command.Setting

func (s *setting) UnmarshalText(text []byte) error {
	parsed, err := command.ParseSetting(string(text))
	*s = setting(parsed)
	return err
}

func (o overrides) loader(assumeNodes bool) scenario.Loader {
	loader := scenario.Loader{Presets: presets, Fixes: o.Fix, AssumeNodes: assumeNodes}
	for _, s := range o.Set {
		loader.Settings = append(loader.Settings, command.Setting(s))
	}
	return loader
}

func load(ctx context.Context, loader scenario.Loader, sources []string) (*scenario.Script, error) {
	status := newStatus()
	defer status.Clear()
	loader.Progress = status.Loading
	return loader.Load(ctx, sources...)
}

// sources are the arguments of a command that needs at least one.
type sources struct {
	Sources []string `arg:"" name:"source" predictor:"source" help:"Presets, scenario files and Hadoop's files or folders, read from left to right."`
	overrides
}

func (s sources) play(ctx context.Context, loader scenario.Loader) (*scenario.Run, error) {
	script, err := load(ctx, loader, s.Sources)
	if err != nil {
		return nil, err
	}
	status := newStatus()
	defer status.Clear()
	return scenario.Play(ctx, script, scenario.Options{Progress: status.Playing})
}

// comparing is the flag that gives a run a second side.
type comparing struct {
	Compare []string `placeholder:"FIX" predictor:"fix" sep:"none" xor:"log" help:"Play a second side beside the first, with this fix or with KEY=VALUE."`
}

func (c comparing) start(script *scenario.Script, options scenario.Options) (*scenario.Run, error) {
	run := scenario.New(script, options)
	if len(c.Compare) == 0 {
		return run, nil
	}
	var variant scenario.Variant
	for _, word := range c.Compare {
		switch s, err := command.ParseSetting(word); {
		case err == nil:
			variant.Settings = append(variant.Settings, s)
		case variant.Fix != "":
			return nil, errors.New("--compare takes one fix; turn others on for both sides with --fix")
		default:
			variant.Fix = word
		}
	}
	return run, run.Compare(variant)
}

// output is where a command writes a file.
type output struct {
	Output string `short:"o" placeholder:"FILE" predictor:"file" help:"Write this file, and not the standard output."`
	Force  bool   `help:"Overwrite the file without asking."`
}

func (o output) write(ctx context.Context, text string) error {
	if o.Output == "" || o.Output == "-" {
		_, err := io.WriteString(os.Stdout, text)
		return err
	}
	err := scenario.Save(o.Output, text, o.Force)
	if !errors.Is(err, fs.ErrExist) {
		return err
	}
	old, unread := os.ReadFile(o.Output)
	harmless := unread == nil && (len(old) == 0 || string(old) == text)
	if harmless || onTerminal(os.Stdin, os.Stderr) && views.Confirm(ctx, os.Stdin, os.Stderr, "Overwrite "+o.Output+"?") {
		return scenario.Save(o.Output, text, true)
	}
	return fmt.Errorf("%w; --force overwrites it", err)
}

func onTerminal(in, out *os.File) bool { return term.IsTerminal(in.Fd()) && term.IsTerminal(out.Fd()) }

// columns is the width of a terminal, and 0 for anything else.
func columns(file *os.File) int {
	width, _, _ := term.GetSize(file.Fd())
	return width
}

func newStatus() *views.Status { return views.NewStatus(os.Stderr, columns(os.Stderr)) }

func newKeeper() *scenario.Keeper { return scenario.NewKeeper(filepath.Join(xdg.StateHome, "yarnbox")) }

type openCmd struct {
	Sources []string `arg:"" optional:"" name:"source" predictor:"source" help:"Presets, scenario files and Hadoop's files or folders, read from left to right."`
	overrides
	comparing
	Resume  bool   `help:"Carry on with the last run that you acted in."`
	Present bool   `help:"Show the quiet layout for a talk."`
	ByHand  bool   `help:"Pause at the actions that the scenario leaves to you."`
	Paused  bool   `help:"Open with time stopped."`
	Mouse   bool   `negatable:"" default:"true" help:"Use the mouse. Without it, the terminal can select text."`
	Theme   string `enum:"auto,dark,light" default:"auto" help:"The terminal's background: ${enum}."`
	Plain   bool   `help:"Draw with ASCII symbols and 16 colours."`
}

func (c *openCmd) Run(ctx context.Context, line *kong.Context) error {
	keeper := newKeeper()
	defer keeper.Wait()
	sources, err := c.sources(keeper)
	if err != nil {
		return err
	}
	script, err := load(ctx, c.loader(true), sources)
	if err != nil {
		return cmp.Or(misspeltCommand(line, sources[0]), err)
	}
	run, err := c.start(script, scenario.Options{History: true})
	if err == nil && !c.Resume { // work by hand comes back even with its settings half made
		err = refusalAtStart(ctx, script)
	}
	if err != nil {
		return err
	}
	if !onTerminal(os.Stdin, os.Stdout) {
		return fmt.Errorf("the sandbox needs a terminal; without one, use: yarnbox run %s", strings.Join(sources, " "))
	}
	options := model.Options{
		Loader: c.loader(true), Keeper: keeper, Theme: c.theme(),
		Present: c.Present, ByHand: c.ByHand, Paused: c.Paused, Mouse: c.Mouse,
	}
	if err := cmp.Or(keeper.Keep(run), model.Run(run, options)); err != nil {
		return err
	}
	if kept, err := keeper.Close(); err != nil {
		views.WriteError(os.Stderr, err)
	} else if kept != "" {
		fmt.Fprintln(os.Stderr, "Your work is kept. yarnbox --resume brings it back.")
	}
	return nil
}

func (c *openCmd) sources(keeper *scenario.Keeper) ([]string, error) {
	switch {
	case c.Resume && len(c.Sources) > 0:
		return nil, errors.New("--resume takes no source; yarnbox list --kept names the runs to open as one")
	case c.Resume:
		path, err := keeper.Resume()
		return []string{path}, err
	case len(c.Sources) == 0:
		return []string{defaultPreset}, nil
	}
	return c.Sources, nil
}

// refusalAtStart spares the user a sandbox whose cluster cannot start.
func refusalAtStart(ctx context.Context, script *scenario.Script) error {
	status := newStatus()
	defer status.Clear()
	trial := scenario.New(script, scenario.Options{Progress: status.Playing})
	trial.Aim(scenario.ToTime(0), scenario.OnRefusal)
	return cmp.Or(trial.Arrive(ctx), trial.StartupFault())
}

// misspeltCommand explains a first word that was taken for a source, and was meant for a command.
func misspeltCommand(line *kong.Context, word string) error {
	var names []string
	for _, child := range line.Model.Children {
		names = append(names, child.Name)
	}
	if _, err := os.Stat(word); err == nil || phrase.Nearest(word, names) == "" || phrase.Nearest(word, presetNames()) != "" {
		return nil
	}
	return command.Unknown("command", word, names)
}

func (c *openCmd) theme() views.Theme {
	// WithTTY keeps a set CI variable from turning the colours off.
	profile := termenv.NewOutput(os.Stdout, termenv.WithTTY(true)).EnvColorProfile()
	if c.Plain {
		profile = max(profile, termenv.ANSI)
	}
	return views.Theme{Profile: profile, Plain: c.Plain, Light: c.Theme == "light" || c.Theme == "auto" && !lipgloss.HasDarkBackground()}
}

type runCmd struct {
	sources
	comparing
	JSON  bool `xor:"format" help:"Print the final state as JSON."`
	Log   bool `xor:"format,log" help:"Print the ResourceManager's log."`
	Solve bool `help:"Also play the solutions of a lesson's tasks."`
}

func (c *runCmd) Run(ctx context.Context) error {
	script, err := load(ctx, c.loader(false), c.Sources)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	status := newStatus()
	options := scenario.Options{Progress: status.Playing}
	if c.Log {
		options = scenario.Options{Log: views.LogTo(out)}
	}
	run, err := c.start(script, options)
	if err == nil {
		err = run.Finish(ctx)
	}
	if err == nil && c.Solve {
		err = run.Solve(ctx)
	}
	if status.Clear(); err != nil {
		return err
	}
	switch {
	case c.JSON:
		err = views.WriteJSON(out, run)
	case !c.Log:
		views.WriteSummary(out, run, columns(os.Stdout))
	}
	if err := cmp.Or(err, out.Flush()); err != nil {
		return err
	}
	if c.JSON || c.Log {
		views.WriteNotices(os.Stderr, run, columns(os.Stderr))
	}
	if run.Failed() {
		return errFound
	}
	return nil
}

type listCmd struct {
	Kept bool `help:"List the runs kept for --resume instead, newest first."`
}

func (c *listCmd) Run() error {
	out := bufio.NewWriter(os.Stdout)
	if c.Kept {
		views.WriteKeptRuns(out, newKeeper().List())
	} else {
		views.WritePresets(out, scenario.Loader{Presets: presets}.List())
	}
	return out.Flush()
}

type checkCmd struct{ sources }

func (c *checkCmd) Run(ctx context.Context) error {
	loader := c.loader(true)
	loader.Strict = true
	run, err := c.play(ctx, loader)
	if err != nil {
		return check.Verdict(err)
	}
	script := run.Script()
	return check.Write(os.Stdout, check.Subject{
		Scheduler: run.World().RM().Scheduler(), Assumed: script.Assumed, Notes: script.Notes, Origins: script.Origins,
	})
}

type exportCmd struct {
	sources
	output
}

func (c *exportCmd) Run(ctx context.Context) error {
	run, err := c.play(ctx, c.loader(false))
	if err != nil {
		return err
	}
	var text strings.Builder
	if err := hadoop.Export(&text, run.Settings()); err != nil {
		return err
	}
	return c.write(ctx, text.String())
}

type recordCmd struct {
	sources
	comparing
	output
	Present bool          `help:"Record the quiet layout for a talk."`
	Speed   float64       `placeholder:"N" help:"Play this many cluster seconds a second. Otherwise the captions set the pace."`
	Length  time.Duration `placeholder:"5m" help:"Stretch or squeeze the recording, captions and all, to about this time."`
	Width   int           `default:"120" help:"The screen's width in columns."`
	Height  int           `default:"36" help:"The screen's height in rows."`
	Theme   string        `enum:"dark,light" default:"dark" help:"The player's background: ${enum}."`
}

func (c *recordCmd) Run(ctx context.Context) error {
	script, err := load(ctx, c.loader(true), c.Sources)
	if err != nil {
		return err
	}
	run, err := c.start(script, scenario.Options{History: true})
	if err != nil {
		return err
	}
	var cast strings.Builder
	theme := views.Theme{Profile: termenv.TrueColor, Light: c.Theme == "light"}
	recording := model.Recording{Width: c.Width, Height: c.Height, Theme: theme, Present: c.Present, Speed: c.Speed, Length: c.Length}
	if err := model.Record(ctx, &cast, run, recording); err != nil {
		return err
	}
	return c.write(ctx, cast.String())
}

// sought narrows down the findings that count.
type sought struct {
	Kind diagnose.Kind `help:"Heed only findings of this kind, such as progress."`
	Rule diagnose.Rule `help:"Heed only findings with this rule, such as queue-maximum."`
}

func (s sought) Validate() error {
	return cmp.Or(among("kind of finding", s.Kind, diagnose.Kinds()), among("rule", s.Rule, diagnose.Rules()))
}

func among[W ~string](what string, word W, valid []W) error {
	if word == "" || slices.Contains(valid, word) {
		return nil
	}
	var names []string
	for _, name := range valid {
		names = append(names, string(name))
	}
	return command.Unknown(what, string(word), names)
}

type huntCmd struct {
	Sources []string `arg:"" optional:"" name:"source" predictor:"source" help:"The settings and nodes to hunt on. Without any, each run gets a small random cluster."`
	overrides
	sought
	Seed   uint64        `default:"1" help:"The source of all chance."`
	Runs   int           `placeholder:"N" help:"Stop after this many runs: 2000, unless --time is given."`
	Time   time.Duration `placeholder:"1m" help:"Stop after this long."`
	Output string        `short:"o" default:"." placeholder:"FOLDER" predictor:"file" help:"Write the scenarios here."`
}

func (c *huntCmd) Run(ctx context.Context) error {
	if c.Runs < 0 || c.Time < 0 {
		return errors.New("--runs and --time cannot be negative")
	}
	if c.Runs == 0 && c.Time == 0 {
		c.Runs = 2000
	}
	script, err := load(ctx, c.loader(false), c.Sources)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	options := hunt.Options{Script: script, Seed: c.Seed, Runs: c.Runs, Time: c.Time, Kind: c.Kind, Rule: c.Rule}
	report := views.NewHuntReport(os.Stdout, columns(os.Stdout), newStatus(), options)
	var unwritten error
	options.Progress = report.Progress
	options.Found = func(found hunt.Found) {
		path, err := found.Write(c.Output)
		if err != nil {
			unwritten, path = err, ""
			stop()
		}
		report.Found(found, path)
	}
	result, err := hunt.Search(ctx, options)
	if err != nil {
		return err
	}
	if report.End(result); len(result.Found) > 0 {
		return cmp.Or(unwritten, errFound)
	}
	return nil
}

type shrinkCmd struct {
	sources
	Output string `short:"o" default:"." placeholder:"PATH" predictor:"file" help:"A folder to write into, a name that ends in .scenario, or - for the standard output."`
	Force  bool   `help:"Overwrite that file without asking."`
	sought
}

func (c *shrinkCmd) Run(ctx context.Context) error {
	run, err := c.play(ctx, c.loader(false))
	if err != nil {
		return err
	}
	status := newStatus()
	found, err := hunt.Shrink(ctx, run.Commands(), hunt.ShrinkOptions{
		Kind: c.Kind, Rule: c.Rule,
		Progress: func(commands int) { status.Show(-1, "Shrinking: %d commands left", commands) },
	})
	if status.Clear(); err != nil {
		return err
	}
	path, out := c.Output, os.Stdout
	if path == "-" {
		out = os.Stderr
	}
	if path == "-" || filepath.Ext(path) == ".scenario" {
		err = output{path, c.Force}.write(ctx, found.Text())
	} else {
		path, err = found.Write(path)
	}
	if err == nil {
		views.WriteShrunk(out, columns(out), found, path)
	}
	return err
}

type completionCmd struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"One of ${enum}."`
}

// Each shell asks yarnbox itself, with the line so far in COMP_LINE.
func (c *completionCmd) Run() error {
	_, err := fmt.Println(map[string]string{
		"bash": "complete -C yarnbox yarnbox",
		"zsh":  "autoload -U +X bashcompinit && bashcompinit && complete -C yarnbox yarnbox",
		"fish": "complete -c yarnbox -f -a '(COMP_LINE=(commandline -cp) yarnbox)'",
	}[c.Shell])
	return err
}

func completeLine(parser *kong.Kong) error {
	files := complete.PredictFiles("*")
	source := complete.PredictOr(files, complete.PredictSet(presetNames()...))
	root, err := kongplete.Command(parser, kongplete.WithPredictors(map[string]complete.Predictor{
		"file": files, "source": source, "fix": complete.PredictFunc(fixNames),
		"setting": complete.PredictFunc(func(a complete.Args) []string { return conf.Stock().Complete(a.Last) }),
	}))
	root.Args, root.Flags = source, root.Sub["open"].GlobalFlags
	complete.New("yarnbox", root).Complete()
	return err
}

func presetNames() (names []string) {
	for _, preset := range (scenario.Loader{Presets: presets}).List() {
		names = append(names, preset.Name)
	}
	return names
}

// fixNames looks only in scenarios, since Hadoop's files have no fixes and can be slow to read.
func fixNames(line complete.Args) (names []string) {
	for _, word := range line.Completed {
		if !strings.HasSuffix(word, ".scenario") && !slices.Contains(presetNames(), word) {
			continue
		}
		if script, err := (scenario.Loader{Presets: presets}).Load(context.Background(), word); err == nil {
			names = append(names, scenario.New(script, scenario.Options{}).Vocabulary()(command.KindFix)...)
		}
	}
	return names
}
