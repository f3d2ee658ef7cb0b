package sim

import (
	"maps"
	"slices"

	"yarnbox/sched/conf"
)

// blacklist holds the hosts on which too many of a MapReduce job's tasks have failed.
type blacklist struct {
	failures map[string]int
	hosts    []string // only grows
	ignored  bool     // it covers too much of the cluster
	told     int      // how many of the hosts the ResourceManager has on its list
}

// blame counts a failure, and reports whether it put the host on the list.
func (b *blacklist) blame(host string, settings *conf.MapReduce) bool {
	if !settings.Blacklisting || slices.Contains(b.hosts, host) {
		return false
	}
	if b.failures == nil {
		b.failures = map[string]int{}
	}
	if b.failures[host]++; b.failures[host] < settings.MaxFailuresPerHost {
		return false
	}
	b.hosts = append(b.hosts, host)
	return true
}

func (b *blacklist) refuses(host string) bool { return !b.ignored && slices.Contains(b.hosts, host) }

// news gives the changes that the ResourceManager has yet to hear.
func (b *blacklist) news() (add, remove []string) {
	if b.ignored {
		return nil, b.hosts[:b.told]
	}
	return b.hosts[b.told:], nil
}

// sent notes that the news has gone, and weighs the list against the cluster's size.
func (b *blacklist) sent(nodes int, settings *conf.MapReduce) {
	if b.told = len(b.hosts); b.ignored {
		b.told = 0
	}
	if nodes > 0 && settings.BlacklistIgnorePercent >= 0 {
		b.ignored = int(float32(len(b.hosts))/float32(nodes)*100) >= settings.BlacklistIgnorePercent
	}
}

func (b *blacklist) unshare() { b.failures, b.hosts = maps.Clone(b.failures), slices.Clip(b.hosts) }
