package hunt

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"strings"
	"time"

	"yarnbox/sched"
	"yarnbox/sched/command"
	"yarnbox/sched/diagnose"
	"yarnbox/sched/scenario"
)

const (
	mostRemedies = 5
	// mostLevers is how many changes are combined, when lifting one limit only shows the next.
	mostLevers = 3
	// mostPlans bounds the search. Making a plan that works milder is not counted.
	mostPlans = 40
)

// A Remedy is a change that has been tried on a copy of the run, and got a waiting job going.
type Remedy struct {
	// Text says what to do, in a few words.
	Text     string
	Commands []command.Command
	// After is how long the job still waited once the commands were done.
	After time.Duration
}

// Remedies finds the smallest changes that give a waiting job more than waiting would, the
// mildest first. It plays the run on, so that must be a Copy. If cancelled it returns nothing.
// progress, if not nil, is told how many of the plans known so far have been tried.
func Remedies(ctx context.Context, run *scenario.Run, app sched.AppID, progress func(done, total int64)) []Remedy {
	run.StopDetecting()
	p := admit(ctx, run, app)
	if p == nil {
		return nil
	}
	var remedies []Remedy
	cured, seen := map[string]bool{}, map[string]bool{}
	queue := p.firstPlans()
	for tried := 0; tried < mostPlans && ctx.Err() == nil && len(queue) > 0 && len(remedies) < mostRemedies; {
		next := queue[0]
		if queue = queue[1:]; seen[next.id()] || slices.ContainsFunc(next.plan, func(l lever) bool { return cured[l.name] }) {
			continue
		}
		// Beyond settings, a combination is a last resort.
		if len(next.plan) > 1 && next.cost() > costOfSetting && len(remedies) > 0 {
			continue
		}
		seen[next.id()] = true
		if progress != nil {
			progress(int64(tried), int64(min(tried+1+len(queue), mostPlans)))
		}
		tried++
		result := p.try(next.plan)
		if !result.works {
			queue = append(queue, p.followUps(next, result.end)...)
			slices.SortStableFunc(queue, func(a, b lead) int { return cmp.Compare(a.cost(), b.cost()) })
			continue
		}
		mild, after := p.soften(next.plan, result.after)
		if len(mild) == 1 {
			cured[mild[0].name] = true
		}
		if remedy := mild.remedy(after); !slices.ContainsFunc(remedies, func(r Remedy) bool { return r.Text == remedy.Text }) {
			remedies = append(remedies, remedy)
		}
	}
	if ctx.Err() != nil {
		return nil
	}
	return remedies
}

// A lever is one thing that can be changed, with the ways to change it from mildest to boldest.
type lever struct {
	// name is shared by levers that are alternatives, of which one is offered at most.
	name    string
	notches []notch
	// takes is how long the change needs to act, beyond a few heartbeats.
	takes time.Duration
	cost  cost
}

// cost orders changes by how much they disturb. That of a plan is the sum.
type cost int

const (
	costOfSetting   cost = iota // or of a repair
	costOfReshuffle             // of a job or a node
	costOfMachine
	costOfKill
)

type notch struct {
	text     string
	commands []command.Command
}

func (l lever) boldest() notch { return l.notches[len(l.notches)-1] }

// A plan pulls each of its levers to the last notch.
type plan []lever

func (p plan) cost() (sum cost) {
	for _, l := range p {
		sum += l.cost
	}
	return sum
}

func (p plan) remedy(after time.Duration) Remedy {
	r := Remedy{After: after}
	var texts []string
	for _, l := range p {
		texts, r.Commands = append(texts, l.boldest().text), append(r.Commands, l.boldest().commands...)
	}
	text := strings.Join(texts, ", and ")
	r.Text = strings.ToUpper(text[:1]) + text[1:]
	return r
}

// A lead is a plan still to be tried, with the reasons that its last lever is meant to remove.
type lead struct {
	plan
	reasons []diagnose.Reason
}

func (l lead) id() string {
	var texts []string
	for _, lever := range l.plan {
		texts = append(texts, lever.boldest().text)
	}
	slices.Sort(texts)
	return strings.Join(texts, "\n")
}

func (p *patient) firstPlans() (leads []lead) {
	c := p.chart(p.untreated)
	for _, l := range c.levers() {
		leads = append(leads, lead{plan{l}, c.reasons})
	}
	if modern := c.modernSwitches(); len(modern) > 0 {
		leads = slices.Insert(leads, 0, lead{modern, c.reasons})
	}
	return leads
}

// followUps adds a second change to a plan that did not help but did change what binds.
func (p *patient) followUps(failed lead, end *scenario.Run) (leads []lead) {
	if end == nil || len(failed.plan) >= mostLevers {
		return nil
	}
	c := p.chart(end)
	if slices.EqualFunc(c.reasons, failed.reasons, func(a, b diagnose.Reason) bool {
		return a.Rule == b.Rule && slices.Equal(a.Keys, b.Keys)
	}) {
		return nil
	}
	for _, l := range c.levers() {
		if !slices.ContainsFunc(failed.plan, func(pulled lever) bool { return pulled.name == l.name }) {
			leads = append(leads, lead{append(slices.Clip(failed.plan), l), c.reasons})
		}
	}
	return leads
}

// soften lets each lever of a plan that works go back as far as it can, or leaves it out.
func (p *patient) soften(works plan, after time.Duration) (plan, time.Duration) {
	adopt := func(milder plan) bool {
		result := p.try(milder)
		if result.works {
			works, after = milder, result.after
		}
		return result.works
	}
	for i := range slices.Backward(works) {
		if len(works) > 1 && adopt(slices.Delete(slices.Clone(works), i, i+1)) {
			continue
		}
		notches := works[i].notches
		sort.Search(len(notches)-1, func(last int) bool {
			milder := slices.Clone(works)
			milder[i].notches = notches[:last+1]
			return adopt(milder)
		})
	}
	return works, after
}
