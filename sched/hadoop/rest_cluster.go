package hadoop

import (
	"cmp"

	"yarnbox/sched/command"
)

// impliedCluster returns nodes that add up to each partition's total, where the reply gives it.
func impliedCluster(root *restQueue) (commands []command.Command) {
	const mostNodes = 16
	for _, s := range root.shares() {
		total, label := s.EffectiveMinResource, command.Printable(s.PartitionName)
		if total.Memory <= 0 || total.VCores <= 0 {
			continue
		}
		count := max(1, min(mostNodes, total.VCores, total.Memory/max(8192, root.MaximumAllocation.Memory)))
		for total.Memory%count != 0 || total.VCores%count != 0 {
			count--
		}
		if label != "" {
			commands = append(commands, command.LabelAdd{Name: label})
		}
		commands = append(commands, command.NodeAdd{
			Name: cmp.Or(label, "nm"), Label: label, Count: int(count),
			Size: command.Size{MemoryMB: total.Memory / count, VCores: total.VCores / count},
		})
	}
	return commands
}
