// Package phrase words what messages at every level have in common: counts, lists, shares, times and near misses.
package phrase

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// Count is a number with its noun: 1 node, 3 nodes.
func Count[N int | int64](n N, noun string) string {
	return fmt.Sprintf("%d %s", n, Agree(n, noun, noun+"s"))
}

// Agree chooses the word that goes with a number.
func Agree[N int | int64](n N, one, several string) string {
	if n == 1 {
		return one
	}
	return several
}

// Few lists the first few of names, and counts the rest.
func Few(names []string) string {
	const most = 5
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// Percent writes one of Hadoop's fractions to two decimals at most: 33.33%.
func Percent(fraction float32) string {
	return strconv.FormatFloat(math.Round(float64(fraction)*1e4)/100, 'f', -1, 64) + "%"
}

// Duration writes d exactly, as a Go duration with no trailing zero units: 1h, 1m30s.
func Duration(d time.Duration) string {
	text := d.String()
	if strings.HasSuffix(text, "m0s") {
		text = strings.TrimSuffix(text, "0s")
	}
	if strings.HasSuffix(text, "h0m") {
		text = strings.TrimSuffix(text, "0m")
	}
	return text
}
