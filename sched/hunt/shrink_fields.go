package hunt

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"yarnbox/sched/command"
	"yarnbox/sched/phrase"
)

// dropFields leaves out the options that make no difference, and the keys of a refresh.
// The size of a node or an ask stays, as a reader needs it.
func (s *shrinker) dropFields() {
	for i, c := range s.lines {
		if set, ok := c.(command.Set); ok && len(set.Settings) > 1 {
			thin(s.ctx, set.Settings, func(some []command.Setting) bool {
				return len(some) > 0 && s.offer(replaced(s.lines, i, command.Set{Settings: some, Remove: set.Remove}))
			})
		}
		values := command.Values(c)
		for _, f := range command.SpecOf(c).Fields {
			if values[f.Name] != "" && !f.Positional && f.Name != "mem" {
				s.offerField(i, f.Name, "")
			}
		}
	}
}

// simplerNumbers gives each number the simplest value that will do.
func (s *shrinker) simplerNumbers() {
	for i, c := range s.lines {
		if wait, ok := c.(command.Wait); ok {
			for _, d := range simpler(times, wait.Time) {
				if s.offer(replaced(s.lines, i, command.Wait{Time: d})) {
					break
				}
			}
		}
		values := command.Values(c)
		for _, f := range command.SpecOf(c).Fields {
			for _, value := range simplerValues(c, f.Kind, values[f.Name]) {
				if s.offerField(i, f.Name, value) {
					break
				}
			}
		}
	}
}

func (s *shrinker) offerField(i int, name, value string) bool {
	return s.offer(withField(s.lines, i, name, value))
}

// withField changes a field that an action has. It returns the same lines if it cannot.
func withField(lines []command.Command, i int, name, value string) []command.Command {
	c := rewrite(lines[i], func(f command.Field, old string) string {
		if f.Name == name {
			return value
		}
		return old
	})
	if c == nil {
		return lines
	}
	return replaced(lines, i, c)
}

// smallEnough is the number of commands below which tradeLine is not worth its time.
const smallEnough = 9

// stakes are the values with which one line might do the work of two.
var stakes = map[command.Kind][]string{
	command.KindNumber: {"1", "2", "3", "4", "6", "10"},
	command.KindSize:   {"2G", "3G", "4G", "6G", "8G", "16G"},
}

// tradeLine takes out a line and changes a count or a size in another to make up for it.
// That gets a run out of a corner where no single change is possible.
func (s *shrinker) tradeLine() bool {
	start := startOf(s.lines)
	if countCommands(s.whole(s.lines)) <= smallEnough || len(s.lines)-start > mostPaired {
		return false
	}
	for i := len(s.lines) - 1; i >= start; i-- {
		rest := replaced(s.lines, i)
		for j := start; j < len(rest); j++ {
			values := command.Values(rest[j])
			for _, f := range command.SpecOf(rest[j]).Fields {
				if values[f.Name] != "" && slices.ContainsFunc(stakes[f.Kind], func(v string) bool { return s.offer(withField(rest, j, f.Name, v)) }) {
					return true
				}
			}
		}
	}
	return false
}

// simplerValues lists what could stand for a field's value, simplest first.
func simplerValues(c command.Command, kind command.Kind, value string) []string {
	switch kind {
	case command.KindNumber:
		if n, err := strconv.Atoi(value); err == nil {
			return formatted(simpler(counts, n), strconv.Itoa)
		}
	case command.KindSize:
		if mb, err := command.ParseSize(value); err == nil {
			sizes := containerSizes
			if strings.HasPrefix(command.SpecOf(c).Verb, "node ") {
				sizes = nodeSizes
			}
			return formatted(simpler(sizes, mb), command.FormatSize)
		}
	case command.KindDuration:
		if all, _, hasExceptions := strings.Cut(value, ","); hasExceptions {
			return []string{all}
		}
		if d, err := command.ParseDuration(value); err == nil {
			return formatted(simpler(times, d), phrase.Duration)
		}
	}
	return nil
}

func formatted[T any](values []T, format func(T) string) (texts []string) {
	for _, v := range values {
		texts = append(texts, format(v))
	}
	return texts
}

// A scale has the round values of a quantity, simplest first, and the units to round others to.
type scale[T ~int | ~int64] struct{ round, units []T }

const gb = 1024

var (
	counts    = scale[int]{[]int{1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 30, 50, 100, 200, 500}, []int{1000, 100, 10}}
	nodeSizes = scale[int64]{
		[]int64{8 * gb, 4 * gb, 16 * gb, 12 * gb, 6 * gb, 2 * gb, 10 * gb, 3 * gb, gb},
		containerSizes.units,
	}
	containerSizes = scale[int64]{
		[]int64{gb, 2 * gb, 4 * gb, 8 * gb, 3 * gb, 6 * gb, 16 * gb, 12 * gb, 5 * gb, 10 * gb, 7 * gb},
		[]int64{8 * gb, gb, 512, 100},
	}
	times = scale[time.Duration]{
		[]time.Duration{
			time.Second, 2 * time.Second, 3 * time.Second, 5 * time.Second, 10 * time.Second,
			500 * time.Millisecond, 20 * time.Second, 30 * time.Second, time.Minute,
		},
		[]time.Duration{10 * time.Minute, time.Minute, time.Second, 500 * time.Millisecond, 250 * time.Millisecond, 10 * time.Millisecond},
	}
)

// simpler lists the values that are rounder than v, or as round and smaller.
func simpler[T ~int | ~int64](s scale[T], v T) []T {
	if i := slices.Index(s.round, v); i >= 0 {
		return s.round[:i]
	}
	if v <= 0 {
		return nil
	}
	values := slices.Clone(s.round)
	for _, unit := range s.units {
		if v%unit == 0 {
			return append(values, v/unit/2*unit, v-unit)
		}
		values = append(values, v-v%unit, v-v%unit+unit)
	}
	return values
}

// tallies are the fields that say how many nodes, jobs or tasks there are.
var tallies = []string{"count", "maps", "reduces", "executors"}

// scaled returns the lines with all their tallies changed.
func scaled(lines []command.Command, change func(int) int) []command.Command {
	return rewriteAll(lines, func(f command.Field, value string) string {
		if n, err := strconv.Atoi(value); err == nil && n > 0 && slices.Contains(tallies, f.Name) {
			return strconv.Itoa(change(n))
		}
		return value
	})
}
