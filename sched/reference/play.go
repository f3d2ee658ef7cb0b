package reference

import (
	"os"
	"time"
	c "yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/resource"
	"yarnbox/sched/rm"
	"yarnbox/sched/sim"
)

func CaptureFile(p string, _, _ []string) (Stream, error) {
	b, _ := os.ReadFile(p)
	ls, err := c.ParseFile(p, b)
	if err != nil {
		return Stream{}, err
	}
	var cs []c.Command
	for _, l := range ls {
		cs = append(cs, l.Command)
	}
	return Capture(cs)
}
func vec(s c.Size) resource.Vector {
	v := resource.Vector{MemoryMB: s.MemoryMB, VCores: s.VCores}
	for _, a := range s.Custom {
		v.Custom1 = a.Count
	}
	return v
}
func ptr[T any](o c.Optional[T]) *T {
	if o.Given {
		return &o.Value
	}
	return nil
}
func p32(o c.Optional[int]) *int32 {
	if o.Given {
		v := int32(o.Value)
		return &v
	}
	return nil
}
func Capture(cs []c.Command) (Stream, error) {
	set := conf.Stock()
	var w *sim.World
	rec := &recorder{}
	job := func(j c.Job, k sim.Work) {
		w.Submit(sim.JobSpec{Name: j.Name, User: j.User, Queue: j.Queue, Priority: p32(j.Priority), Label: j.Label.Value, AMSize: vec(j.AM), AMLabel: j.AMLabel.Value, AMBeat: ptr(j.AMBeat), Work: k})
	}
	refresh := func(kv ...c.Setting) {
		n := set.Clone()
		for _, s := range kv {
			n.Set(s.Key, s.Value)
		}
		if w == nil || w.RM().RefreshQueues(rm.RefreshQueues{Settings: n}) == nil {
			set = n
		}
	}
	tasks := func(t c.Tasks) sim.Tasks { return sim.Tasks{Count: t.Count.Value, Size: vec(t.Size), Time: t.Time.All} }
	for _, x := range cs {
		if t, ok := x.(c.Try); ok {
			x = t.Command
		}
		if w == nil && x.Role() != c.Config {
			cfg, err := conf.Parse(set)
			if err != nil {
				return Stream{}, err
			}
			w = sim.New(cfg, 1)
			rec.stream = NewStream(set)
			w.RM().SetTap(rec)
		}
		app := func(n string, f func(j *sim.Job)) {
			if j := w.Job(n); j != nil {
				f(j)
			}
		}
		switch x := x.(type) {
		case c.Base:
			set = conf.Settings{}
		case c.Set:
			refresh(x.Settings...)
		case c.QueueStop:
			refresh(c.Setting{Key: x.Queue + ".state", Value: "STOPPED"})
		case c.QueueStart:
			refresh(c.Setting{Key: x.Queue + ".state", Value: "RUNNING"})
		case c.Wait:
			for end := w.Now() + x.Time; w.Step(end); {
				w.RM().TakeChanges()
			}
		case c.LabelAdd:
			w.RM().AddLabel(rm.AddLabel{Name: x.Name, Exclusive: x.Exclusive.Or(true)})
		case c.NodeAdd:
			w.AddNode(sim.NodeSpec{Name: x.Name, Capability: vec(x.Size), Rack: x.Rack, Label: x.Label, Beat: ptr(x.Beat)})
		case c.NodeReconnect:
			w.ReconnectNode(sim.NodeSpec{Name: x.Name, Capability: vec(x.Size), Port: x.Port, HTTPPort: x.HTTPPort})
		case c.NodeKill:
			w.KillNode(x.Name)
		case c.NodeStop:
			w.StopNode(x.Name)
		case c.NodeStart:
			w.StartNode(x.Name)
		case c.NodeBeat:
			w.BeatNode(x.Name)
		case c.NodeIsolate:
			w.IsolateNode(x.Name)
		case c.NodeHeal:
			w.HealNode(x.Name)
		case c.NodeSick:
			w.SickenNode(x.Name)
		case c.NodeWell:
			w.CureNode(x.Name)
		case c.NodeDecommission:
			w.DecommissionNode(x.Name, x.Graceful.Or(true), x.Timeout.Or(time.Hour))
		case c.NodeRecommission:
			w.RecommissionNode(x.Name)
		case c.NodeResize:
			w.ResizeNode(x.Name, vec(x.Size), x.Timeout.Or(rm.Forever))
		case c.NodeLabel:
			w.LabelNode(x.Name, x.Label)
		case c.EventsHold:
			w.RM().HoldEvents(rm.HoldEvents{Hold: true})
		case c.EventsResume:
			w.RM().HoldEvents(rm.HoldEvents{})
		case c.SubmitManual:
			job(x.Job, sim.Manual{})
		case c.SubmitSpark:
			job(x.Job, sim.Spark{Executors: x.Executors.Value, Size: vec(x.Size), Time: x.Time})
		case c.SubmitMapReduce:
			job(x.Job, sim.MapReduce{Maps: tasks(x.Maps), Reduces: tasks(x.Reduces), Splits: x.Splits})
		case c.Ask:
			w.Ask(x.App, sim.Ask{Count: x.Count, Size: vec(x.Size), Priority: p32(x.Priority), Label: x.Label.Value, Hosts: x.Hosts, Racks: x.Racks, Strict: !x.Relax.Or(true), Time: x.Time})
		case c.Finish:
			w.EndContainer(x.App, x.Container, int32(x.Exit))
		case c.Release:
			w.Release(x.App, x.Container)
		case c.Withdraw:
			w.Withdraw(x.App, nil)
		case c.AppFinish:
			w.FinishJob(x.Name)
		case c.AppBlacklist:
			w.Blacklist(x.Name, x.Host, true)
		case c.AppUnblacklist:
			w.Blacklist(x.Name, x.Host, false)
		case c.AppKill:
			app(x.Name, func(j *sim.Job) { w.RM().KillApp(rm.KillApp{App: j.App}) })
		case c.AppMove:
			app(x.Name, func(j *sim.Job) { w.RM().MoveApp(rm.MoveApp{App: j.App, Queue: x.Queue}) })
		case c.AppPriority:
			app(x.Name, func(j *sim.Job) { w.RM().SetPriority(rm.SetPriority{App: j.App, Priority: int32(x.Priority)}) })
		}
	}
	return rec.finish(w.Now()), nil
}
