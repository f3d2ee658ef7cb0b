package scenario

import (
	"sync"

	"yarnbox/sched/command"
)

// A scribe saves runs in the background, one at a time. Of those that come meanwhile, only the last counts.
type scribe struct {
	working sync.WaitGroup

	mu      sync.Mutex
	next    func() error
	running bool
	err     error // of the latest save
}

func (s *scribe) save(path string, commands []command.Command) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.next = func() error { return Save(path, command.FormatAll(commands), true) }
	if !s.running {
		s.running = true
		s.working.Go(s.work)
	}
}

func (s *scribe) work() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.next != nil {
		save := s.next
		s.next = nil
		s.mu.Unlock()
		err := save()
		s.mu.Lock()
		s.err = err
	}
	s.running = false
}

// failure returns, once, the error of the latest save that is over.
func (s *scribe) failure() (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	err, s.err = s.err, nil
	return err
}
