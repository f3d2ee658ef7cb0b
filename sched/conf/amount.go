package conf

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"yarnbox/sched/resource"
)

var (
	absoluteForm   = regexp.MustCompile(`^\[[\w.,=/ -]+\]\n?$`)
	vectorForm     = regexp.MustCompile(`^\[([\w.,%/ -]+=[\w.,%/ -]+)+\]\n?$`)
	allocationPair = regexp.MustCompile(`^([^=]+)=(\d+)\s?([mMgG]?)$`)
)

// unitSizes holds Hadoop's units in units of 10⁻¹².
var unitSizes = map[string]*big.Int{
	"p": power(1000, 0), "n": power(1000, 1), "u": power(1000, 2), "m": power(1000, 3), "": power(1000, 4),
	"k": power(1000, 5), "M": power(1000, 6), "G": power(1000, 7), "T": power(1000, 8), "P": power(1000, 9),
	"Ki": binary(1), "Mi": binary(2), "Gi": binary(3), "Ti": binary(4), "Pi": binary(5),
}

func power(base, exponent int64) *big.Int {
	return new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), nil)
}

func binary(exponent int64) *big.Int { return new(big.Int).Mul(power(1024, exponent), power(1000, 4)) }

// maxAmount keeps sums over all queues far from overflow. As memory it is an exbibyte.
const maxAmount = 1 << 40

// parseAmount reads a number and converts it to Mi if it has a unit.
func parseAmount(digits, unit string) (int64, error) {
	n, err := strconv.ParseInt(digits, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not a whole number", digits)
	}
	amount := big.NewInt(n)
	if unit != "" {
		amount.Mul(amount, unitSizes[unit]).Quo(amount, unitSizes["Mi"])
	}
	if amount.CmpAbs(big.NewInt(maxAmount)) > 0 {
		return 0, fmt.Errorf("%s%s is too large", digits, unit)
	}
	return amount.Int64(), nil
}

// parseAbsolute reads [memory=4Gi,vcores=4], and also returns the entries that Hadoop skips.
// Text of another form, or with no memory, gives zero.
func (c *Config) parseAbsolute(text string) (v resource.Vector, skipped []string, err error) {
	if !absoluteForm.MatchString(text) {
		return v, nil, nil
	}
	for _, entry := range split(strings.Trim(text, "[]\n"), ",") {
		name, value, _ := strings.Cut(entry, "=")
		name = Trim(name)
		digits := strings.TrimRightFunc(value, unicode.IsLetter)
		unit := value[len(digits):]
		t, known := c.ResourceType(name)
		if !known || t >= resource.Custom1 && c.ResourceNames()[t] != name || value == "" || unitSizes[unit] == nil {
			skipped = append(skipped, entry)
			continue
		}
		n, err := parseAmount(digits, unit)
		if err != nil {
			return v, nil, err
		}
		v = v.With(t, n)
	}
	if v.MemoryMB == 0 {
		v = resource.Vector{}
	}
	return v, skipped, nil
}

// parseAllocation reads memory=4G,vcores=4. A type that is left out is 0.
func (c *Config) parseAllocation(text string) (v resource.Vector, err error) {
	for _, entry := range strings.Split(strings.TrimRight(Trim(text), ","), ",") {
		m := allocationPair.FindStringSubmatch(Trim(entry))
		if m == nil {
			return v, fmt.Errorf("%q is not a resource and amount such as memory=4G", entry)
		}
		t, known := c.ResourceType(m[1])
		if !known {
			return v, fmt.Errorf("%q is not one of the resources %s", m[1], strings.Join(c.ResourceNames(), ", "))
		}
		unit := ""
		if t == resource.Memory && m[3] != "" {
			unit = strings.ToUpper(m[3]) + "i"
		}
		n, err := parseAmount(m[2], unit)
		if err != nil {
			return v, err
		}
		if m[1] == "memory" && unit == "" {
			n >>= 20 // under this name a bare number counts bytes
		}
		v = v.With(t, n)
	}
	return v, nil
}
