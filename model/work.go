package model

import (
	"context"
	"sync/atomic"

	tea "github.com/charmbracelet/bubbletea"
)

// work is something long on another goroutine. It has a copy of whatever it needs of the run.
type work struct {
	label       string
	cancel      context.CancelFunc
	done, total atomic.Int64
}

// result is a message that brings the outcome of work back to the sandbox.
type result func(*sandbox)

// inBackground replaces any work under way. Unless it is cancelled, its value goes to then, or its
// error to the echo line.
func inBackground[T any](s *sandbox, label string, job func(context.Context, *work) (T, error), then func(T)) {
	s.cancelWork()
	ctx, cancel := context.WithCancel(context.Background())
	w := &work{label: label, cancel: cancel}
	s.work = w
	s.send(func() tea.Msg {
		value, err := job(ctx, w)
		return result(func(s *sandbox) {
			if s.work != w {
				return
			}
			s.cancelWork()
			if s.report(err); err == nil {
				then(value)
			}
		})
	})
}

func (s *sandbox) cancelWork() {
	if s.work != nil {
		s.work.cancel()
		s.work = nil
	}
}

func (w *work) progress(done, total int64) {
	w.done.Store(done)
	w.total.Store(total)
}

// share is how much is done, or negative if that is unknown.
func (w *work) share() float64 {
	if total := w.total.Load(); total > 0 {
		return float64(w.done.Load()) / float64(total)
	}
	return -1
}
