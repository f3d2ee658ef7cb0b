package hadoop

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"yarnbox/sched/conf"
)

// busyLog returns a log of about that size, in which one line in a hundred is about a node.
func busyLog(size int) string {
	var log strings.Builder
	log.Grow(size + megabyte)
	for i := 0; log.Len() < size; i++ {
		stamp := fmt.Sprintf("2024-03-01 %02d:%02d:%02d,000 INFO", i/3600%24, i/60%60, i%60)
		fmt.Fprintf(&log, "%s NodeManager from node n%d(cmPort: 1 httpPort: 2) registered with capability: <memory:8192, vCores:8>, assigned nodeId n%[2]d:1\n", stamp, i%1000)
		log.WriteString(strings.Repeat(stamp+" org.apache.hadoop.yarn.server.resourcemanager.rmcontainer.RMContainerImpl: "+
			"container_1700000000000_0001_01_000002 Container Transitioned from NEW to ALLOCATED\n", 99))
	}
	return log.String()
}

// queueFiles returns the same flat tree of queues in each format, by file name.
func queueFiles(queues int) map[string]string {
	var pairs, names, replies []string
	for i := range queues {
		name := fmt.Sprint("q", i)
		names = append(names, name)
		replies = append(replies, `{"queueName": "`+name+`", "weight": 1, "maxCapacity": 80, "userLimitFactor": 2}`)
		for _, rest := range []string{"capacity=1w", "maximum-capacity=80", "user-limit-factor=2", "acl_submit_applications=ann"} {
			pairs = append(pairs, conf.FullKey("root."+name+"."+rest))
		}
	}
	pairs = append(pairs, rootQueues+"="+strings.Join(names, ","))
	values := map[string]string{}
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		values[name] = value
	}
	ambari, _ := json.Marshal(map[string]map[string]string{"properties": values})
	return map[string]string{
		"site.xml":       configuration(pairs...),
		"key.properties": strings.Join(pairs, "\n"),
		"ambari.json":    string(ambari),
		"emr.yaml":       "Classification: capacity-scheduler\nProperties:\n  " + strings.ReplaceAll(strings.Join(pairs, "\n  "), "=", ": "),
		"rest.json":      `{"scheduler": {"schedulerInfo": {"type": "capacityScheduler", "queues": {"queue": [` + strings.Join(replies, ",") + "]}}}}",
	}
}

func benchmarkRead(b *testing.B, name, text string) {
	b.Chdir(b.TempDir())
	write(b, name, text)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := Read(context.Background(), []string{name}, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkQueues(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(queueFiles(1))) {
		for _, queues := range []int{500, 5000} {
			b.Run(fmt.Sprint(name, "/", queues), func(b *testing.B) { benchmarkRead(b, name, queueFiles(queues)[name]) })
		}
	}
}

func BenchmarkLog(b *testing.B) {
	for _, size := range []int{5, 50, 500} {
		b.Run(fmt.Sprint(size, "MB"), func(b *testing.B) { benchmarkRead(b, "rm.log", busyLog(size*megabyte)) })
	}
}
