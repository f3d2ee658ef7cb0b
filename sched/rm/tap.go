package rm

import "time"

// A Tap watches the boundary, so that the same inputs can be fed to Hadoop.
// It may read the ResourceManager but must not call it.
type Tap interface {
	// Exchanged is called as an input's call returns, before any event that
	// it queued is handled.
	Exchanged(Exchange)
	// Settled is called when the last runnable event has been handled, and
	// after an input that left none.
	Settled()
}

// An Exchange is one input with its answer.
type Exchange struct {
	Time  time.Duration
	Input Input
	Reply Reply // nil if the input has none
	Err   error
}

// SetTap shows every later input to tap, which may be nil.
func (r *ResourceManager) SetTap(tap Tap) { r.tap = tap }

// answer shows an input and its reply to the tap, and returns the reply. It
// is generic so that nothing is boxed unless a tap is listening.
func answer[I Input, R Reply](r *ResourceManager, in I, reply R, err error) (R, error) {
	if r.tap != nil {
		r.tell(Exchange{Input: in, Reply: reply, Err: err})
	}
	return reply, err
}

// outcome is answer for an input that has no reply.
func (r *ResourceManager) outcome(in Input, err error) error {
	if r.tap != nil {
		r.tell(Exchange{Input: in, Err: err})
	}
	return err
}

// show is outcome for an input that cannot fail.
func (r *ResourceManager) show(in Input) { _ = r.outcome(in, nil) }

func (r *ResourceManager) tell(x Exchange) {
	x.Time = r.now
	r.tap.Exchanged(x)
	r.settle()
}

func (r *ResourceManager) settle() {
	if r.tap != nil && r.Idle() {
		r.tap.Settled()
	}
}
