package hunt

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"yarnbox/sched/command"
)

// scaleDown shrinks the nodes and the work together, so that a full cluster stays full.
func (s *shrinker) scaleDown() {
	for _, factor := range []int{1000, 100, 10, 2} {
		divide := func(n int) int { return max(min(n, 2), n/factor) }
		lines := s.lines
		for _, c := range s.lines {
			if group, ok := c.(command.NodeAdd); ok && group.Count > 0 {
				lines = aimedAtFirst(lines, group, divide(group.Count))
			}
		}
		s.offer(scaled(lines, divide))
	}
}

// fewerNodes cuts the lines that add many nodes.
func (s *shrinker) fewerNodes() {
	for i, c := range s.lines {
		group, ok := c.(command.NodeAdd)
		for keep := 1; ok && keep < group.Count; keep += (keep + 1) / 2 {
			fewer := group
			fewer.Count = keep
			if s.offer(aimedAtFirst(replaced(s.lines, i, fewer), group, keep)) {
				break
			}
		}
	}
}

// aimedAtFirst makes the lines that name a late node of a group name one of its first.
func aimedAtFirst(lines []command.Command, group command.NodeAdd, keep int) []command.Command {
	return renameNodes(lines, func(name string) string {
		stem, n := numbered(name)
		if stem != group.Name || n <= keep || n > group.Count {
			return name
		}
		return stem + strconv.Itoa(1+(n-1)%keep)
	})
}

// renameNodes changes the names by which lines refer to nodes.
func renameNodes(lines []command.Command, rename func(string) string) []command.Command {
	return rewriteAll(lines, func(f command.Field, value string) string {
		if f.Kind != command.KindNode {
			return value
		}
		return strings.Join(formatted(strings.Split(value, ","), rename), ",")
	})
}

// numbered splits a name such as nm12. The number is 0 if there is none.
func numbered(name string) (stem string, n int) {
	stem = strings.TrimRight(name, "0123456789")
	n, _ = strconv.Atoi(name[len(stem):])
	return stem, n
}

// renumber closes the gaps that dropped nodes and jobs have left in names such as n2 and j7.
func (s *shrinker) renumber() {
	s.offer(renumbered(s.lines, func(c command.Command) string {
		add, _ := c.(command.NodeAdd)
		return add.Name
	}))
	s.offer(renumbered(s.lines, func(c command.Command) string {
		if job, ok := c.(command.Submission); ok {
			return job.Common().Name
		}
		return ""
	}))
}

func renumbered(lines []command.Command, nameOf func(command.Command) string) []command.Command {
	names, last := map[string]string{}, map[string]int{}
	for _, c := range lines {
		// A longer name is an address or a real host's, which its owner knows it by.
		if stem, n := numbered(nameOf(c)); n > 0 && len(stem) <= 2 && !strings.Contains(stem, ".") {
			last[stem]++
			names[nameOf(c)] = stem + strconv.Itoa(last[stem])
		}
	}
	rename := func(name string) string { return cmp.Or(names[name], name) }
	return rewriteAll(renameNodes(lines, rename), func(f command.Field, value string) string {
		if f.Kind == command.KindApp || f.Kind == command.KindName && f.Positional {
			return rename(value)
		}
		return value
	})
}

// joinNodes writes nodes that are alike and numbered from 1 as one line.
func (s *shrinker) joinNodes() {
	for i := 0; i < len(s.lines); i++ {
		group, ok := s.lines[i].(command.NodeAdd)
		if !ok || group.Count > 0 {
			continue
		}
		stem, _ := numbered(group.Name)
		alike := 0
		for _, c := range s.lines[i:] {
			if group.Name = stem + strconv.Itoa(alike+1); command.Format(c) != command.Format(group) {
				break
			}
			alike++
		}
		if group.Name, group.Count = stem, alike; alike > 1 && stem != "" {
			s.offer(slices.Concat(s.lines[:i], []command.Command{group}, s.lines[i+alike:]))
		}
	}
}
