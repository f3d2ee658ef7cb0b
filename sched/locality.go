package sched

// offer is one node put to one ask. held is the reservation being retried, if any.
type offer struct {
	app     *App
	request *Request
	node    *Node
	held    slot
}

// climb goes from the host to the rack to anywhere, as far as delay scheduling allows, and
// stops at the first level that can allocate or reserve.
func (p *pass) climb(o offer) outcome {
	r, n := o.request, o.node
	if len(r.places) > 0 {
		if rack := r.places[n.rack]; rack.Count > 0 {
			if result, decided := p.tryNear(o, r.places[n.name], rack); decided {
				return result
			}
		}
	}
	if !r.Relax {
		p.noteLocality(NoRelax, o, OffSwitch, 0)
		return nextKey
	}
	if o.held == noSlot && len(r.places) > 0 && !p.waited(o, OffSwitch, p.s.offSwitchDelay(r)) {
		return nextApp
	}
	return p.fit(o, r.Size, OffSwitch)
}

// tryNear is for a node on a wanted rack. The host's own relax flag is never read.
func (p *pass) tryNear(o offer, host, rack Entry) (result outcome, decided bool) {
	if host.Count > 0 {
		if result = p.fit(o, host.Size, NodeLocal); result.proposes() {
			return result, true
		}
	}
	if !rack.Relax {
		p.noteLocality(NoRelax, o, RackLocal, 0)
		return nextKey, true
	}
	if p.waited(o, RackLocal, min(p.s.NodeCount, p.s.Config.Scheduler.NodeLocalityDelay)) {
		result = p.fit(o, rack.Size, RackLocal)
	}
	return result, result.proposes()
}

// waited counts the present node among the tries.
func (p *pass) waited(o offer, level Locality, delay int) bool {
	if o.request.Tries+1 > delay {
		return true
	}
	p.noteLocality(LocalityDelay, o, level, delay)
	return false
}

// offSwitchDelay is how many nodes an ask that names places passes up before it takes any.
func (s *Scheduler) offSwitchDelay(r *Request) int {
	config := &s.Config.Scheduler
	if config.RackLocalityAdditionalDelay > -1 {
		return min(s.NodeCount, config.NodeLocalityDelay+config.RackLocalityAdditionalDelay)
	}
	spread := min(float32(len(r.places))/float32(s.NodeCount), 1)
	return min(s.NodeCount, truncate(float32(r.Count)*spread))
}

func (p *pass) noteLocality(rule Rule, o offer, level Locality, delay int) {
	if p.noting {
		p.note(Step{Rule: rule, Locality: level, Count: o.request.Tries + 1, Threshold: delay}, o.app, o.request, o.node)
	}
}
