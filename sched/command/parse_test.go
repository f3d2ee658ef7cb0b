package command

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"yarnbox/sched/conf"
)

func mustParse(t *testing.T, line string) Command {
	t.Helper()
	c, err := Parse(line)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return c
}

func TestParseGivesTypedValues(t *testing.T) {
	for line, want := range map[string]Command{
		"  # only a comment": nil,
		"node add nm mem=1.5G vcores=4 count=3 beat=0s": NodeAdd{
			Name: "nm", Size: Size{MemoryMB: 1536, VCores: 4}, Count: 3, Beat: Some(time.Duration(0)),
		},
		"node label nm1 -": NodeLabel{Name: "nm1"},
		"submit mapreduce sort reduces=0 map-time=9.2s,7:10.2s splits=a+b,c": SubmitMapReduce{
			Job:     Job{Name: "sort"},
			Maps:    Tasks{Time: Times{All: 9200 * time.Millisecond, Except: []TaskTime{{7, 10200 * time.Millisecond}}}},
			Reduces: Tasks{Count: Some(0)},
			Splits:  [][]string{{"a", "b"}, {"c"}},
		},
		`set root.queues=a,b cs.queue-mappings= x="a b=c" unset=root.c.capacity`: Set{
			Settings: []Setting{{conf.SchedulerPrefix + "root.queues", "a,b"}, {conf.SchedulerPrefix + "queue-mappings", ""}, {"x", "a b=c"}},
			Remove:   []string{conf.SchedulerPrefix + "root.c.capacity"},
		},
		"until no finding churn and queue root.a used_mb >= 4G within=5m": Until{
			Condition: Condition{
				{Subject: OfFinding, Name: "churn", Operator: NotEqual},
				{Subject: OfQueue, Name: "root.a", Field: "used_mb", Operator: AtLeast, Value: "4G"},
			},
			Within: 5 * time.Minute,
		},
		"say side=1 is text side=bug": Say{Text: "side=1 is text", Sides: []string{SideBug}},
		"try node kill nm1":           Try{Command: NodeKill{Name: "nm1"}},
	} {
		if got := mustParse(t, line); !reflect.DeepEqual(got, want) {
			t.Errorf("%s\n got %+v\nwant %+v", line, got, want)
		}
	}
}

func TestSpellingsOfOneCommand(t *testing.T) {
	for line, want := range map[string]string{
		"NODE Add nm\tVCores=2  MEM=8gb # a comment": "node add nm mem=8G vcores=2",
		"node add nm mem=8192":                       "node add nm mem=8G",
		"node add nm mem=0.5GiB":                     "node add nm mem=512M",
		"wait\u00a090s":                              "wait 1m30s",
		"wait 0":                                     "wait 0s",
		"finish job c12":                             "finish job 12",
		"say plain   words":                          `say "plain words"`,
		`say 'a "quote", a \ and a #'`:               `say "a \"quote\", a \\ and a #"`,
		"say \x1b[31mred\u202e":                      "say ␛[31mred\ufffd",
		"node add 節点 rack='/räck one'":               `node add 節点 rack="/räck one"`,
		"set yarn.scheduler.capacity.root.a.state=x": "set root.a.state=x",
	} {
		if got := Format(mustParse(t, line)); got != want {
			t.Errorf("%q prints as %q, want %q", line, got, want)
		}
	}
}

func TestErrorsGiveTheCauseAndTheNearestWord(t *testing.T) {
	for line, want := range map[string]string{
		"kill nm1":                           `unknown command "kill"; did you mean "node kill" or "app kill"?`,
		"add node nm1":                       `unknown command "add"; did you mean "node add"?`,
		"fix on “Turn it on” a=b":            `curly quotes do not quote`,
		"sumbit sleep a":                     `unknown command "sumbit"; did you mean "submit"?`,
		"node kil nm1":                       `unknown node command "kil"; did you mean "kill"?`,
		"submit hive q":                      "choose from mapreduce, sleep, spark, manual",
		"events":                             "events needs one of: hold, resume",
		"node kill":                          "missing; write node kill NAME",
		"node kill a b":                      `unexpected "b" after node kill NAME`,
		"node add nm memory=8G":              `unknown option "memory"; did you mean "mem"?`,
		"node add memory=8G":                 `unknown option "memory"; did you mean "mem"?`,
		"node add nm mem = 8G":               "write mem=VALUE, with no space",
		"node add nm mem=1G mem=2G":          "mem is given twice",
		"node add nm mem=lots":               `mem: "lots" is not a size`,
		"node add nm mem=0.1G":               "the nearest is 102M",
		"node add nm mem=-1G":                "not between 1M and",
		"node add nm vcores=1.5":             `"1.5" is not a whole number`,
		`node add ""`:                        "a name cannot be empty",
		"label add gpu exclusive=flase":      `did you mean "false"?`,
		"submit sleep a slowstart=NaN":       "is not a share from 0 to 1",
		"submit sleep a map-time=1s,2s":      "does not say which task",
		"wait 30":                            "did you mean 30s?",
		"wait 2d":                            "is not a time such as",
		"set root.a.capacity = 50":           "is not KEY=VALUE",
		"say it's":                           "a quote is not closed",
		"show node":                          `did you mean "nodes"?`,
		"expect job a state == RUNNING":      `unknown subject "job"`,
		"expect app a state = RUNNING":       `unknown operator "="; did you mean "=="?`,
		"expect app a state==RUNNING":        "with spaces around the operator",
		"expect finding and":                 `nothing follows "and"`,
		"expect cluster vcores == 1 or more": `terms are joined with "and"`,
		"try try wait 1s":                    `"try" cannot stand here`,
		"yarnbox 2":                          "needs a newer yarnbox",

		"node add nm count=100001":                 "not between 1 and 100000",
		"node add nm count=99999999999999999999":   "not between 1 and 100000",
		"node add nm mem=99999999999999T":          "too large",
		"node add " + strings.Repeat("n", 1025):    "at most 1024 bytes",
		"submit mapreduce a maps=1000001":          "not between 0 and 1000000",
		"submit sleep a count=1000001":             "not between 1 and 1000000",
		"wait 10001h":                              "not between 0s and 10000h",
		"x" + strings.Repeat("y", 1<<16) + " word": `y…"`,
	} {
		if _, err := Parse(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s\n got %.300v\nwant %s", line, err, want)
		}
	}
}
