package conf

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// ReleaseKey names the Hadoop release whose behaviour the switches follow where they are not set.
const ReleaseKey = "release"

// ReleaseNote says how far a release is imitated.
const ReleaseNote = "Only the differences that have a switch are modelled; all else behaves as Hadoop 3.4."

// Releases lists the releases that the bug presets concern, and the one that the defaults follow.
func Releases() []string { return []string{"2.2.0", "2.6.2", "2.7.1", "2.8.5", "3.3.0", "3.4.0"} }

func checkRelease(name string) error {
	_, err := parseRelease(name)
	return err
}

// A Release is a version of Hadoop, two decimal digits to each part, so that later ones are greater.
type Release uint32

// The releases in which the ResourceManager's log is known to differ.
const (
	Release285 Release = 2_08_05
	Release330 Release = 3_03_00
	Release340 Release = 3_04_00
)

var releaseName = regexp.MustCompile(`^([23])\.(\d{1,2})(?:\.(\d{1,2}))?$`)

func parseRelease(name string) (Release, error) {
	parts := releaseName.FindStringSubmatch(strings.TrimSpace(name))
	if parts == nil {
		return 0, fmt.Errorf("%q is not a release of Hadoop 2 or 3, such as 2.8.5", name)
	}
	var r Release
	for _, part := range parts[1:] {
		n, _ := strconv.Atoi(part) // a missing patch number is 0
		r = 100*r + Release(n)
	}
	return r, nil
}

// has reports whether a change that first came in the given releases is in r.
// A change reaches later lines only from an x.y.0, or from the last of the list.
func (r Release) has(since []string) bool {
	for i, name := range since {
		first, _ := parseRelease(name)
		sameLine, sameMajor := r/100 == first/100, r/100_00 == first/100_00
		if r >= first && (sameLine || sameMajor && first%100 == 0 || i == len(since)-1) {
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
