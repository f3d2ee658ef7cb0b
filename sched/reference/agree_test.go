package reference

import (
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"yarnbox/sched/conf"
)

// recorded is what sched/reference/record saved of real Hadoop's answers.
var recorded = sync.OnceValues(func() (all []recording, err error) {
	files, _ := filepath.Glob("testdata/*.json.gz")
	for _, file := range files {
		var some []recording
		if err := readPacked(file, &some); err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
})

// recordings returns those with the given chance, shortest first.
func recordings(t *testing.T, chance Chance) []recording {
	t.Helper()
	all, err := recorded()
	all = slices.DeleteFunc(slices.Clone(all), func(r recording) bool { return r.Chance != chance })
	if err != nil || len(all) == 0 {
		t.Fatalf("no recordings with %v: %v", chance, err)
	}
	slices.SortStableFunc(all, func(a, b recording) int { return len(a.Steps) - len(b.Steps) })
	return all
}

func (r recording) differenceFrom(s Stream) *Difference {
	return Release{Version: r.Version}.firstDifference(Replay(s), r.Answers)
}

func TestAgreesWithHadoopsRecordings(t *testing.T) {
	for _, r := range recordings(t, Pinned) {
		if d := r.differenceFrom(r.Stream); d != nil {
			t.Errorf("%s on Hadoop %s: %v", r.Name, r.Version, d)
		}
	}
}

// Each of these settings breaks one of the scheduler's rules in yarnbox, and not in the recording.
func TestRecordingsCatchABrokenRule(t *testing.T) {
	for broken, witness := range map[[2]string]string{
		{"skip-stale-nodes", "off"}:                                                    "yarn-10352",
		{"account-from-scheduler-node", "off"}:                                         "yarn-4344",
		{"continue-looking-on-labels", "off"}:                                          "yarn-9449",
		{"reset-counter-anywhere", "on"}:                                               "yarn-9449",
		{"look-before-reserving", "off"}:                                               "yarn-7494",
		{"retry-reservations-first", "off"}:                                            "yarn-7494",
		{"cs.reservations-continue-look-all-nodes", "false"}:                           "yarn-1662",
		{"headroom-counts-other-users", "off"}:                                         "yarn-1662-bystander",
		{"ignore-waiting-users", "off"}:                                                "yarn-4606",
		{"reset-unreserve-amount", "off"}:                                              "yarn-4610",
		{"move-reservations", "off"}:                                                   "yarn-9838",
		{"limit-by-parent", "off"}:                                                     "yarn-3243",
		{"shrink-draining-node", "off"}:                                                "yarn-3223",
		{"cs.node-locality-delay", "0"}:                                                "locality",
		{"cs.maximum-am-resource-percent", "1"}:                                        "lesson-04-am-limit",
		{"yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill", "1"}: "preemption",
	} {
		all := recordings(t, Pinned)
		i := slices.IndexFunc(all, func(r recording) bool { return r.Name == witness && r.Version == modelled })
		if i < 0 {
			t.Fatalf("%s has not been recorded", witness)
		}
		changed := all[i].Stream
		changed.Settings = changed.Settings.Clone()
		changed.Settings.Set(broken[0], broken[1])
		if _, err := conf.Parse(changed.Settings); err != nil {
			t.Fatal(err)
		}
		if all[i].differenceFrom(changed) == nil {
			t.Errorf("with %s=%s, %s still agrees", broken[0], broken[1], witness)
		}
	}
}

// These are the two reasons for which the harness pins Hadoop's chance.
func TestHadoopDiffersFromItself(t *testing.T) {
	pinned := recordings(t, Pinned)
	for _, chance := range unpinned {
		for _, r := range recordings(t, chance) {
			i := slices.IndexFunc(pinned, func(other recording) bool { return other.Name == r.Name })
			if i < 0 || pinned[i].FirstDifference(r.Answers) == nil {
				t.Errorf("%s with %v has no pinned recording that differs", r.Name, chance)
			}
		}
	}
}
