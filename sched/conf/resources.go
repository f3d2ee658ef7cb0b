package conf

import (
	"math"
	"regexp"
	"slices"

	"yarnbox/sched/resource"
)

// ResourceNames returns Hadoop's names for the resource types in use, indexed by resource.Type.
func (c *Config) ResourceNames() []string {
	return append([]string{"memory-mb", "vcores"}, c.CustomResources...)
}

// ResourceType finds a type by Hadoop's name for it, or by the short names memory, gpu and fpga.
func (c *Config) ResourceType(name string) (resource.Type, bool) {
	names := c.ResourceNames()
	i := slices.Index(names, name)
	if long, ok := shortResourceNames[name]; ok && i < 0 {
		i = slices.Index(names, long)
	}
	return resource.Type(max(i, 0)), i >= 0
}

var (
	shortResourceNames = map[string]string{"memory": "memory-mb", "gpu": "yarn.io/gpu", "fpga": "yarn.io/fpga"}
	resourceName       = regexp.MustCompile(`^(([[:alnum:]]([[:alnum:]-]*[[:alnum:]])?[./])*[[:alnum:]]([[:alnum:]-]*[[:alnum:]])?/)?[[:alpha:]][\w.-]*$`)
)

// readResourceTypes checks the custom types and completes the minimum and maximum allocation.
func (c *Config) readResourceTypes() error {
	if err := c.checkResourceNames(); err != nil {
		return err
	}
	s := &c.Scheduler
	for t, suffix := range []string{"mb", "vcores"} {
		least, most := s.MinAllocation.Get(resource.Type(t)), s.MaxAllocation.Get(resource.Type(t))
		if least <= 0 || least > most {
			return refuse("yarn.scheduler.minimum-allocation-"+suffix, "%d must be above 0 and at most the maximum allocation, %d", least, most)
		}
	}
	for i, name := range c.ResourceNames() {
		t := resource.Type(i)
		least, most := s.MinAllocation.Get(t), s.MaxAllocation.Get(t)
		if t >= resource.Custom1 {
			most = math.MaxInt64
		}
		keys := resourceKeys(name, &least, &most)
		if err := store(keys, c.settings, ""); err != nil {
			return err
		}
		if least > most || least < 0 || least == 0 && t < resource.Custom1 {
			return refuse(keys[0].Name, "%d cannot be the minimum, with a maximum of %d", least, most)
		}
		s.MinAllocation, s.MaxAllocation = s.MinAllocation.With(t, least), s.MaxAllocation.With(t, most)
	}
	return nil
}

func (c *Config) checkResourceNames() error {
	custom := c.CustomResources
	if most := int(resource.Types - resource.Custom1); len(custom) > most {
		return beyondLimit(ResourceTypesKey, most, "custom resources")
	}
	for i, name := range custom {
		switch {
		case !resourceName.MatchString(name):
			return refuse(ResourceTypesKey, "%q is not a valid resource name", name)
		case name == "memory" || name == "memory-mb" || name == "vcores":
			return refuse(ResourceTypesKey, "%q is built in and cannot be defined again", name)
		case slices.Contains(custom[:i], name):
			return refuse(ResourceTypesKey, "%q is listed twice", name)
		}
	}
	if len(custom) > 0 && c.Scheduler.Calculator == resource.Default {
		return refuse(cs+"resource-calculator", "custom resources need %s", calculator.choices[resource.Dominant])
	}
	return nil
}
