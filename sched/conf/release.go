package conf

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// ReleaseKey names the Hadoop release whose behaviour the switches follow where they are not set.
const ReleaseKey = "release"

// ReleaseNote says how far a release is imitated.
const ReleaseNote = "Only the differences that have a switch are modelled; all else behaves as Hadoop 3.4."

// Releases lists the releases that the bug presets concern, and the one that the defaults follow.
func Releases() []string { return []string{"2.2.0", "2.6.2", "2.7.1", "2.8.5", "3.3.0", "3.4.0"} }

// CheckRelease says why a value of ReleaseKey is not valid.
func CheckRelease(name string) error {
	_, err := parseRelease(name)
	return err
}

// release is a major, minor and patch number.
type release [3]int

var releaseName = regexp.MustCompile(`^([23])\.(\d{1,2})(?:\.(\d{1,2}))?$`)

func parseRelease(name string) (release, error) {
	var r release
	parts := releaseName.FindStringSubmatch(strings.TrimSpace(name))
	if parts == nil {
		return r, fmt.Errorf("%q is not a release of Hadoop 2 or 3, such as 2.8.5", name)
	}
	for i := range r {
		r[i], _ = strconv.Atoi(parts[i+1]) // a missing patch number is 0
	}
	return r, nil
}

// has reports whether a change that first came in the given releases is in r.
// A change reaches later lines only from an x.y.0, or from the last of the list.
func (r release) has(since []string) bool {
	for i, name := range since {
		first, _ := parseRelease(name)
		inherits := r[0] == first[0] && (r[1] == first[1] || first[2] == 0) || i == len(since)-1
		if inherits && slices.Compare(r[:], first[:]) >= 0 {
			return true
		}
	}
	return false
}

// clearSwitches leaves every switch that differs between releases to ReleaseKey.
func (s Settings) clearSwitches() {
	for _, sw := range switchTable {
		if sw.Origin != Ours {
			delete(s, FullKey(sw.Name))
		}
	}
}

// withRelease returns the settings with those of Hadoop's keys turned off that their release lacks.
func (s Settings) withRelease() Settings {
	if _, ok := s[ReleaseKey]; !ok {
		return s
	}
	full := s.Clone()
	for _, sw := range switchTable {
		if value := sw.Value(s); sw.IsHadoopKey() && value != sw.Default {
			full.Set(sw.Name, value)
		}
	}
	return full
}
