package hadoop

import (
	"fmt"
	"slices"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/phrase"
)

func (r *reader) finishLog() error {
	l := &r.log
	l.events = slices.DeleteFunc(l.events, func(e logEvent) bool { return e.commands == nil })
	for _, e := range l.events {
		for _, c := range e.commands {
			r.timeline = append(r.timeline, event{e.at - l.events[0].at, command.Line{Command: c, Place: e.place}})
		}
	}
	if len(l.events) > 0 {
		r.spaceHeartbeats(l.events[len(l.events)-1].at-l.events[0].at, command.Place{File: l.events[0].place.File})
	}
	if l.partial.File != "" {
		r.note(l.partial, "some nodes registered before the log begins; they are left out, and their size is taken off each logged total")
	}
	if l.restarted.File != "" {
		r.note(l.restarted, "a restart of the ResourceManager is not modelled; every node stops here, and comes back when it registers again")
	}
	return nil
}

// maxHeartbeats is about as many as play in a second or two.
const maxHeartbeats = 10_000_000

// spaceHeartbeats keeps a week of a large cluster from taking minutes to play. No total depends
// on the interval, since each event of the log is played at its own time.
func (r *reader) spaceHeartbeats(span time.Duration, at command.Place) {
	given := func(key string) bool { return r.site.properties[key].given || r.Settings[key] != "" }
	if r.Started || len(r.trace.jobs) > 0 || given(conf.HeartbeatKey) || given(conf.NodeExpiryKey) {
		return
	}
	interval := time.Second
	for _, longer := range []time.Duration{10 * time.Second, time.Minute, 5 * time.Minute} {
		if int64(span/interval)*int64(len(r.log.order)) > maxHeartbeats {
			interval = longer
		}
	}
	if interval > time.Second {
		r.overlay("", []property{{name: conf.HeartbeatKey, value: fmt.Sprint(interval.Milliseconds()), given: true, at: at}})
		r.note(at, "to play so long a log quickly, nodes heartbeat every %s; to run jobs too, load it with --set %s=1000",
			phrase.Duration(interval), conf.HeartbeatKey)
	}
}
