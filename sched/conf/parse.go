package conf

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Parse checks settings as a starting ResourceManager does, and returns what they mean or a *Refusal.
func Parse(settings Settings) (*Config, error) {
	given := settings.Clone()
	settings = given.withRelease()
	c := &Config{given: given, settings: settings, names: settings.Names()}
	var err error
	if c.Switches, err = ParseSwitches(settings); err != nil {
		return nil, err
	}
	if err := store(c.globalKeys(), settings, ""); err != nil {
		return nil, err
	}
	c.derive()
	for _, step := range []func() error{c.checkExpiry, c.readResourceTypes, c.readSorters, c.readUserLimits, c.readQueues, c.readRules} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (c *Config) globalKeys() []Key {
	return slices.Concat(c.schedulerKeys(), c.preemptionKeys(), c.rmKeys(), c.nodeManagerKeys(), c.mapReduceKeys())
}

// store fills each key's field from values, or else from its default. A field
// with neither keeps what it holds. Refusals name the key with prefix before it.
func store(keys []Key, values Settings, prefix string) error {
	for _, key := range keys {
		err := errIgnored
		if text, set := values[key.Name]; set {
			err = key.store(text)
		}
		if errors.Is(err, errIgnored) {
			if key.Default == "" {
				continue
			}
			err = key.store(key.Default)
		}
		if err != nil {
			return refuse(prefix+key.Name, "%v", err)
		}
	}
	return nil
}

// under returns the settings whose names start with prefix, named by the rest.
func (c *Config) under(prefix string) Settings {
	found := Settings{}
	first, _ := slices.BinarySearch(c.names, prefix)
	for _, name := range c.names[first:] {
		rest, ok := strings.CutPrefix(name, prefix)
		if !ok {
			break
		}
		found[rest] = c.settings[name]
	}
	return found
}

// derive fills the fields that follow from other keys.
func (c *Config) derive() {
	if c.RM.HeartbeatInterval <= 0 {
		c.RM.HeartbeatInterval = time.Second // as the NodeManager does
	}
	c.RM.GlobalAMMaxAttempts = cmp.Or(c.RM.GlobalAMMaxAttempts, c.RM.AMMaxAttempts)
	c.Scheduler.StaleAfter = times(c.raw.skipMultiplier, c.RM.HeartbeatInterval)
	c.Scheduler.MaxOffSwitchAssignments = max(1, c.Scheduler.MaxOffSwitchAssignments)
	c.Preemption.Enabled = c.raw.monitor && slices.Contains(c.raw.policies, preemptionPolicy)
	for _, wait := range []*time.Duration{&c.RM.ConnectWait, &c.NodeManager.ConnectWait} {
		if *wait == -time.Millisecond {
			*wait = Forever
		}
	}
	if c.NodeManager.MemoryMB == -1 {
		c.NodeManager.MemoryMB = 8192
	}
	if c.NodeManager.VCores == -1 {
		c.NodeManager.VCores = 8
	}
	for _, task := range []*Task{&c.MapReduce.Map, &c.MapReduce.Reduce} {
		if task.MemoryMB <= 0 {
			task.MemoryMB = memoryForHeap(cmp.Or(task.javaOpts, c.raw.childOpts), c.raw.heapRatio)
		}
	}
}

// HeapOption matches the JVM option that sets the heap's size.
var HeapOption = regexp.MustCompile(`(?:^|\s)-Xmx(\d{1,12})([kKmMgG]?)\b`)

// memoryForHeap returns the size of a task that is given only JVM options.
func memoryForHeap(options string, ratio float32) int64 {
	all := HeapOption.FindAllStringSubmatch(options, -1)
	if all == nil {
		return 1024
	}
	if ratio <= 0 || ratio > 1 {
		ratio = 0.8
	}
	last := all[len(all)-1]
	n, _ := strconv.ParseFloat(last[1], 64)
	heapMB := math.Floor(math.Ldexp(n, map[string]int{"": -20, "k": -10, "g": 10}[strings.ToLower(last[2])]))
	return cmp.Or(int64(min(math.Ceil(float64(float32(heapMB)/ratio)), math.MaxInt32)), 1024)
}

func (c *Config) checkExpiry() error {
	if c.RM.NodeExpiry < c.RM.HeartbeatInterval {
		return refuse(NodeExpiryKey, "%v is shorter than the heartbeat interval, %v", c.RM.NodeExpiry, c.RM.HeartbeatInterval)
	}
	return nil
}

func (c *Config) readUserLimits() error {
	c.Scheduler.MaxParallelAppsByUser = map[string]int{}
	for _, rest := range c.under(cs + "user.").Names() {
		if user, ok := strings.CutSuffix(rest, ".max-parallel-apps"); ok {
			var limit int
			if err := store([]Key{userKey(user, &limit)}, c.settings, ""); err != nil {
				return err
			}
			c.Scheduler.MaxParallelAppsByUser[user] = limit
		}
	}
	return nil
}
