package command

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"yarnbox/sched/phrase"
)

// Limits on what one run can hold. All lie above what real clusters bring.
const (
	MaxNodes = 100_000
	MaxJobs  = 1_000_000
	MaxTasks = 1_000_000 // of one kind, in one job
	MaxTime  = 10_000 * time.Hour

	maxNameBytes = 1024
	maxInt       = math.MaxInt32 // Hadoop holds sizes and counts in a Java int
	maxTotal     = maxInt * MaxNodes
)

func number[T int | int64](least, most T) codec[T] {
	return single(KindNumber,
		func(text string) (T, error) { return parseNumber(text, least, most) },
		func(n T) string { return strconv.FormatInt(int64(n), 10) })
}

func parseNumber[T int | int64](text string, least, most T) (T, error) {
	n, err := strconv.ParseInt(text, 10, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		return 0, fmt.Errorf("%q is not a whole number", text)
	}
	if n < int64(least) || n > int64(most) {
		return 0, fmt.Errorf("%s is not between %d and %d", text, least, most)
	}
	return T(n), nil
}

var (
	priority = number(-maxInt, maxInt)
	// A container may be written as the screen shows it: c12.
	container = single(KindNumber, func(text string) (int, error) {
		return parseNumber(strings.TrimPrefix(text, "c"), 1, maxInt)
	}, strconv.Itoa)
	version = single(KindNumber, func(text string) (int, error) {
		n, err := parseNumber(text, 1, maxInt)
		if n > FormatVersion {
			return 0, fmt.Errorf("this file needs a newer yarnbox: it is in format %d, and this one reads format %d", n, FormatVersion)
		}
		return n, err
	}, strconv.Itoa)
	seed = single(KindNumber, func(text string) (uint64, error) {
		n, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			return 0, fmt.Errorf("%q is not a whole number from 0 up", text)
		}
		return n, nil
	}, func(n uint64) string { return strconv.FormatUint(n, 10) })
	share = single(KindNumber, func(text string) (float64, error) {
		if f, err := strconv.ParseFloat(text, 64); err == nil && f >= 0 && f <= 1 {
			return f, nil
		}
		return 0, fmt.Errorf("%q is not a share from 0 to 1, such as 0.5", text)
	}, func(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) })
)

var (
	sizePattern = regexp.MustCompile(`^(-?[0-9]*\.?[0-9]+)(?:([mgt])i?b?)?$`)
	unitsMB     = map[string]float64{"": 1, "m": 1, "g": 1 << 10, "t": 1 << 20}
)

// ParseSize reads a size such as 8G, 1.5G, 512M or a bare number, as MB.
func ParseSize(text string) (int64, error) {
	match := sizePattern.FindStringSubmatch(strings.ToLower(text))
	if match == nil {
		return 0, fmt.Errorf("%q is not a size such as 8G, 512M or a number of MB", text)
	}
	count, _ := strconv.ParseFloat(match[1], 64)
	mb := count * unitsMB[match[2]]
	switch {
	case math.Abs(mb) > maxTotal:
		return 0, fmt.Errorf("%s is too large", text)
	case mb != math.Trunc(mb):
		return 0, fmt.Errorf("%s is not a whole number of MB; the nearest is %.0fM", text, mb)
	}
	return int64(mb), nil
}

// FormatSize is the inverse of ParseSize.
func FormatSize(mb int64) string {
	if mb != 0 && mb%1024 == 0 {
		return fmt.Sprintf("%dG", mb/1024)
	}
	return fmt.Sprintf("%dM", mb)
}

var memory = single(KindSize, func(text string) (int64, error) {
	mb, err := ParseSize(text)
	if err == nil && (mb < 1 || mb > maxInt) {
		return 0, fmt.Errorf("%s is not between 1M and %dM", text, maxInt)
	}
	return mb, err
}, FormatSize)

// ParseDuration reads a Go duration from zero to MaxTime.
func ParseDuration(text string) (time.Duration, error) {
	d, err := time.ParseDuration(strings.ToLower(text))
	if err != nil {
		if _, err := time.ParseDuration(text + "s"); err == nil {
			return 0, fmt.Errorf("%q has no unit; did you mean %ss?", text, text)
		}
		return 0, fmt.Errorf("%q is not a time such as 500ms, 30s, 5m or 2h", text)
	}
	if d < 0 || d > MaxTime {
		return 0, fmt.Errorf("%s is not between 0s and %s", text, phrase.Duration(MaxTime))
	}
	return d, nil
}

func parseSpan(text string) (time.Duration, error) { return parseAtLeast(text, time.Millisecond) }

func parseAtLeast(text string, least time.Duration) (time.Duration, error) {
	d, err := ParseDuration(text)
	if err == nil && d < least {
		return 0, fmt.Errorf("%s is less than %v", text, least)
	}
	return d, err
}

// A timeLimit may be as short as what is left of one when a run is saved.
var timeLimit = single(KindDuration, func(text string) (time.Duration, error) { return parseAtLeast(text, time.Nanosecond) }, phrase.Duration)

var (
	duration = single(KindDuration, ParseDuration, phrase.Duration)
	// A span is a duration that cannot be zero.
	span    = single(KindDuration, parseSpan, phrase.Duration)
	times   = single(KindDuration, parseTimes, formatTimes)
	splits  = list(",", list("+", name(KindNode)))
	amounts = list(",", single(KindText, parseAmount, func(a Amount) string { return fmt.Sprintf("%s:%d", a.Name, a.Count) }))
)

func parseTimes(text string) (Times, error) {
	var t Times
	for i, item := range strings.Split(text, ",") {
		task, length, own := strings.Cut(item, ":")
		if !own {
			length = item
		}
		d, err := parseSpan(length)
		switch {
		case err != nil:
			return t, err
		case own:
			n, err := parseNumber(task, 1, MaxTasks)
			if err != nil {
				return t, err
			}
			t.Except = append(t.Except, TaskTime{Task: n, Time: d})
		case i > 0:
			return t, fmt.Errorf("%q does not say which task it is for, as in 7:%s", item, item)
		default:
			t.All = d
		}
	}
	return t, nil
}

func formatTimes(t Times) string {
	var items []string
	if t.All != 0 {
		items = append(items, phrase.Duration(t.All))
	}
	for _, own := range t.Except {
		items = append(items, fmt.Sprintf("%d:%s", own.Task, phrase.Duration(own.Time)))
	}
	return strings.Join(items, ",")
}

func parseAmount(text string) (Amount, error) {
	resource, count, ok := strings.Cut(text, ":")
	if !ok || resource == "" {
		return Amount{}, fmt.Errorf("%q is not RESOURCE:COUNT, such as yarn.io/gpu:2", text)
	}
	n, err := parseNumber[int64](count, 0, maxInt)
	return Amount{Name: resource, Count: n}, err
}
