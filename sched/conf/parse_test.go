package conf

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"yarnbox/sched/resource"
)

const dominant = "cs.resource-calculator=" + resourcePackage + "DominantResourceCalculator "

// settingsOf lays key=value words over the stock file. A ~ in a value stands for a space.
func settingsOf(words string) Settings {
	s := Stock()
	for _, word := range strings.Fields(words) {
		key, value, _ := strings.Cut(word, "=")
		s.Set(key, strings.ReplaceAll(value, "~", " "))
	}
	return s
}

func mustParse(t *testing.T, words string) *Config {
	t.Helper()
	c, err := Parse(settingsOf(words))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

const (
	ab       = "root.queues=a,b "
	halves   = ab + "root.a.capacity=50 root.b.capacity=50 "
	nested   = halves + "root.a.queues=x root.a.x.capacity=100 "
	absolute = ab + "root.a.capacity=[memory=4Gi,vcores=4] root.b.capacity=[memory=1024,vcores=1] "
	managed  = halves + "root.a.auto-create-child-queue.enabled=true "
	flexible = ab + "root.a.capacity=1w root.b.capacity=1w root.a.auto-queue-creation-v2.enabled=true "
)

// verdicts holds settings, and the key that a refusal names if Hadoop refuses them.
var verdicts = []struct{ words, refused string }{
	{"root.queues=", "root.queues"},
	{"root.capacity=7", ""},
	{"root.default.capacity=~100.0f~", ""},
	{"root.default.capacity=100%", "root.default.capacity"},
	{"root.default.capacity=101", "root.default.capacity"},
	{"root.default.queues=~", "root.default.queues"},
	{"root.default.maximum-capacity=250", ""},
	{ab + "root.a.capacity=50 root.b.capacity=49.96", ""},
	{ab + "root.a.capacity=50 root.b.capacity=49.9", "root.queues"},
	{ab, "root.queues"},
	{ab + "root.allow-zero-capacity-sum=true", ""},
	{ab + "root.a.capacity=100 root.b.queues=x root.b.x.capacity=100", "root.b.capacity"},
	{ab + "root.a.capacity=100 root.b.queues=x", ""},
	{ab + "root.a.capacity=50 root.b.capacity=1w", "root.queues"},
	{ab + "root.a.capacity=10001w", "root.a.capacity"},
	{ab + "root.a.capacity=1w root.a.queues=x", ""},
	{ab + "root.a.capacity=50 root.b.capacity=[memory=1024]", ""},
	{ab + "root.a.capacity=[memory=1024] root.b.capacity=50", "root.queues"},
	{absolute, ""},
	{absolute + "root.a.maximum-capacity=[memory=2Gi,vcores=4]", "root.a.capacity"},
	{absolute + dominant + "root.a.maximum-capacity=[memory=2Gi,vcores=8]", ""},
	{absolute + "root.a.queues=x root.a.x.capacity=100", "root.a.capacity"},
	{absolute + "root.a.queues=x root.a.x.capacity=[memory=5Gi,vcores=1]", "root.a.capacity"},
	{absolute + "root.a.queues=x root.a.maximum-capacity=[memory=8Gi] root.a.x.capacity=[memory=1Gi] root.a.x.maximum-capacity=[memory=9Gi]", "root.a.x.maximum-capacity"},
	{absolute + "root.a.accessible-node-labels.gpu.capacity=100", "root.a.accessible-node-labels.gpu.capacity"},
	{absolute + "root.a.capacity=[memory=1.5Gi]", "root.a.capacity"},
	{halves + "root.a.accessible-node-labels.gpu.capacity=100", ""},
	{halves + "root.a.accessible-node-labels.gpu.capacity=60", "root.queues"},
	{halves + "root.gone.accessible-node-labels.gpu.capacity=100", "root.gone.accessible-node-labels.gpu.capacity"},
	{halves + "root.a.accessible-node-labels.gpu=100", "root.a.accessible-node-labels.gpu"},
	{halves + "root.a.accessible-node-labels.gpu.capacity=100 root.a.accessible-node-labels.gpu.maximum-capacity=-1", "root.a.accessible-node-labels.gpu.maximum-capacity"},
	{nested + "root.a.accessible-node-labels=gpu root.a.x.accessible-node-labels=ssd", "root.a.x.accessible-node-labels"},
	{nested + "root.a.accessible-node-labels=gpu root.a.x.accessible-node-labels=*", "root.a.x.accessible-node-labels"},
	{halves + "root.a.accessible-node-labels=gpu root.a.default-node-label-expression=ssd", "root.a.default-node-label-expression"},
	{"root.default.state=stopped", ""},
	{"root.default.state=DRAINING", "root.default.state"},
	{"root.default.state=RUNNING~", "root.default.state"},
	{nested + "root.state=STOPPED root.a.x.state=RUNNING", "root.a.x.state"},
	{"root.default.maximum-allocation-mb=9000", "root.default.maximum-allocation-mb"},
	{"root.default.maximum-allocation=memory=4G,vcores=5", "root.default.maximum-allocation"},
	{"root.default.maximum-allocation=memory=4Gi", "root.default.maximum-allocation"},
	{"root.user-settings.ann.weight=2", "root.default.user-settings.ann.weight"},
	{"root.user-settings.ann.weight=2 cs.minimum-user-limit-percent=50", ""},
	{"root.default.ordering-policy=utilization", "root.default.ordering-policy"},
	{"root.ordering-policy=fair", "root.ordering-policy"},
	{"root.default.max-parallel-apps=~3", "root.default.max-parallel-apps"},
	{"root.default.maximum-allocation=~", "root.default.maximum-allocation"},
	{"root.default.acl_application_max_priority=[user=ann~max_priority=2]", ""},
	{"root.default.acl_application_max_priority=[user=ann]", "root.default.acl_application_max_priority"},
	{ab + "root.a.capacity=[memory=2w,vcores=2w] root.b.capacity=50", "root.queues"},
	{"root.user-limit-factor=much", ""},
	{"root.default.user-limit-factor=much", "root.default.user-limit-factor"},
	{"root.default.default-application-lifetime=20 root.maximum-application-lifetime=10", "root.default.default-application-lifetime"},
	{"yarn.scheduler.minimum-allocation-mb=0x400 cs.rack-locality-full-reset=yes", ""},
	{"yarn.scheduler.minimum-allocation-mb=0", "yarn.scheduler.minimum-allocation-mb"},
	{"yarn.scheduler.maximum-allocation-mb=8g", "yarn.scheduler.maximum-allocation-mb"},
	{NodeExpiryKey + "=500", NodeExpiryKey},
	{"yarn.resource-types=yarn.io/gpu", "cs.resource-calculator"},
	{dominant + "yarn.resource-types=vcores", "yarn.resource-types"},
	{"cs.multi-node-sorting.policy.names=default", ""},
	{"cs.multi-node-sorting.policy.names=mine", "cs.multi-node-sorting.policy.mine.class"},
	{"cs.multi-node-sorting.policy=default", "cs.multi-node-sorting.policy.default.class"},
	{"cs.queue-mappings=u:%user:%user", ""},
	{"cs.queue-mappings=u:ann", "cs.queue-mappings"},
	{"cs.queue-mappings=u:ann:nowhere", "cs.queue-mappings"},
	{"cs.queue-mappings=u:%user:default.%user", "cs.queue-mappings"},
	{nested + "cs.queue-mappings=g:staff:a", "cs.queue-mappings"},
	{`cs.mapping-rule-format=json cs.mapping-rule-json={"rules":[{"type":"group","matches":"*","policy":"user"}]}`, "cs.mapping-rule-json"},
	{managed + "cs.queue-mappings=u:ann:a.ann", ""},
	{managed + "root.a.leaf-queue-template.capacity=[memory=1024]", "root.a.leaf-queue-template.capacity"},
	{managed + "root.a.reservable=true", "root.a.reservable"},
}

func TestVerdicts(t *testing.T) {
	for _, v := range verdicts {
		_, err := Parse(settingsOf(v.words))
		refused := ""
		if r, ok := errors.AsType[*Refusal](err); ok {
			refused = ShortKey(r.Key)
		}
		if refused != v.refused {
			t.Errorf("%s: got %v, want a refusal of %q", v.words, err, v.refused)
		}
	}
}

func TestAWrongSumNamesItsLikelyCause(t *testing.T) {
	for words, want := range map[string]string{
		"root.b.capacity=50 root.accessible-node-labels.old.capacity=-1": "root.accessible-node-labels.old.capacity: any value",
		"root.b.capacty=50":                     `a 50 + b 0; is "root.b.capacty" meant to be root.b.capacity?`,
		"root.b.capacity=20 root.c.capacity=30": "root.c.capacity does not count, because root.queues does not list c",
		"root.B.capacity=50":                    "root.B.capacity does not count",
	} {
		if _, err := Parse(settingsOf(ab + "root.a.capacity=50 " + words)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", words, err)
		}
	}
}

func TestLimitsAreOurOwn(t *testing.T) {
	labels := func(n int) (words string) {
		for i := range n {
			words += fmt.Sprintf(" root.accessible-node-labels.l%d.capacity=1", i)
		}
		return words
	}
	deep := ""
	for i := range MaxQueueDepth + 1 {
		deep += " root" + strings.Repeat(".a", i) + ".queues=a"
	}
	for want, words := range map[string]string{
		"100000 queues":       "root.queues=" + strings.Repeat("a,", MaxQueues),
		"500 labels":          labels(maxLabels + 1),
		"queues times labels": "root.queues=" + strings.Repeat("a,", maxShares/10) + labels(10),
		"50 levels":           deep,
	} {
		_, err := Parse(settingsOf(words))
		if r, ok := errors.AsType[*Refusal](err); !ok || !r.Ours || !strings.Contains(r.Reason, want) {
			t.Errorf("got %v, want the limit of %s", err, want)
		}
	}
}

func TestDefaultsAndDerivedValues(t *testing.T) {
	c := mustParse(t, "yarn.am.liveness-monitor.expiry-interval-ms=15M mapred.reduce.tasks=7 mapreduce.map.java.opts=-Xmx1g~-Xmx2g")
	equal(t, "minimum", c.Scheduler.MinAllocation, resource.Vector{MemoryMB: 1024, VCores: 1})
	equal(t, "stale after", c.Scheduler.StaleAfter, 2*time.Second)
	equal(t, "AM expiry", c.RM.AMExpiry, 15*time.Minute)
	equal(t, "global attempts", c.RM.GlobalAMMaxAttempts, 2)
	equal(t, "node memory", c.NodeManager.MemoryMB, 8192)
	equal(t, "reduces", c.MapReduce.Reduces, 7)
	equal(t, "map memory", c.MapReduce.Map.MemoryMB, 2560)
	equal(t, "reduce memory", c.MapReduce.Reduce.MemoryMB, 1024)
}

func TestInheritance(t *testing.T) {
	c := mustParse(t, nested+"yarn.resourcemanager.scheduler.monitor.enable=true cs.user-limit-factor=3 "+
		"root.ordering-policy=priority-utilization root.a.user-limit-factor=9 root.a.disable_preemption=true "+
		"root.a.maximum-allocation-mb=2048 root.a.user-settings.ann.b.weight=0.5 "+
		"root.default-node-label-expression=gpu root.a.accessible-node-labels=gpu")
	a, x, b := c.queues.byPath["root.a"], c.queues.byPath["root.a.x"], c.queues.byPath["root.b"]
	equal(t, "a's ordering", a.ByPriority, true)
	equal(t, "x's factor, which is the global one", x.UserLimitFactor, 3)
	equal(t, "x's protection", x.PreemptionDisabled, true)
	equal(t, "b's protection", b.PreemptionDisabled, false)
	equal(t, "x's maximum allocation", x.MaxAllocation, resource.Vector{MemoryMB: 2048, VCores: 4})
	equal(t, "x's weight for ann.b", x.UserWeights["ann.b"], 0.5)
	equal(t, "x's labels", fmt.Sprint(x.AnyLabel, x.Labels), "false [gpu]")
	equal(t, "b's default label", b.DefaultLabel, "gpu")
	equal(t, "the default label under a narrower list", x.DefaultLabel, "")
}

func TestShares(t *testing.T) {
	c := mustParse(t, ab+"root.a.capacity=70 root.b.capacity=30 root.a.maximum-capacity=-1")
	equal(t, "70% of 10240 MB", resource.Vector{MemoryMB: 10240}.Scale(float64(c.queues.byPath["root.a"].Shares[0].Capacity)).MemoryMB, 7167)

	c = mustParse(t, absolute+dominant+"yarn.resource-types=yarn.io/gpu root.a.maximum-capacity=[memory=8Gi,vcores=8] "+
		"root.a.queues=x root.a.x.capacity=[memory=4G,vcores=2,gpu=1] root.b.capacity=[memory=1,yarn.io/gpu=2]")
	x := c.queues.byPath["root.a.x"].Shares[0]
	equal(t, "x's minimum", x.Min, resource.Vector{MemoryMB: 3814, VCores: 2})
	equal(t, "x's maximum", x.Max, resource.Vector{MemoryMB: 8192, VCores: 8})
	equal(t, "b's GPUs", c.queues.byPath["root.b"].Shares[0].Min.Custom1, 2)
}

func TestDominantChecksDependOnTheTotal(t *testing.T) {
	c := mustParse(t, absolute+dominant+"root.a.maximum-capacity=[memory=2Gi,vcores=8]")
	total := resource.Vector{MemoryMB: 8192, VCores: 100}
	if c.CheckResources(total, func(string) resource.Vector { return total }) == nil {
		t.Error("half of the memory passed as less than a quarter of it")
	}
}

func TestTemplates(t *testing.T) {
	child := func(c *Config, parent *Queue, name string, leaf bool) *Queue {
		q, err := c.DynamicQueue(parent, name, leaf)
		if err != nil {
			t.Fatal(err)
		}
		return q
	}
	c := mustParse(t, managed+"root.a.leaf-queue-template.capacity=25 root.a.leaf-queue-template.ordering-policy=fair")
	q := child(c, c.queues.byPath["root.a"], "ann", true)
	equal(t, "a managed leaf", fmt.Sprint(q.Path, q.Shares[0].Capacity, q.AppOrdering == Fair, q.UserLimitFactor), "root.a.ann0.25 true 1")

	const v2 = ".auto-queue-creation-v2."
	c = mustParse(t, flexible+"root.a"+v2+"template.capacity=2w root.a"+v2+"leaf-template.capacity=3w root.a.*"+v2+"template.capacity=5w root.a.own.capacity=7w")
	a := c.queues.byPath["root.a"]
	q = child(c, a, "ann", true)
	equal(t, "a flexible leaf", [3]float32{q.Shares[0].Weight, q.UserLimitFactor, q.Shares[0].AMPercent}, [3]float32{3, -1, 1})
	equal(t, "a leaf with its own key", child(c, a, "own", true).Shares[0].Weight, 7)
	team := child(c, a, "team", false)
	equal(t, "a parent", team.Shares[0].Weight, 2)
	equal(t, "a leaf under a wildcard", child(c, team, "bob", true).Shares[0].Weight, 5)
}

func TestPlace(t *testing.T) {
	const (
		legacy = managed + "root.queues=a,b,default root.default.capacity=0 hadoop.user.group.static.mapping.overrides=bob=staff,b;eve=ops " +
			"cs.queue-mappings=u:ann:b,g:staff:%secondary_group,g:ops:%primary_group,u:%user:a.%user "
		json = halves + `cs.mapping-rule-format=json cs.mapping-rule-json={"rules":[` +
			`{"type":"application","matches":"mine","policy":"reject"},` +
			`{"type":"user","matches":"*","policy":"setDefaultQueue","value":"root.b"},` +
			`{"type":"user","matches":"*","policy":"user","parentQueue":"root"},` +
			`{"type":"user","matches":"ann","policy":"specified","fallbackResult":"placeDefault"}]}`
	)
	for _, test := range []struct{ words, user, name, queue, want string }{
		{legacy, "ann", "", "default", "root.b"},
		{legacy, "ann", "", "other", "other"},
		{legacy + "cs.queue-mappings-override.enable=true", "ann", "", "other", "root.b"},
		{legacy, "bob", "", "default", "root.b"},
		{legacy, "eve", "", "default", "root.default"},
		{legacy + ab, "eve", "", "default", ""},
		{legacy, "j.doe", "", "default", "root.a.j_dot_doe"},
		{json, "a", "mine", "default", ""},
		{json, "a", "", "default", "root.a"},
		{json, "ann", "", "default", "root.b"},
		{json, "bob", "", "default", "default"},
		{"root.default.reservable=true", "ann", "", "default", "root.default.default-default"},
	} {
		c := mustParse(t, test.words)
		got, err := c.Place(test.user, test.name, test.queue, &c.queues)
		if got.Queue != test.want || (err != nil) != (test.want == "") {
			t.Errorf("%+v: got %v, %v", test, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, v := range verdicts {
		f.Add(v.words)
	}
	f.Add(flexible + "root.a.auto-queue-creation-v2.template.capacity=2w")
	f.Fuzz(func(t *testing.T, words string) {
		s := settingsOf(words)
		for name, value := range s {
			_ = CheckSetting(name, value)
			s.Complete(name)
		}
		c, err := Parse(s)
		if err != nil {
			return
		}
		c.Notes()
		if p, err := c.Place("ann", "sort", "default", &c.queues); err == nil && p.Queue == "" {
			t.Error("an app was placed nowhere")
		}
		for _, q := range c.queues.all {
			_, _ = c.DynamicQueue(q, "ann", true)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for _, queues := range []int{1, 500, 5000} {
		s, names := Stock(), make([]string, queues)
		for i := range names {
			names[i] = fmt.Sprint("q", i)
			s.Set("root."+names[i]+".capacity", "1w")
			s.Set("root."+names[i]+".user-limit-factor", "2")
		}
		s.Set("root.queues", strings.Join(names, ","))
		b.Run(fmt.Sprint(queues), func(b *testing.B) {
			for b.Loop() {
				if _, err := Parse(s); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
