package scenario

import (
	"slices"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
	"yarnbox/sched/rm"
)

func labelOf(c command.LabelAdd) rm.AddLabel {
	return rm.AddLabel{Name: c.Name, Exclusive: c.Exclusive.Or(true)}
}

func (r *Run) addLabel(c command.LabelAdd) error {
	if r.started {
		if !r.world.RM().Config().Scheduler.LabelsEnabled {
			if err := tryLabels(c); err != nil {
				return err
			}
			if err := r.refreshWith(conf.LabelsEnabledKey, "true"); err != nil {
				return err
			}
		}
		return r.world.RM().AddLabel(labelOf(c))
	}
	labels := append(slices.Clip(r.startup.labels), c)
	if err := tryLabels(labels...); err != nil {
		return err
	}
	r.settings.Set(conf.LabelsEnabledKey, "true")
	r.startup.labels, r.startup.stale = labels, true
	return nil
}

// tryLabels asks a ResourceManager of no consequence whether it would take the labels.
func tryLabels(labels ...command.LabelAdd) error {
	config := *stockConfig()
	config.Scheduler.LabelsEnabled = true
	trial := rm.New(&config, 0)
	for _, label := range labels {
		if err := trial.AddLabel(labelOf(label)); err != nil {
			return err
		}
	}
	return nil
}
