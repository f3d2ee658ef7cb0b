package conf

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// This file reads values as Hadoop's Configuration does.

// Trim trims as Java does, which leaves a no-break space that was pasted from a web page.
func Trim(text string) string { return strings.TrimFunc(text, func(c rune) bool { return c <= ' ' }) }

// parseInt reads a decimal or 0x integer of so many bits.
func parseInt(text string, bits int) (int64, error) {
	digits, base := Trim(text), 10
	if hex := hexadecimal.FindStringSubmatch(digits); hex != nil {
		digits, base = hex[1]+hex[2], 16
	}
	n, err := strconv.ParseInt(digits, base, bits)
	if errors.Is(err, strconv.ErrRange) {
		return 0, fmt.Errorf("%q does not fit in %d bits", text, bits)
	}
	if err != nil {
		return 0, fmt.Errorf("%q is not a whole number (Hadoop takes no unit here)", text)
	}
	return n, nil
}

var (
	hexadecimal = regexp.MustCompile(`^(-?)0[xX](.*)$`)
	decimal     = regexp.MustCompile(`^([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)[fFdD]?$`)
	timeSpan    = regexp.MustCompile(`^([-+]?\d+)(ns|us|ms|s|m|h|d|)$`)
)

// parseFloat reads a Java floating-point number, rounding once to so many bits.
func parseFloat(text string, bits int) (float64, error) {
	if m := decimal.FindStringSubmatch(Trim(text)); m != nil {
		if f, err := strconv.ParseFloat(m[1], bits); err == nil {
			return f, nil
		}
	}
	return 0, fmt.Errorf("%q is not a number", text)
}

func parseFloat32(text string) (float32, error) {
	f, err := parseFloat(text, 32)
	return float32(f), err
}

// errIgnored marks a value that Hadoop passes over in favour of the default.
var errIgnored = errors.New("is neither true nor false")

func parseBool(text string) (bool, error) {
	switch strings.ToLower(Trim(text)) {
	case "true":
		return true, nil
	case "false":
		return false, nil
	}
	return false, fmt.Errorf("%q %w", text, errIgnored)
}

// Forever stands for any longer time. It leaves room to add a few such times to the clock.
const Forever = time.Duration(math.MaxInt64 / 8)

// times returns n units, held within ±Forever.
func times(n int64, unit time.Duration) time.Duration {
	most := int64(Forever / unit)
	return time.Duration(max(-most, min(n, most))) * unit
}

var timeUnits = map[string]time.Duration{
	"ns": time.Nanosecond, "us": time.Microsecond, "ms": time.Millisecond, "": time.Millisecond,
	"s": time.Second, "m": time.Minute, "h": time.Hour, "d": 24 * time.Hour,
}

// parseTimeSpan reads milliseconds, or a number with a unit.
func parseTimeSpan(text string) (time.Duration, error) {
	m := timeSpan.FindStringSubmatch(strings.ToLower(Trim(text)))
	if m == nil {
		return 0, fmt.Errorf("%q is not a time such as 900000 or 15m", text)
	}
	n, err := parseInt(m[1], 64)
	return times(n, timeUnits[m[2]]).Truncate(time.Millisecond), err
}

// split returns the trimmed, non-empty parts of text.
func split(text, separator string) []string {
	var parts []string
	for part := range strings.SplitSeq(text, separator) {
		if part = Trim(part); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}
