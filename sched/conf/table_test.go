package conf

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestNotes(t *testing.T) {
	for _, test := range []struct{ words, want string }{
		{halves, ""},
		{"root.default.acl_submit_applications=~", "not modelled: access control"},
		{"root.default.maximum-application-lifetime=-1 cs.workflow-priority-mappings=", ""},
		{"root.default.user-limit-facter=2", "did you mean root.default.user-limit-factor?"},
		{"cs.default.user-limit-factor=2", "did you mean root.default.user-limit-factor?"},
		{"cs.node-locality-dely=2", "did you mean cs.node-locality-delay?"},
		{"root.defualt.maximum-capacity=50", "root.queues does not list defualt; did you mean default?"},
		{nested + "root.a.minimum-user-limit-percent=20", "only a leaf reads it"},
		{"root.default.allow-zero-capacity-sum=true", "only a parent reads it"},
		{"root.default.leaf-queue-template.capacity=5", "auto-create-child-queue.enabled is not true"},
		{managed + "root.a.leaf-queue-template.user-limit-factor=5", ""},
		{flexible + "root.*.auto-queue-creation-v2.template.capacity=2w root.a.new.capacity=2w", ""},
		{"root.default.accessible-node-labels=~ root.default.accessible-node-labels.gpu.capacity=100", `the label "gpu" is not among`},
		{absolute + "root.b.capacity=[memory=1024,gpu=1]", "Hadoop skips gpu=1"},
		{absolute + "root.b.maximum-capacity=50", "ignores a percentage"},
		{"yarn.node-labels.enabled=yes", "the default holds"},
		{"yarn.resourcemanager.scheduler.class=org.FairScheduler", "selects FairScheduler"},
	} {
		notes := mustParse(t, test.words).Notes()
		if got := fmt.Sprint(notes); len(notes) != min(1, len(test.want)) || !strings.Contains(got, test.want) {
			t.Errorf("%s: got %s, want %q", test.words, got, test.want)
		}
	}
}

func TestCheckSetting(t *testing.T) {
	for setting, want := range map[string]string{
		"root.a.b.accessible-node-labels.gpu.capacity=3w":    "<nil>",
		"root.a.ordering-policy=priority-utilization":        "<nil>",
		"cs.user.j.doe.max-parallel-apps=2":                  "<nil>",
		"root.a.priority=high":                               "not a whole number",
		"skip-stale-nodes=maybe":                             "neither on nor off",
		"skip-stale-node=on":                                 "did you mean skip-stale-nodes?",
		"root.a.accessible-node-labels.gpu.capcity=1":        "did you mean root.a.accessible-node-labels.gpu.capacity?",
		"yarn.scheduler.capcity.root.a.capacity=1":           "did you mean root.a.capacity?",
		"yarn.nodemanager.resource.memory.mb=1":              "did you mean yarn.nodemanager.resource.memory-mb?",
		"maximum-am-resource-percent=0.5":                    "did you mean cs.maximum-am-resource-percent?",
		"root.a.leaf-queue-template.user-limit-factor=three": "not a number",
	} {
		key, value, _ := strings.Cut(setting, "=")
		if got := fmt.Sprint(CheckSetting(key, value)); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", setting, got, want)
		}
	}
}

func TestComplete(t *testing.T) {
	s := settingsOf(nested)
	for prefix, want := range map[string]string{
		"root.a.":                    "root.a.x.",
		"root.a.x.user-l":            "root.a.x.user-limit-factor",
		"cs.node":                    "cs.node-locality-delay",
		SchedulerPrefix + "root.b.c": SchedulerPrefix + "root.b.capacity",
		"skip-st":                    "skip-stale-nodes",
	} {
		if got := s.Complete(prefix); !slices.Contains(got, want) {
			t.Errorf("%s: got %v, want %s among them", prefix, got, want)
		}
	}
}

func TestUnsetTakesAPrefix(t *testing.T) {
	s := settingsOf(nested)
	s.Unset("root.a.*")
	s.Unset("root.default.*")
	equal(t, "the rest", fmt.Sprint(s.Names()), "["+cs+"root.b.capacity "+cs+"root.queues]")
}
