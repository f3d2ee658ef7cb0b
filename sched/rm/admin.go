package rm

import (
	"errors"
	"fmt"
	"regexp"

	"yarnbox/sched/conf"
)

// This file is the administrator's side of the boundary (AdminService).

var (
	errLabelsOff = errors.New("node labels are off (yarn.node-labels.enabled); label add NAME creates one and turns them on")
	labelName    = regexp.MustCompile(`^[0-9a-zA-Z][0-9a-zA-Z_-]{0,254}$`)
)

// AddLabel creates a node label.
func (r *ResourceManager) AddLabel(in AddLabel) error { return r.outcome(in, r.addLabel(in)) }

func (r *ResourceManager) addLabel(in AddLabel) error {
	switch {
	case !r.config.Scheduler.LabelsEnabled:
		return errLabelsOff
	case !labelName.MatchString(in.Name):
		return fmt.Errorf("label %q must start with a letter or digit, and have at most 255 letters, digits, - and _", in.Name)
	}
	if err := r.scheduler.AddLabel(in.Name, in.Exclusive); err != nil {
		return err
	}
	r.info(noSubject, "Add labels: [<%s:exclusivity=%t>]", in.Name, in.Exclusive)
	return nil
}

// Relabel gives a host a label or takes it away. The host need not have registered.
func (r *ResourceManager) Relabel(in Relabel) error { return r.outcome(in, r.relabel(in)) }

func (r *ResourceManager) relabel(in Relabel) error {
	if !r.config.Scheduler.LabelsEnabled {
		return errLabelsOff
	}
	before := r.scheduler.HostPartition(in.Host)
	nodes, err := r.scheduler.LabelHost(in.Host, in.Label)
	if err != nil {
		return err
	}
	after := r.scheduler.HostPartition(in.Host)
	if after == before {
		r.info(noSubject, "No Modified Node label Mapping to replace")
		return nil
	}
	r.countNodes(before, -len(nodes))
	r.countNodes(after, len(nodes))
	r.info(noSubject, "REPLACE labels on nodes:  NM=%s:0, labels=[%s]", in.Host, in.Label)
	r.sendLabels(after, nodes...)
	return nil
}

// RefreshQueues takes a new configuration. Unlike Hadoop, which then loads
// the old one again, a refusal changes nothing at all.
func (r *ResourceManager) RefreshQueues(in RefreshQueues) error {
	return r.outcome(in, r.refreshQueues(in.Settings))
}

func (r *ResourceManager) refreshQueues(settings conf.Settings) error {
	config, err := conf.Parse(settings)
	if err != nil {
		return err
	}
	config.Scheduler.Sorters = r.config.Scheduler.Sorters // their timers are made at start-up
	if err := r.scheduler.Refresh(config); err != nil {
		return err
	}
	r.config = config
	r.info(noSubject, "Re-initializing queues...")
	r.followChanges()
	r.armTimers()
	return nil
}

// SetSwitches changes the switches at once, without a refresh.
func (r *ResourceManager) SetSwitches(in SetSwitches) {
	r.config = new(*r.config)
	r.config.Switches = in.Switches
	r.scheduler.SetConfig(r.config)
	r.armTimers()
	r.show(in)
}
