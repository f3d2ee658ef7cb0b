package conf

import (
	"maps"
	"slices"
	"strings"
)

// DynamicQueue returns the settings of a child that parent creates on demand. Under a
// Managed parent its shares are the template's, which it gets only while it is entitled.
func (c *Config) DynamicQueue(parent *Queue, name string, leaf bool) (*Queue, error) {
	q := c.newQueue(parent, name)
	q.Leaf = leaf
	if !leaf {
		q.AutoCreate.Mode = Flexible
	}
	values := c.under(q.Key(""))
	template := flexiblePrefix + "template"
	if parent.AutoCreate.Mode == Managed {
		template = strings.TrimSuffix(managedPrefix, ".")
		maps.Copy(values, c.under(parent.Key(managedPrefix)))
	} else {
		values = c.flexibleValues(parent, values, leaf)
	}
	labels := c.labelsAt[parent.Path+"."+template]
	if labels == nil {
		labels = c.labelsAt[q.Path]
	}
	if err := c.readQueue(q, parent, values, labels); err != nil {
		return nil, err
	}
	return q, nil
}

// flexibleValues lays the parent's templates under the keys that name the new queue itself.
func (c *Config) flexibleValues(parent *Queue, own Settings, leaf bool) Settings {
	values, specific := own.Clone(), "parent-template."
	if leaf {
		specific = "leaf-template."
		values["user-limit-factor"], values["maximum-am-resource-percent"] = "-1", "1"
	}
	for _, template := range []string{"template.", specific} {
		for _, path := range slices.Backward(templatePaths(parent)) {
			for key, value := range c.under(cs + path + "." + flexiblePrefix + template) {
				if _, set := own[key]; !set {
					values[key] = value
				}
			}
		}
	}
	return values
}

// templatePaths returns the parent's path, then the same with ever more of its last parts as *.
func templatePaths(parent *Queue) []string {
	paths := []string{parent.Path}
	parts := strings.Split(parent.Path, ".")
	for i := len(parts) - 1; i > 0 && len(paths) <= parent.AutoCreate.MaxDepth; i-- {
		parts[i] = "*"
		paths = append(paths, strings.Join(parts, "."))
	}
	return paths
}

// readOnDemand checks the template of a managed parent, and gives a plan queue its one child.
func (c *Config) readOnDemand(q *Queue, own Settings) error {
	switch {
	case q.AutoCreate.Mode == Managed:
		return c.checkTemplate(q)
	case q.raw.reservable:
		return c.addPlanChild(q, own)
	}
	return nil
}

func (c *Config) checkTemplate(q *Queue) error {
	if q.raw.management != managementPolicy {
		return refuse(q.Key(managementKey), "%q is not %s", q.raw.management, managementPolicy)
	}
	template := c.newQueue(q, strings.TrimSuffix(managedPrefix, "."))
	if err := c.readShares(template, q, c.under(template.Key("")), c.labelsAt[template.Path]); err != nil {
		return err
	}
	for _, s := range template.Shares {
		shared := slices.ContainsFunc(q.Shares, func(own Share) bool { return own.Label == s.Label })
		switch key := template.ShareKey(s.Label, "capacity"); {
		case !s.Min.IsZero() && !q.Absolute:
			return refuse(key, "the template gives absolute resources, and %s does not", q.Path)
		case !q.CanUse(s.Label) || q.AnyLabel && !shared:
			return refuse(key, "%s has no share of the label %q", q.Path, s.Label)
		}
	}
	return nil
}

// addPlanChild adds the leaf that takes a plan queue's apps when they hold no reservation.
func (c *Config) addPlanChild(plan *Queue, own Settings) error {
	values := Settings{"capacity": "100", "maximum-am-resource-percent": "0"} // Hadoop never loads its AM percent
	for _, key := range planKeys {
		if value, set := own[key]; set {
			values[key] = value
		}
	}
	child := c.newQueue(plan, plan.Name+"-default")
	child.Leaf = true
	plan.Children = []*Queue{child}
	c.queues.add(child)
	return c.readQueue(child, plan, values, nil)
}

// planKeys are the keys of a leaf that a plan queue hands to its child.
var planKeys = []string{"minimum-user-limit-percent", "user-limit-factor", "maximum-applications"}
