package rm

import (
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/conf"
	"yarnbox/sched/resource"
)

// rig carries out a transcript's commands. Nothing happens by itself: each
// heartbeat and each container's start and end is a command.
type rig struct {
	*ResourceManager
	t        testing.TB
	out      strings.Builder
	shown    *regexp.Regexp
	settings conf.Settings
	hosts    map[string]*host
}

type host struct {
	id        sched.NodeID
	running   []sched.ContainerID
	completed []ContainerStatus
}

// words are a command's arguments: bare ones by position, then flags and key=value pairs.
type words []string

func (w words) has(flag string) bool { return slices.Contains(w, flag) }

func (w words) text(key string) string {
	for _, word := range w {
		if value, found := strings.CutPrefix(word, key+"="); found {
			return value
		}
	}
	return ""
}

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

func duration(text string) time.Duration {
	d, err := time.ParseDuration(text)
	if err != nil {
		return Forever
	}
	return d
}

// size reads GB, as in 4, or GB and vcores, as in 4/2.
func size(text string) resource.Vector {
	gb, vcores, _ := strings.Cut(text, "/")
	return resource.Vector{MemoryMB: int64(number(gb)) * 1024, VCores: int64(max(number(vcores), 1))}
}

// container reads app.attempt.seq, or a prefix of that.
func container(text string) sched.ContainerID {
	parts := strings.Split(text+"..", ".")
	return sched.ContainerID{App: sched.AppID(number(parts[0])), Attempt: int32(number(parts[1])), Seq: int32(number(parts[2]))}
}

var shorten = strings.NewReplacer("_1700000000000", "")

func (r *rig) print(format string, args ...any) {
	r.out.WriteString(strings.TrimSpace(shorten.Replace(fmt.Sprintf(format, args...))) + "\n")
}

func (r *rig) report(err error) {
	if err != nil {
		r.print("error: %v", err)
	}
}

func (r *rig) adopt(manager *ResourceManager) {
	r.ResourceManager = manager
	r.SetLog(func(line LogLine) {
		if r.shown != nil && r.shown.MatchString(line.String()) {
			r.print("%v", line)
		}
	}, slog.LevelInfo)
}

func (r *rig) drain() {
	for !r.Idle() {
		r.Step()
	}
	r.TakeChanges()
}

func (r *rig) wait(until time.Duration) {
	for r.drain(); r.NextTimer() <= until; r.drain() {
		r.SetNow(r.NextTimer())
		r.FireTimer()
	}
	r.SetNow(until)
}

func (r *rig) state() string {
	parts := []string{fmt.Sprintf("cluster %d/%d", r.scheduler.Cluster.MemoryMB, r.scheduler.Cluster.VCores)}
	for id := range sched.NodeID(r.NodeCount()) {
		part := fmt.Sprint(r.Node(id).Host, " ", r.Node(id).State)
		if n := r.scheduler.Node(id); n != nil {
			part += fmt.Sprintf(" %d of %d", n.Used.MemoryMB, n.Total.MemoryMB)
		}
		parts = append(parts, part)
	}
	for _, a := range r.apps {
		parts = append(parts, fmt.Sprintf("app %d %v %v", int32(a.ID), a.Reported(), a.FinalStatus))
	}
	return strings.Join(parts, "; ")
}

func (r *rig) do(command words) {
	run, known := commands[command[0]]
	if !known {
		r.t.Fatalf("unknown command %q", command[0])
	}
	run(r, command[1:])
	if r.ResourceManager == nil {
		return
	}
	r.drain()
	for _, order := range r.TakeOrders() {
		if order.Kind == StopAM {
			r.print("order: stop %v", order.Container.ID)
		}
	}
}

func (r *rig) parse(w words) *conf.Config {
	for _, setting := range w {
		key, value, _ := strings.Cut(setting, "=")
		r.settings.Set(key, value)
	}
	config, err := conf.Parse(r.settings)
	if err != nil {
		r.t.Fatal(err)
	}
	return config
}

var commands = map[string]func(*rig, words){
	"start": func(r *rig, w words) {
		r.settings, r.hosts = conf.Stock(), map[string]*host{}
		r.settings.Set("cs.maximum-am-resource-percent", "1")
		r.adopt(New(r.parse(w), 1))
	},
	"switch": func(r *rig, w words) { r.SetSwitches(SetSwitches{r.parse(w).Switches}) },
	"refresh": func(r *rig, w words) {
		r.parse(w)
		r.report(r.RefreshQueues(RefreshQueues{r.settings.Clone()}))
	},
	"show":  func(r *rig, w words) { r.shown = regexp.MustCompile(strings.Join(w, " ")) },
	"state": func(r *rig, _ words) { r.print("%s", r.state()) },
	"at":    func(r *rig, w words) { r.wait(duration(w[0])) },
	"hold":  func(r *rig, w words) { r.HoldEvents(HoldEvents{Hold: w.has("on")}) },
	"events": func(r *rig, _ words) {
		for _, e := range r.SchedulerEvents() {
			r.print("%s", r.Describe(e))
		}
	},

	"register": (*rig).register,
	"beat":     (*rig).beat,
	"unregister": func(r *rig, w words) {
		r.Unregister(Unregister{Node: r.hosts[w[0]].id, Supervised: w.has("supervised")})
	},
	"resize": func(r *rig, w words) {
		r.report(r.Resize(Resize{r.hosts[w[0]].id, size(w[1]), duration(w.text("timeout"))}))
	},
	"label":        func(r *rig, w words) { r.report(r.AddLabel(AddLabel{w[0], !w.has("shared")})) },
	"relabel":      func(r *rig, w words) { r.report(r.Relabel(Relabel{w[0], w[1]})) },
	"decommission": func(r *rig, w words) { r.Decommission(w[0], w.has("graceful"), duration(w.text("timeout"))) },
	"recommission": func(r *rig, w words) { r.Recommission(w[0]) },

	"submit": func(r *rig, w words) {
		_, err := r.Submit(Submit{User: "ann", AMSize: size(w[0]), Queue: w.text("queue"), AMLabel: w.text("label"), MaxAttempts: number(w.text("attempts"))})
		r.report(err)
	},
	"launch":   (*rig).launch,
	"allocate": (*rig).allocateFor,
	"finish":   func(r *rig, w words) { r.report(r.FinishAM(FinishAM{container(w[0]).AttemptID(), StatusSucceeded})) },
	"kill":     func(r *rig, w words) { r.KillApp(KillApp{container(w[0]).App}) },
	"move":     func(r *rig, w words) { r.report(r.MoveApp(MoveApp{container(w[0]).App, w[1]})) },
	"priority": func(r *rig, w words) { r.report(r.SetPriority(SetPriority{container(w[0]).App, int32(number(w[1]))})) },
}

// register with "recovered" reports the host's containers and their apps, and otherwise forgets them.
func (r *rig) register(w words) {
	h := &host{}
	in := Register{
		Host: w[0], Port: 1, HTTPPort: number(w.text("http")), Rack: "/rack",
		Capability: size(w[1]), Healthy: !w.has("sick"),
	}
	if w.has("recovered") {
		h = r.hosts[w[0]]
		h.change(w)
		in.Running, in.Completed = h.running, h.completed
		for _, id := range h.running {
			in.Apps = addOnce(in.Apps, id.App)
		}
	}
	reply, err := r.Register(in)
	if r.report(err); err == nil {
		h.id, r.hosts[w[0]] = reply.Node, h
	}
}

// change starts +ID, ends -ID=EXIT and loses ?ID.
func (h *host) change(w words) {
	h.completed = nil
	for _, word := range w {
		name, exit, _ := strings.Cut(word[1:], "=")
		switch id := container(name); word[0] {
		case '+':
			h.running = append(slices.Clip(h.running), id)
		case '-':
			h.completed = append(h.completed, ContainerStatus{id, int32(number(exit))})
			fallthrough
		case '?':
			h.running = remove(slices.Clone(h.running), id)
		}
	}
}

func (r *rig) beat(w words) {
	h := r.hosts[w[0]]
	h.change(w)
	var reply HeartbeatReply
	r.Heartbeat(&Heartbeat{h.id, !w.has("sick"), w.has("out-of-step"), h.running, h.completed}, &reply)
	if reply.Action != ActionNormal {
		r.print("reply: %v", reply.Action)
	}
	r.printLists("kill %v", reply.KillContainers, "clean up %v", reply.FinishedApps)
	if reply.Capability != nil {
		r.print("reply: size %v", *reply.Capability)
	}
}

// printLists takes pairs of a format and a slice, and leaves out the empty slices.
func (r *rig) printLists(pairs ...any) {
	for pair := range slices.Chunk(pairs, 2) {
		if fmt.Sprint(pair[1]) != "[]" {
			r.print("reply: "+pair[0].(string), pair[1])
		}
	}
}

func (r *rig) launch(w words) {
	id := container(w[0]).AttemptID()
	r.LaunchResult(LaunchResult{id, w.has("fails")})
	if r.drain(); !w.has("fails") {
		_, err := r.RegisterAM(RegisterAM{id})
		r.report(err)
	}
}

func (r *rig) allocateFor(w words) {
	in := Allocate{Attempt: container(w[0]).AttemptID()}
	if count, gb, asks := strings.Cut(w.text("ask"), "x"); asks {
		in.Asks = []sched.Ask{{Key: sched.Key{Priority: 1}, Place: sched.Anywhere, Size: size(gb), Count: number(count), Relax: true}}
	}
	if id := w.text("release"); id != "" {
		in.Releases = []sched.ContainerID{container(id)}
	}
	reply, err := r.Allocate(in)
	r.report(err)
	for _, c := range reply.Allocated {
		r.print("reply: %v on %s", c.ID, r.Node(c.Node).Host)
	}
	r.printLists("completed %v", reply.Completed, "nodes %v", reply.UpdatedNodes, "preempt %v", reply.Preempt)
}
